// The concordance: finding, counting and saving the matches of a query.
import { z } from 'zod'
import { histogram, picked, range, rangeHolding } from '../../arrays'
import { formAt, sentenceOf } from '../../corpus/corpus'
import { listed } from '../../errors'
import { csvLines } from '../../formats/io/delimited'
import { isGuess } from '../../formats/provenance'
import { spreadSample } from '../../mapping/state-profiles'
import { derived } from '../../project/derived'
import type { Project } from '../../project/project'
import { alphabeticalRanks, type Order, ORDERS, sortByConfidence, sortByContext } from '../../tagging/ordering'
import { type Matches, matchQuery } from '../../tagging/query-matching'
import { parseQuery } from '../../tagging/query-parser'
import { SOURCES } from '../../tagging/tagging'
import { saveFile } from '../files/saving'
import { type CurrentTagging, currentTaggingOf, updatedTaggingOf } from '../model/current-tagging'
import { morphologyIn } from '../model/current-values'
import type { Session } from '../session'
import { concordanceOf } from '../text/word-views'
import { badOption, id, LONGEST_PAGE, nothing, page, path, query, useCase } from '../use-case'
import { attributesInUse } from './attributes'
import { requireWord } from './labelling'
import { attributesOf, fieldNamesOf } from './search-attributes'
import { queryFor, search } from './search-form'

const alphabetOf = derived(
  ({ vocabulary, settings }: Project) => ({ vocabulary, language: settings.language }),
  ({ vocabulary, language }) => alphabeticalRanks(vocabulary, language),
)

interface Found extends Matches {
  readonly hasTarget: boolean
  /** [words] for each attribute that the query asks about and that may be guessed: the sources of its values. */
  readonly sources: ReadonlySet<Int8Array>
}

/** The sources of a tag, a lemma, the features or one feature, which are known by their values. */
function sourcesOf(current: CurrentTagging, valueOf: unknown): Int8Array[] {
  const { tagOf, sourceOf } = current.tagging
  const all = [{ valueOf: tagOf, sourceOf }, ...Object.values(morphologyIn(current))]
  return all.flatMap((own) => (own && own.valueOf === valueOf ? [own.sourceOf] : []))
}

function find(current: CurrentTagging, wanted: z.output<typeof search>): Found {
  const parsed = parseQuery(queryFor(current.project, wanted))
  const attributes = attributesOf(current)
  const sources = new Set<Int8Array>()
  const watched: typeof attributes.find = (name) => {
    const attribute = attributes.find(name)
    for (const own of sourcesOf(current, attribute?.valueOf)) sources.add(own)
    return attribute
  }
  const matches = matchQuery(parsed, current.project.corpus.sentenceStarts, { ...attributes, find: watched })
  return { ...matches, sources, hasTarget: parsed.hasTarget }
}

/** The positions of the matches to list. If several have the same target word, only the first is listed. */
function linesOf({ project, tagging }: CurrentTagging, { targets }: Matches, order: Order): Int32Array {
  const matchAt = new Int32Array(project.corpus.formOf.length).fill(-1)
  for (let match = targets.length - 1; match >= 0; match--) matchAt[targets[match]] = match
  const words = new Int32Array(targets.length)
  let count = 0
  for (let word = 0; word < matchAt.length; word++) if (matchAt[word] >= 0) words[count++] = word
  const found = words.subarray(0, count)
  if (order === 'text') return picked(matchAt, found)
  if (order === 'confidence') return picked(matchAt, sortByConfidence(found, tagging))
  return picked(matchAt, sortByContext(found, project.corpus, project.vocabulary, alphabetOf(project), order))
}

const wordsOf = ({ firsts, lengths }: Matches, match: number): number[] =>
  range(lengths[match]).map((at) => firsts[match] + at)

export interface MatchCounts {
  readonly matches: number
  /** The share of the matches that depend on a guess, in the query or in what is counted. */
  readonly automaticShare: number
  /** The most frequent first. */
  readonly counts: readonly { readonly value: string; readonly count: number; readonly perThousand: number }[]
}

