<script setup lang="ts">
import { computed } from 'vue'
import { formatCount } from '../../src-main/wording'
import type { ExperimentSummary, ReportedComparison } from '../../src-main/workbench/types'
import ComparisonFigures from '../experiments/ComparisonFigures.vue'
import { type MappingName, nameOfRun } from '../experiments/figures'
import WordResults from '../experiments/WordResults.vue'

const { comparison } = defineProps<{ summary: ExperimentSummary; comparison: ReportedComparison }>()
const mapping = defineModel<MappingName>('mapping', { required: true })
const shown = computed(() => comparison[mapping.value])
</script>

<template>
  <section class="stack" aria-label="Two runs compared">
    <h2>Two runs compared</h2>
    <ComparisonFigures v-model:mapping="mapping" :comparison="shown">
      <template #run="{ run }">
        {{ nameOfRun(summary, run) }}
      </template>
    </ComparisonFigures>
    <section v-if="shown.differences.length > 0" class="panel padded stack tight">
      <h2>The most frequent differences</h2>
      <table class="data">
        <thead>
          <tr>
            <th>Form</th>
            <th>Words</th>
            <th class="start results">What each run says</th>
          </tr>
        </thead>
        <tbody>
          <tr v-for="(difference, at) in shown.differences" :key="at">
            <th>
              <bdi class="text">{{ difference.form }}</bdi>
            </th>
            <td>{{ formatCount(difference.count) }}</td>
            <td><WordResults :result="difference" :comparison="shown" /></td>
          </tr>
        </tbody>
      </table>
    </section>
  </section>
</template>

<style scoped>
.results {
  width: 80%;
}
/* In the window, a cell opens its words. The report does not have them. */
section :deep([role='grid'] td.filled) {
  cursor: default;
}
</style>
