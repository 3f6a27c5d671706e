<script setup lang="ts">
import { ref } from 'vue'
import { formatShare } from '../../src-main/wording'
import type { InputOf, Overview } from '../../src-main/workbench/types'
import QuestionPanel from '../annotate/QuestionPanel.vue'
import { api } from '../client'
import GlossaryLink from '../ui/GlossaryLink.vue'
import { useAnswer } from '../ui/query'
import StateCard from './StateCard.vue'
import StateVotes from './StateVotes.vue'

defineProps<{ overview: Overview }>()
const { data: list } = useAnswer(() => api.listStates())
const asked = ref<number | null>()
const setVoting = (event: Event): Promise<unknown> =>
  api.setVoting({ voting: (event.target as HTMLSelectElement).value } as InputOf<'setVoting'>)
</script>

<template>
  <p class="soft">
    Label some random words of each state. The most frequent label becomes the state's name, unless you have named it
    yourself.
  </p>
  <div class="split voting">
    <div class="panel stack side">
      <select aria-label="How labels name states" :value="overview.voting" @change="setVoting">
        <option value="many-to-one">Many-to-one: states may share a tag</option>
        <option value="one-to-one">One-to-one: each tag names one state</option>
        <option value="off">Do not name states from labels</option>
      </select>
      <p v-if="list" class="soft small covered">
        Named states hold {{ formatShare(list.namedShare) }} of the words.
        <GlossaryLink v-if="overview.voting !== 'off'" :term="overview.voting"
          >What is {{ overview.voting }}?</GlossaryLink
        >
      </p>
      <div class="scroll" role="listbox" aria-label="States, largest first" tabindex="0">
        <StateCard
          v-for="state in list?.states"
          :key="state.state"
          :summary="state"
          :share="state.words / overview.counts.words"
          :is-chosen="state.state === asked"
        >
          <StateVotes v-if="state.votes.length > 0" :summary="state" />
        </StateCard>
      </div>
    </div>
    <QuestionPanel asking="votes" @show="asked = $event?.word.state" />
  </div>
</template>

<style scoped>
.voting {
  --side: 320px;
}
.side {
  gap: var(--space-2);
  padding: var(--space-2);
}
.side > select,
.covered {
  flex: none;
}
.covered {
  padding: 0 var(--space-2);
}
</style>
