<script setup lang="ts">
import { shallowRef } from 'vue'
import { counted, formatShare } from '../../src-main/wording'
import type { Overview, Question } from '../../src-main/workbench/types'
import { api } from '../client'
import { useProject } from '../shell/project'
import ConcordanceList from '../ui/ConcordanceList.vue'
import GlossaryLink from '../ui/GlossaryLink.vue'
import OptionRow from '../ui/OptionRow.vue'
import { useQuery } from '../ui/query'
import TagChip from '../ui/TagChip.vue'
import ValueChip from '../ui/ValueChip.vue'
import ProgressCards from './ProgressCards.vue'
import QuestionPanel from './QuestionPanel.vue'
import { useAnnotating } from './store'
import WordQuestionPanel from './WordQuestionPanel.vue'

const { overview } = defineProps<{ overview: Overview }>()
const project = useProject()
const annotating = useAnnotating()
const question = shallowRef<Question>()
const OTHER_USES = 4
const SHOWN_TAGS = 8
const { data: uses } = useQuery(
  () => question.value && { word: question.value.word.id, count: OTHER_USES },
  api.listOtherUses,
)

const switchLearner = (event: Event): Promise<unknown> =>
  api.setLearner({ isOn: (event.target as HTMLInputElement).checked })
</script>

<template>
  <ProgressCards />
  <WordQuestionPanel v-if="annotating.askedAbout === 'words'" />
  <QuestionPanel
    v-else
    :key="annotating.askedAbout"
    class="grow"
    asking="learner"
    :about="annotating.askedAbout"
    @show="question = $event"
  />
  <div v-if="annotating.askedAbout !== 'words'" class="split reversed below">
    <section class="panel stack tight scroll">
      <h3>Elsewhere in the text</h3>
      <ConcordanceList v-if="uses?.length" :lines="uses" label="Other uses of the form">
        <template #after="{ line }">
          <TagChip :tag="project.tagOf(line.tag)" :source="line.source" />
          <ValueChip
            v-if="annotating.askedAbout === 'lemma' && line.lemma"
            about="lemma"
            :value="line.lemma.value"
            :source="line.lemma.source"
          />
        </template>
      </ConcordanceList>
      <p v-else-if="uses" class="soft">This form occurs only here.</p>
    </section>
    <section class="panel stack scroll">
      <OptionRow label="Use the learner">
        <input type="checkbox" :checked="overview.learner.isOn" @change="switchLearner" />
        <template #hint>
          <template v-if="!overview.learner.isOn"
            >Without it, you are asked about random words, and your answers only name their states.</template
          >
          <template v-else-if="overview.learner.isSilent"
            >It starts when the states with a name or a label hold half of the words. They now hold
            {{ formatShare(overview.learner.reach) }}.</template
          >
          <template v-else
            >The <GlossaryLink term="learner">learner</GlossaryLink> tags the rest of the text from your
            <GlossaryLink term="label">labels</GlossaryLink>, and chooses the questions.</template
          >
        </template>
      </OptionRow>
      <p v-if="overview.tagsWithoutExample.length > 0" class="row wrap small chips">
        <button class="link" @click="annotating.tab = 'Review'">
          {{ counted(overview.tagsWithoutExample.length, 'tag has', 'tags have') }} no label yet
        </button>
        <TagChip v-for="tag in overview.tagsWithoutExample.slice(0, SHOWN_TAGS)" :key="tag" :tag="project.tagOf(tag)" />
        <span v-if="overview.tagsWithoutExample.length > SHOWN_TAGS" class="soft">…</span>
      </p>
    </section>
  </div>
</template>

<style scoped>
.below {
  --side: 340px;
  flex: none;
  gap: var(--space-3);
  height: calc(68px + 80px * var(--text-scale));
}
.below > section {
  padding: var(--space-2) var(--space-4);
}
.chips {
  gap: var(--space-1);
}
</style>
