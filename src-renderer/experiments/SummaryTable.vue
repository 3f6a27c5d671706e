<script setup lang="ts">
import { computed } from 'vue'
import { counted, describeDifference, describeSpread, formatCount, inPoints } from '../../src-main/wording'
import type { CellSummary } from '../../src-main/workbench/types'
import type { GlossaryTerm } from '../ui/glossary'
import { type Focus, MAPPING_NAMES } from './figures'
import SetName from './SetName.vue'
import { useTermLink } from './term-link'

const { summary, mapping } = defineProps<Pick<Focus, 'summary' | 'mapping'>>()
const TermLink = useTermLink()

interface Column {
  readonly heading: string
  readonly term?: GlossaryTerm
  readonly meaning: string
  readonly text: (cell: CellSummary) => string
}

const ENTROPY: Column = {
  heading: 'Entropy',
  term: 'label-entropy',
  meaning: 'Label entropy: how much choice of tags the packs leave for an average word, in bits.',
  text: ({ labelEntropy }) => labelEntropy.toFixed(2),
}

const WITH_REFERENCE: readonly Column[] = [
  {
    heading: 'Many-to-one',
    term: 'many-to-one',
    meaning: 'The accuracy when each state takes the tag that is most frequent among its words.',
    text: ({ scores }) => describeSpread(scores?.manyToOne),
  },
  {
    heading: 'One-to-one',
    term: 'one-to-one',
    meaning: 'The accuracy when each tag goes to only one state. Those that share the most words are paired first.',
    text: ({ scores }) => describeSpread(scores?.oneToOne),
  },
  {
    heading: 'Optimal 1:1',
    meaning: 'The accuracy of the best possible one-to-one pairing of states and tags.',
    text: ({ scores }) => describeSpread(scores?.optimalOneToOne),
  },
  {
    heading: 'V-measure',
    term: 'v-measure',
    meaning: 'How well the states match the correct tags, measured without giving a tag to any state.',
    text: ({ scores }) => describeSpread(scores?.vMeasure),
  },
  {
    heading: 'Excluded',
    meaning: 'The share of words whose correct tag is forbidden by a hard rule.',
    text: ({ exclusion }) => (exclusion ? `${inPoints(exclusion.excluded)}%` : '–'),
  },
]

const WITHOUT_REFERENCE: readonly Column[] = [
  {
    heading: 'Agreement',
    term: 'v-measure',
    meaning: 'How similar the states of different restarts are, by the V-measure.',
    text: ({ agreement }) => describeSpread(agreement),
  },
  {
    heading: 'Log-likelihood',
    term: 'log-likelihood',
    meaning: 'How well the runs fit the text. Do not compare it between rows.',
    text: ({ logLikelihood }) => describeSpread(logLikelihood, (value) => formatCount(Math.round(value))),
  },
]

const columns = computed((): Column[] => {
  const difference: Column = {
    heading: `${MAPPING_NAMES[mapping]} gain over ${summary.sets[summary.baseline].name}`,
    meaning: `The gain in ${MAPPING_NAMES[mapping].toLowerCase()} accuracy over the baseline's run with the same seed.`,
    text: (cell) => describeDifference(cell.difference?.[mapping]),
  }
  const runs: Column = {
    heading: 'Runs',
    term: 'run',
    meaning: 'How many runs have finished, and how many there are in all.',
    text: ({ counts: { done, failed } }) => `${done}/${summary.restarts}${failed ? `, ${failed} failed` : ''}`,
  }
  return [ENTROPY, ...(summary.reference ? [...WITH_REFERENCE, difference] : WITHOUT_REFERENCE), runs]
})
</script>

<template>
  <div class="scroll">
    <table class="data">
      <thead>
        <tr>
          <th><TermLink term="constraint-set">Constraint set</TermLink></th>
          <th v-for="{ heading, term, meaning } in columns" :key="meaning" :title="meaning">
            <TermLink v-if="term" :term="term">{{ heading }}</TermLink>
            <template v-else>{{ heading }}</template>
          </th>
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
          <td v-for="{ meaning, text } in columns" :key="meaning" class="figures">{{ text(cell) }}</td>
        </tr>
      </tbody>
    </table>
  </div>
  <details class="soft small">
    <summary>What the columns mean</summary>
    <p v-for="{ heading, meaning } in columns" :key="meaning">
      <strong>{{ heading }}.</strong> {{ meaning }}
    </p>
  </details>
</template>

<style scoped>
summary {
  width: fit-content;
  cursor: pointer;
}
.size th {
  background: var(--hover);
}
table.data tbody :is(th, td) {
  padding-block: 3px;
}
</style>
