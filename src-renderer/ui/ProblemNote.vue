<script setup lang="ts">
import { describeProblem, type Problem } from '../../src-main/errors'
import { isolated } from './isolating'
import NoteBox from './NoteBox.vue'

const { options = [] } = defineProps<{
  problem: Problem | undefined
  /** The options that the user can set beside this note. The message may suggest only these. */
  options?: readonly string[]
}>()
const howToSet = (option: string): string | undefined => (options.includes(option) ? '' : undefined)
</script>

<template>
  <NoteBox v-if="problem && problem.code !== 'cancelled'" tone="danger">{{
    isolated(describeProblem(problem, howToSet))
  }}</NoteBox>
</template>
