<script setup lang="ts">
defineProps<{ size: number }>()
</script>

<template>
  <svg :width="size" :height="size" viewBox="0 0 32 32" aria-hidden="true">
    <rect width="32" height="32" rx="8" fill="#1c6470" />
    <path d="M8 11.5h7M19 11.5h5" stroke="#fff" stroke-width="3" stroke-linecap="round" />
    <rect x="6.5" y="17" width="10" height="6" rx="2" fill="#f6c667" />
    <rect x="18" y="17" width="7.5" height="6" rx="2" fill="#9fdde4" />
  </svg>
</template>
