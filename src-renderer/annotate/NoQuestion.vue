<script setup lang="ts">
// Says why there is no question on the screen.
import { CircleCheck, CirclePause, Hourglass } from 'lucide-vue-next'
import { useProject } from '../shell/project'
import EmptyState from '../ui/EmptyState.vue'

defineProps<{ hasStopped: boolean; isWaiting: boolean; finished: string }>()
const project = useProject()
</script>

<template>
  <EmptyState
    v-if="hasStopped"
    :icon="CirclePause"
    title="No question for now"
    text="Tagwright stopped before it had chosen a question. Your labels are saved."
  >
    <button class="button" @click="project.tryAgain">Try again</button>
  </EmptyState>
  <EmptyState
    v-else-if="isWaiting"
    :icon="Hourglass"
    title="Choosing what to ask"
    text="The first time, Tagwright needs a few seconds to study the text."
  />
  <EmptyState v-else :icon="CircleCheck" title="Nothing is left to ask" :text="finished" />
</template>
