<script setup lang="ts">
import { CircleAlert, Info, TriangleAlert } from 'lucide-vue-next'

const { tone = 'info' } = defineProps<{ tone?: 'info' | 'warning' | 'danger' }>()
const ICONS = { info: Info, warning: TriangleAlert, danger: CircleAlert }
</script>

<template>
  <div class="note row" :class="tone" :role="tone === 'danger' ? 'alert' : 'status'">
    <component :is="ICONS[tone]" :size="16" />
    <div class="grow"><slot /></div>
    <slot name="action" />
  </div>
</template>

<style scoped>
.note {
  flex: none;
  padding: var(--space-2) var(--space-3);
  border-radius: var(--radius);
  overflow-wrap: anywhere;
}
.info {
  background: var(--accent-wash);
}
.info > svg {
  color: var(--accent);
}
.warning {
  background: var(--warning-wash);
}
.warning > svg {
  color: var(--warning);
}
.danger {
  background: var(--danger-wash);
}
.danger > svg {
  color: var(--danger);
}
</style>
