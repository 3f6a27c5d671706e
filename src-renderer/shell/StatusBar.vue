<script setup lang="ts">
import { counted, formatDuration } from '../../src-main/wording'
import { api } from '../client'
import MeterBar from '../ui/MeterBar.vue'
import { useProject } from './project'

const project = useProject()
</script>

<template>
  <footer class="row small" aria-label="Status">
    <div v-for="job in project.jobs" :key="job.id" class="row" role="status">
      <strong>{{ job.title }}…</strong>
      <MeterBar class="meter" :share="job.total && job.done / job.total" />
      <span v-if="job.total" class="soft figures">{{ job.done }} of {{ job.total }}</span>
      <span v-if="job.secondsLeft !== null" class="soft figures">{{ formatDuration(job.secondsLeft) }} left</span>
      <button class="link" @click="api.cancelJob({ job: job.id })">Cancel</button>
    </div>
    <span v-if="project.jobs.length === 0" class="soft">
      {{ project.overview ? 'Every change is saved as you make it.' : 'Offline: nothing leaves this computer.' }}
    </span>
    <span class="grow" />
    <span v-if="project.overview" class="soft figures">{{ counted(project.overview.counts.labels, 'label') }}</span>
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
