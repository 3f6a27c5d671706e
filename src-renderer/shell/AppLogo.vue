<script setup lang="ts">
// The page's policy allows no data URL.
import icon from '../../resources/icons/icon.svg?no-inline'

defineProps<{ size: number }>()
</script>

<template>
  <img :src="icon" :width="size" :height="size" alt="" draggable="false" />
</template>
