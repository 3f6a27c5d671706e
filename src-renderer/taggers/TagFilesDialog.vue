<script setup lang="ts">
// Tags files with a saved tagger, without opening a project. They are read as for an import.
import { ref, shallowRef } from 'vue'
import type { PickedFile } from '../../src-main/desktop/contract'
import { counted, describeTagger } from '../../src-main/wording'
import type { WriteFormat } from '../../src-main/workbench/types'
import { api } from '../client'
import ImportDialog from '../corpus/ImportDialog.vue'
import { useNotices } from '../shell/notices'
import FormField from '../ui/FormField.vue'
import { useAnswer } from '../ui/query'
import TestButton from './TestButton.vue'

const { tagger } = defineProps<{ tagger: PickedFile }>()
const { data: summary } = useAnswer(() => api.describeTagger(tagger.token))
const { data: formats } = useAnswer(() => api.listFormats())
const files = shallowRef<PickedFile[]>([])
const format = ref<WriteFormat>('conllu')

async function pick(kind: 'many' | 'folder'): Promise<void> {
  files.value = await api.pickTexts(kind)
}

async function submit(request: Parameters<typeof api.createProject>[0]): Promise<void> {
  const { words, name } = await api.tagFiles({ ...request, tagger: tagger.token, format: format.value })
  useNotices().tell(`Wrote ${counted(words, 'word')} to ${name}.`)
}
</script>

<template>
  <ImportDialog :files="files" into="tagged file" :tagging="{ tagger, submit }">
    <template #options>
      <div class="row">
        <button type="button" class="button" @click="pick('many')">Choose files…</button>
        <button type="button" class="button" @click="pick('folder')">Choose a folder…</button>
      </div>
      <p v-if="files.length > 0" class="soft" dir="auto">
        {{ files.length > 1 ? counted(files.length, 'file') : files[0].name }}
      </p>
      <FormField label="Save as">
        <select v-model="format">
          <option v-for="own in formats" :key="own.format" :value="own.format">{{ own.label }}</option>
        </select>
      </FormField>
    </template>
    <template #empty>
      <template v-if="summary">
        <p>{{ describeTagger(summary) }}</p>
        <p class="soft small">Language: {{ summary.language }} · Tags: {{ summary.tags.join(' ') }}</p>
        <div><TestButton :tagger="tagger" /></div>
      </template>
    </template>
  </ImportDialog>
</template>
