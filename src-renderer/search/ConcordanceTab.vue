<script setup lang="ts">
import { computed, onMounted, ref, toRefs, useTemplateRef, watch } from 'vue'
import { counted, formatCount, formatShare } from '../../src-main/wording'
import type { Attribute, Overview, Value, WordView } from '../../src-main/workbench/types'
import { api } from '../client'
import { isMendingKey, useMending } from '../corpus/mending'
import { useNotices } from '../shell/notices'
import { useProject } from '../shell/project'
import { giving, shownValue } from '../ui/attributes'
import AttributeStrip from '../ui/AttributeStrip.vue'
import ConcordanceList from '../ui/ConcordanceList.vue'
import KeyCaps from '../ui/KeyCaps.vue'
import { commandLetterOf } from '../ui/keys'
import PageTurner from '../ui/PageTurner.vue'
import ProblemNote from '../ui/ProblemNote.vue'
import { useAnswer, useQuery } from '../ui/query'
import { isFromUser } from '../ui/sources'
import TagChip from '../ui/TagChip.vue'
import ValueChip from '../ui/ValueChip.vue'
import ValuePicker from '../ui/ValuePicker.vue'
import MatchCounts from './MatchCounts.vue'
import SearchForm from './SearchForm.vue'
import { type LineOrder, useSearching } from './store'
import { useTicks } from './ticks'

const { overview } = defineProps<{ overview: Overview }>()
const PAGE = 100
const ORDERS: Record<LineOrder, string> = {
  text: 'In the order of the text',
  left: 'By the words before',
  right: 'By the words after',
  form: 'By form',
  confidence: 'Least sure first',
}

const project = useProject()
const searching = useSearching()
const [form, picker] = [useTemplateRef('form'), useTemplateRef('picker')]
const { order, countBy, first } = toRefs(searching.listing)
const { data: fields } = useAnswer(() => api.listSearchFields())
const about = ref<Attribute>('tag')
/** Within the page. */
const cursor = ref(0)
/** Rises when the user asks for the same search again. */
const round = ref(0)

// The list is not searched again when tags change, so that a key acts on the line that the user is looking at.
const asked = computed(() => ({ search: searching.search, order: order.value, round: round.value }))
const { data: found, problem } = useQuery(
  () => asked.value,
  async (input) => ({
    key: JSON.stringify(input),
    searched: JSON.stringify(input.search),
    ...(await api.searchWords(input)),
  }),
  { followsProject: false },
)
const words = computed(() => (!problem.value && found.value?.words) || new Int32Array())
const total = computed(() => words.value.length)
const pageWords = computed(() => [...words.value.subarray(first.value, first.value + PAGE)])
const reachAt = (at: number): [number, number] => [found.value?.before[at] ?? 0, found.value?.after[at] ?? 0]
const { data: page } = useQuery(
  () => ({ words: pageWords.value, reaches: pageWords.value.map((_, at) => reachAt(first.value + at)) }),
  api.listLines,
)
const lines = computed(() => (problem.value ? [] : (page.value ?? [])))
/** Undefined while its line is not on the screen yet. */
const atCursor = computed(() =>
  lines.value.find(({ id }) => id === pageWords.value[Math.min(cursor.value, pageWords.value.length - 1)]),
)
const ticks = useTicks(() => words.value)
const target = computed(() => {
  const count = ticks.count.value
  if (count === 0) return 'the line at the cursor'
  return count === total.value ? `all ${counted(count, 'line')}` : counted(count, 'ticked line')
})

/** Where the cursor was when its word was mended. */
let resumeAt: number | undefined
watch(
  found,
  (latest, earlier) => {
    // The first search after a visit to another view returns to the same page, if that page still exists.
    if (earlier || first.value >= (latest?.words.length ?? 0)) first.value = 0
    cursor.value = 0
    if (resumeAt !== undefined) moveCursor(resumeAt)
    resumeAt = undefined
    if (latest?.searched === earlier?.searched) ticks.keepIn(earlier?.words ?? [])
    else ticks.clear()
  },
  { flush: 'sync' },
)
onMounted(() =>
  (Object.values(searching.search).filter((value) => value !== undefined && value !== '').length > 1
    ? picker
    : form
  ).value?.focus(),
)

function toggle(word: number): void {
  ticks.toggle(word)
  cursor.value = pageWords.value.indexOf(word)
  picker.value?.focus()
}

function toggleAll(): void {
  ticks.toggleAll()
  picker.value?.focus()
}

function searchAgain(): void {
  round.value++
  picker.value?.focus()
}

async function label(value: Value | null): Promise<void> {
  const chosen = ticks.count.value > 0 ? ticks.words() : atCursor.value ? [atCursor.value.id] : []
  // Lines of an earlier search must not be labelled as this one's.
  if (chosen.length === 0 || found.value?.key !== JSON.stringify(asked.value)) return
  ticks.clear()
  const count = await api.labelWords({ words: chosen, ...giving(about.value, value) })
  if (value !== null && count > 1)
    useNotices().tell(`Labelled ${counted(count, 'word')}. You can undo this in one step.`)
  if (count === 0)
    useNotices().tell(
      `${chosen.length === 1 ? 'This word has no label' : 'None of these words has a label'} of its own.`,
    )
}

async function mend(): Promise<void> {
  if (!atCursor.value || (await useMending().mend(atCursor.value.id)) === undefined) return
  resumeAt = first.value + cursor.value
  searchAgain()
}

function surenessOf(line: WordView): string {
  const { confidence, source } = shownValue(line, about.value)
  return confidence === null || isFromUser(source) ? '' : formatShare(confidence)
}

