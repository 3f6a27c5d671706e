<script setup lang="ts">
import { computed, nextTick, useTemplateRef } from 'vue'
import type { Overview, Search, Source } from '../../src-main/workbench/types'
import { useProject } from '../shell/project'
import FormField from '../ui/FormField.vue'
import { SOURCE_NAMES } from '../ui/sources'

const { query } = defineProps<{
  overview: Overview
  /** The query that means the same as the form. */
  query: string | undefined
}>()
const search = defineModel<Search>({ required: true })
const emit = defineEmits<{ done: [] }>()
const project = useProject()
const field = useTemplateRef<HTMLInputElement | HTMLTextAreaElement>('field')

const EXAMPLES = {
  form: 'one or more',
  prefix: 'un-',
  suffix: '-ly -ness',
  pattern: '\\p{Lu}.*s',
  gloss: 'PST',
  morpheme: '-ka',
  translation: 'the child',
}
const QUERY_HELP = {
  '[tag="NOUN" & form!="a.*"%c]': 'This matches one word. Values are regular expressions, and %c ignores case.',
  '[]{0,2}': 'This matches up to two words of any kind. You can also use ?, * and +.',
  '@[…]': '@ marks the word that gets the label.',
  'form tag lemma Case source state gloss document': 'You can search by these, and by the fields of your files.',
}
const SOURCE_CHOICES: [string, Source[]][] = [
  ['Any of your labels', ['label', 'form']],
  ['Anything automatic', ['rule', 'learner', 'state']],
  ...Object.entries(SOURCE_NAMES).map(([source, name]): [string, Source[]] => [name, [source as Source]]),
]
const sources = computed({
  get: () => search.value.sources?.join() ?? '',
  set: (joined) => (search.value.sources = SOURCE_CHOICES.find(([, listed]) => listed.join() === joined)?.[1]),
})

/** A query's text means nothing to the other kinds of search, and theirs is no query. So the text is converted or cleared. */
const by = computed({
  get: () => search.value.by,
  set(chosen) {
    if (chosen === 'query') search.value = { by: chosen, text: query === '[]' ? '' : query }
    else if (search.value.by === 'query') search.value = { by: chosen, text: '' }
    else search.value.by = chosen
  },
})

function editAsQuery(): void {
  by.value = 'query'
  void nextTick(() => field.value?.focus())
}

defineExpose({ focus: () => field.value?.select() })
</script>

<template>
  <form class="stack" role="search" @submit.prevent>
    <div class="row">
      <select v-model="by" aria-label="Search by" class="by">
        <option value="form">Form</option>
        <option value="prefix">Prefix</option>
        <option value="suffix">Suffix</option>
        <option value="pattern">Pattern</option>
        <option value="query">Query</option>
        <template v-if="overview.hasInterlinear">
          <option value="gloss">Gloss</option>
          <option value="morpheme">Morpheme</option>
          <option value="translation">Translation</option>
        </template>
      </select>
      <input
        v-if="search.by !== 'query'"
        ref="field"
        v-model="search.text"
        class="grow text"
        dir="auto"
        aria-label="Search for"
        :placeholder="EXAMPLES[search.by ?? 'form']"
        @keydown.enter="emit('done')"
      />
    </div>
    <template v-if="search.by === 'query'">
      <textarea
        ref="field"
        v-model="search.text"
        class="query"
        rows="4"
        dir="ltr"
        spellcheck="false"
        aria-label="Query"
        placeholder='[tag="DET"] @[tag="ADJ"]'
        @keydown.enter.prevent="emit('done')"
      />
      <dl class="soft small stack tight">
        <div v-for="(meaning, example) in QUERY_HELP" :key="example">
          <dt class="query">{{ example }}</dt>
          <dd>{{ meaning }}</dd>
        </div>
      </dl>
    </template>
    <template v-else>
      <FormField label="Tag">
        <select v-model="search.tag">
          <option :value="undefined">Any</option>
          <option :value="null">No tag</option>
          <option v-for="tag in project.tags" :key="tag.id" :value="tag.id">{{ tag.name }}</option>
        </select>
      </FormField>
      <FormField label="Source of the tag">
        <select v-model="sources">
          <option value="">Any</option>
          <option v-for="[name, listed] in SOURCE_CHOICES" :key="name" :value="listed.join()">{{ name }}</option>
        </select>
      </FormField>
      <FormField label="Confidence">
        <select v-model="search.confidenceBelow">
          <option :value="undefined">Any</option>
          <option v-for="percent in [50, 70, 90, 99]" :key="percent" :value="percent / 100">
            Below {{ percent }}%
          </option>
        </select>
      </FormField>
      <div v-if="overview.activeRun" class="row">
        <FormField
          v-for="(label, key) in { state: 'State', nextState: 'Next state' } as const"
          :key="key"
          :label="label"
        >
          <select v-model="search[key]">
            <option :value="undefined">Any</option>
            <option v-for="state in overview.activeRun.stateCount" :key="state" :value="state">{{ state }}</option>
          </select>
        </FormField>
      </div>
      <div v-if="query" class="stack tight small">
        <span class="soft">This search as a query</span>
        <code class="query" dir="ltr">{{ query }}</code>
        <button type="button" class="link" @click="editAsQuery">Edit the query</button>
      </div>
    </template>
    <button type="button" class="link small" @click="search = { by: 'form', text: '' }">Clear the search</button>
  </form>
</template>

<style scoped>
.query {
  font-family: var(--font-code);
  overflow-wrap: anywhere;
}
.by {
  flex: none;
}
</style>
