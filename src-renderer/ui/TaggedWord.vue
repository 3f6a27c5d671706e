<script setup lang="ts">
defineProps<{ form: string; marked?: boolean }>()
</script>

<template>
  <span class="word" :class="{ marked }">
    <span class="text form" dir="auto">{{ form }}</span>
    <slot />
  </span>
</template>

<style scoped>
.word {
  display: inline-flex;
  flex-direction: column;
  align-items: center;
  max-width: 100%;
  padding: 1px 3px 3px;
  border-radius: var(--radius-small);
}
.form {
  font-size: calc(var(--word-size, var(--size-text)) * var(--text-scale));
  line-height: 1.55;
  overflow-wrap: anywhere;
}
.marked {
  background: var(--mark);
  box-shadow: 0 2px var(--warning);
}
</style>
