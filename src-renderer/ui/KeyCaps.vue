<script setup lang="ts">
import { describeShortcut } from './keys'

/** @property keys Alternatives go between spaces: "Up Down", "CmdOrCtrl+Z". */
defineProps<{ keys: string }>()
const { platform } = navigator
</script>

<template>
  <span class="caps">
    <kbd v-for="shortcut in keys.split(' ')" :key="shortcut">{{ describeShortcut(shortcut, platform) }}</kbd>
  </span>
</template>

<style scoped>
.caps {
  display: inline-flex;
  gap: 3px;
  white-space: nowrap;
}
</style>