/** Forms and tags are those of the @ word if there is one, and else of the whole match. */
function countMatches(current: CurrentTagging, found: Found, by: string): MatchCounts {
  const attributes = attributesOf(current)
  const named = attributes.find(by)
  if (!named)
    throw badOption(`There is no attribute "${by}" to count by.`, `Use one of: ${listed(attributes.names())}.`)
  const { values, valueOf } = named.lowerCase ?? named
  const { tagOf } = current.tagging
  const asked = [...found.sources]
  const ofCounted = sourcesOf(current, valueOf)
  const isOfWords = !named.isOfSentences
  const isAutomatic = SOURCES.map(isGuess)
  const counts = new Map<string, number>()
  let automatic = 0
  found.targets.forEach((target, match) => {
    const words = wordsOf(found, match)
    const counted = isOfWords && !found.hasTarget ? words : [target]
    const value = counted.map((word) => values[valueOf[word]] ?? (counted.length > 1 ? '_' : '')).join(' ')
    counts.set(value, (counts.get(value) ?? 0) + 1)
    const hasGuess = (own: number[]) => (sourceOf: Int8Array) => own.some((word) => isAutomatic[sourceOf[word]])
    if (asked.some(hasGuess(words)) || ofCounted.some(hasGuess(counted))) automatic++
  })
  // The rate for a document or a genre is per thousand of its own words, and not of the whole text.
  const sizes = isOfWords ? [] : Array.from(histogram(valueOf, values.length))
  const sizeOf = new Map(sizes.map((size, at) => [values[at], size]))
  const withoutValue = sizes.reduce((rest, size, at) => rest - (values[at] ? size : 0), tagOf.length)
  const rows = Array.from(counts, ([value, count]) => {
    const size = (value && sizeOf.get(value)) || withoutValue
    return { value, count, perThousand: (1000 * count) / size }
  })
  const matches = found.targets.length
  return { matches, automaticShare: matches && automatic / matches, counts: rows.sort((a, b) => b.count - a.count) }
}

const reachOf = ({ firsts, lengths, targets }: Matches, match: number): [before: number, after: number] => [
  targets[match] - firsts[match],
  firsts[match] + lengths[match] - targets[match] - 1,
]

/** Each row has the sentence, position and form of the @ word. So the user can fill in tags and import it as labels. */
function matchTable(current: CurrentTagging, found: Matches, matches: Iterable<number>): string {
  const { corpus, tags } = current.project
  const rows = Array.from(matches, (match) => {
    const [line] = concordanceOf(current, [found.targets[match]], [reachOf(found, match)])
    const words = wordsOf(found, match)
    return [
      corpus.documents[rangeHolding(corpus.documentStarts, words[0])].name,
      line.sentence,
      line.position,
      line.form,
      line.left,
      words.map((word) => formAt(corpus, word)).join(' '),
      line.right,
      words.map((word) => tags[current.tagging.tagOf[word]]?.name ?? '_').join(' '),
      words.map((word) => SOURCES[current.tagging.sourceOf[word]] ?? '_').join(' '),
      null,
    ]
  })
  const header = [
    'document',
    'sentence',
    'position',
    'form',
    'left',
    'match',
    'right',
    'match tags',
    'match sources',
    'tag',
  ]
  return csvLines([header, ...rows])
}

const countTable = ({ counts }: MatchCounts, by: string): string =>
  csvLines([
    [by, 'count', 'per thousand words'],
    ...counts.map(({ value, count, perThousand }) => [value, count, Number(perThousand.toFixed(3))]),
  ])

const ordering = z.object({ search, order: z.enum(ORDERS).default('text') })
const MOST_COUNTS = 500

