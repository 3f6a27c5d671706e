<script setup lang="ts">
import type { Source, Tag } from '../../src-main/workbench/types'
import { isFromUser, SOURCE_NAMES } from './sources'
import { describeTag } from './tag-search'

defineProps<{
  tag: Pick<Tag, 'name' | 'hue' | 'description' | 'examples'> | undefined
  /** A solid chip shows that a person gave the tag. */
  solid?: boolean
  /** The source of a word's tag. It decides `solid`, and marks an audit answer. */
  source?: Source | null
}>()
</script>

<template>
  <bdi
    v-if="tag"
    class="chip"
    :class="{ solid: solid || isFromUser(source ?? null), audited: source === 'audit' }"
    :style="{ '--hue': tag.hue }"
    :title="source === 'audit' ? `${describeTag(tag)} (${SOURCE_NAMES.audit})` : describeTag(tag)"
    >{{ tag.name }}</bdi
  >
  <span v-else class="chip none" title="Not known yet">?</span>
</template>

<style scoped>
.chip {
  display: inline-block;
  flex: none;
  min-width: 22px;
  padding: 0 5px;
  border-radius: var(--radius-small);
  background: oklch(var(--tint-wash) var(--hue));
  color: oklch(var(--tint-ink) var(--hue));
  font: 620 var(--size-tiny) / 18px var(--font-ui);
  letter-spacing: 0.02em;
  text-align: center;
  white-space: nowrap;
}
.solid {
  background: oklch(var(--tint-ink) var(--hue));
  color: var(--surface);
}
.audited {
  outline: 2px dotted oklch(var(--tint-ink) var(--hue));
  outline-offset: -2px;
  background: none;
  color: oklch(var(--tint-ink) var(--hue));
}
.none {
  outline: 1px dashed var(--line-strong);
  outline-offset: -1px;
  background: none;
  color: var(--ink-soft);
}
</style>
