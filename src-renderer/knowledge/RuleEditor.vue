<script setup lang="ts">
import { refDebounced } from '@vueuse/core'
import { computed, onMounted, reactive, ref, useTemplateRef } from 'vue'
import { counted, formatStrength } from '../../src-main/wording'
import type { Matcher, PackSummary, Rule } from '../../src-main/workbench/types'
import { api } from '../client'
import FormField from '../ui/FormField.vue'
import NoteBox from '../ui/NoteBox.vue'
import OptionRow from '../ui/OptionRow.vue'
import { useQuery } from '../ui/query'
import MatcherFields from './MatcherFields.vue'
import RuleWords from './RuleWords.vue'
import StrengthSelect from './StrengthSelect.vue'
import TagToggles from './TagToggles.vue'
import { formatBits } from './wording'

const { pack, position, rule } = defineProps<{ pack: PackSummary; position?: number; rule?: Rule }>()
const emit = defineEmits<{ close: [] }>()

const form = reactive({
  name: '',
  kind: 'only' as Rule['kind'],
  tags: [] as readonly string[],
  match: {} as Matcher,
  strength: rule?.strength,
  ...rule,
})
const extension = ref<Matcher>(rule?.extend ?? {})
const reach = ref<'none' | 'after' | 'between'>(rule?.extend ? (rule.extend.between ? 'between' : 'after') : 'none')
const draft = computed(() => ({
  pack: pack.name,
  position,
  rule: {
    ...form,
    extend: reach.value === 'none' ? undefined : { ...extension.value, between: reach.value === 'between' },
  },
}))
const settledDraft = refDebounced(draft, 150)
const { data: effect, problem } = useQuery(() => settledDraft.value, api.inspectRule)

// The button that opened it is gone, and the focus with it.
const editor = useTemplateRef('editor')
onMounted(() => editor.value?.querySelector('textarea')?.focus())

async function save(): Promise<void> {
  await api.saveRule(draft.value)
  emit('close')
}

async function remove(): Promise<void> {
  if (position !== undefined) await api.deleteRule({ pack: pack.name, position })
  emit('close')
}
</script>

<template>
  <form ref="editor" class="panel padded stack editor" aria-label="Rule" @submit.prevent="save">
    <div class="row">
      <h2 class="grow clipped">{{ rule ? 'A rule of' : 'A new rule for' }} {{ pack.name }}</h2>
      <button v-if="rule" type="button" class="button quiet" @click="remove">Delete</button>
      <button type="button" class="button" @click="emit('close')">Cancel</button>
      <button class="button primary" :disabled="!!problem">Save</button>
    </div>
    <div class="halves grow">
      <div class="stack scroll fields">
        <MatcherFields v-model="form.match" />
        <fieldset class="stack tight">
          <legend>What you know about these words</legend>
          <OptionRow label="They take only these tags"
            ><input v-model="form.kind" type="radio" value="only"
          /></OptionRow>
          <OptionRow label="These tags are reserved for them" hint="For a closed class."
            ><input v-model="form.kind" type="radio" value="reserve"
          /></OptionRow>
        </fieldset>
        <TagToggles v-model="form.tags" />
        <div class="row">
          <FormField label="Strength"
            ><StrengthSelect v-model="form.strength" :inherited="`The pack's (${formatStrength(pack.strength)})`"
          /></FormField>
          <FormField label="Name"><input v-model="form.name" maxlength="200" placeholder="Optional" /></FormField>
        </div>
        <FormField label="Extend along a run of words">
          <select v-model="reach">
            <option value="none">No</option>
            <option value="after">To words that follow: 10 million</option>
            <option value="between">To words between two matches: Bank of America</option>
          </select>
        </FormField>
        <fieldset v-if="reach !== 'none'" class="stack extension" aria-label="The words that continue the run">
          <MatcherFields v-model="extension" />
        </fieldset>
      </div>
      <section class="stack" aria-label="Its effect">
        <NoteBox v-if="problem">{{ problem.cause }}</NoteBox>
        <template v-else-if="effect">
          <NoteBox>
            It matches <strong>{{ counted(effect.matches, 'word') }}</strong> and removes
            <strong>{{ formatBits(effect.bitsRemoved) }} bits</strong>, which leaves
            {{ effect.labelEntropy.toFixed(2) }}.
          </NoteBox>
          <RuleWords
            class="grow"
            :of="settledDraft"
            :counts="{ matches: effect.matches, conflicts: effect.conflicts, contradictions: effect.contradictions }"
          />
        </template>
      </section>
    </div>
  </form>
</template>

<style scoped>
.halves {
  display: grid;
  grid-template: minmax(0, 1fr) / min(380px, 50%) minmax(0, 1fr);
  gap: var(--space-5);
}
.fields {
  margin: -3px;
  padding: 3px;
}
.fields > * {
  flex: none;
}
.fields .row > :deep(.field) {
  flex: 1 1 0;
}
.extension {
  padding-inline-start: var(--space-3);
  border-inline-start: 2px solid var(--line);
}
</style>
