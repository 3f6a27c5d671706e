import { defineStore } from 'pinia'
import { watch } from 'vue'
import type { Attribute } from '../../src-main/workbench/types'
import { useNavigation } from '../shell/navigation'
import { useRememberedChoice } from '../shell/place'
import { useProject } from '../shell/project'

export const ANNOTATE_TABS = ['Questions', 'Proofread', 'Review', 'Team', 'Audit'] as const
type Tab = (typeof ANNOTATE_TABS)[number]
/** In the order of the work. */
export const QUESTION_SUBJECTS = ['words', 'tag', 'lemma', 'features'] as const

export const useAnnotating = defineStore('annotating', () => {
  const tab = useRememberedChoice('annotate tab', ANNOTATE_TABS)
  const askedAbout = useRememberedChoice('questions about', ['tag', ...QUESTION_SUBJECTS])
  const auditedAbout = useRememberedChoice<Attribute>('audit about', ['tag', 'lemma', 'features'])

  function open(wanted: Tab): void {
    tab.value = wanted
    useNavigation().view = 'annotate'
  }

  function ask(about: typeof askedAbout.value): void {
    askedAbout.value = about
    open('Questions')
  }

  function audit(about: Attribute): void {
    auditedAbout.value = about
    open('Audit')
  }

  const project = useProject()
  watch(
    () => project.overview?.ownShare && project.overview.path,
    (isShare) => {
      const share = project.overview?.ownShare
      if (!isShare || !share) return
      askedAbout.value = share.about
      open(share.unit === 'sentences' ? 'Proofread' : 'Questions')
    },
    { immediate: true },
  )

  return { tab, askedAbout, auditedAbout, open, ask, audit }
})
