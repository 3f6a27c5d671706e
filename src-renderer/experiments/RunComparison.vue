<script setup lang="ts">
import { Hourglass } from 'lucide-vue-next'
import { computed, reactive, ref, shallowRef, useTemplateRef, watch, watchEffect } from 'vue'
import { counted, formatCount, formatShare } from '../../src-main/wording'
import type { ExperimentRun, ExperimentSummary, MatrixCell } from '../../src-main/workbench/types'
import HeatMap from '../charts/HeatMap.vue'
import { api } from '../client'
import { useProject } from '../shell/project'
import ConcordanceList from '../ui/ConcordanceList.vue'
import EmptyState from '../ui/EmptyState.vue'
import NoteBox from '../ui/NoteBox.vue'
import PageTurner from '../ui/PageTurner.vue'
import { useQuery } from '../ui/query'
import TabStrip from '../ui/TabStrip.vue'
import TagChip from '../ui/TagChip.vue'
import ComparedRunCard from './ComparedRunCard.vue'
import { MAPPING_NAMES, type MappingName } from './figures'
import RunErrorsCard from './RunErrorsCard.vue'

const { experiment, summary } = defineProps<{ experiment: number; summary: ExperimentSummary }>()
const project = useProject()
const PAGE = 25
const SIDES = [
  { letter: 'A', matrix: 'first' },
  { letter: 'B', matrix: 'second' },
] as const

const finished = computed(() => summary.runs.filter(({ status }) => status === 'done'))
const nameOf = ({ set, size, seed }: ExperimentRun): string =>
  `${summary.sets[set].name}, ${summary.sizes[size].label} words, seed ${seed}`
const runs = reactive<number[]>([])
// To begin with: the baseline against the most constrained set, from the same start.
watchEffect(() => {
  const first = finished.value.find(({ set }) => set === summary.baseline) ?? finished.value.at(0)
  if (runs.length > 0 || !first) return
  const peers = finished.value
    .filter((run) => run !== first)
    .sort((a, b) => Number(a.size !== first.size) - Number(b.size !== first.size) || a.labelEntropy - b.labelEntropy)
  runs.push(first.number, (peers.at(0) ?? first).number)
})

const mapping = ref<MappingName>('manyToOne')
const which = computed(() =>
  runs.length > 0 ? { experiment, runs: [runs[0], runs[1]] as const, mapping: mapping.value } : undefined,
)
const { data: comparison } = useQuery(() => which.value, api.compareRuns)

const isSameCell = computed(() => new Set(comparison.value?.runs.map(({ set, size }) => `${set} ${size}`)).size === 1)

const cell = shallowRef<MatrixCell>()
const first = ref(0)
const words = useTemplateRef('words')
watch(which, () => (cell.value = undefined))
watch([which, cell], () => (first.value = 0))
const { data: listed } = useQuery(
  () =>
    which.value && { ...which.value, cell: cell.value, onlyDiffering: !cell.value, first: first.value, count: PAGE },
  api.listDifferences,
)

function openCell(matrix: MatrixCell['matrix'], row: number, column: number): void {
  cell.value = { matrix, row, column }
  words.value?.scrollIntoView({ block: 'start' })
}

const heading = computed(() => {
  if (!cell.value) return 'The words where they differ'
  const { matrix, row, column } = cell.value
  if (matrix === 'overlap') return `Words in state ${row + 1} of A and state ${column + 1} of B`
  const [expected, given] = [row, column].map((tag) => comparison.value?.tags[tag]?.name ?? 'no tag')
  return `${expected} words to which ${matrix === 'first' ? 'A' : 'B'} gives ${given}`
})
const stateNames = (count: number): string[] => Array.from({ length: count }, (_, state) => `State ${state + 1}`)
</script>

<template>
  <EmptyState
    v-if="finished.length === 0"
    :icon="Hourglass"
    title="No run has finished yet"
    text="Any two runs can be compared here as soon as they have."
  />
  <div v-else class="scroll" tabindex="0">
    <div class="pair">
      <NoteBox v-if="summary.caveats.length > 0" class="whole">{{ summary.caveats.join(' ') }}</NoteBox>
      <ComparedRunCard
        v-for="({ letter }, side) in SIDES"
        :key="letter"
        :experiment="experiment"
        :run="comparison?.runs[side]"
        :is-same-cell="isSameCell"
      >
        <label class="row grow">
          <h2>{{ letter }}</h2>
          <select v-model="runs[side]" class="grow" :aria-label="`Run ${letter}`">
            <option v-for="run in finished" :key="run.number" :value="run.number">{{ nameOf(run) }}</option>
          </select>
        </label>
      </ComparedRunCard>
      <template v-if="comparison">
        <div class="row whole">
          <p class="grow">
            They differ on <strong>{{ formatCount(comparison.differingWords) }}</strong> of
            {{ counted(comparison.words, 'word') }} ({{ formatShare(comparison.differingWords / comparison.words) }}).
            Click a cell for its words.
          </p>
          <TabStrip
            v-if="comparison.errors"
            v-model="mapping"
            :tabs="['manyToOne', 'oneToOne']"
            :titles="MAPPING_NAMES"
            label="Mapping"
          />
        </div>
        <template v-if="comparison.errors">
          <RunErrorsCard
            v-for="({ letter, matrix }, side) in SIDES"
            :key="letter"
            :letter="letter"
            :errors="comparison.errors[side]"
            :tags="comparison.tags"
            @open="(row, column) => openCell(matrix, row, column)"
          />
        </template>
        <section v-else class="panel padded stack whole">
          <h2>Where A's states go in B, in per cent</h2>
          <HeatMap
            label="The states of A by those of B"
            corner="A ↓ B →"
            :rows="stateNames(comparison.overlap.length)"
            :columns="stateNames(comparison.overlap[0].length)"
            :counts="comparison.overlap"
            @open="(row, column) => openCell('overlap', row, column)"
          />
        </section>
        <section ref="words" class="panel padded stack whole" aria-label="Words">
          <div class="row">
            <h2>{{ heading }}</h2>
            <button v-if="cell" class="link small" @click="cell = undefined">All differences</button>
            <span class="grow" />
            <PageTurner v-model="first" :size="PAGE" :total="listed?.total ?? 0" />
          </div>
          <p v-if="listed?.total === 0" class="soft">There are none.</p>
          <ConcordanceList :lines="listed?.lines ?? []" :label="heading">
            <template #after="{ line }">
              <span v-for="({ letter }, side) in SIDES" :key="letter" class="row soft small given">
                {{ letter }}
                <TagChip v-if="comparison.errors" :tag="project.tagOf(line.given[side])" />
                <template v-else>state {{ line.states[side] }}</template>
              </span>
              <span v-if="comparison.errors" class="row soft small expected">
                <template v-if="line.expected !== null"
                  >reference <TagChip :tag="project.tagOf(line.expected)" solid
                /></template>
              </span>
            </template>
          </ConcordanceList>
        </section>
      </template>
    </div>
  </div>
</template>

<style scoped>
.pair {
  display: grid;
  grid-template-columns: repeat(2, minmax(0, 1fr));
  gap: var(--space-3);
}
.whole {
  grid-column: 1 / -1;
}
.given {
  gap: var(--space-1);
  width: 70px;
}
.expected {
  gap: var(--space-1);
  width: 116px;
}
</style>
