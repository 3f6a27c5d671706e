<script setup lang="ts">
import { describeProblem, type Problem } from '../../src-main/errors'
import NoteBox from './NoteBox.vue'

defineProps<{ problem: Problem | undefined }>()
</script>

<template>
  <NoteBox v-if="problem && problem.code !== 'cancelled'" tone="danger">{{ describeProblem(problem) }}</NoteBox>
</template>
