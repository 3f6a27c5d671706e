<script setup lang="ts">
import { FileOutput } from 'lucide-vue-next'
import { computed, toRef } from 'vue'
import { counted, formatCount, formatShare } from '../../src-main/wording'
import type { ExportOptions, Overview } from '../../src-main/workbench/types'
import HeldLabelsNote from '../annotate/HeldLabelsNote.vue'
import { useAnnotating } from '../annotate/store'
import { api } from '../client'
import { useNotices } from '../shell/notices'
import { useProject } from '../shell/project'
import OutdatedRunNote from '../states/OutdatedRunNote.vue'

import FormField from '../ui/FormField.vue'
import GlossaryLink from '../ui/GlossaryLink.vue'
import MeterBar from '../ui/MeterBar.vue'
import NoteBox from '../ui/NoteBox.vue'
import OptionRow from '../ui/OptionRow.vue'
import ProblemNote from '../ui/ProblemNote.vue'
import { useAnswer, useQuery } from '../ui/query'
import { SOURCE_NAMES } from '../ui/sources'
import ViewFrame from '../ui/ViewFrame.vue'
import { useExportChoices } from './choices'
import FormatChoice from './FormatChoice.vue'
import SentenceChoice from './SentenceChoice.vue'
import TablePreview from './TablePreview.vue'
import TaggerPreview from './TaggerPreview.vue'
import WriteBackPreview from './WriteBackPreview.vue'

defineProps<{ overview: Overview }>()
const project = useProject()
const annotating = useAnnotating()

const { choices } = useExportChoices()
const { tags: form, sentences } = choices
const table = toRef(choices, 'table')
const { data: formats } = useAnswer(() => api.listFormats())
const { data: originals } = useAnswer(() => api.listWriteBackFormats())
const offered = computed(() => [
  ...(originals.value ?? []),
  ...(formats.value ?? []),
  { format: 'tagger' as const, label: 'Tagger' },
])
const format = computed({
  get: () => offered.value.find((own) => own.format === choices.format)?.format ?? offered.value[0].format,
  set: (chosen) => (choices.format = chosen),
})
const isTabular = computed(() => format.value === 'csv' || format.value === 'xlsx')
/** At most one of `writingBack` and `options` is defined. Neither is for a tagger. */
const writingBack = computed(() => {
  const original = originals.value?.find((own) => own.format === format.value)
  return original && { ...form, format: original.format }
})
const options = computed((): ExportOptions | undefined => {
  const chosen = formats.value?.find((own) => own.format === format.value)
  if (!chosen) return undefined
  if (isTabular.value && table.value) return { ...form, format: chosen.format, table: table.value }
  const { checked, isDivided, parts, seed } = sentences
  return { ...form, format: chosen.format, checked, ...(isDivided && { part: 'train', parts, seed }) }
})
const { data: counts } = useQuery(
  () => ({ minConfidence: form.minConfidence, checked: options.value?.checked }),
  api.countSources,
)
const usedSources = computed(() => counts.value?.bySource.filter(({ words }) => words > 0) ?? [])
const { data: preview, problem } = useQuery(() => options.value, api.previewExport)

async function save(): Promise<void> {
  const request = writingBack.value ?? options.value ?? { format: 'tagger' as const }
  useNotices().tell(await api.saveExport({ ...request, inParts: !!options.value?.part }))
}
</script>