export const searchUseCases = {
  /**
   * The ids of the target words, with how many words of each match come before and after that one. The window keeps
   * them, so that its list does not change when the tags change.
   */
  searchWords: query(ordering, async (session, input) => {
    const current = await currentTaggingOf(session)
    const found = find(current, input.search)
    const lines = linesOf(current, found, input.order)
    const [targets, firsts, lengths] = [found.targets, found.firsts, found.lengths].map((own) => picked(own, lines))
    const before = targets.map((target, at) => target - firsts[at])
    return {
      query: queryFor(current.project, input.search),
      words: picked(current.project.corpus.wordIds, targets),
      before,
      after: lengths.map((length, at) => length - before[at] - 1),
    }
  }),

  /**
   * Concordance lines for the words that are still in the text.
   * @param reaches For each word, how many words of its match come before and after it.
   */
  listLines: query(
    z.object({ words: z.array(id).max(LONGEST_PAGE), reaches: z.array(z.tuple([id, id])).optional() }),
    async (session, { words, reaches }) => {
      const current = await currentTaggingOf(session)
      const found = words.map(current.project.findWord)
      const isThere = (_: unknown, at: number): boolean => found[at] >= 0
      return concordanceOf(current, found.filter(isThere), reaches?.filter(isThere))
    },
  ),

  listSearchFields: query(nothing, ({ project }) => fieldNamesOf(project)),

  /** Only the most frequent values, and how many there are in all. */
  countMatches: query(z.object({ search, by: z.string() }), async (session, input) => {
    const current = await currentTaggingOf(session)
    const { counts, ...totals } = countMatches(current, find(current, input.search), input.by)
    return { ...totals, values: counts.length, counts: counts.slice(0, MOST_COUNTS) }
  }),

  /** Some other occurrences of a word's form, from all through the text. */
  listOtherUses: query(z.object({ word: id, count: page.count }), async (session, input) => {
    const current = await currentTaggingOf(session)
    const { formOf } = current.project.vocabulary
    const word = requireWord(current.project, input.word)
    const others: number[] = []
    for (let other = -1; (other = formOf.indexOf(formOf[word], other + 1)) >= 0;) if (other !== word) others.push(other)
    return concordanceOf(current, spreadSample(Int32Array.from(others), input.count))
  }),
}

/** The learner is waited for only if the answer depends on it. A mistake in the query is found before that. */
async function findFinally(session: Session, text: string, alsoNeeded = ''): Promise<[CurrentTagging, Found]> {
  parseQuery(text)
  // Any name may be that of a feature.
  const needsTags =
    attributesInUse(session.project).length > 1 || /\b(?:tag|pos|source|confidence)\b/i.test(`${text} ${alsoNeeded}`)
  const current = await updatedTaggingOf(session, needsTags ? {} : { learner: false })
  return [current, find(current, { by: 'query', text })]
}

const byQuery = z.object({ query: z.string() })

/** For the command line and the library, which get every match, by the tags as they would be exported. */
export const searchFileUseCases = {
  listMatches: useCase(byQuery, async (session, { query }) => {
    const [{ project }, found] = await findFinally(session, query)
    const { corpus } = project
    return Array.from(found.firsts, (first, match) => {
      const sentence = sentenceOf(corpus, first)
      const forms = wordsOf(found, match).map((word) => formAt(corpus, word))
      return {
        sentence: sentence + 1,
        position: first - corpus.sentenceStarts[sentence] + 1,
        length: forms.length,
        forms,
      }
    })
  }),

  tabulateMatches: useCase(byQuery, async (session, { query }) => {
    const [current, found] = await findFinally(session, query, 'tag')
    return matchTable(current, found, found.firsts.keys())
  }),

  countAllMatches: useCase(byQuery.extend({ by: z.string() }), async (session, { query, by }) => {
    const counts = countMatches(...(await findFinally(session, query, by)), by)
    return { ...counts, table: countTable(counts, by) }
  }),

  /** Saves the lines or the counts that the window is showing. */
  saveMatches: useCase(ordering.extend({ countBy: z.string().optional(), path }), async (session, input) => {
    const current = await currentTaggingOf(session)
    const { countBy, order } = input
    const found = find(current, input.search)
    const table = countBy
      ? countTable(countMatches(current, found, countBy), countBy)
      : matchTable(current, found, linesOf(current, found, order))
    await saveFile(session, input.path, table)
  }),
}
