<script setup lang="ts">
// Chooses among the attributes that the project uses. With only tags, there is nothing to choose.
import { computed, watchEffect } from 'vue'
import type { Attribute } from '../../src-main/workbench/types'
import { useProject } from '../shell/project'
import { ATTRIBUTE_TITLES } from './attributes'
import TabStrip from './TabStrip.vue'

defineProps<{ label: string }>()
const about = defineModel<Attribute>({ required: true })
const project = useProject()
const attributes = computed(() => project.overview?.attributes ?? [])
watchEffect(() => {
  if (attributes.value.length > 0 && !attributes.value.includes(about.value)) about.value = 'tag'
})
</script>

<template>
  <TabStrip v-if="attributes.length > 1" v-model="about" :tabs="attributes" :titles="ATTRIBUTE_TITLES" :label="label" />
</template>
