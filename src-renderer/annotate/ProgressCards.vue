<script setup lang="ts">
// How far words, tags, lemmas and features have come. Each card also chooses what the questions are about.
import { useEventListener } from '@vueuse/core'
import { ArrowRight } from 'lucide-vue-next'
import { computed } from 'vue'
import { counted, formatCount, formatShare } from '../../src-main/wording'
import type { ResultOf } from '../../src-main/workbench/types'
import { api } from '../client'
import { useNavigation } from '../shell/navigation'
import { useProject } from '../shell/project'
import { vArrowKeys } from '../ui/arrow-keys'
import { ATTRIBUTE_TITLES } from '../ui/attributes'
import { isDialogOpen } from '../ui/dialogs'
import { useAnswer } from '../ui/query'
import { QUESTION_SUBJECTS, useAnnotating } from './store'

type Progress = ResultOf<'describeProgress'>
type Subject = (typeof QUESTION_SUBJECTS)[number]

const TITLES: Record<Subject, string> = { words: 'Words', ...ATTRIBUTE_TITLES }
const annotating = useAnnotating()
const navigation = useNavigation()
const project = useProject()
const { data: progress } = useAnswer(() => api.describeProgress())

const keyOf = (about: Subject): string => `F${QUESTION_SUBJECTS.indexOf(about) + 5}`
useEventListener('keydown', ({ key }) => {
  const about = QUESTION_SUBJECTS.find((own) => keyOf(own) === key)
  if (about && !isDialogOpen()) annotating.askedAbout = about
})

function describe({ subjects, changedTokens }: Progress, about: Subject): string[] {
  const { answers, audited, expected } = subjects[about]
  const given = answers === 0 ? 'No answer yet' : counted(answers, 'answer')
  if (about === 'words' && changedTokens > 0) return [given, `${formatCount(changedTokens)} to divide`]
  if (audited !== null) return [given, `${formatShare(audited)} audited`]
  return expected === null ? [given] : [given, `${Math.round(100 * expected)}% estimated`]
}

const advice = computed((): { text: string; follow?: () => unknown } | undefined => {
  if (!progress.value) return undefined
  const { step, about } = progress.value.next
  const what = TITLES[about].toLowerCase()
  if (step === 'divide') return { text: 'Divide the rest', follow: () => (navigation.dialog = 'division') }
  if (step === 'audit') return { text: `Audit the ${what}`, follow: () => annotating.audit(about) }
  if (step === 'proofread') return { text: 'Proofread', follow: () => annotating.open('Proofread') }
  if (step === 'export') return { text: 'Export', follow: () => (navigation.view = 'export') }
  const text = `${progress.value.subjects[about].answers === 0 ? 'Begin' : 'Go on'} with the ${what}`
  return about === annotating.askedAbout ? { text } : { text, follow: () => annotating.ask(about) }
})
</script>

<template>
  <section class="row progress" aria-label="Progress">
    <div v-arrow-keys="'[role=tab]'" class="row grow cards" role="tablist" aria-label="Questions about">
      <button
        v-for="about in QUESTION_SUBJECTS"
        :key="about"
        class="panel"
        role="tab"
        :aria-selected="about === annotating.askedAbout"
        :aria-keyshortcuts="keyOf(about)"
        @click="annotating.askedAbout = about"
      >
        <span class="row"
          ><strong class="grow">{{ TITLES[about] }}</strong
          ><kbd aria-hidden="true">{{ keyOf(about) }}</kbd></span
        >
        <span v-if="progress" class="soft small figures facts">
          <span v-for="fact in describe(progress, about)" :key="fact">{{ fact }}</span>
        </span>
      </button>
    </div>
    <div v-if="!project.overview?.ownShare" class="advice">
      <span class="soft small">Most useful now</span>
      <button v-if="advice?.follow" class="link row" @click="advice.follow">
        {{ advice.text }}<ArrowRight :size="14" />
      </button>
      <span v-else>{{ advice?.text }}</span>
    </div>
  </section>
</template>

<style scoped>
.progress,
.cards {
  align-items: stretch;
}
.progress {
  flex: none;
  min-height: 50px;
}
.cards > button,
.advice {
  display: flex;
  flex-direction: column;
  min-width: 0;
  padding: var(--space-1) var(--space-3);
}
.cards > button {
  flex: 1 1 0;
}
.cards [aria-selected='true'] {
  border-color: var(--accent);
  box-shadow: inset 0 -2px 0 var(--accent);
}
.facts {
  display: flex;
  flex-wrap: wrap;
  justify-content: space-between;
  column-gap: var(--space-2);
  white-space: normal;
}
.advice {
  flex: none;
  width: 190px;
}
</style>
