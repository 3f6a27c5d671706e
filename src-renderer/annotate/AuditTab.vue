<script setup lang="ts">
import { computed, ref } from 'vue'
import { counted, describeAuditAge, describeWordsToAdd, formatCount, formatShare } from '../../src-main/wording'
import type { Overview } from '../../src-main/workbench/types'
import type { Plot } from '../charts/plot'
import PlotChart from '../charts/PlotChart.vue'
import { api } from '../client'
import { useProject } from '../shell/project'
import ConcordanceList from '../ui/ConcordanceList.vue'
import GlossaryLink from '../ui/GlossaryLink.vue'
import NoteBox from '../ui/NoteBox.vue'
import { useAnswer, useQuery } from '../ui/query'
import TagChip from '../ui/TagChip.vue'
import TagSelect from '../ui/TagSelect.vue'
import QuestionPanel from './QuestionPanel.vue'

const { overview } = defineProps<{ overview: Overview }>()
const project = useProject()
const estimate = computed(() => overview.audit?.estimate)
const showsMisses = ref(false)
const { data: misses } = useQuery(
  () => showsMisses.value || undefined,
  () => api.listAuditMisses(),
)
const { data: curve } = useAnswer(() => api.auditCurve())

async function restart(): Promise<void> {
  await api.restartAudit()
  showsMisses.value = false
}

const plot = computed((): Plot => {
  const points = (curve.value ?? []).map(({ decisions, accuracy, low, high, answered }) => ({
    x: decisions,
    y: accuracy,
    low,
    high,
    note: `${counted(answered, 'word')}. 95% interval: ${formatShare(low)} to ${formatShare(high)}`,
  }))
  return {
    x: { title: 'Decisions spent', min: 0, isWhole: true },
    y: { title: 'Audited accuracy', max: 1, format: (share) => formatShare(share) },
    series: [{ name: 'Audit', style: 'line and points', points }],
  }
})
</script>

<template>
  <NoteBox v-if="overview.audit?.wordsToAdd" tone="warning">{{
    describeWordsToAdd(overview.audit.wordsToAdd)
  }}</NoteBox>
  <div class="split reversed audit">
    <section v-if="showsMisses && estimate" class="panel padded stack scroll">
      <h2>Where your answer and the tag differ</h2>
      <p class="soft">A label that you give here corrects the text. The figure stays as it was measured.</p>
      <ConcordanceList :lines="misses ?? []" label="Audited words with another tag">
        <template #after="{ line }">
          <TagChip :tag="project.tagOf(line.guess)" />you:<TagChip :tag="project.tagOf(line.answer)" source="audit" />
          <TagSelect :label="`Label ${line.form}`" @pick="api.labelWords({ words: [line.id], tag: $event })" />
        </template>
      </ConcordanceList>
    </section>
    <QuestionPanel v-else asking="audit" />
    <section class="panel padded stack scroll" aria-label="Accuracy">
      <h3>Accuracy of the export</h3>
      <template v-if="overview.audit && estimate">
        <p class="row wrap headline">
          <strong class="figures">{{ formatShare(estimate.accuracy) }}</strong>
          <span class="soft">{{ formatShare(estimate.low) }} to {{ formatShare(estimate.high) }} (95% interval)</span>
        </p>
        <p class="row wrap">
          <span class="grow">Measured {{ describeAuditAge(overview.audit) }}.</span>
          <button v-if="!overview.audit.goesOn" class="button small" @click="restart">Audit fresh words</button>
        </p>
        <p v-if="!overview.audit.goesOn" class="soft small">
          The tags have changed since, so your next answer begins a new audit.
        </p>
        <p>
          {{ formatCount(overview.audit.correct) }} of
          {{ counted(overview.audit.answered, 'random word') }} right<template v-if="overview.audit.skipped"
            >, {{ formatCount(overview.audit.skipped) }} skipped</template
          >.
          <button
            v-if="showsMisses || overview.audit.correct < overview.audit.answered"
            class="link"
            @click="showsMisses = !showsMisses"
          >
            {{ showsMisses ? 'Back to the audit' : 'See the mistakes' }}
          </button>
        </p>
      </template>
      <p v-else>
        An <GlossaryLink term="audit">audit</GlossaryLink> measures how accurate the tags are. You tag random words
        without seeing Tagwright's tags. With 100 words, the result is within about six percentage points of the true
        accuracy.
      </p>
      <PlotChart
        v-if="curve?.length"
        class="chart grow"
        :plot="plot"
        label="Audited accuracy against decisions spent"
      />
      <p class="soft small">
        Each word is scored when you answer, and never again. A skip widens the interval. Your answers are exported, but
        Tagwright does not learn from them, and they do not count as decisions.
      </p>
    </section>
  </div>
</template>

<style scoped>
.audit {
  --side: 340px;
}
.chart {
  min-height: 180px;
  max-height: 340px;
}
</style>
