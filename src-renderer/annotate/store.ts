import { defineStore } from 'pinia'
import { reactive, ref, watch } from 'vue'
import type { InputOf, Search } from '../../src-main/workbench/types'
import { useNavigation } from '../shell/navigation'
import { useRememberedChoice } from '../shell/place'
import { useProject } from '../shell/project'

export const ANNOTATE_TABS = ['Questions', 'Proofread', 'Concordance', 'Lexicon', 'Review', 'Team', 'Audit'] as const
type Tab = (typeof ANNOTATE_TABS)[number]
export const QUESTION_SUBJECTS = ['tag', 'lemma', 'features'] as const
export const TEAM_TABS = ['Agreement', 'Adjudicate'] as const
export type LineOrder = NonNullable<InputOf<'searchWords'>['order']>

interface Listing {
  order: LineOrder
  /** What to count the matches by. If it is empty, the lines are shown. */
  countBy: string
  /** The position of the page's first line among the matches. */
  first: number
}

const defaultListing = (): Listing => ({ order: 'text', countBy: '', first: 0 })

export const useAnnotating = defineStore('annotating', () => {
  const tab = useRememberedChoice('annotate tab', ANNOTATE_TABS)
  const teamTab = useRememberedChoice('team tab', TEAM_TABS)
  const askedAbout = useRememberedChoice('questions about', QUESTION_SUBJECTS)
  const search = ref<Search>({ by: 'form', text: '' })
  /** How the concordance shows its matches. It is kept while the user looks at a word in the text. */
  const listing = reactive(defaultListing())

  function open(wanted: Tab): void {
    tab.value = wanted
    useNavigation().view = 'annotate'
  }

  function adjudicate(): void {
    teamTab.value = 'Adjudicate'
    open('Team')
  }

  function beginSearch(wanted: Search): void {
    search.value = { by: 'form', text: '', ...wanted }
    Object.assign(listing, defaultListing())
  }

  /** Opens the concordance on these words. */
  function showExamples(wanted: Search): void {
    beginSearch(wanted)
    open('Concordance')
  }

  // A search names tags and states, which mean nothing in another project.
  const project = useProject()
  watch(
    () => project.overview?.path,
    () => beginSearch({}),
  )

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

  return { tab, teamTab, askedAbout, search, listing, open, adjudicate, showExamples }
})
