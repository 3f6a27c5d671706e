<script setup lang="ts">
import { refDebounced } from '@vueuse/core'
import { computed, reactive, ref, shallowRef, watch } from 'vue'
import type { PickedFile } from '../../src-main/desktop/contract'
import { counted, formatCount } from '../../src-main/wording'
import type { PackCategory, Strength, TagChoice } from '../../src-main/workbench/types'
import { api } from '../client'
import { useProject } from '../shell/project'
import ColumnPicker from '../ui/ColumnPicker.vue'
import EncodingField from '../ui/EncodingField.vue'
import FormField from '../ui/FormField.vue'
import GlossaryLink from '../ui/GlossaryLink.vue'
import ModalDialog from '../ui/ModalDialog.vue'
import NoteBox from '../ui/NoteBox.vue'
import ProblemNote from '../ui/ProblemNote.vue'
import { useQuery } from '../ui/query'
import StrengthSelect from './StrengthSelect.vue'
import { asPackName } from './wording'

const emit = defineEmits<{ done: [name: string] }>()
const project = useProject()
const text = ref('')
const settledText = refDebounced(text, 250)
const file = shallowRef<PickedFile>()
const name = ref('')
const strength = ref<Strength>()
const choices = reactive(new Map<string, TagChoice>())

const ROLES = { form: 'Form', tag: 'Category', lemma: 'Lemma' }
const encoding = ref('')
const sheet = ref<string>()
const headerLine = ref<number | ''>('')
const columns = ref<string>()
// The choices for one table are cleared when the user chooses another.
watch(file, () => ([encoding.value, sheet.value] = ['', undefined]))
watch([file, sheet, () => text.value === ''], () => ([headerLine.value, columns.value] = ['', undefined]))

/** Where a field is empty, the value is worked out from the file. */
const reading = computed(() => ({
  encoding: encoding.value || undefined,
  sheet: sheet.value,
  headerLine: headerLine.value === '' ? undefined : headerLine.value,
  columns: columns.value,
}))
const settledReading = refDebounced(reading, 150)
const source = computed(() =>
  file.value ? { file: file.value.token } : settledText.value.trim() ? { text: settledText.value } : undefined,
)
const {
  data: preview,
  problem: refusal,
  isBusy,
} = useQuery(
  () => source.value && { ...source.value, reading: settledReading.value, map: [...choices] },
  (from) => (from.file === undefined ? api.previewPastedPack(from) : api.previewPackFile(from)),
)
const isPreviewCurrent = computed(
  () =>
    !isBusy.value &&
    JSON.stringify(settledReading.value) === JSON.stringify(reading.value) &&
    settledText.value === text.value,
)
const problem = computed(() => refusal.value ?? preview.value?.problem)
const layout = computed(() => (refusal.value ? undefined : preview.value?.layout))
const categories = computed(() => (refusal.value ? [] : (preview.value?.categories ?? [])))
const addedWithSpaces = computed(() =>
  categories.value.map(({ name }) => name).filter((name) => choices.get(name) === 'add' && /\s/.test(name)),
)
function choiceFor({ name, tag, guess }: PackCategory): TagChoice | undefined {
  const to = tag ?? guess
  return choices.get(name) ?? (to === null ? undefined : { to })
}
const guessed = computed(() =>
  categories.value.flatMap(({ name, guess }) => (guess === null || choices.has(name) ? [] : name)),
)
const undecided = computed(() => categories.value.filter((category) => !choiceFor(category)).length)

async function submit(): Promise<void> {
  const map = categories.value.map((category): [string, TagChoice] => [category.name, choiceFor(category) ?? 'ignore'])
  const options = { map, name: asPackName(name.value) || undefined, strength: strength.value, reading: reading.value }
  emit(
    'done',
    await (file.value
      ? api.importPackFile({ ...options, file: file.value.token })
      : api.importPastedPack({ ...options, text: text.value })),
  )
}

async function chooseFile(): Promise<void> {
  file.value = await api.pickFile('pack or word list')
}
</script>

