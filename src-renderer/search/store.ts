import { defineStore } from 'pinia'
import { reactive, ref, watch } from 'vue'
import type { InputOf, Search } from '../../src-main/workbench/types'
import { useNavigation } from '../shell/navigation'
import { useRememberedChoice } from '../shell/place'
import { useProject } from '../shell/project'

export const SEARCH_TABS = ['Concordance', 'Lexicon'] as const
export type LineOrder = NonNullable<InputOf<'searchWords'>['order']>

interface Listing {
  order: LineOrder
  /** What to count the matches by. If it is empty, the lines are shown. */
  countBy: string
  /** The position of the page's first line among the matches. */
  first: number
}

const defaultListing = (): Listing => ({ order: 'text', countBy: '', first: 0 })

export const useSearching = defineStore('searching', () => {
  const tab = useRememberedChoice('search tab', SEARCH_TABS)
  const search = ref<Search>({ by: 'form', text: '' })
  /** How the concordance shows its matches. It is kept while the user looks at a word in the text. */
  const listing = reactive(defaultListing())

  function beginSearch(wanted: Search): void {
    search.value = { by: 'form', text: '', ...wanted }
    Object.assign(listing, defaultListing())
  }

  /** Opens the concordance on these words. */
  function showExamples(wanted: Search): void {
    beginSearch(wanted)
    tab.value = 'Concordance'
    useNavigation().view = 'search'
  }

  // A search names tags and states, which mean nothing in another project.
  const project = useProject()
  watch(
    () => project.overview?.path,
    () => beginSearch({}),
  )

  return { tab, search, listing, showExamples }
})
