<script setup lang="ts">
import { refDebounced } from '@vueuse/core'
import { BookA } from 'lucide-vue-next'
import { nextTick, onMounted, ref, shallowRef, useTemplateRef, watch } from 'vue'
import { counted, formatCount } from '../../src-main/wording'
import type { InputOf, ResultOf } from '../../src-main/workbench/types'
import { api } from '../client'
import { useNotices } from '../shell/notices'
import { useProject } from '../shell/project'
import { vArrowKeys } from '../ui/arrow-keys'
import EmptyState from '../ui/EmptyState.vue'
import PageTurner from '../ui/PageTurner.vue'
import { useQuery } from '../ui/query'
import TagChip from '../ui/TagChip.vue'
import { useSearching } from './store'

type Entry = ResultOf<'listLexicon'>['entries'][number]
type Order = NonNullable<InputOf<'listLexicon'>['order']>

const PAGE = 100
const COLUMNS: Record<Order, string> = {
  lemma: 'Lemma',
  tag: 'Tag',
  forms: 'Forms',
  count: 'Words',
  guessed: 'Guessed',
}
const project = useProject()
const searching = useSearching()
const field = useTemplateRef('field')
onMounted(() => field.value?.focus())
const order = ref<Order>('count')
const typed = ref('')
const filter = refDebounced(typed, 150)
const first = ref(0)
const { data: listed } = useQuery(
  () => ({ first: first.value, count: PAGE, order: order.value, filter: filter.value }),
  api.listLexicon,
)
watch([order, filter], () => (first.value = 0))

const table = useTemplateRef('table')
/** The rows hold still while a lemma is being renamed. */
const editing = shallowRef<{ entry: Entry; entries: readonly Entry[] }>()
const name = ref('')
const keyOf = ({ lemma, tag }: Pick<Entry, 'lemma' | 'tag'>): string => `${tag} ${lemma}`

async function edit(entry: Entry): Promise<void> {
  editing.value = { entry, entries: listed.value?.entries ?? [] }
  name.value = entry.lemma
  await nextTick()
  table.value?.querySelector('input')?.select()
}

async function finish(keeps: boolean): Promise<void> {
  const entry = editing.value?.entry
  if (!entry) return
  const row = editing.value?.entries.indexOf(entry) ?? 0
  const to = name.value.trim()
  editing.value = undefined
  await nextTick()
  table.value?.querySelectorAll<HTMLElement>('.lemma')[row]?.focus()
  if (keeps && to !== '' && to !== entry.lemma) await api.renameLemma({ lemma: entry.lemma, tag: entry.tag, to })
}

const quoted = (text: string): string => `"${text.replace(/[\\^$.*+?()[\]{}|"]/g, '\\$&')}"`

function showWords({ lemma, tag }: Entry): void {
  const tagName = project.tagOf(tag)?.name
  searching.showExamples({
    by: 'query',
    text: `[lemma=${quoted(lemma)}${tagName ? ` & tag=${quoted(tagName)}` : ''}]`,
  })
}

async function save(): Promise<void> {
  useNotices().tell(await api.saveExport({ format: 'csv', table: 'lexicon' }))
}
</script>

<template>
  <div class="row wrap">
    <input
      ref="field"
      v-model="typed"
      class="text filter"
      dir="auto"
      aria-label="Find a lemma"
      placeholder="Find a lemma or a form"
    />
    <span v-if="listed" class="soft grow" role="status">
      {{ counted(listed.total, 'entry', 'entries') }}. Choose a lemma to rename it. The name of another merges the two.
    </span>
    <button class="button small" @click="save">Save as a table…</button>
    <PageTurner v-if="listed" v-model="first" :size="PAGE" :total="listed.total" />
  </div>
  <EmptyState
    v-if="listed?.total === 0"
    :icon="BookA"
    :title="filter ? 'No lemma or form begins like this' : 'No word has a lemma yet'"
    text="The lexicon lists each lemma with its tag and its forms. Answer some questions about lemmas to fill it."
  />
  <section v-else-if="listed" class="panel scroll grow" aria-label="Lexicon">
    <table ref="table" v-arrow-keys="'.lemma'" class="data">
      <thead>
        <tr>
          <th
            v-for="(title, own) in COLUMNS"
            :key="own"
            :class="{ start: own !== 'count' && own !== 'guessed' }"
            :aria-sort="own !== order ? undefined : own === 'lemma' || own === 'tag' ? 'ascending' : 'descending'"
          >
            <button :class="{ sorted: own === order }" @click="order = own">{{ title }}</button>
          </th>
        </tr>
      </thead>
      <tbody>
        <tr v-for="(entry, row) in editing?.entries ?? listed.entries" :key="row">
          <th scope="row">
            <input
              v-if="editing && keyOf(editing.entry) === keyOf(entry)"
              v-model="name"
              class="text"
              dir="auto"
              aria-label="New lemma"
              @keydown.stop
              @keydown.enter.prevent="$event.isComposing || finish(true)"
              @keydown.esc="finish(false)"
              @blur="editing = undefined"
            />
            <button v-else class="link text lemma" title="Rename it" @click="edit(entry)">
              <bdi>{{ entry.lemma }}</bdi>
            </button>
          </th>
          <td class="start"><TagChip :tag="project.tagOf(entry.tag)" /></td>
          <td class="start forms">
            <span v-for="{ form, count } in entry.forms" :key="form" class="form">
              <bdi class="text">{{ form }}</bdi> <span class="soft small">{{ formatCount(count) }}</span>
            </span>
            <span v-if="entry.formCount > entry.forms.length" class="soft">…</span>
          </td>
          <td>
            <button class="link" title="Show its words" @click="showWords(entry)">
              {{ formatCount(entry.count) }}
            </button>
          </td>
          <td class="soft">{{ formatCount(entry.guessed) }}</td>
        </tr>
      </tbody>
    </table>
  </section>
</template>

<style scoped>
.filter {
  width: 220px;
}
.sorted {
  color: var(--ink);
  text-decoration: underline;
}
.forms {
  width: 55%;
}
.form {
  display: inline-block;
  margin-inline-end: var(--space-3);
}
</style>
