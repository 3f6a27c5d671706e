<script setup lang="ts">
import { counted, formatCount, formatShare } from '../../src-main/wording'
import type { StateSummary } from '../../src-main/workbench/types'
import { useSearching } from '../search/store'
import { api } from '../client'
import { useProject } from '../shell/project'
import ConcordanceList from '../ui/ConcordanceList.vue'
import MeterBar from '../ui/MeterBar.vue'
import NoteBox from '../ui/NoteBox.vue'
import { useQuery } from '../ui/query'
import TagChip from '../ui/TagChip.vue'
import StateVotes from './StateVotes.vue'

const { summary, states } = defineProps<{ summary: StateSummary; states: readonly StateSummary[] }>()
const emit = defineEmits<{ choose: [state: number] }>()
const project = useProject()
const searching = useSearching()
const { data: detail } = useQuery(() => ({ state: summary.state }), api.describeState)
const summaryOf = (number: number): StateSummary | undefined => states.find(({ state }) => state === number)
const SIDES = { before: 'Comes after', after: 'Comes before' } as const
</script>

<template>
  <div v-if="detail?.formCount" class="scroll padded stack" tabindex="0">
    <NoteBox v-if="summary.warning" tone="warning">
      <template v-if="summary.warning === 'mixed'"
        >Your labels here are mixed: this state holds words of more than one tag.</template
      >
      <template v-else
        >Most of your labels here say {{ project.tagOf(summary.votes[0].tag)?.name }}, but its name is
        {{ project.tagOf(summary.tag)?.name }}.</template
      >
      <template #action>
        <button
          class="button small"
          @click="searching.showExamples({ state: summary.state, sources: ['label', 'form'] })"
        >
          See them
        </button>
      </template>
    </NoteBox>
    <section class="stack tight">
      <h3>
        {{
          detail.formCount > detail.frequent.length
            ? `The most frequent of its ${counted(detail.formCount, 'form')}`
            : `Its ${counted(detail.formCount, 'form')}`
        }}
      </h3>
      <ul class="forms">
        <li v-for="{ form, count } in detail.frequent" :key="form">
          <span class="row">
            <bdi class="text grow clipped" :title="form">{{ form }}</bdi>
            <span class="soft small figures">{{ formatCount(count) }}</span>
          </span>
          <MeterBar class="meter" :share="count / detail.frequent[0].count" />
        </li>
      </ul>
    </section>
    <dl>
      <template v-if="detail.typical.length > 0">
        <dt>Also typical</dt>
        <dd class="clipped">
          <bdi v-for="form in detail.typical" :key="form" class="text item">{{ form }}</bdi>
        </dd>
      </template>
      <template v-if="detail.affixes.length > 0">
        <dt>Affixes</dt>
        <dd class="clipped">
          <span v-for="{ affix, share } in detail.affixes" :key="affix" class="item">
            <bdi class="text affix">{{ affix }}</bdi>
            <span class="soft small" title="The share of this state's forms that have this affix">{{
              formatShare(share)
            }}</span>
          </span>
        </dd>
      </template>
      <template v-for="(title, side) in SIDES" :key="side">
        <dt>{{ title }}</dt>
        <dd class="clipped">
          <button
            v-for="{ state, share } in detail[side]"
            :key="state"
            class="item"
            :title="`Go to state ${state}`"
            @click="emit('choose', state)"
          >
            <TagChip :tag="project.tagOf(summaryOf(state)?.tag)" />
            <bdi class="text neighbour">{{ summaryOf(state)?.topForms.slice(0, 2).join(' ') }}</bdi>
            <span class="soft small">{{ formatShare(share) }}</span>
          </button>
        </dd>
      </template>
      <dt>Your labels</dt>
      <dd><StateVotes :summary="summary" /></dd>
    </dl>
    <section class="stack tight">
      <div class="row">
        <h3 class="grow">Examples from all through the text</h3>
        <button class="link small" @click="searching.showExamples({ state: summary.state })">
          Show all in the concordance
        </button>
      </div>
      <ConcordanceList :lines="detail.examples" label="Examples" />
    </section>
  </div>
  <p v-else-if="detail" class="soft padded">No word is in this state, so it needs no name.</p>
</template>

<style scoped>
.forms {
  display: grid;
  grid-template-columns: repeat(auto-fill, minmax(calc(30px + 66px * var(--text-scale)), 1fr));
  gap: var(--space-2) var(--space-4);
}
.meter {
  height: 3px;
}
dl {
  display: grid;
  grid-template-columns: auto minmax(0, 1fr);
  align-items: baseline;
  gap: var(--space-1) var(--space-4);
}
dt {
  color: var(--ink-soft);
  font-size: var(--size-small);
  font-weight: 620;
}
.item {
  margin-right: var(--space-3);
}
/* The line runs from left to right, even if the affix is in a right-to-left script. */
.affix {
  margin-right: var(--space-1);
}
.neighbour {
  margin-inline: var(--space-1);
}
</style>
