<script setup lang="ts">
// Takes a value for any attribute of a word.
import { useTemplateRef, watch } from 'vue'
import type { Attribute, Value } from '../../src-main/workbench/types'
import TagPicker from './TagPicker.vue'
import ValueField from './ValueField.vue'

const { about } = defineProps<{
  about: Attribute
  label: string
  /** The word's tag. */
  tag?: number | null
  current?: Value | null
  picksOnTab?: boolean
}>()
const emit = defineEmits<{ pick: [value: Value, withShift: boolean]; idleKey: [event: KeyboardEvent] }>()
const field = useTemplateRef<{ focus: () => void }>('field')
const focus = (): void => field.value?.focus()
watch(() => about, focus, { flush: 'post' })
defineExpose({ focus })
</script>

<template>
  <TagPicker
    v-if="about === 'tag'"
    ref="field"
    :label="label"
    :current="typeof current === 'number' ? current : null"
    :picks-on-tab="picksOnTab"
    @pick="(own, withShift) => emit('pick', own.id, withShift)"
    @idle-key="emit('idleKey', $event)"
  >
    <slot />
  </TagPicker>
  <ValueField
    v-else
    ref="field"
    :key="about"
    :about="about"
    :label="label"
    :tag="tag"
    :current="typeof current === 'string' ? current : null"
    :picks-on-tab="picksOnTab"
    @pick="(value, withShift) => emit('pick', value, withShift)"
    @idle-key="emit('idleKey', $event)"
  >
    <slot />
  </ValueField>
</template>
