<script
  setup
  lang="ts"
  generic="
    Line extends Pick<
      ConcordanceLine,
      'id' | 'form' | 'left' | 'right' | 'interlinear' | 'match' | 'around' | 'translation'
    >
  "
>
import { useTemplateRef, watch } from 'vue'
import type { ConcordanceLine } from '../../src-main/workbench/types'
import { useGlosses } from '../shell/glosses'
import { useNavigation } from '../shell/navigation'
import { useProject } from '../shell/project'
import { vArrowKeys } from './arrow-keys'
import GlossedWords from './GlossedWords.vue'

const { cursor } = defineProps<{ lines: readonly Line[]; label: string; cursor?: number }>()
defineSlots<{ before?: (props: { line: Line }) => unknown; after?: (props: { line: Line }) => unknown }>()
const project = useProject()
const navigation = useNavigation()
const glosses = useGlosses()
const list = useTemplateRef('list')
watch(
  () => cursor,
  () => list.value?.querySelector('[aria-current]')?.scrollIntoView({ block: 'nearest' }),
  { flush: 'post' },
)
</script>

<template>
  <ul ref="list" v-arrow-keys="'.word'" class="concordance" :aria-label="label">
    <li
      v-for="(line, row) in lines"
      :key="`${line.id} ${row}`"
      :title="glosses.areShown ? line.translation : undefined"
      :aria-current="line.id === cursor || undefined"
    >
      <span class="row"><slot name="before" :line="line" /></span>
      <span class="line" :dir="project.overview?.direction">
        <span class="text soft left">
          <GlossedWords v-if="glosses.areShown && line.around" :words="line.around.left" />
          <bdi v-else>{{ line.left }}</bdi>
        </span>
        <button class="text word clipped" title="Show it in the text" @click="navigation.showWord(line.id)">
          <template v-for="(words, at) in [line.match?.before ?? [], [line], line.match?.after ?? []]" :key="at">
            <span v-if="words.length > 0" :class="{ target: line.match && at === 1 }">
              <GlossedWords v-if="glosses.areShown && line.around" :words="words" />
              <template v-else>{{ words.map(({ form }) => form).join(' ') }}</template>
            </span>
          </template>
        </button>
        <span class="text soft clipped">
          <GlossedWords v-if="glosses.areShown && line.around" :words="line.around.right" />
          <template v-else>{{ line.right }}</template>
        </span>
      </span>
      <span class="row"><slot name="after" :line="line" /></span>
    </li>
  </ul>
</template>

<style scoped>
.concordance {
  display: grid;
  grid-template-columns: auto minmax(0, 1fr) fit-content(40%) minmax(0, 1fr) auto;
  align-content: start;
  column-gap: var(--space-2);
}
li {
  display: grid;
  grid-column: 1 / -1;
  grid-template-columns: subgrid;
  align-items: center;
  min-height: 27px;
  padding-inline: var(--space-2) var(--space-1);
  border-radius: var(--radius-small);
}
/* Only the text runs from right to left. The controls beside it are in English. */
.line {
  display: grid;
  grid-column: span 3;
  grid-template-columns: subgrid;
  align-items: center;
}
li[aria-current] {
  box-shadow: var(--current-mark);
  background: var(--accent-wash);
}
li:not([aria-current]):hover {
  background: var(--hover);
}
/* A context that is too long is cut at its far end, so the words beside the match stay visible. */
.left {
  display: flex;
  justify-content: flex-end;
  overflow: hidden;
  white-space: nowrap;
  mask-image: linear-gradient(to right, transparent, #000 24px);
}
.left:dir(rtl) {
  mask-image: linear-gradient(to left, transparent, #000 24px);
}
.word {
  font-weight: 650;
  text-align: center;
}
/* Arabic letters would otherwise join across two words. */
.word > span {
  unicode-bidi: isolate;
}
.word > span + span {
  margin-inline-start: 0.35em;
}
.target {
  border-radius: var(--radius-small);
  background: var(--mark);
}
.word:focus-visible {
  outline-offset: -1px;
}
.word:hover {
  color: var(--accent);
  text-decoration: underline;
}
</style>
