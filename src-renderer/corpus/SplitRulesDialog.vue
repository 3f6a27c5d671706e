<script setup lang="ts">
import { refDebounced } from '@vueuse/core'
import { Plus } from 'lucide-vue-next'
import { computed, ref, shallowRef, useTemplateRef, watch } from 'vue'
import { type Problem, problemOf } from '../../src-main/errors'
import { counted, formatCount } from '../../src-main/wording'
import type { SplitRule, TokenOutcome } from '../../src-main/workbench/types'
import { api } from '../client'
import GlossaryLink from '../ui/GlossaryLink.vue'
import ModalDialog from '../ui/ModalDialog.vue'
import NoteBox from '../ui/NoteBox.vue'
import ProblemNote from '../ui/ProblemNote.vue'
import { useAnswer, useQuery } from '../ui/query'
import { isBlank, rowOf, ruleOf, type RuleRow } from './split-rule-draft'
import SplitRuleTable from './SplitRuleTable.vue'
import SplitWords from './SplitWords.vue'

const rows = ref<RuleRow[]>([])
/** The key of the row whose tokens are listed. */
const chosen = ref<number>()
const table = useTemplateRef('table')

const { data: saved } = useAnswer(() => api.listSplitRules())
watch(
  () => JSON.stringify(saved.value),
  () => {
    rows.value = saved.value?.map(rowOf) ?? []
  },
)

const filled = computed(() => rows.value.filter((row) => !isBlank(row)))
const draft = computed(() => ({ rules: filled.value.map(ruleOf), keys: filled.value.map(({ key }) => key) }))
const hasChanges = computed(
  () => JSON.stringify(draft.value.rules) !== JSON.stringify(saved.value?.map(rowOf).map(ruleOf) ?? []),
)
const settled = refDebounced(draft, 200)
const { data: preview, isBusy } = useQuery(
  () => saved.value && { ...settled.value, position: settled.value.keys.indexOf(chosen.value ?? -1) },
  async ({ rules, keys, position }) => ({
    keys,
    ...(await api.previewSplitRules({ rules, chosen: position < 0 ? undefined : position })),
  }),
)
const effects = computed(() => {
  const { rules = [], keys = [] } = preview.value ?? {}
  return new Map(rules.map((effect, at) => [keys[at], effect]))
})
const chosenRow = computed(() => filled.value.find(({ key }) => key === chosen.value))

function add(rule: SplitRule): RuleRow {
  const row = rowOf(rule)
  rows.value = [...rows.value.filter(({ token }) => !token || token !== rule.token), row]
  return row
}

async function addBlank(): Promise<void> {
  add({ token: '', words: '' })
  ;(await table.value?.showLast())?.focus()
}

function toggleException({ token, exception }: TokenOutcome): void {
  if (exception === null) add({ token, words: token })
  else rows.value = rows.value.filter(({ key }) => key !== preview.value?.keys[exception])
}

const fileProblem = shallowRef<Problem>()
async function withFile(work: () => Promise<unknown>): Promise<void> {
  fileProblem.value = await work().then(() => undefined, problemOf)
}
async function addFromFile(): Promise<void> {
  const rules = await api.openSplitRules()
  const tokens = new Set(rules.map(({ token }) => token))
  rows.value = [...rows.value.filter(({ token }) => !tokens.has(token)), ...rules.map(rowOf)]
  chosen.value = undefined
}
</script>

<template>
  <ModalDialog
    wide
    title="Split rules"
    confirm="Apply"
    :disabled="!saved"
    :has-changes="hasChanges"
    :submit="() => api.setSplitRules({ rules: draft.rules })"
  >
    <p class="soft">
      A rule divides a <GlossaryLink term="token">token</GlossaryLink> into words. For example, the token
      <code>del</code> can become the words <code>de el</code>. <code>*</code> stands for the rest of the token:
      <code>l'*</code> with the words <code>l' *</code> divides <i>l'acqua</i> into <i>l'</i> and <i>acqua</i>.
    </p>
    <div class="columns">
      <div class="stack">
        <SplitRuleTable ref="table" v-model="rows" v-model:chosen="chosen" :effects="effects" @add="addBlank" />
        <div class="row">
          <button type="button" class="button small" autofocus @click="addBlank"><Plus />Add a rule</button>
          <button type="button" class="button small" @click="withFile(addFromFile)">Add from a file…</button>
          <button
            type="button"
            class="button small"
            @click="withFile(() => api.saveSplitRules({ rules: draft.rules }))"
          >
            Save to a file…
          </button>
        </div>
      </div>
      <div class="stack tight preview">
        <p class="row soft small about">
          <span v-if="chosenRow" class="grow clipped"
            >The most frequent tokens that match <bdi class="text">{{ chosenRow.token }}</bdi></span
          >
          <span v-else>The most frequent tokens that match a rule</span>
          <button v-if="chosenRow" type="button" class="link" @click="chosen = undefined">Show all</button>
        </p>
        <section class="scroll grow" aria-label="Tokens" tabindex="0" :aria-busy="isBusy">
          <table class="data">
            <tr v-for="outcome in preview?.tokens" :key="[outcome.token, ...outcome.now].join(' ')">
              <td>
                <SplitWords :words="outcome.now" />
              </td>
              <td class="start">
                <span v-if="outcome.changes" class="row">→ <SplitWords :words="outcome.then" /></span>
                <span v-else class="soft small">no change</span>
              </td>
              <td class="soft">{{ formatCount(outcome.count) }}</td>
              <td>
                <button
                  v-if="outcome.exception !== null || outcome.then.length > 1"
                  type="button"
                  class="button small"
                  :aria-label="`${outcome.exception === null ? 'Keep whole' : 'Split it'}: ${outcome.token}`"
                  @click="toggleException(outcome)"
                >
                  {{ outcome.exception === null ? 'Keep whole' : 'Split it' }}
                </button>
              </td>
            </tr>
          </table>
          <p v-if="preview?.tokens.length === 0" class="soft padded">No token of the text would be split.</p>
        </section>
      </div>
    </div>
    <ProblemNote :problem="fileProblem" />
    <NoteBox v-if="preview?.hasFixedDocuments">
      The rules do not change documents that were imported with tags, or with their tokens already split.
    </NoteBox>
    <template #footer>
      <template v-if="preview">
        {{ counted(preview.changedTokens, 'token') }} would change.
        <strong v-if="preview.displacedLabels">
          {{ counted(preview.displacedLabels, 'label') }} would be set aside for you to review.
        </strong>
      </template>
    </template>
  </ModalDialog>
</template>

<style scoped>
.columns {
  display: grid;
  flex: none;
  grid-template: min(420px, 58vh) / minmax(0, 7fr) minmax(0, 8fr);
  gap: var(--space-4);
}
.preview {
  padding: var(--space-2);
  border-radius: var(--radius);
  background: var(--sunken);
}
.about {
  padding: var(--space-1) var(--space-2) 0;
}
table.data :is(th, td) {
  padding: 3px var(--space-1);
}
code {
  padding: 0 3px;
  border-radius: var(--radius-small);
  background: var(--sunken);
  white-space: nowrap;
}
</style>