<template>
  <ModalDialog
    wide
    title="Import a word list or a pack"
    confirm="Import"
    :submit="submit"
    :disabled="categories.length === 0 || undecided > 0 || !!problem || !isPreviewCurrent"
  >
    <div class="split list">
      <div class="stack scroll field-column">
        <p v-if="file" class="row">
          <strong class="clipped">{{ file.name }}</strong><button type="button" class="link" @click="file = undefined">
            Paste instead
          </button>
        </p>
        <textarea
          v-else
          v-model="text"
          class="grow text"
          aria-label="Word list"
          :placeholder="'Paste two columns, a form and its category:\n\nwhale, noun\nswim, verb'"
        />
        <button type="button" class="button" @click="chooseFile">Choose a file…</button>
        <div class="row">
          <FormField label="Name"
            ><input v-model="name" :placeholder="preview?.name" maxlength="80" size="10"
          /></FormField>
          <FormField label="Strength"
            ><StrengthSelect :model-value="strength ?? preview?.strength ?? 8" @update:model-value="strength = $event"
          /></FormField>
        </div>
        <div v-if="file || layout" class="row">
          <EncodingField v-if="file" v-model="encoding" />
          <FormField v-if="layout" label="Header line">
            <input
              v-model.number="headerLine"
              type="number"
              min="0"
              title="The line with the column headings. Write 0 if there is none."
              :placeholder="String(layout.settled.headerLine || 'None')"
            />
          </FormField>
        </div>
        <FormField v-if="layout && layout.sheets.length > 1" label="Sheet">
          <select :value="sheet ?? layout.settled.sheet" @change="sheet = ($event.target as HTMLSelectElement).value">
            <option v-for="title in layout.sheets" :key="title" :value="title">{{ title }}</option>
          </select>
        </FormField>
        <ColumnPicker
          v-if="layout"
          v-model="columns"
          :names="layout.headings"
          :values="layout.values"
          :roles="ROLES"
          :settled="layout.settled.columns"
        />
      </div>
      <div class="stack tight scroll">
        <ProblemNote :problem="problem" :options="file ? ['columns', 'encoding'] : ['columns']" />
        <NoteBox v-if="addedWithSpaces.length > 0" tone="warning">
          Inline text cannot hold a tag with a space in it, such as "{{ addedWithSpaces[0] }}", and CoNLL-U writes it
          with an underscore. You can choose one of your tags for it, or rename it before you export.
        </NoteBox>
        <NoteBox v-if="preview?.note && !refusal" tone="warning">{{ preview.note }}</NoteBox>
        <NoteBox v-if="guessed.length > 0">
          The tags for these categories are a guess, so check them: {{ guessed.join(', ') }}.
        </NoteBox>
        <p v-if="!source" class="soft">
          The categories of your list will be shown here, so that you can choose a tag for each. By default the list
          becomes <GlossaryLink term="hard-and-soft-rules">soft rules</GlossaryLink>, because a word list seldom has
          every use of a word.
        </p>
        <table v-if="categories.length > 0" class="data">
          <thead>
            <tr>
              <th>Category</th>
              <th class="start">Examples</th>
              <th>In the text</th>
              <th class="start">Tag</th>
            </tr>
          </thead>
          <tbody>
            <tr v-for="category in categories" :key="category.name">
              <th>
                <bdi>{{ category.name }}</bdi>
              </th>
              <td class="start soft text clipped examples">{{ category.examples.join(' ') }}</td>
              <td>{{ formatCount(category.entriesInText) }} of {{ formatCount(category.entries) }}</td>
              <td class="start">
                <select
                  :aria-label="`Tag for ${category.name}`"
                  :value="JSON.stringify(choiceFor(category)) ?? ''"
                  @change="choices.set(category.name, JSON.parse(($event.target as HTMLSelectElement).value))"
                >
                  <option value="" hidden>Choose…</option>
                  <option v-if="category.tag === null" :value="JSON.stringify('add')">Add as a new tag</option>
                  <option :value="JSON.stringify('ignore')">Ignore</option>
                  <option v-for="tag in project.tags" :key="tag.id" :value="JSON.stringify({ to: tag.name })">
                    {{ tag.name }}
                  </option>
                </select>
              </td>
            </tr>
          </tbody>
        </table>
      </div>
    </div>
    <template #footer>
      <template v-if="preview && categories.length > 0">
        {{ formatCount(preview.entriesInText ?? 0) }} of {{ counted(preview.entries ?? 0, 'entry', 'entries') }} occur
        in the text, covering {{ counted(preview.words ?? 0, 'word') }}.
        <strong v-if="undecided">{{ counted(undecided, 'category needs', 'categories need') }} a tag.</strong>
      </template>
    </template>
  </ModalDialog>
</template>

<style scoped>
.list {
  --side: 320px;
  flex: none;
  height: 440px;
  gap: var(--space-5);
}
.field-column > textarea {
  flex: 1 0 120px;
  resize: none;
}
.examples {
  max-width: 160px;
}
</style>
