<script setup lang="ts">
import { useVirtualizer } from '@tanstack/vue-virtual'
import { computed, useTemplateRef, watch } from 'vue'
import type { Overview, Passage } from '../../src-main/workbench/types'
import { api } from '../client'
import { useQuery } from '../ui/query'
import PassageRow from './PassageRow.vue'

const { overview } = defineProps<{ overview: Overview; marked: readonly number[] }>()
const emit = defineEmits<{ scrolled: [topPassage: number] }>()

const PAGE = 40
const TYPICAL_HEIGHT = 90

const scroller = useTemplateRef('scroller')
const virtualizer = useVirtualizer(
  computed(() => ({
    count: overview.counts.passages,
    getScrollElement: () => scroller.value,
    estimateSize: () => TYPICAL_HEIGHT,
    overscan: 4,
  })),
)
const rows = computed(() => virtualizer.value.getVirtualItems())
const top = computed(() => rows.value.find(({ end }) => end > (virtualizer.value.scrollOffset ?? 0) + 8)?.index ?? 0)
watch(top, (passage) => emit('scrolled', passage))

// The page in view with one on either side, so that scrolling finds its text waiting.
const { data: loaded } = useQuery(
  () => Math.max(0, Math.floor(top.value / PAGE) - 1) * PAGE,
  async (first) => ({ first, passages: await api.readPassages({ first, count: 3 * PAGE }) }),
)
const passageAt = (index: number): Passage | undefined => loaded.value?.passages[index - loaded.value.first]
const hasTags = computed(() => overview.activeRun !== null || overview.counts.labels > 0)

const measure = (row: unknown): void => {
  if (row instanceof Element) virtualizer.value.measureElement(row)
}

/** The text arrives after the jump, and its real heights move the target, so the jump is made again. */
let target: number | undefined
function goTo(passage: number): void {
  target = passageAt(passage) ? undefined : passage
  virtualizer.value.scrollToIndex(passage, { align: 'start' })
}
watch(loaded, () => target !== undefined && goTo(target), { flush: 'post' })

defineExpose({ goTo })
</script>

<template>
  <section ref="scroller" class="panel scroll reader" aria-label="Text" tabindex="0">
    <div class="track" :style="{ height: `${virtualizer.getTotalSize()}px`, paddingTop: `${rows[0]?.start ?? 0}px` }">
      <div v-for="{ index, size } in rows" :key="index" :ref="measure" :data-index="index">
        <PassageRow
          v-if="passageAt(index)"
          :passage="passageAt(index)!"
          :direction="overview.direction"
          :marked="marked"
          :has-tags="hasTags"
        />
        <div v-else :style="{ height: `${size}px` }" />
      </div>
    </div>
  </section>
</template>

<style scoped>
.reader {
  overflow-anchor: none;
}
</style>
