<script setup lang="ts">
import { computed, ref, toRef } from 'vue'
import {
  counted,
  describeAuditAge,
  describeWordsToAdd,
  formatCount,
  formatShare,
  PLURALS,
} from '../../src-main/wording'
import type { Plot } from '../charts/plot'
import PlotChart from '../charts/PlotChart.vue'
import { api } from '../client'
import AttributeStrip from '../ui/AttributeStrip.vue'
import ConcordanceList from '../ui/ConcordanceList.vue'
import GlossaryLink from '../ui/GlossaryLink.vue'
import NoteBox from '../ui/NoteBox.vue'
import { useQuery } from '../ui/query'
import TagSelect from '../ui/TagSelect.vue'
import ValueChip from '../ui/ValueChip.vue'
import QuestionPanel from './QuestionPanel.vue'
import { useAnnotating } from './store'

const about = toRef(useAnnotating(), 'auditedAbout')
const { data: audit } = useQuery(() => ({ about: about.value }), api.describeAudit)
const estimate = computed(() => audit.value?.estimate)
const showsMisses = ref(false)
const { data: misses } = useQuery(() => (showsMisses.value ? { about: about.value } : undefined), api.listAuditMisses)
const { data: curve } = useQuery(() => ({ about: about.value }), api.auditCurve)

async function restart(): Promise<void> {
  await api.restartAudit({ about: about.value })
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
  <AttributeStrip v-model="about" class="subject" label="Audit of" />
  <NoteBox v-if="audit?.wordsToAdd" tone="warning">{{ describeWordsToAdd(audit.wordsToAdd) }}</NoteBox>
  <div class="split reversed audit">
    <section v-if="showsMisses && estimate" class="panel padded stack scroll">
      <h2>Where your answer and Tagwright's differ</h2>
      <p class="soft">A label that you give now corrects the text. The figure stays as it was measured.</p>
      <ConcordanceList :lines="misses ?? []" label="Audited words with another tag">
        <template #after="{ line }">
          <ValueChip :about="about" :value="line.guess" />you:<ValueChip
            :about="about"
            :value="line.answer"
            source="audit"
          />
          <span class="grow" />
          <TagSelect
            v-if="about === 'tag'"
            :label="`Label ${line.form}`"
            @pick="api.labelWords({ words: [line.id], tag: $event })"
          />
        </template>
      </ConcordanceList>
    </section>
    <QuestionPanel v-else :key="about" asking="audit" :about="about" />
    <section class="panel padded stack scroll" aria-label="Accuracy">
      <h3>Accuracy of the export</h3>
      <template v-if="audit && estimate">
        <p class="row wrap headline">
          <strong class="figures">{{ formatShare(estimate.accuracy) }}</strong>
          <span class="soft">{{ formatShare(estimate.low) }} to {{ formatShare(estimate.high) }} (95% interval)</span>
        </p>
        <p class="row wrap">
          <span class="grow">Measured {{ describeAuditAge(audit) }}.</span>
          <button v-if="!audit.goesOn" class="button small" @click="restart">Audit fresh words</button>
        </p>
        <p v-if="!audit.goesOn" class="soft small">
          The {{ PLURALS[about] }} have changed since, so your next answer begins a new audit.
        </p>
        <p>
          {{ formatCount(audit.correct) }} of {{ counted(audit.answered, 'random word') }} right<template
            v-if="audit.skipped"
            >, {{ formatCount(audit.skipped) }} skipped</template
          >.
          <button v-if="showsMisses || audit.correct < audit.answered" class="link" @click="showsMisses = !showsMisses">
            {{ showsMisses ? 'Back to the audit' : 'See the mistakes' }}
          </button>
        </p>
      </template>
      <p v-else>
        An <GlossaryLink term="audit">audit</GlossaryLink> measures how accurate the {{ PLURALS[about] }} are. You
        answer for random words without seeing Tagwright's guesses. With 100 words, the result is within six to ten
        percentage points of the true accuracy.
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
.subject {
  align-self: flex-start;
}
.audit {
  --side: 340px;
}
.chart {
  min-height: 180px;
  max-height: 340px;
}
</style>
