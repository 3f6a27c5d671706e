<script setup lang="ts">
import { X } from 'lucide-vue-next'
import { nextTick, ref, useTemplateRef } from 'vue'
import { formatCount } from '../../src-main/wording'
import PageTurner from '../ui/PageTurner.vue'
import type { RuleRow } from './split-rule-draft'

const rows = defineModel<RuleRow[]>({ required: true })
const chosen = defineModel<number | undefined>('chosen', { required: true })
defineProps<{
  /** For each row's key, what is wrong with the rule and how many tokens it matches. */
  effects: ReadonlyMap<number, { fault: string | null; count: number }>
}>()

const emit = defineEmits<{ add: [] }>()

const PAGE = 100
const first = ref(0)
const body = useTemplateRef('body')

function remove(row: RuleRow): void {
  rows.value = rows.value.filter(({ key }) => key !== row.key)
  if (chosen.value === row.key) chosen.value = undefined
}

/** Enter goes to the next field, or adds a rule after the last one. It must not apply the rules and close the dialog. */
function goToNextField(event: KeyboardEvent): void {
  if (!(event.target instanceof HTMLInputElement) || event.isComposing) return
  event.preventDefault()
  const fields = [...(body.value?.querySelectorAll<HTMLInputElement>('input.text') ?? [])]
  const at = fields.indexOf(event.target)
  if (at < 0 || !event.target.value) return
  if (at + 1 < fields.length) fields[at + 1].focus()
  else emit('add')
}

/** Scrolls to the last rule. @returns Its first field. */
async function showLast(): Promise<HTMLInputElement | undefined> {
  await nextTick()
  first.value = Math.floor((rows.value.length - 1) / PAGE) * PAGE
  await nextTick()
  const field = [...(body.value?.querySelectorAll<HTMLInputElement>('.token') ?? [])].at(-1)
  field?.scrollIntoView({ block: 'nearest' })
  return field
}

defineExpose({ showLast })
</script>

<template>
  <div class="scroll grow rules">
    <table class="data" aria-label="Rules">
      <thead>
        <tr>
          <th>Token</th>
          <th class="start">Words</th>
          <th title="Split a token only if the part that * stands for also occurs alone in the text">Known rest</th>
          <th>Tokens</th>
          <td />
        </tr>
      </thead>
      <tbody ref="body" @keydown.enter="goToNextField">
        <template v-for="row in rows.slice(first, first + PAGE)" :key="row.key">
          <tr :class="{ chosen: row.key === chosen }" @focusin="chosen = row.key" @click="chosen = row.key">
            <td><input v-model="row.token" class="text token" dir="auto" aria-label="Token" placeholder="il-*" /></td>
            <td><input v-model="row.words" class="text" dir="auto" aria-label="Words" placeholder="il- *" /></td>
            <td>
              <input
                v-if="row.token.includes('*')"
                v-model="row.needsKnownRest"
                type="checkbox"
                aria-label="Known rest"
              />
            </td>
            <td class="soft">{{ effects.has(row.key) ? formatCount(effects.get(row.key)!.count) : '' }}</td>
            <td>
              <button
                type="button"
                class="button quiet small"
                :aria-label="`Remove the rule ${row.token}`"
                @click.stop="remove(row)"
              >
                <X />
              </button>
            </td>
          </tr>
          <tr v-if="effects.get(row.key)?.fault">
            <td colspan="5" class="small fault">{{ effects.get(row.key)?.fault }}</td>
          </tr>
        </template>
      </tbody>
    </table>
    <p v-if="rows.length === 0" class="soft padded">
      There are no rules yet. Add one, or teach by example under Annotate → Words.
    </p>
  </div>
  <PageTurner v-model="first" :size="PAGE" :total="rows.length" />
</template>

<style scoped>
table.data :is(th, td) {
  padding: 2px var(--space-1);
  white-space: nowrap;
}
/* The message about a faulty rule appears below it, so the last rule needs room there. */
.rules {
  padding-bottom: var(--space-6);
  scroll-padding-block: var(--space-6);
}
thead {
  position: sticky;
  top: 0;
  background: var(--surface);
}
input.text {
  width: 100%;
  min-width: 90px;
}
.chosen {
  background: var(--accent-wash);
}
table.data .fault {
  color: var(--danger);
  white-space: normal;
}
</style>
