<script setup lang="ts">
import { computed, onMounted, reactive, ref, useTemplateRef, watch } from 'vue'
import { counted, formatCount, formatShare } from '../../src-main/wording'
import type { InputOf, Overview } from '../../src-main/workbench/types'
import { api } from '../client'
import { useNotices } from '../shell/notices'
import { useProject } from '../shell/project'
import ConcordanceList from '../ui/ConcordanceList.vue'
import KeyCaps from '../ui/KeyCaps.vue'
import { commandLetterOf } from '../ui/keys'
import PageTurner from '../ui/PageTurner.vue'
import ProblemNote from '../ui/ProblemNote.vue'
import { useQuery } from '../ui/query'
import { isFromUser } from '../ui/sources'
import TagChip from '../ui/TagChip.vue'
import TagPicker from '../ui/TagPicker.vue'
import SearchForm from './SearchForm.vue'
import { useAnnotating } from './store'

defineProps<{ overview: Overview }>()
const PAGE = 100
const ORDERS: Record<NonNullable<InputOf<'searchWords'>['order']>, string> = {
  text: 'In the order of the text',
  left: 'By left context',
  right: 'By right context',
  form: 'By form',
  confidence: 'Least sure first',
}

const project = useProject()
const annotating = useAnnotating()
const [form, picker] = [useTemplateRef('form'), useTemplateRef('picker')]
const order = ref<keyof typeof ORDERS>('text')
const first = ref(0)
const cursor = ref(0)
const ticked = reactive(new Set<number>())
const isAllTicked = ref(false)

const { data: found, problem } = useQuery(
  () => ({ search: annotating.search, order: order.value, first: first.value, count: PAGE }),
  async (input) => ({ search: JSON.stringify(input.search), ...(await api.searchWords(input)) }),
)
const lines = computed(() => (problem.value ? [] : (found.value?.lines ?? [])))
const total = computed(() => (problem.value ? 0 : (found.value?.total ?? 0)))
const atCursor = computed(() => lines.value.at(Math.min(cursor.value, lines.value.length - 1)))
const target = computed(() => {
  if (isAllTicked.value) return `all ${counted(total.value, 'line')}`
  return ticked.size > 0 ? counted(ticked.size, 'ticked line') : 'the line at the cursor'
})

function untick(): void {
  ticked.clear()
  isAllTicked.value = false
}

watch([() => JSON.stringify(annotating.search), order], () => {
  first.value = cursor.value = 0
  untick()
})
onMounted(() =>
  (Object.values(annotating.search).filter((value) => value !== undefined && value !== '').length > 1
    ? picker
    : form
  ).value?.focus(),
)

function toggle(word: number): void {
  // Unticking one of all leaves the rest of this page.
  if (isAllTicked.value) for (const { id } of lines.value) ticked.add(id)
  isAllTicked.value = false
  if (!ticked.delete(word)) ticked.add(word)
  cursor.value = lines.value.findIndex(({ id }) => id === word)
  picker.value?.focus()
}

function toggleAll(): void {
  const wasAll = isAllTicked.value
  untick()
  isAllTicked.value = !wasAll
  picker.value?.focus()
}

async function label(tag: number | null): Promise<void> {
  // Lines of an earlier search must not be labelled as this one's.
  if (!atCursor.value || found.value?.search !== JSON.stringify(annotating.search)) return
  const words = ticked.size > 0 ? [...ticked] : [atCursor.value.id]
  const count = isAllTicked.value ? total.value : words.length
  const saving = isAllTicked.value
    ? api.labelMatches({ search: annotating.search, total: count, tag })
    : api.labelWords({ words, tag })
  untick()
  await saving
  if (count > 1)
    useNotices().tell(
      `${tag === null ? 'Removed the labels of' : 'Labelled'} ${counted(count, 'word')}. One undo takes it back.`,
    )
}

function moveCursor(step: number): void {
  const place = Math.max(0, Math.min(total.value - 1, first.value + cursor.value + step))
  first.value = place - (place % PAGE)
  cursor.value = place % PAGE
}

function onIdleKey(event: KeyboardEvent): void {
  const step = { ArrowDown: 1, ArrowUp: -1, PageDown: 10, PageUp: -10 }[event.key]
  if (step) moveCursor(step)
  else if (commandLetterOf(event) === 'a') toggleAll()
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
      v-model="annotating.search"
      class="panel padded scroll"
      :overview="overview"
      @done="picker?.focus()"
    />
    <section class="panel stack results" aria-label="Matches">
      <div class="row bar">
        <label class="row grow">
          <input
            type="checkbox"
            :checked="isAllTicked"
            :indeterminate="ticked.size > 0"
            :disabled="total === 0"
            @change="toggleAll"
          />
          <strong class="figures">All {{ formatCount(total) }}</strong>
        </label>
        <select v-model="order" aria-label="Order">
          <option v-for="(name, value) in ORDERS" :key="value" :value="value">{{ name }}</option>
        </select>
        <PageTurner v-model="first" :size="PAGE" :total="total" />
      </div>
      <div class="scroll grow lines">
        <ProblemNote :problem="problem" />
        <p v-if="found && total === 0 && !problem" class="soft padded">No word matches all of the search.</p>
        <ConcordanceList :lines="lines" :cursor="atCursor?.id" label="Concordance">
          <template #before="{ line }">
            <input
              type="checkbox"
              tabindex="-1"
              :aria-label="`Tick ${line.form} in sentence ${line.sentence}`"
              :checked="isAllTicked || ticked.has(line.id)"
              @change="toggle(line.id)"
            />
          </template>
          <template #after="{ line }">
            <TagChip :tag="project.tagOf(line.tag)" :solid="isFromUser(line.source)" />
            <span class="soft small figures sure">{{
              line.confidence === null || isFromUser(line.source) ? '' : formatShare(line.confidence)
            }}</span>
          </template>
        </ConcordanceList>
      </div>
      <div class="stack padded labelling">
        <TagPicker ref="picker" label="Label the lines" @pick="label($event.id)" @idle-key="onIdleKey">
          <span class="clipped"
            >to label <strong>{{ target }}</strong></span
          >
        </TagPicker>
        <p class="row wrap soft small key-hints">
          <span><KeyCaps keys="Up Down" /> move</span>
          <span><KeyCaps keys="Space" /> tick</span>
          <span><KeyCaps keys="CmdOrCtrl+A" /> tick all</span>
          <button tabindex="-1" @click="label(null)"><KeyCaps keys="Delete" /> remove labels</button>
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
.lines {
  padding: var(--space-1) var(--space-2);
}
.sure {
  min-width: 34px;
  margin-inline-start: auto;
  text-align: end;
}
.labelling {
  gap: var(--space-2);
  padding-block: var(--space-3);
  border-top: 1px solid var(--line);
}
</style>
