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
  font-size: var(--word-size, var(--size-text));
  line-height: 1.55;
  overflow-wrap: anywhere;
}
.marked {
  background: var(--mark);
}
</style>
