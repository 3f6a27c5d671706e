<script setup lang="ts">
import { refDebounced } from '@vueuse/core'
import { computed, reactive, ref, shallowRef, watch } from 'vue'
import type { PickedFile } from '../../src-main/desktop/contract'
import { counted, itemsOf } from '../../src-main/wording'
import type {
  DocumentSummary,
  NamedOption,
  ReadingOptions,
  TagMap,
  TagUse,
  TierRole,
} from '../../src-main/workbench/types'
import { api } from '../client'
import { forgetPlace } from '../shell/place'
import ColumnPicker from '../ui/ColumnPicker.vue'
import EncodingField from '../ui/EncodingField.vue'
import FileChoice from '../ui/FileChoice.vue'
import FormField from '../ui/FormField.vue'
import GlossaryLink from '../ui/GlossaryLink.vue'
import ModalDialog from '../ui/ModalDialog.vue'
import OptionRow from '../ui/OptionRow.vue'
import ProblemNote from '../ui/ProblemNote.vue'
import { useQuery } from '../ui/query'
import ImportPreviewPanel from './ImportPreviewPanel.vue'
import TierRoles from './TierRoles.vue'
import UnknownTags from './UnknownTags.vue'

const { files, into, replacing, tagging } = defineProps<{
  files: readonly PickedFile[]
  into: 'new project' | 'this project' | 'tagged file'
  /** For a tagged file: the tagger, and what to do with the files and options. */
  tagging?: { tagger: PickedFile; submit: (request: Parameters<typeof api.createProject>[0]) => Promise<void> }
  /** The document that the file will replace. */
  replacing?: DocumentSummary
}>()

const COLUMN_ROLES = {
  words: {
    form: 'Word',
    tag: 'Tag',
    lemma: 'Lemma',
    features: 'Features',
    sentence: 'Sentence number',
    position: 'Position in the sentence',
    document: 'Document',
    text: 'Text of the sentence',
    source: 'Source of the tag',
    confidence: 'Confidence',
    state: 'State',
  },
  documents: { text: 'Text', id: 'Name of the document' },
}
const TAG_USES: Readonly<Record<string, [label: string, hint: string]>> = {
  labels: ['My own labels', 'Tagwright learns from them, and never changes them.'],
  gold: ['Gold tags', 'They are used only to measure accuracy, not for learning.'],
  ignored: ['To be ignored', 'Only the words are imported.'],
}
const TAG_USES_WITH_TAGGER: typeof TAG_USES = {
  labels: ['To be kept', 'The tagger tags only the other words.'],
  ignored: ['To be ignored', 'The tagger tags every word.'],
}
const NAMED_OPTIONS: Record<NamedOption, string> = {
  columns: 'Roles of the columns',
  sheet: 'Sheet',
  separator: 'Character before the tag',
  writingSystem: 'Writing system',
  tagWritingSystem: 'Writing system of tags',
  recordMarker: 'Record marker',
}
const FROM_FILE = 'file'

const form = reactive({
  format: '',
  encoding: '',
  language: '',
  letters: '',
  abbreviations: '',
  tagColumn: '',
  sentencePerLine: false,
  tokenised: false,
})
const named = reactive<Partial<Record<NamedOption, string>>>({})
const roles = shallowRef<Record<string, TierRole>>({})
const tagsAre = ref<TagUse>('labels')
const takesGuesses = ref(false)
const isBackground = ref(false)
const tagSet = ref<'' | 'upos' | 'penn' | typeof FROM_FILE>('')
const tagSetFile = shallowRef<PickedFile>()

const tagger = shallowRef(tagging?.tagger)
const splitFile = shallowRef<PickedFile>()
const choices = shallowRef<TagMap>([])
const { data: formats } = useQuery(
  () => null,
  () => api.listReadFormats(),
  { followsProject: false },
)

// The form starts with the tokenising options of the project, or of the document that is being replaced.
const { data: present } = useQuery(
  () => (into === 'this project' ? { document: replacing?.id } : undefined),
  api.describeTokenising,
)
watch(
  () => JSON.stringify(present.value),
  () => {
    const { letters = '', abbreviations = [], sentencePerLine = false, tokenised = false } = present.value ?? {}
    Object.assign(form, { letters, abbreviations: abbreviations.join(', ') })
    if (replacing !== undefined) Object.assign(form, { sentencePerLine, tokenised })
  },
)

