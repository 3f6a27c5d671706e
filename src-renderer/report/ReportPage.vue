<script setup lang="ts">
import { ref } from 'vue'
import { counted } from '../../src-main/wording'
import type { ExperimentSummary, ReportChoices, ReportedComparison } from '../../src-main/workbench/types'
import ExperimentDashboard from '../experiments/ExperimentDashboard.vue'
import type { MappingName } from '../experiments/figures'
import SetName from '../experiments/SetName.vue'
import { isolated } from '../ui/isolating'
import ReportComparison from './ReportComparison.vue'

const { choices } = defineProps<{
  summary: ExperimentSummary
  comparison: ReportedComparison | null
  choices: ReportChoices | null
}>()
const mapping = ref<MappingName>(choices?.mapping ?? 'manyToOne')
const size = ref(choices?.size)
</script>

<template>
  <main class="stack">
    <h1>{{ summary.name }}</h1>
    <p class="soft">
      {{ summary.description }} This Tagwright experiment has {{ counted(summary.runs.length, 'run') }}.
    </p>
    <ExperimentDashboard v-model:mapping="mapping" v-model:size="size" :summary="summary" />
    <ReportComparison v-if="comparison" v-model:mapping="mapping" :summary="summary" :comparison="comparison" />
    <section class="panel padded stack tight">
      <h2>The settings of each constraint set</h2>
      <table class="data">
        <thead>
          <tr>
            <th>Constraint set</th>
            <th class="start">Packs</th>
            <th>Letter case</th>
            <th>Method</th>
            <th>States</th>
            <th>Iterations</th>
          </tr>
        </thead>
        <tbody>
          <tr v-for="(set, position) in summary.sets" :key="position">
            <th><SetName :set="set" :position="position" /></th>
            <td class="start">{{ isolated(set.packs.join(', ')) || 'none' }}</td>
            <td>{{ set.keepCase ? 'kept' : 'ignored' }}</td>
            <td>{{ set.method }}</td>
            <td>{{ set.stateCount }}</td>
            <td>{{ set.iterations }}</td>
          </tr>
        </tbody>
      </table>
    </section>
  </main>
</template>

<style scoped>
main {
  max-width: 1240px;
  margin: auto;
  padding: var(--space-5);
}
</style>