<template>
  <ViewFrame title="Export" about="Save the tagged text, a table or a tagger.">
    <template #actions>
      <button
        class="button primary"
        :disabled="!formats || !originals || !!project.jobOf('export') || problem?.code === 'bad-option'"
        @click="save"
      >
        <FileOutput />Export…
      </button>
    </template>
    <OutdatedRunNote :overview="overview" />
    <HeldLabelsNote />
    <NoteBox v-if="counts?.untagged" tone="warning">
      {{ counted(counts.untagged, 'word') }} ({{ formatShare(counts.untagged / counts.words) }}) would be exported
      without a tag.
      <template #action>
        <button class="button small" @click="annotating.ask('tag')">Go to the questions</button>
      </template>
    </NoteBox>
    <div v-if="formats && originals" class="split export">
      <div class="stack scroll">
        <div class="panel padded stack">
          <FormatChoice v-model="format" :formats="offered" />
          <OptionRow
            v-if="format === 'conllu'"
            class="provenance"
            label="Add sources and confidence"
            hint="Guesses are always marked in the MISC column. This also says where each tag comes from, and how sure it is."
          >
            <input v-model="form.provenance" type="checkbox" />
          </OptionRow>
          <OptionRow
            v-if="counts?.hasDividedTokens && options && !options.table && format !== 'inline'"
            label="Write words as separate tokens"
            hint="For treebanks that write l' as a token. A token that its words do not spell, such as del, stays whole."
          >
            <input v-model="form.separateTokens" type="checkbox" />
          </OptionRow>
          <OptionRow
            v-if="format === 'flextext'"
            class="provenance"
            label="Write automatic tags too"
            hint="FLEx marks everything that it imports as approved, so automatic tags will look like your own work."
          >
            <input v-model="form.withGuesses" type="checkbox" />
          </OptionRow>
          <FormField v-if="isTabular" label="What to write"
            ><select v-model="table">
              <option :value="undefined">The tagged text</option>
              <option value="lexicon">The lexicon: forms, tags and counts</option>
              <option value="mapping">The names of the states</option>
              <option value="labels">The labels alone, for a colleague to import</option>
              <option value="answers">Every annotator's own answers</option>
              <option value="review">The labels under review</option>
              <option value="split-rules">The split rules</option>
            </select></FormField
          >
          <SentenceChoice
            v-if="options && !options.table"
            v-model:checked="sentences.checked"
            v-model:is-divided="sentences.isDivided"
            v-model:parts="sentences.parts"
            v-model:seed="sentences.seed"
          />
          <FormField v-if="format !== 'tagger'" label="Leave uncertain tags blank">
            <select v-model="form.minConfidence">
              <option :value="0">No, write them all</option>
              <option v-for="percent in [50, 70, 90, 99]" :key="percent" :value="percent / 100">
                Below {{ percent }}% confidence
              </option>
            </select>
            <template #hint
              ><GlossaryLink term="confidence">Confidence</GlossaryLink> is Tagwright's own estimate that a tag is
              right.</template
            >
          </FormField>
        </div>
        <section
          v-if="counts && usedSources.length > 0"
          class="panel padded stack sources"
          aria-label="Where the tags come from"
        >
          <strong>Where the tags come from</strong>
          <div v-for="{ source, words } in usedSources" :key="source" class="stack tight">
            <p class="row">
              <span class="grow">{{ SOURCE_NAMES[source] }}</span><span class="soft figures">{{
                formatCount(words)
              }}</span>
            </p>
            <MeterBar :share="words / counts.words" />
          </div>
        </section>
      </div>
      <section class="panel padded stack" aria-label="Preview">
        <WriteBackPreview v-if="writingBack" :key="format" :request="writingBack" />
        <TaggerPreview v-else-if="format === 'tagger'" />
        <template v-else
          ><h3>The beginning of the {{ options?.part }} file</h3>
          <ProblemNote v-if="problem" :problem="problem" />
          <TablePreview v-else-if="Array.isArray(preview)" :rows="preview" />
          <pre v-else class="scroll grow" :class="{ wrapped: format !== 'conllu' }" tabindex="0">{{ preview }}</pre>
        </template>
      </section>
    </div>
  </ViewFrame>
</template>

<style scoped>
.export {
  --side: 320px;
}
.provenance {
  padding-top: var(--space-3);
  border-top: 1px solid var(--line);
}
.sources {
  gap: var(--space-2);
}
strong {
  font-weight: 550;
}
pre {
  font: var(--size-small) / 1.6 var(--font-code);
  tab-size: 8;
}
.wrapped {
  white-space: pre-wrap;
  overflow-wrap: anywhere;
}
</style>
