<script setup lang="ts">
import { computed } from 'vue'
import { counted, describeDifference, describeSpread, formatCount, inPoints } from '../../src-main/wording'
import type { CellSummary } from '../../src-main/workbench/types'
import { type Focus, MAPPING_NAMES } from './figures'
import SetName from './SetName.vue'

const { summary, mapping } = defineProps<Pick<Focus, 'summary' | 'mapping'>>()
type Column = readonly [heading: string, meaning: string, text: (cell: CellSummary) => string]

const columns = computed((): Column[] => {
  const scored: Column[] = [
    ['Many-to-one', 'Each state takes its commonest tag', ({ scores }) => describeSpread(scores?.manyToOne)],
    ['One-to-one', 'Greedy, as in the paper', ({ scores }) => describeSpread(scores?.oneToOne)],
    ['Optimal 1:1', 'The best one-to-one mapping', ({ scores }) => describeSpread(scores?.optimalOneToOne)],
    ['V-measure', 'Needs no mapping', ({ scores }) => describeSpread(scores?.vMeasure)],
    [
      'Excluded',
      'The words whose reference tag the knowledge rules out',
      ({ exclusion }) => (exclusion ? `${inPoints(exclusion.excluded)}%` : '–'),
    ],
    [
      `Against ${summary.sets[summary.baseline].name}`,
      `${MAPPING_NAMES[mapping]}, paired by seed`,
      ({ difference }) => describeDifference(difference?.[mapping]),
    ],
  ]
  const unscored: Column[] = [
    ['Agreement', 'The V-measure between restarts', ({ agreement }) => describeSpread(agreement)],
    [
      'Log-likelihood',
      'Compares only within a row',
      ({ logLikelihood }) => describeSpread(logLikelihood, (value) => formatCount(Math.round(value))),
    ],
  ]
  return [
    ['Entropy', 'Label entropy in bits', ({ labelEntropy }) => labelEntropy.toFixed(2)],
    ...(summary.reference ? scored : unscored),
    [
      'Runs',
      'Finished, of all',
      ({ counts: { done, failed } }) => `${done}/${summary.restarts}${failed ? `, ${failed} failed` : ''}`,
    ],
  ]
})
</script>

<template>
  <table class="data">
    <thead>
      <tr>
        <th>Constraint set</th>
        <th v-for="[heading, meaning] in columns" :key="meaning" :title="meaning">{{ heading }}</th>
      </tr>
    </thead>
    <tbody v-for="({ words, scoredWords }, size) in summary.sizes" :key="size">
      <tr class="size">
        <th :colspan="columns.length + 1" scope="rowgroup" class="small">
          {{ counted(words, 'word')
          }}<span v-if="summary.reference && scoredWords < words" class="soft"
            >, of which {{ formatCount(scoredWords) }} are scored</span
          >
        </th>
      </tr>
      <tr v-for="cell in summary.cells.filter((own) => own.size === size)" :key="cell.set">
        <th scope="row"><SetName :set="summary.sets[cell.set]" :position="cell.set" /></th>
        <td v-for="[, meaning, text] in columns" :key="meaning" class="figures">{{ text(cell) }}</td>
      </tr>
    </tbody>
  </table>
</template>

<style scoped>
.size th {
  background: var(--hover);
}
table.data tbody :is(th, td) {
  padding-block: 3px;
}
</style>
