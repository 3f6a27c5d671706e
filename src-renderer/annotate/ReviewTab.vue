<script setup lang="ts">
import { computed, shallowRef, watch } from 'vue'
import type { Overview, ResultOf } from '../../src-main/workbench/types'
import { api } from '../client'
import { useSearching } from '../search/store'
import { useProject } from '../shell/project'
import ConcordanceList from '../ui/ConcordanceList.vue'
import GlossaryLink from '../ui/GlossaryLink.vue'
import KeyCaps from '../ui/KeyCaps.vue'
import { useAnswer, useQuery } from '../ui/query'
import TagChip from '../ui/TagChip.vue'
import TagSelect from '../ui/TagSelect.vue'
import HeldLabels from './HeldLabels.vue'
import InconsistentLabels from './InconsistentLabels.vue'
import OutdatedFeatures from './OutdatedFeatures.vue'

const { overview } = defineProps<{ overview: Overview }>()
const project = useProject()
const searching = useSearching()
const { data: flagged } = useAnswer(() => api.listFlagged())
const { data: review, isBusy } = useQuery(
  () => (overview.activeRun ? null : undefined),
  () => api.review(),
)
/** The learner's list changes with every label. A line that is shown stays until the user changes or keeps its label. */
const listed = shallowRef<NonNullable<ResultOf<'review'>>['mistakes']>([])
watch(review, (latest) => {
  const known = new Set(listed.value.map(({ id }) => id))
  listed.value = [...listed.value, ...(latest?.mistakes ?? []).filter(({ id }) => !known.has(id))]
})
const { data: unsettled } = useQuery(() => listed.value.map(({ id, tag }) => ({ id, tag })), api.listUnsettled)
const mistakes = computed(() => listed.value.filter(({ id }) => unsettled.value?.includes(id)))
const noteOf = ({ annotator, note }: { annotator: string; note: string }): string =>
  [annotator === overview.annotator ? '' : annotator, note].filter(Boolean).join(': ')
const label = (word: number, tag: number): Promise<unknown> => api.labelWords({ words: [word], tag })
</script>

<template>
  <div class="stack scroll">
    <HeldLabels />
    <section class="panel padded stack" aria-label="Flagged as unsure">
      <h2>Flagged as unsure</h2>
      <p v-if="flagged?.length === 0" class="soft">
        Nothing is flagged. Press <KeyCaps keys="?" /> on a question to keep it here, with a note.
      </p>
      <ConcordanceList v-else-if="flagged" :lines="flagged" label="Flagged words">
        <template #after="{ line }">
          <bdi class="clipped grow note" :title="noteOf(line)">{{ noteOf(line) }}</bdi>
          <span v-if="line.about !== 'tag'" class="soft small">{{ line.about }}</span>
          <TagSelect
            v-else
            :label="`Label ${line.form}`"
            @pick="api.labelWords({ words: [line.id], tag: $event, resolvesFlags: true })"
          />
          <button class="button small quiet" @click="api.markWord({ about: line.about, word: line.id, mark: null })">
            Unflag
          </button>
        </template>
      </ConcordanceList>
    </section>

    <OutdatedFeatures />
    <InconsistentLabels v-for="about in overview.attributes" :key="about" :about="about" />

    <p v-if="review === undefined && isBusy" class="soft" role="status">Checking your labels…</p>
    <p v-else-if="!review" class="soft">
      Once you have answered some questions, the <GlossaryLink term="learner">learner</GlossaryLink> lists possible
      mistakes here, and finds examples for unused tags. It must be switched on in the Questions tab.
    </p>
    <template v-else>
      <section class="panel padded stack" aria-label="Possible mistakes">
        <h2>Labels that may be mistakes</h2>
        <p v-if="mistakes.length === 0" class="soft">The learner has found no label that looks like a mistake.</p>
        <ConcordanceList v-else :lines="mistakes" label="Possible mistakes">
          <template #after="{ line }">
            <button class="button small" @click="api.markWord({ word: line.id, mark: 'checked' })">
              Keep <TagChip :tag="project.tagOf(line.tag)" solid />
            </button>
            <button class="button small" @click="label(line.id, line.suggestion)">
              Change to <TagChip :tag="project.tagOf(line.suggestion)" />
            </button>
          </template>
        </ConcordanceList>
      </section>
      <section class="panel padded stack" aria-label="Tags with no label yet">
        <h2>Tags with no label yet</h2>
        <p class="soft">
          {{
            review.missing.length
              ? 'The learner knows little or nothing about these tags. Label one good example of each tag that your language needs.'
              : 'Every tag has a label.'
          }}
        </p>
        <div v-for="{ tag, candidates } in review.missing" :key="tag" class="stack tight">
          <p class="row">
            <TagChip :tag="project.tagOf(tag)" />
            <span class="soft">{{ project.tagOf(tag)?.description }}</span>
            <button class="link small" @click="searching.showExamples({})">Search for one</button>
          </p>
          <ConcordanceList :lines="candidates" :label="`Likely examples of ${project.tagOf(tag)?.name}`">
            <template #after="{ line }"
              ><button class="button small" @click="label(line.id, tag)">
                It is {{ project.tagOf(tag)?.name }}
              </button></template
            >
          </ConcordanceList>
        </div>
      </section>
    </template>
  </div>
</template>

<style scoped>
.note {
  max-width: 220px;
  font-style: italic;
}
</style>
