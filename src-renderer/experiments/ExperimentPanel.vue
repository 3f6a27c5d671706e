<script setup lang="ts">
import { Play } from 'lucide-vue-next'
import { computed } from 'vue'
import { counted } from '../../src-main/wording'
import type { ExperimentListing, Figure } from '../../src-main/workbench/types'
import { api } from '../client'
import { useNotices } from '../shell/notices'
import { useProject } from '../shell/project'
import NoteBox from '../ui/NoteBox.vue'
import { useQuery } from '../ui/query'
import { useExperimentChoices } from './choices'
import ExperimentDashboard from './ExperimentDashboard.vue'
import RunComparison from './RunComparison.vue'

const { listing } = defineProps<{ listing: ExperimentListing; isComparing: boolean }>()
const project = useProject()
const choices = useExperimentChoices(listing.id)
const which = computed(() => ({ experiment: listing.id, baseline: choices.baseline }))
const job = computed(() => project.jobs.find(({ kind, subject }) => kind === 'experiment' && subject === listing.id))
// The job's count rises as each run is saved, which makes this query ask again.
const { data: summary } = useQuery(() => ({ ...which.value, done: job.value?.done }), api.summariseExperiment)
const unfinished = computed(() => (summary.value ? summary.value.counts.pending + summary.value.counts.failed : 0))

async function saveCsv(figure: Figure): Promise<void> {
  await api.saveFigure({ ...which.value, figure })
  useNotices().tell('Saved the numbers as a table.')
}

async function saveReport(): Promise<void> {
  await api.saveReport({ ...which.value, runs: choices.runs, shown: { mapping: choices.mapping, size: choices.size } })
  useNotices().tell('Saved the report. You can open it in any web browser.')
}
</script>

<template>
  <template v-if="summary">
    <div class="row">
      <p class="soft grow clipped" :title="summary.description">
        <template v-if="job"
          >Running: {{ counted(unfinished, 'run is', 'runs are') }} left. Each run is saved when it finishes.</template
        >
        <template v-else-if="unfinished">{{ counted(unfinished, 'run is', 'runs are') }} not finished.</template>
        <template v-else>{{ summary.description || `${counted(summary.counts.done, 'run')} finished.` }}</template>
      </p>
      <button
        v-if="!job && unfinished"
        class="button small primary"
        @click="api.runExperiment({ experiment: listing.id })"
      >
        <Play />Resume
      </button>
      <button
        class="button small"
        title="The report has the results and the two runs chosen under Compare runs"
        @click="saveReport"
      >
        Save as HTML report…
      </button>
      <button class="button small quiet" @click="api.deleteExperiment({ experiment: listing.id })">Delete</button>
    </div>
    <NoteBox v-if="listing.isOutOfDate" tone="warning"
      >The text has changed since this experiment began. Its results are for the earlier text.</NoteBox
    >
    <NoteBox v-if="listing.formerTags.length > 0" tone="warning">
      The tag set has changed since this experiment began. Its results still use the earlier tags, including
      {{ listing.formerTags.join(', ') }}.
    </NoteBox>
    <RunComparison v-if="isComparing" :experiment="listing.id" :summary="summary" />
    <div v-else class="scroll" tabindex="0">
      <ExperimentDashboard
        v-model:mapping="choices.mapping"
        v-model:size="choices.size"
        :summary="summary"
        :save-csv="saveCsv"
      >
        <template v-if="summary.reference" #table>
          <label class="row soft small">
            Baseline
            <select
              class="baseline"
              :value="summary.baseline"
              @change="choices.baseline = Number(($event.target as HTMLSelectElement).value)"
            >
              <option v-for="({ name }, set) in summary.sets" :key="set" :value="set">{{ name }}</option>
            </select>
          </label>
        </template>
      </ExperimentDashboard>
    </div>
  </template>
</template>

<style scoped>
.baseline {
  min-height: 24px;
  color: var(--ink);
}
</style>
