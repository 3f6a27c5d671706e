<script setup lang="ts">
import OptionRow from '../ui/OptionRow.vue'
import type { ExportFormat } from './choices'

const chosen = defineModel<ExportFormat>({ required: true })
defineProps<{ formats: readonly { format: ExportFormat; label: string }[] }>()

const HINTS: Record<ExportFormat, string> = {
  eaf: 'Copies of your ELAN files. Automatic tags go on a separate tier.',
  flextext: 'Copies of your FLEx files, with your labels in them.',
  toolbox: 'Copies of your Toolbox files. Automatic tags go on a separate line.',
  conllu: 'The format of Universal Dependencies treebanks and their tools.',
  inline: 'One sentence on each line. It is easy to read, but cannot mark guesses.',
  vertical: 'One word on each line, for corpus tools such as CWB.',
  csv: 'One row for each word, with its tag, source, confidence and fields.',
  xlsx: 'One row for each word, with its tag, source, confidence and fields.',
  jsonl: 'For scripts. It includes sources, confidence and fields.',
  tagger: 'What Tagwright has learned, so that you can tag other texts.',
}
</script>

<template>
  <fieldset class="stack tight">
    <legend>Format</legend>
    <OptionRow v-for="{ format, label } in formats" :key="format" :label="label" :title="HINTS[format]">
      <input v-model="chosen" type="radio" name="format" :value="format" />
    </OptionRow>
    <p class="soft small hint" aria-live="polite">{{ HINTS[chosen] }}</p>
  </fieldset>
</template>

<style scoped>
.hint {
  min-height: 2lh;
}
</style>
