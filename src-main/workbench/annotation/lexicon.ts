// The lexicon: each lemma with its tag and its forms, as the text has them now.
import { z } from 'zod'
import { grouped, range, sum } from '../../arrays'
import { folded } from '../../corpus/forms'
import { derived } from '../../project/derived'
import { onForm, onWord } from '../../project/labels/rows'
import { giveLabel } from '../../project/labels/writing'
import type { Project } from '../../project/project'
import { hasOwnValue } from '../../tagging/proofreading'
import { SOURCES } from '../../tagging/tagging'
import type { WordValues } from '../../tagging/values'
import { counted } from '../../wording'
import { type CurrentTagging, currentTaggingOf, taggingNow } from '../model/current-tagging'
import { valuesIn } from '../model/current-values'
import { badOption, id, page, query, useCase } from '../use-case'
import { newAnswer } from './signing'
import { checkedLemma } from './values'

export interface LexiconEntry {
  readonly lemma: string
  /** The tag's id. */
  readonly tag: number | null
  readonly count: number
  /** How many of its words have it as the learner's guess. */
  readonly guessed: number
  /** Case-folded, the most frequent first. */
  readonly forms: readonly { readonly form: string; readonly count: number }[]
}

const LEXICON_ORDERS = ['count', 'lemma', 'tag', 'forms', 'guessed'] as const
type LexiconOrder = (typeof LEXICON_ORDERS)[number]
const LEARNER = SOURCES.indexOf('learner')

const entriesIn = derived(
  ({ vocabulary, tags }: Project, tagOf: Int16Array, lemmas: WordValues | undefined) => ({
    vocabulary,
    tags,
    tagOf,
    lemmas,
  }),
  ({ vocabulary: { forms, formOf }, tags, tagOf, lemmas }): LexiconEntry[] => {
    const entries = new Map<number, { first: number; guessed: number; counts: Map<number, number> }>()
    lemmas?.valueOf.forEach((lemma, word) => {
      if (lemma < 0) return
      const key = lemma * (tags.length + 1) + tagOf[word] + 1
      const entry = entries.get(key) ?? { first: word, guessed: 0, counts: new Map<number, number>() }
      entries.set(key, entry)
      entry.counts.set(formOf[word], (entry.counts.get(formOf[word]) ?? 0) + 1)
      if (lemmas.sourceOf[word] === LEARNER) entry.guessed++
    })
    return Array.from(entries.values(), ({ first, guessed, counts }) => ({
      lemma: lemmas?.names[lemmas.valueOf[first]] ?? '',
      tag: tags[tagOf[first]]?.id ?? null,
      count: sum(counts.values()),
      guessed,
      forms: Array.from(counts, ([form, count]) => ({ form: forms.items[form], count })).sort(
        (a, b) => b.count - a.count,
      ),
    }))
  },
)

const sortedEntries = derived(
  (project: Project, entries: LexiconEntry[], order: LexiconOrder) => {
    const { tagOrder, settings } = project
    return { entries, order, tagOrder, language: settings.language }
  },
  ({ entries, order, tagOrder, language }) => {
    const { compare } = new Intl.Collator(language)
    const rankOf: (entry: LexiconEntry) => number = {
      count: ({ count }: LexiconEntry) => -count,
      lemma: () => 0,
      tag: ({ tag }: LexiconEntry) => tagOrder.get(tag) ?? -1,
      forms: ({ forms }: LexiconEntry) => -forms.length,
      guessed: ({ guessed }: LexiconEntry) => -guessed,
    }[order]
    return entries.toSorted((a, b) => rankOf(a) - rankOf(b) || compare(a.lemma, b.lemma))
  },
)

const lexiconOf = (current: CurrentTagging, order: LexiconOrder): LexiconEntry[] =>
  sortedEntries(current.project, entriesIn(current.project, current.tagging.tagOf, valuesIn(current, 'lemma')), order)

/**
 * Inside an edit. A form that has only this lemma gets a label of its own, which also serves later text. Otherwise its
 * words do. @returns How many words have the new lemma.
 */
function rename(current: CurrentTagging, { lemma, tag }: Pick<LexiconEntry, 'lemma' | 'tag'>, value: string): number {
  const { project, tagging } = current
  const { corpus, vocabulary } = project
  const lemmas = valuesIn(current, 'lemma')
  const wanted = lemmas?.names.indexOf(lemma) ?? -1
  const position = project.tagPosition(tag)
  const isMeant = (word: number): boolean => lemmas?.valueOf[word] === wanted && tagging.tagOf[word] === position
  const words = wanted < 0 ? [] : range(corpus.formOf.length).filter(isMeant)
  if (!lemmas || words.length === 0) throw badOption(`The lexicon no longer has "${lemma}".`, 'Choose it again.')
  const byForm = grouped(words, (word) => vocabulary.formOf[word])
  const mixed = new Set(
    vocabulary.formOf.filter((form, word) => byForm.has(form) && !isMeant(word) && !hasOwnValue(lemmas, word)),
  )
  const label = { ...newAnswer(project), value }
  for (const [form, own] of byForm) {
    const single = own.filter((word) => mixed.has(form) || hasOwnValue(lemmas, word))
    for (const word of single) giveLabel(project, onWord('lemma', corpus.wordIds[word]), label, { how: 'by hand' })
    if (single.length < own.length)
      giveLabel(project, onForm('lemma', vocabulary.forms.items[form]), label, { how: 'by hand' })
  }
  return words.length
}

const MOST_FORMS_SHOWN = 40

export const lexiconUseCases = {
  /** @param filter Keeps the entries whose lemma, or one of whose forms, begins with it. */
  listLexicon: query(
    z.object({ ...page, order: z.enum(LEXICON_ORDERS).default('count'), filter: z.string().max(500).default('') }),
    async (session, { first, count, order, filter }) => {
      const current = await currentTaggingOf(session)
      const { language } = current.project.corpus
      const start = folded(filter.trim(), language)
      const fits = ({ lemma, forms }: LexiconEntry): boolean =>
        folded(lemma, language).startsWith(start) || forms.some(({ form }) => form.startsWith(start))
      const entries = start ? lexiconOf(current, order).filter(fits) : lexiconOf(current, order)
      const shown = entries.slice(first, first + count)
      return {
        total: entries.length,
        entries: shown.map((entry) => ({
          ...entry,
          formCount: entry.forms.length,
          forms: entry.forms.slice(0, MOST_FORMS_SHOWN),
        })),
      }
    },
  ),

  /** Gives all the words of an entry another lemma, as one decision. If that lemma exists, the two entries become one. */
  renameLemma: useCase(z.object({ lemma: z.string(), tag: id.nullable(), to: z.string() }), async (session, entry) => {
    const { project } = await currentTaggingOf(session)
    const to = checkedLemma(entry.to)
    let words = 0
    project.edit(`Rename the lemma "${entry.lemma}" to "${to}"`, () => {
      words = rename(taggingNow(session), entry, to)
    })
    session.notice(`Gave ${counted(words, 'word')} the lemma "${to}".`)
  }),
}
