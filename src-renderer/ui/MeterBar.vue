<script setup lang="ts">
defineProps<{ share: number; hue?: number }>()
</script>

<template>
  <span class="meter" aria-hidden="true">
    <span :class="{ tinted: hue !== undefined }" :style="{ width: `${100 * Math.min(1, share)}%`, '--hue': hue }" />
  </span>
</template>

<style scoped>
.meter {
  display: block;
  min-width: 24px;
  height: 5px;
  overflow: hidden;
  border-radius: 3px;
  background: var(--line);
}
.meter > span {
  display: block;
  height: 100%;
  border-radius: inherit;
  background: var(--accent);
}
.meter > .tinted {
  background: oklch(var(--tint-solid) var(--hue));
}
</style>
