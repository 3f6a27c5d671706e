<script setup lang="ts">
import { computed } from 'vue'
import { counted, formatCount, formatDuration, describeAuditAge, formatShare } from '../../src-main/wording'
import { useAnnotating } from '../annotate/store'
import { api } from '../client'
import MeterBar from '../ui/MeterBar.vue'
import { useNavigation } from './navigation'
import { useProject } from './project'

const project = useProject()
const navigation = useNavigation()
const annotating = useAnnotating()
const audited = computed(() => {
  const { estimate, wordsToAdd, decisions = 0, decisionsSince = 0 } = project.overview?.audit ?? {}
  if (!estimate) return 'Accuracy: not audited yet'
  const [accuracy, low, high] = [estimate.accuracy, estimate.low, estimate.high].map((share) => formatShare(share))
  return `Audited accuracy: ${accuracy} (${low} to ${high}) ${describeAuditAge({ decisions, decisionsSince })}${wordsToAdd ? ', of an earlier text' : ''}`
})
</script>

<template>
  <footer class="row small" aria-label="Status">
    <div v-for="job in project.jobs" :key="job.id" class="row" role="status">
      <strong class="clipped">{{ job.title }}…</strong>
      <MeterBar class="meter" :share="job.total && job.done / job.total" />
      <span v-if="job.total" class="soft figures">{{ job.done }} of {{ job.total }}</span>
      <span v-if="job.secondsLeft !== null" class="soft figures">{{ formatDuration(job.secondsLeft) }} left</span>
      <button class="link" @click="api.cancelJob({ job: job.id })">Cancel</button>
    </div>
    <span v-if="project.jobs.length === 0" class="soft clipped">
      {{ project.overview ? 'Every change is saved as you make it.' : 'Offline: nothing leaves this computer.' }}
    </span>
    <span class="grow" />
    <template v-if="project.overview">
      <span v-if="project.overview.updating === 'working'" class="soft">Learning…</span>
      <button v-else-if="project.overview.updating === 'stopped'" class="link" @click="api.updateTags()">
        Update the tags
      </button>
      <button class="figures" title="Change the budget" @click="navigation.dialog = 'budget'">
        {{ formatCount(project.overview.counts.decisions) }} of {{ counted(project.overview.budget, 'decision') }}
      </button>
      <button class="figures" @click="annotating.audit('tag')">{{ audited }}</button>
    </template>
  </footer>
</template>

<style scoped>
footer {
  gap: var(--space-5);
  height: 30px;
  padding: 0 var(--space-4);
  border-top: 1px solid var(--line);
  background: var(--surface);
}
.meter {
  width: 140px;
}
</style>