/** An option that is left empty is not sent, so the reader of the format chooses its value. */
const reading = computed<ReadingOptions>(() => ({
  ...Object.fromEntries(Object.entries({ ...form, ...named }).filter(([, value]) => value !== '')),
  roles: roles.value,
  keepGuesses: takesGuesses.value && tagsAre.value === 'labels',
  // If these two are empty and a tagger is chosen, the tagger's own values are used.
  letters: form.letters || (tagger.value ? undefined : ''),
  abbreviations: form.abbreviations || !tagger.value ? itemsOf(form.abbreviations) : undefined,
}))
const request = computed(() => ({
  files: files.map(({ token }) => token),
  reading: reading.value,
  split: splitFile.value?.token,
  tagger: tagger.value?.token,
  tagsAre: isBackground.value ? 'ignored' : tagsAre.value,
  choices: choices.value,
  tagSet: tagSet.value === FROM_FILE ? tagSetFile.value?.token : tagSet.value || undefined,
}))
const settledRequest = refDebounced(request, 250)
const {
  data: preview,
  problem,
  isBusy,
} = useQuery(
  () => (settledRequest.value.files.length > 0 ? settledRequest.value : undefined),
  (asked) =>
    api.previewImport({
      ...asked,
      isForProject: into === 'this project',
      isForTagging: !!tagging,
      document: replacing?.id,
    }),
)
watch(
  () => preview.value?.earlierUse,
  (use, known) => (tagsAre.value = use && !known ? use : tagsAre.value),
)
/** What is imported must be what the preview shows. */
const isPreviewCurrent = computed(
  () =>
    !!preview.value &&
    !problem.value &&
    !isBusy.value &&
    JSON.stringify(request.value) === JSON.stringify(settledRequest.value),
)
const has = (format: string): boolean => preview.value?.formats.includes(format) ?? false

/** The options of this format, and any option that an error message asks the user to set. */
const offeredOptions = computed(() =>
  (Object.keys(NAMED_OPTIONS) as NamedOption[]).filter(
    (name) =>
      named[name] ||
      preview.value?.offered[name] ||
      preview.value?.settled[name] ||
      problem.value?.option?.name === name,
  ),
)

const columnNames = computed(() => (problem.value && !named.columns ? undefined : preview.value?.offered.columns))

const unknownTags = computed(() => preview.value?.unknownTags ?? [])
watch(unknownTags, ({ length }) => length === 0 && choices.value.length > 0 && (choices.value = []))

const wording = computed(() => {
  const what = files.length === 1 ? files[0].name : counted(files.length, 'file')
  if (tagging) return { title: `Tag files with ${tagging.tagger.name}`, confirm: 'Tag and save…' }
  if (into === 'new project') return { title: `New project from ${what}`, confirm: 'Create project…' }
  if (replacing === undefined) return { title: `Add ${what}`, confirm: 'Add to project' }
  return { title: `Replace ${replacing.name} with ${what}`, confirm: 'Replace' }
})

async function chooseTagSet(): Promise<void> {
  if (tagSet.value !== FROM_FILE) return
  tagSet.value = ''
  tagSetFile.value = await api.pickFile('tag set')
  tagSet.value = FROM_FILE
}

async function submit(): Promise<unknown> {
  if (tagging) return tagging.submit(request.value)
  if (replacing) return api.replaceDocument({ ...request.value, document: replacing.id })
  if (into === 'this project') return api.addDocuments({ ...request.value, background: isBackground.value })
  await api.createProject(request.value)
  return forgetPlace()
}
</script>

