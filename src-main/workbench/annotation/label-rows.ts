// The words and values that the rows of a table, or the items of a list, stand for.
import type { Attribute, Value } from '../../corpus/attributes'
import { formAt, sentenceCount } from '../../corpus/corpus'
import { normalisedFeatures } from '../../corpus/features'
import { folded } from '../../corpus/forms'
import { InputError, type Place } from '../../errors'
import type { LabelRow, LabelTarget } from '../../formats/tables/label-table'
import type { TagMap } from '../../formats/tables/word-list'
import type { Project, StoredCorpus } from '../../project/project'
import { TagResolver } from '../knowledge/tag-resolver'
import { checkedLemma } from './values'

/** The id of the word that a row means. */
export function wordAt(
  corpus: StoredCorpus,
  { sentence, position, form }: LabelTarget & { kind: 'word' },
  place: Place,
): number {
  const missing = (cause: string, remedy: string): InputError =>
    new InputError({ ...place, code: 'unknown-word', cause, remedy })
  if (sentence < 1 || sentence > sentenceCount(corpus)) {
    throw missing(`There is no sentence ${sentence}.`, `Sentences count from 1 to ${sentenceCount(corpus)}.`)
  }
  const [first, end] = corpus.sentenceStarts.subarray(sentence - 1, sentence + 1)
  if (position < 1 || position > end - first) {
    throw missing(`Sentence ${sentence} has no position ${position}.`, `Its words count from 1 to ${end - first}.`)
  }
  const actual = formAt(corpus, first + position - 1)
  if (form !== undefined && folded(form, corpus.language) !== folded(actual, corpus.language)) {
    const cause = `Word ${position} of sentence ${sentence} is "${actual}", not "${form}".`
    throw new InputError({
      ...place,
      code: 'form-mismatch',
      cause,
      remedy: 'Correct the row, or check that the file is for this text.',
    })
  }
  return corpus.wordIds[first + position - 1]
}

/** The number of the word that a row means. @param what Names such a row, for the error if it is for a form or a state. */
export function singleWordOf(
  project: Project,
  { target, line }: LabelRow,
  file: string | undefined,
  what: string,
): number {
  if (target.kind === 'word') return project.findWord(wordAt(project.corpus, target, { file, line }))
  const cause = `${what} must be for a single word.`
  throw new InputError({ code: 'malformed-file', file, line, cause, remedy: 'Give its sentence and position.' })
}

/** Where each tag is first named. */
export function tagPlaces(
  rows: readonly LabelRow[],
  file: string | undefined,
  places = new Map<string, Place>(),
): Map<string, Place> {
  for (const { tag, line } of rows)
    if (tag !== '' && !places.has(tag)) places.set(tag, { file, line: line || undefined })
  return places
}

/**
 * Inside an edit: finds the tags, and adds those that the map says to add.
 * @returns By name: the id of each that is not to be ignored.
 */
export function resolveTagNames(
  project: Project,
  places: ReadonlyMap<string, Place>,
  tagMap: TagMap,
): Map<string, number> {
  const names = [...places.keys()]
  const resolver = new TagResolver(project.tags, tagMap)
  const positions = resolver.resolve(names, (name) => places.get(name) ?? {})
  const { ids, added } = resolver.commit(project.database)
  project.write(added)
  return new Map(names.flatMap((name, at) => (positions[at] < 0 ? [] : [[name, ids[positions[at]]] as const])))
}

/** A row's value as it is stored. Undefined if the row says nothing about the attribute. */
export function valueInRow(
  row: LabelRow,
  about: Attribute,
  tagIds: ReadonlyMap<string, number>,
  file?: string,
): Value | undefined {
  const text = row[about]
  const place = { file, line: row.line }
  if (!text) return undefined
  if (about === 'tag') return tagIds.get(text)
  return about === 'lemma' ? checkedLemma(text, place) : normalisedFeatures(text, place)
}