async function save(): Promise<void> {
  const name = await api.saveMatches({ ...asked.value, countBy: countBy.value || undefined })
  useNotices().tell(`Saved the table as ${name}.`)
}

function moveCursor(step: number): void {
  const place = Math.max(0, Math.min(total.value - 1, first.value + cursor.value + step))
  first.value = place - (place % PAGE)
  cursor.value = place % PAGE
}

function onIdleKey(event: KeyboardEvent): void {
  const step = { ArrowDown: 1, ArrowUp: -1, PageDown: 10, PageUp: -10 }[event.key]
  const side = { ArrowRight: 1, ArrowLeft: -1 }[event.key]
  const { attributes } = overview
  if (step) moveCursor(step)
  else if (side)
    about.value = attributes[(attributes.indexOf(about.value) + side + attributes.length) % attributes.length]
  else if (commandLetterOf(event) === 'a') toggleAll()
  else if (isMendingKey(event)) void mend()
  else if (event.key === 'Delete') void label(null)
  else if (event.key === 'Escape') form.value?.focus()
  else if (event.key === ' ' && atCursor.value) {
    toggle(atCursor.value.id)
    moveCursor(1)
  } else return
  event.preventDefault()
}
</script>

<template>
  <div class="split concordance">
    <SearchForm
      ref="form"
      v-model="searching.search"
      class="panel padded scroll"
      :overview="overview"
      :query="problem ? undefined : found?.query"
      @done="picker?.focus()"
    />
    <section class="panel stack results" aria-label="Matches">
      <div class="row wrap bar">
        <span v-if="countBy" class="grow" />
        <label v-else class="row grow all">
          <input
            type="checkbox"
            :checked="total > 0 && ticks.count.value === total"
            :indeterminate="ticks.count.value > 0 && ticks.count.value < total"
            :disabled="total === 0"
            @change="toggleAll"
          />
          <strong class="figures">All {{ formatCount(total) }}</strong>
        </label>
        <button
          v-if="!countBy"
          class="button quiet small"
          title="The list does not change when tags change. Click here to update it."
          @click="searchAgain"
        >
          Search again
        </button>
        <button class="button quiet small" :disabled="total === 0" @click="save">Save as a table…</button>
        <select v-model="countBy" aria-label="Show" class="show">
          <option value="">Lines</option>
          <option v-for="name in ['form', 'tag', 'document', ...(fields ?? [])]" :key="name" :value="name">
            Counts by {{ name }}
          </option>
        </select>
        <select v-if="!countBy" v-model="order" aria-label="Order">
          <option v-for="(name, value) in ORDERS" :key="value" :value="value">{{ name }}</option>
        </select>
        <PageTurner v-if="!countBy" v-model="first" :size="PAGE" :total="total" />
      </div>
      <MatchCounts v-if="countBy" :search="searching.search" :by="countBy" />
      <div v-else class="scroll grow lines">
        <ProblemNote :problem="problem" />
        <p v-if="found && total === 0 && !problem" class="soft padded">No word matches this search.</p>
        <ConcordanceList :lines="lines" :cursor="atCursor?.id" label="Concordance">
          <template #before="{ line }">
            <input
              type="checkbox"
              tabindex="-1"
              :aria-label="`Tick ${line.form} in sentence ${line.sentence}`"
              :checked="ticks.has(line.id)"
              @change="toggle(line.id)"
            />
          </template>
          <template #after="{ line }">
            <TagChip :tag="project.tagOf(line.tag)" :source="line.source" />
            <ValueChip
              v-if="about !== 'tag'"
              class="shown"
              :about="about"
              :value="line[about]?.value"
              :source="line[about]?.source"
            />
            <span class="soft small figures sure">{{ surenessOf(line) }}</span>
          </template>
        </ConcordanceList>
      </div>
      <div v-if="!countBy" class="stack padded labelling">
        <AttributeStrip v-model="about" class="subject" label="What to label" />
        <ValuePicker
          ref="picker"
          :about="about"
          :tag="atCursor?.tag"
          :current="about === 'tag' ? null : atCursor?.[about]?.value"
          label="Label the lines"
          @pick="label"
          @idle-key="onIdleKey"
        >
          <span class="clipped"
            >to label <strong>{{ target }}</strong></span
          >
        </ValuePicker>
        <p class="row wrap soft small key-hints">
          <span><KeyCaps keys="Up Down" /> move</span>
          <span v-if="overview.attributes.length > 1"><KeyCaps keys="Left Right" /> what to label</span>
          <span><KeyCaps keys="Space" /> tick</span>
          <span><KeyCaps keys="CmdOrCtrl+A" /> tick all</span>
          <button tabindex="-1" @click="label(null)"><KeyCaps keys="Delete" /> remove labels</button>
          <button tabindex="-1" @click="mend"><KeyCaps keys="/" /> mend the word</button>
          <span><KeyCaps keys="Esc" /> search</span>
        </p>
      </div>
    </section>
  </div>
</template>

<style scoped>
.concordance {
  --side: 250px;
}
.results {
  gap: 0;
}
.bar {
  padding: var(--space-2) var(--space-3);
  border-bottom: 1px solid var(--line);
}
.all {
  min-width: max-content;
}
.show {
  max-width: 150px;
}
.lines {
  padding: var(--space-1) var(--space-2);
}
.sure {
  min-width: 34px;
  margin-inline-start: auto;
  text-align: end;
}
.shown {
  max-width: 240px;
}
.subject {
  align-self: flex-start;
}
.labelling {
  gap: var(--space-2);
  padding-block: var(--space-3);
  border-top: 1px solid var(--line);
}
</style>
