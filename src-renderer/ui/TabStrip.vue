<script setup lang="ts" generic="Tab extends string">
defineProps<{ tabs: readonly Tab[]; label: string }>()
const chosen = defineModel<Tab>({ required: true })
</script>

<template>
  <div class="tabs" role="tablist" :aria-label="label">
    <button
      v-for="tab in tabs"
      :key="tab"
      type="button"
      role="tab"
      :aria-selected="tab === chosen"
      @click="chosen = tab"
    >
      {{ tab }}
    </button>
  </div>
</template>

<style scoped>
.tabs {
  display: flex;
  flex: none;
  padding: 2px;
  border-radius: 7px;
  background: var(--sunken);
}
button {
  flex: 1 1 auto;
  padding: var(--space-1) var(--space-3);
  border-radius: var(--radius-small);
  color: var(--ink-soft);
  font-weight: 550;
  text-align: center;
  white-space: nowrap;
}
[aria-selected='true'] {
  background: var(--surface);
  box-shadow: 0 0 0 1px var(--line);
  color: var(--ink);
}
</style>
