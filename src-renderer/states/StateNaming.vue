<script setup lang="ts">
import { ArrowRight } from 'lucide-vue-next'
import { computed, reactive, ref, useTemplateRef, watch } from 'vue'
import { counted, formatShare } from '../../src-main/wording'
import type { Overview, StateSummary } from '../../src-main/workbench/types'
import { useAnnotating } from '../annotate/store'
import { api } from '../client'
import { useProject } from '../shell/project'
import GlossaryLink from '../ui/GlossaryLink.vue'
import KeyCaps from '../ui/KeyCaps.vue'
import MeterBar from '../ui/MeterBar.vue'
import NoteBox from '../ui/NoteBox.vue'
import { useAnswer } from '../ui/query'
import TagChip from '../ui/TagChip.vue'
import TagPicker from '../ui/TagPicker.vue'
import StateCard from './StateCard.vue'
import StateInspector from './StateInspector.vue'

const { overview } = defineProps<{ overview: Overview }>()
const project = useProject()
const picker = useTemplateRef('picker')
const { data: list } = useAnswer(() => api.listStates())
const states = computed(() => list.value?.states ?? [])
const offers = computed(() =>
  states.value.flatMap(({ state, offered }) => (offered === null ? [] : { state, tag: offered })),
)

const annotating = useAnnotating()
const hasNoLabel = computed(() => overview.tagsWithoutExample.length === overview.tags.length)

const chosenState = ref<number>()
const chosen = computed(() => states.value.find(({ state }) => state === chosenState.value))
/** States that were just named, but that the list still shows without a name. Fast typing must not return to them. */
const pending = reactive(new Set<number>())
const wantsName = ({ state, tag, words }: StateSummary): boolean => tag === null && words > 0 && !pending.has(state)
/** A name that the votes gave cannot be removed, only replaced. */
const hasOwnName = ({ namedBy }: StateSummary): boolean => namedBy === 'user' || namedBy === 'knowledge'

watch(states, (all) => {
  for (const { state, tag } of all) if (tag !== null) pending.delete(state)
  chosenState.value ??= (all.find(wantsName) ?? all.at(0))?.state
})
// Undo returns to the state, so that the name that is typed next goes there.
watch(
  () => list.value?.undone?.step,
  () => {
    if (!list.value?.undone) return
    pending.clear()
    choose(list.value.undone.state)
  },
)
watch(picker, (shown) => shown?.focus())

function choose(state: number): void {
  chosenState.value = state
  picker.value?.focus()
}

async function name(names: { state: number; tag: number | null }[]): Promise<void> {
  if (list.value) await api.nameStates({ run: list.value.run, names })
}

/** Names the chosen state, and goes on to the next largest that has no name. */
async function nameAndGoOn(tag: number): Promise<void> {
  if (!chosen.value) return
  const { state } = chosen.value
  const place = states.value.indexOf(chosen.value)
  pending.add(state)
  const onward = states.value.slice(place + 1)
  choose(([...onward, ...states.value].find(wantsName) ?? onward.at(0))?.state ?? state)
  await name([{ state, tag }]).catch((error: unknown) => {
    pending.delete(state)
    throw error
  })
}

function onIdleKey(event: KeyboardEvent): void {
  if (!chosen.value) return
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key]
  if (step) choose((states.value[states.value.indexOf(chosen.value) + step] ?? chosen.value).state)
  else if (event.key === 'Delete' && hasOwnName(chosen.value)) void name([{ state: chosen.value.state, tag: null }])
  else if (event.key === 'Enter' && chosen.value.offered !== null) void nameAndGoOn(chosen.value.offered)
  else return
  event.preventDefault()
}
</script>

<template>
  <NoteBox v-if="offers.length > 0">
    {{ counted(offers.length, 'state') }} of this <GlossaryLink term="run">run</GlossaryLink>
    {{ offers.length === 1 ? 'has' : 'have' }} many of the same words as states that you named in run
    {{ list?.offeredFrom }}.
    <template #action><button class="button small" @click="name(offers)">Use these names</button></template>
  </NoteBox>
  <NoteBox v-else-if="list && hasNoLabel">
    <template v-if="list.namedShare === 1"
      >Every state has a name. Next, answer questions to correct the words that these names get wrong.</template
    >
    <template v-else
      >A <GlossaryLink term="state">state</GlossaryLink> is a class of words that behave alike. Name each large state
      with the tag that fits most of its words.</template
    >
    <template #action>
      <button class="button small" :class="{ primary: list.namedShare === 1 }" @click="annotating.open('Questions')">
        Go to the questions<ArrowRight />
      </button>
    </template>
  </NoteBox>
  <div v-if="list" class="split naming">
    <div class="panel stack side">
      <div class="stack tight progress">
        <p class="row figures">
          <strong class="grow"
            >{{ states.filter(({ tag }) => tag !== null).length }} of {{ states.length }} named</strong
          >
          <span class="soft">{{ formatShare(list.namedShare) }} of words</span>
        </p>
        <MeterBar :share="list.namedShare" />
      </div>
      <div class="scroll" role="listbox" aria-label="States, largest first" tabindex="0" @keydown="onIdleKey">
        <StateCard
          v-for="state in states"
          :key="state.state"
          :summary="state"
          :share="state.words / overview.counts.words"
          :is-chosen="state === chosen"
          @click="choose(state.state)"
        />
      </div>
    </div>

    <section v-if="chosen" class="panel stack detail" aria-label="The chosen state">
      <div class="stack padded head">
        <div class="row">
          <h2>State {{ chosen.state }}</h2>
          <TagChip :tag="project.tagOf(chosen.tag)" :solid="chosen.namedBy === 'user'" />
          <span class="soft grow clipped">
            {{ counted(chosen.words, 'word') }} ({{ formatShare(chosen.words / overview.counts.words, 1) }})
            <template v-if="chosen.namedBy === 'knowledge'">· named by the knowledge</template>
            <template v-else-if="chosen.namedBy === 'labels'">· named by your labels</template>
            <template v-else-if="chosen.boundTo !== null"
              >· limited to words that can be {{ project.tagOf(chosen.boundTo)?.name }}</template
            >
          </span>
          <button
            v-if="hasOwnName(chosen)"
            class="button quiet small"
            @click="name([{ state: chosen.state, tag: null }])"
          >
            Remove name
          </button>
        </div>
        <TagPicker
          ref="picker"
          label="Name this state"
          :current="chosen.tag"
          @pick="nameAndGoOn($event.id)"
          @idle-key="onIdleKey"
        >
          <span class="soft small clipped">
            <template v-if="chosen.offered !== null"
              ><KeyCaps keys="Enter" /> {{ project.tagOf(chosen.offered)?.name }}, as in run
              {{ list.offeredFrom }} ·</template
            >
            <template v-else><KeyCaps keys="Enter" /> names it and goes on ·</template>
            &nbsp;<KeyCaps keys="Up Down" /> other states
          </span>
        </TagPicker>
      </div>
      <StateInspector :summary="chosen" :states="states" @choose="choose" />
    </section>
  </div>
</template>

<style scoped>
.naming {
  --side: 320px;
}
.side {
  gap: var(--space-1);
  padding: var(--space-1);
}
.progress {
  padding: var(--space-2) var(--space-3);
}
.detail {
  gap: 0;
}
.head {
  border-bottom: 1px solid var(--line);
}
</style>
