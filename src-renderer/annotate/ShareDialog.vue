<script setup lang="ts">
import { computed, reactive, ref } from 'vue'
import { counted, namesIn } from '../../src-main/wording'
import type { Attribute } from '../../src-main/workbench/types'
import { api } from '../client'
import { ATTRIBUTE_TITLES } from '../ui/attributes'
import FormField from '../ui/FormField.vue'
import ModalDialog from '../ui/ModalDialog.vue'
import OptionRow from '../ui/OptionRow.vue'

const names = ref('')
const unit = ref<'questions' | 'sentences'>('sentences')
const about = ref<Attribute>('tag')
const choice = ref<'hard' | 'random'>('random')
const amounts = reactive({ count: 100, percent: 20 })
const annotators = computed(() => namesIn(names.value))
const outcome = computed(() => {
  const common = Math.round((amounts.count * amounts.percent) / 100)
  const each = common + Math.ceil((amounts.count - common) / annotators.value.length)
  return each > 0 && each < Infinity ? `Each annotator gets up to ${counted(each, unit.value.slice(0, -1))}.` : ''
})
const submit = (): Promise<unknown> =>
  api.shareOut({
    annotators: annotators.value,
    unit: unit.value,
    about: about.value,
    choice: choice.value,
    count: amounts.count,
    overlap: amounts.percent / 100,
  })
</script>

<template>
  <ModalDialog
    title="Share out the work"
    confirm="Choose a folder…"
    :submit="submit"
    :disabled="annotators.length === 0"
  >
    <FormField label="Annotators" hint="Put commas between the names. Add your own name if you will do a share too.">
      <input v-model="names" required dir="auto" />
    </FormField>
    <fieldset class="stack">
      <legend>What they do</legend>
      <OptionRow label="Proofread sentences"><input v-model="unit" type="radio" value="sentences" /></OptionRow>
      <OptionRow label="Answer questions"><input v-model="unit" type="radio" value="questions" /></OptionRow>
      <FormField v-if="unit === 'questions'" label="Questions about">
        <select v-model="about">
          <option v-for="(title, own) in ATTRIBUTE_TITLES" :key="own" :value="own">{{ title }}</option>
        </select>
      </FormField>
    </fieldset>
    <fieldset class="stack">
      <legend>Which ones</legend>
      <OptionRow label="Random ones" hint="Choose this to publish the agreement, which then represents the whole text.">
        <input v-model="choice" type="radio" value="random" />
      </OptionRow>
      <OptionRow label="The hardest" hint="These improve the tags most, but annotators agree less on them.">
        <input v-model="choice" type="radio" value="hard" />
      </OptionRow>
    </fieldset>
    <div class="row">
      <FormField label="How many in all">
        <input v-model.number="amounts.count" type="number" min="1" max="100000" required />
      </FormField>
      <FormField label="Per cent that everyone gets">
        <input v-model.number="amounts.percent" type="number" min="0" max="100" required />
      </FormField>
    </div>
    <template #footer>{{ outcome }}</template>
  </ModalDialog>
</template>
