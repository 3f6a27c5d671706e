<script setup lang="ts">
import { refDebounced } from '@vueuse/core'
import { computed, reactive, ref, watch } from 'vue'
import { counted, describeRetokenising, itemsOf } from '../../src-main/wording'
import type { DocumentSummary } from '../../src-main/workbench/types'
import { api } from '../client'
import FormField from '../ui/FormField.vue'
import ModalDialog from '../ui/ModalDialog.vue'
import NoteBox from '../ui/NoteBox.vue'
import OptionRow from '../ui/OptionRow.vue'
import { useQuery } from '../ui/query'

defineProps<{ current: DocumentSummary; direction: 'ltr' | 'rtl' }>()
const document = ref<number>()
const form = reactive({ letters: '', abbreviations: '', keepCorrections: true })
/** Undefined leaves each document as it is. */
const layout = reactive<{ sentencePerLine?: boolean; tokenised?: boolean }>({})

const { data: present } = useQuery(() => ({ document: document.value }), api.describeTokenising)
watch(
  () => JSON.stringify([document.value, present.value]),
  () => {
    if (!present.value) return
    const { letters, abbreviations, sentencePerLine, tokenised } = present.value
    Object.assign(form, { letters, abbreviations: abbreviations.join(', ') })
    Object.assign(layout, { sentencePerLine, tokenised })
  },
)

const request = computed(
  () => present.value && { ...form, ...layout, abbreviations: itemsOf(form.abbreviations), document: document.value },
)
const settledRequest = refDebounced(request, 250)
const { data: effect, isBusy } = useQuery(() => settledRequest.value, api.previewRetokenising)
</script>

<template>
  <ModalDialog
    wide
    title="Tokenising"
    confirm="Re-tokenise"
    :disabled="!request"
    :submit="() => api.retokenise(request!)"
  >
    <div class="split tokenising">
      <div class="stack">
        <FormField label="Apply to">
          <select v-model="document">
            <option :value="undefined">All documents of running text</option>
            <option v-if="current.isPlainText" :value="current.id">Only {{ current.name }}</option>
          </select>
        </FormField>
        <FormField label="Extra letters" hint="Characters that are part of words, such as ' for a glottal stop.">
          <input v-model="form.letters" dir="auto" />
        </FormField>
        <FormField label="Abbreviations" hint="Words that keep their full stop. Separate them with commas.">
          <textarea v-model="form.abbreviations" rows="3" dir="auto" />
        </FormField>
        <OptionRow label="Each line is one sentence">
          <input
            v-model="layout.sentencePerLine"
            type="checkbox"
            :indeterminate="layout.sentencePerLine === undefined"
          />
        </OptionRow>
        <OptionRow label="Split words at spaces only">
          <input v-model="layout.tokenised" type="checkbox" :indeterminate="layout.tokenised === undefined" />
        </OptionRow>
        <OptionRow label="Keep what I have split and joined">
          <input v-model="form.keepCorrections" type="checkbox" />
        </OptionRow>
      </div>
      <section class="preview scroll padded stack" aria-label="What would change" tabindex="0" :aria-busy="isBusy">
        <p v-if="present?.hasPlainText === false" class="soft">
          All documents were already divided into words when you imported them. To split or join a word, click it in the
          text and press /.
        </p>
        <p v-else class="soft">{{ effect ? describeRetokenising(effect) : 'Tokenising…' }}</p>
        <NoteBox v-if="effect?.displacedLabels" tone="warning">
          {{ counted(effect.displacedLabels, 'label') }} would be set aside for you to review. Your other labels do not
          change.
        </NoteBox>
        <table v-if="effect?.examples.length" class="data">
          <thead>
            <tr>
              <th>Now</th>
              <th class="start">Afterwards</th>
            </tr>
          </thead>
          <tbody>
            <tr v-for="({ before, after }, at) in effect.examples" :key="at">
              <td v-for="(sentences, side) in [before, after]" :key="side" class="start" :dir="direction">
                <p v-for="(forms, line) in sentences" :key="line" class="row wrap sentence">
                  <bdi v-for="(word, position) in forms" :key="position" class="text word">{{ word }}</bdi>
                </p>
              </td>
            </tr>
          </tbody>
        </table>
      </section>
    </div>
    <template v-if="document === undefined" #footer
      >The extra letters and abbreviations also apply to documents that you add later.</template
    >
  </ModalDialog>
</template>

<style scoped>
.tokenising {
  --side: 300px;
  flex: none;
  gap: var(--space-5);
}
.preview {
  height: 400px;
  border-radius: var(--radius);
  background: var(--sunken);
}
td {
  width: 50%;
  vertical-align: top;
}
.sentence {
  gap: 3px;
  padding-block: 2px;
}
.word {
  padding: 1px 5px;
  border-radius: var(--radius-small);
  background: var(--surface);
  overflow-wrap: anywhere;
}
</style>
