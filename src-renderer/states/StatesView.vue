<script setup lang="ts">
import { Boxes, Play } from 'lucide-vue-next'
import { computed } from 'vue'
import { describeRun } from '../../src-main/wording'
import type { Overview } from '../../src-main/workbench/types'
import { api } from '../client'
import { useNavigation } from '../shell/navigation'
import { useRememberedChoice } from '../shell/place'
import { useProject } from '../shell/project'
import EmptyState from '../ui/EmptyState.vue'
import GlossaryLink from '../ui/GlossaryLink.vue'
import { isolated } from '../ui/isolating'
import { useAnswer } from '../ui/query'
import TabStrip from '../ui/TabStrip.vue'
import ViewFrame from '../ui/ViewFrame.vue'
import OutdatedRunNote from './OutdatedRunNote.vue'
import RunReport from './RunReport.vue'
import StateMatrix from './StateMatrix.vue'
import StateNaming from './StateNaming.vue'
import StateVoting from './StateVoting.vue'
import TrainingProgress from './TrainingProgress.vue'

defineProps<{ overview: Overview }>()
const project = useProject()
const navigation = useNavigation()
const TABS = ['Name', 'Vote', 'Tags', 'Transitions', 'Run'] as const
const tab = useRememberedChoice('states tab', TABS)
const training = computed(() => project.jobOf('train'))
const { data: runs } = useAnswer(() => api.listRuns())

const activate = (event: Event): Promise<void> =>
  api.activateRun({ run: Number((event.target as HTMLSelectElement).value) })
</script>

<template>
  <ViewFrame title="States">
    <template v-if="overview.activeRun && !training" #tabs
      ><TabStrip v-model="tab" :tabs="TABS" label="States" has-shortcut
    /></template>
    <template #actions>
      <select v-if="runs?.length" aria-label="Active run" :value="overview.activeRun?.id" @change="activate">
        <option v-for="run in runs" :key="run.id" :value="run.id">{{ isolated(describeRun(run)) }}</option>
      </select>
      <button v-if="overview.activeRun" class="button" :disabled="!!training" @click="navigation.startTraining">
        <Play />Train…
      </button>
    </template>

    <TrainingProgress v-if="training" :job="training" />
    <template v-else-if="overview.activeRun">
      <OutdatedRunNote :overview="overview" tells-of-text />
      <StateNaming v-if="tab === 'Name'" :key="overview.activeRun.id" :overview="overview" />
      <StateVoting v-else-if="tab === 'Vote'" :overview="overview" />
      <StateMatrix v-else-if="tab !== 'Run'" :key="tab" :across="tab === 'Tags' ? 'tags' : 'next states'" />
      <RunReport v-else :run="overview.activeRun" />
    </template>
    <EmptyState v-else :icon="Boxes" title="Find the word classes in your text">
      <template #text>
        Training groups words that occur in similar contexts into <GlossaryLink term="state">states</GlossaryLink>. You
        then give each state a tag, which tags all of its words at once.
      </template>
      <button class="button primary" @click="navigation.startTraining"><Play />Train…</button>
    </EmptyState>
  </ViewFrame>
</template>

<style scoped>
select {
  max-width: 36vw;
  text-overflow: ellipsis;
}
</style>