<template>
  <ModalDialog focuses-confirm wide v-bind="wording" :disabled="!isPreviewCurrent" :submit="submit">
    <div class="split import">
      <div class="stack scroll options">
        <slot name="options" />
        <div class="pair">
          <FormField :label="tagging ? 'Read as' : 'Format'">
            <select v-model="form.format">
              <option value="">By extension</option>
              <option v-for="(label, format) in formats" :key="format" :value="format">{{ label }}</option>
            </select>
          </FormField>
          <EncodingField v-model="form.encoding" />
          <FormField label="Language code"><input v-model.trim="form.language" placeholder="en, wo, tr…" /></FormField>
          <FormField v-if="into === 'new project'" label="Tag set">
            <select v-model="tagSet" @change="chooseTagSet">
              <option value="">
                {{
                  tagger
                    ? "The tagger's"
                    : preview?.taggedWords && tagsAre !== 'ignored'
                      ? 'As in the file'
                      : 'Universal'
                }}
              </option>
              <option v-if="preview?.taggedWords || tagger" value="upos">Universal</option>
              <option value="penn">Penn Treebank</option>
              <option :value="FROM_FILE">{{ tagSetFile?.name ?? 'From a file…' }}</option>
            </select>
          </FormField>
        </div>
        <OptionRow v-if="into === 'this project' && !replacing" label="Background text">
          <input v-model="isBackground" type="checkbox" />
          <template #hint
            >Tagwright learns from <GlossaryLink term="background-text">such text</GlossaryLink>, but never asks about
            it or exports it.</template
          >
        </OptionRow>
        <TierRoles
          v-if="preview?.tiers.length"
          v-model="roles"
          :tiers="preview.tiers"
          :title="has('eaf') ? 'Tiers' : 'Markers'"
        />
        <fieldset v-if="preview?.taggedWords && !isBackground" class="stack tight">
          <legend>
            {{ counted(preview.taggedWords, 'word has', 'words have') }} tags, lemmas or features. They are:
          </legend>
          <OptionRow
            v-for="([label, hint], use) in tagging ? TAG_USES_WITH_TAGGER : TAG_USES"
            :key="use"
            :label="label"
            :hint="hint"
          >
            <input v-model="tagsAre" type="radio" name="tags-are" :value="use" />
          </OptionRow>
        </fieldset>
        <OptionRow
          v-if="preview?.guesses && tagsAre === 'labels' && !isBackground"
          :label="`Make labels of ${counted(preview.guesses, 'marked guess', 'marked guesses')} too`"
          hint="Do this only if a person has checked them. Those that were changed are labels already."
        >
          <input v-model="takesGuesses" type="checkbox" />
        </OptionRow>
        <template v-if="preview?.hasRawText">
          <FormField label="Extra letters" hint="Characters that are part of words, such as ' for a glottal stop.">
            <input v-model="form.letters" />
          </FormField>
          <FormField label="Abbreviations" hint="Words that keep their full stop. Separate them with commas.">
            <input v-model="form.abbreviations" dir="auto" />
          </FormField>
          <OptionRow label="Each line is one sentence"
            ><input v-model="form.sentencePerLine" type="checkbox"
          /></OptionRow>
          <OptionRow label="Split words at spaces only"><input v-model="form.tokenised" type="checkbox" /></OptionRow>
        </template>
        <FileChoice
          v-if="preview?.hasRawText || splitFile"
          v-model="splitFile"
          kind="table of split rules"
          label="Split rules from a file…"
        />
        <FileChoice v-if="into === 'new project'" v-model="tagger" kind="tagger" label="Start from a tagger…" />
        <FormField v-if="has('conllu')" label="Tag column">
          <select v-model="form.tagColumn">
            <option value="">Automatic</option>
            <option value="upos">UPOS</option>
            <option value="xpos">XPOS</option>
          </select>
        </FormField>
        <ColumnPicker
          v-if="columnNames"
          v-model="named.columns"
          :names="columnNames"
          :settled="preview?.settled.columns"
          :roles="COLUMN_ROLES[has('documents') ? 'documents' : 'words']"
        />
        <FormField
          v-for="name in offeredOptions.filter((option) => option !== 'columns' || !columnNames)"
          :key="name"
          :label="NAMED_OPTIONS[name]"
          :hint="preview?.offered[name] && `The file has: ${preview.offered[name].join(', ')}`"
        >
          <input v-model.trim="named[name]" :placeholder="preview?.settled[name]" />
        </FormField>

        <UnknownTags
          v-if="unknownTags.length > 0"
          :key="preview?.tagSet.join()"
          :names="unknownTags"
          :tag-set="preview?.tagSet ?? []"
          @change="choices = $event"
        />
      </div>
      <section class="preview scroll padded stack" aria-label="Preview" tabindex="0" :aria-busy="isBusy">
        <slot v-if="files.length === 0" name="empty" />
        <ProblemNote v-else-if="problem" :problem="problem" :options="['format', 'encoding', ...offeredOptions]" />
        <p v-else-if="!preview" class="soft">Reading…</p>
        <ImportPreviewPanel v-else :preview="preview" />
      </section>
    </div>
    <template #footer>
      <template v-if="preview && !problem">
        {{ counted(preview.words, 'word') }} · {{ counted(preview.sentences, 'sentence') }} ·
        {{ counted(preview.documents, 'document') }}
      </template>
    </template>
  </ModalDialog>
</template>

<style scoped>
.import {
  --side: 340px;
  flex: none;
  height: min(560px, 68vh);
}
/* The options scroll by themselves, so that the preview stays in view. The padding leaves room for focus rings. */
.options {
  margin: calc(-1 * var(--space-1));
  padding: var(--space-1) var(--space-3) var(--space-1) var(--space-1);
}

.pair {
  display: grid;
  grid-template-columns: 1fr 1fr;
  gap: var(--space-3);
}
.preview {
  --word-size: var(--size-body);

  border-radius: var(--radius);
  background: var(--sunken);
}
</style>
