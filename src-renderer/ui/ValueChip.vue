<script setup lang="ts">
// A tag, a lemma or features. What a person gave looks stronger than a guess.
import type { Attribute, Source, Value } from '../../src-main/workbench/types'
import { useProject } from '../shell/project'
import { isFromUser } from './sources'
import TagChip from './TagChip.vue'

defineProps<{
  about: Attribute
  value: Value | null | undefined
  solid?: boolean
  source?: Source | null
  /** Puts each feature on a line of its own. */
  isStacked?: boolean
}>()
const project = useProject()
</script>

<template>
  <TagChip
    v-if="about === 'tag' || value === null || value === undefined"
    :tag="project.tagOf(typeof value === 'number' ? value : null)"
    :solid="solid"
    :source="source"
  />
  <bdi v-else-if="about === 'lemma'" class="text value lemma" :class="{ given: solid || isFromUser(source ?? null) }">{{
    value
  }}</bdi>
  <span
    v-else
    class="value features"
    dir="ltr"
    :class="{ given: solid || isFromUser(source ?? null), stacked: isStacked }"
  >
    <span v-for="pair in String(value).split('|')" :key="pair">{{
      pair === '_' ? (isStacked ? '–' : 'no features') : pair
    }}</span>
  </span>
</template>

<style scoped>
.value {
  color: var(--ink-soft);
  font-weight: 400;
  overflow-wrap: anywhere;
}
.given {
  color: var(--ink);
  font-weight: 620;
}
.lemma {
  font-size: calc(var(--size-body) * var(--text-scale));
}
.features {
  display: inline-flex;
  flex-wrap: wrap;
  column-gap: var(--space-2);
  font-size: var(--size-small);
}
.stacked {
  flex-direction: column;
  align-items: center;
  font-size: var(--size-tiny);
  line-height: 1.35;
}
</style>
