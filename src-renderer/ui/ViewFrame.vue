<script setup lang="ts">
defineProps<{ title: string; about?: string }>()
</script>

<template>
  <section class="view" :aria-label="title">
    <header class="row">
      <h1>{{ title }}</h1>
      <slot name="tabs" />
      <p class="soft grow clipped about">{{ about }}</p>
      <slot name="actions" />
    </header>
    <slot />
  </section>
</template>

<style scoped>
.view {
  display: flex;
  flex-direction: column;
  gap: var(--space-3);
  height: 100%;
  padding: var(--space-4) var(--space-5);
}
header {
  flex: none;
  min-height: var(--control-height);
}
h1 {
  margin-inline-end: var(--space-2);
}
.about {
  padding-top: 3px;
}
</style>
