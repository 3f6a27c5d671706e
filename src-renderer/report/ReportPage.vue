<script setup lang="ts">
import { counted } from '../../src-main/wording'
import type { ExperimentSummary } from '../../src-main/workbench/types'
import ExperimentDashboard from '../experiments/ExperimentDashboard.vue'
import SetName from '../experiments/SetName.vue'

defineProps<{ summary: ExperimentSummary }>()
</script>

<template>
  <main class="stack">
    <h1>{{ summary.name }}</h1>
    <p class="soft">{{ summary.description }} A Tagwright experiment of {{ counted(summary.runs.length, 'run') }}.</p>
    <ExperimentDashboard :summary="summary" />
    <section class="panel padded">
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
            <td class="start">{{ set.packs.join(', ') || 'none' }}</td>
            <td>{{ set.keepCase ? 'kept' : 'folded' }}</td>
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
