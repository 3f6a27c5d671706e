<script setup lang="ts">
import { useVirtualizer } from '@tanstack/vue-virtual'
import { computed, onMounted, ref, useTemplateRef, watch } from 'vue'
import type { Overview, Passage } from '../../src-main/workbench/types'
import { api } from '../client'
import { useRemembered } from '../shell/place'
import { useQuery } from '../ui/query'
import PassageRow from './PassageRow.vue'
import WordEditor from './WordEditor.vue'

const { overview, marked } = defineProps<{ overview: Overview; marked: readonly number[] }>()
const emit = defineEmits<{
  scrolled: [topPassage: number]
  /** The user has scrolled, clicked or typed in the text. Unlike `scrolled`, it is not emitted after `goTo`. */
  moved: []
}>()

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

// Loads the page in view and one on each side, so that the text is ready when the user scrolls.
const { data: loaded } = useQuery(
  () => Math.max(0, Math.floor(top.value / PAGE) - 1) * PAGE,
  async (first) => ({ first, passages: await api.readPassages({ first, count: 3 * PAGE }) }),
)
const passageAt = (index: number): Passage | undefined => loaded.value?.passages[index - loaded.value.first]
const hasTags = computed(() => overview.activeRun !== null || overview.tagsWithoutExample.length < overview.tags.length)

const measure = (row: unknown): void => {
  if (row instanceof Element) virtualizer.value.measureElement(row)
}

/** The passage to scroll to again once it has loaded, because the real heights of the rows move it. */
let target: number | undefined
function goTo(passage: number): void {
  target = passageAt(passage) ? undefined : passage
  virtualizer.value.scrollToIndex(passage, { align: 'start' })
}
watch(loaded, () => target !== undefined && goTo(target), { flush: 'post' })

const lastRead = useRemembered<number>('passage')
onMounted(() => lastRead.value && goTo(Math.min(lastRead.value, overview.counts.passages - 1)))
watch(top, (passage) => (lastRead.value = passage))

const chosenId = ref<number>()
const words = computed(() => loaded.value?.passages.flatMap((passage) => passage.words) ?? [])
const chosen = computed(() => words.value.find(({ id }) => id === chosenId.value))
const chosenDirection = computed(
  () =>
    loaded.value?.passages.find((passage) => passage.words.some(({ id }) => id === chosenId.value))?.direction ??
    overview.direction,
)
watch(chosenId, () => scroller.value?.querySelector('[aria-current]')?.scrollIntoView({ block: 'nearest' }), {
  flush: 'post',
})

function moveChoice(step: number): void {
  chosenId.value = words.value[words.value.findIndex(({ id }) => id === chosenId.value) + step]?.id ?? chosenId.value
}

function chooseInView(): void {
  chosenId.value = words.value.find(({ id }) => marked.includes(id))?.id ?? passageAt(top.value)?.words[0].id
}

function closeEditor(): void {
  chosenId.value = undefined
  scroller.value?.focus()
}

defineExpose({ goTo })
</script>

<template>
  <div class="stack">
    <section
      ref="scroller"
      class="panel scroll grow reader"
      aria-label="Text. Enter chooses a word to correct."
      tabindex="0"
      @keydown.enter.prevent="chooseInView"
      @keydown="emit('moved')"
      @wheel.passive="emit('moved')"
      @pointerdown="emit('moved')"
    >
      <div class="track" :style="{ height: `${virtualizer.getTotalSize()}px`, paddingTop: `${rows[0]?.start ?? 0}px` }">
        <div v-for="{ index, size } in rows" :key="index" :ref="measure" :data-index="index">
          <PassageRow
            v-if="passageAt(index)"
            :passage="passageAt(index)!"
            :marked="marked"
            :has-tags="hasTags"
            :chosen="chosenId"
            @choose="chosenId = $event"
          />
          <div v-else :style="{ height: `${size}px` }" />
        </div>
      </div>
    </section>
    <WordEditor
      v-if="chosen"
      :word="chosen"
      :direction="chosenDirection"
      @move="moveChoice"
      @mended="chosenId = $event"
      @close="closeEditor"
    />
  </div>
</template>

<style scoped>
.reader {
  overflow-anchor: none;
}
</style>
