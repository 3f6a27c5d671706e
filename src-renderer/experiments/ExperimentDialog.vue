<script setup lang="ts">
import { Plus, X } from 'lucide-vue-next'
import { computed, ref, watch } from 'vue'
import { formatCount } from '../../src-main/wording'
import type { ExperimentDesign } from '../../src-main/workbench/types'
import { api } from '../client'
import FormField from '../ui/FormField.vue'
import ModalDialog from '../ui/ModalDialog.vue'
import { useAnswer } from '../ui/query'
import { designOf, type ExperimentForm, formOf, type SetForm, STRENGTHS } from './experiment-form'

const { from } = defineProps<{ from?: ExperimentDesign; wordCount: number }>()
const emit = defineEmits<{ done: [experiment: number] }>()
const { data: suggested } = useAnswer(() => api.suggestExperiments())
const starts = computed(() =>
  suggested.value ? [...(from ? [{ ...from, name: `${from.name}, again` }] : []), ...suggested.value.designs] : [],
)
const start = ref(0)
const form = ref<ExperimentForm>()
watch([start, () => starts.value.length], () => (form.value = formOf(starts.value[start.value])))

const packNames = computed(() => {
  const used = form.value?.sets.flatMap(({ packs }) => [...packs.keys()]) ?? []
  return [...new Set([...(suggested.value?.packs ?? []), ...used])]
})

const OFF = 'off'
function setPack({ packs }: SetForm, name: string, event: Event): void {
  const { value } = event.target as HTMLSelectElement
  if (value === OFF) packs.delete(name)
  else packs.set(name, value)
}

function addSet({ sets }: ExperimentForm): void {
  sets.push({ name: `Set ${sets.length + 1}`, keepCase: false, method: undefined, packs: new Map(sets.at(-1)?.packs) })
}

async function submit(): Promise<void> {
  if (form.value) emit('done', await api.createExperiment(designOf(form.value)))
}
</script>

<template>
  <ModalDialog wide title="A new experiment" confirm="Run" :submit="submit" :disabled="!form">
    <template v-if="form">
      <div class="fields">
        <FormField label="Start from">
          <select v-model="start">
            <option v-for="({ name }, at) in starts" :key="at" :value="at">{{ name }}</option>
          </select>
        </FormField>
        <FormField label="Name"><input v-model="form.name" required /></FormField>
        <FormField label="Corpus sizes" :hint="`In words: 12k, or all (${formatCount(wordCount)}).`"
          ><input v-model="form.sizes" required
        /></FormField>
        <FormField label="Restarts"
          ><input v-model="form.restarts" type="number" min="1" max="1000" required
        /></FormField>
        <FormField label="Iterations"
          ><input v-model="form.iterations" type="number" min="1" max="100000" placeholder="Default"
        /></FormField>
        <FormField label="First seed"><input v-model="form.seed" type="number" min="0" required /></FormField>
      </div>
      <div class="scroll">
        <table class="data">
          <thead>
            <tr>
              <th>Constraint set</th>
              <th v-for="name in packNames" :key="name" class="start">
                {{ name }}{{ /^top-\d+$/.test(name) ? ' (uses gold)' : '' }}
              </th>
              <th class="start">Method</th>
              <th class="start">Keep case</th>
              <td />
            </tr>
          </thead>
          <tbody>
            <tr v-for="(set, at) in form.sets" :key="at">
              <td><input v-model="set.name" required size="14" :aria-label="`Name of set ${at + 1}`" /></td>
              <td v-for="name in packNames" :key="name" class="start">
                <select
                  :class="{ on: set.packs.has(name) }"
                  :aria-label="`${name} in set ${at + 1}`"
                  :value="set.packs.get(name) ?? OFF"
                  @change="setPack(set, name, $event)"
                >
                  <option :value="OFF">–</option>
                  <option value="">On</option>
                  <option
                    v-for="strength in new Set([...STRENGTHS, set.packs.get(name) || STRENGTHS[0]])"
                    :key="strength"
                    :value="strength"
                  >
                    {{ strength.slice(1) }}
                  </option>
                </select>
              </td>
              <td class="start">
                <select v-model="set.method" :aria-label="`Method of set ${at + 1}`">
                  <option :value="undefined">{{ form.method }}</option>
                  <option :value="form.method === 'plain' ? 'guided' : 'plain'">
                    {{ form.method === 'plain' ? 'guided' : 'plain' }}
                  </option>
                </select>
              </td>
              <td class="start">
                <input v-model="set.keepCase" type="checkbox" :aria-label="`Keep case in set ${at + 1}`" />
              </td>
              <td>
                <button
                  type="button"
                  class="button quiet small"
                  :aria-label="`Remove set ${at + 1}`"
                  :disabled="form.sets.length === 1"
                  @click="form.sets.splice(at, 1)"
                >
                  <X />
                </button>
              </td>
            </tr>
          </tbody>
        </table>
      </div>
      <div>
        <button type="button" class="button small" @click="addSet(form)"><Plus />Constraint set</button>
      </div>
    </template>
    <template #footer>It copies the packs as they are now, and you can go on working while it runs.</template>
  </ModalDialog>
</template>

<style scoped>
.fields {
  display: grid;
  grid-template-columns: 3fr 3fr 4fr 2fr 2fr 2fr;
  gap: var(--space-2);
}
table.data :is(th, td) {
  padding: 3px var(--space-1);
}
table :is(select, input) {
  min-height: 26px;
}
[type='checkbox'] {
  vertical-align: middle;
}
.on {
  border-color: var(--accent);
  background: var(--accent-wash);
}
</style>
