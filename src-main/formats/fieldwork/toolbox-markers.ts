// What reading and writing back need to know about the markers of a Toolbox text.
import { formatCount } from '../../wording'
import { notInFile } from '../format'
import { pastLimit } from '../io/decode'
import type { Reading } from '../reading'
import type { DescribedTier, TierRole } from './roles'
import type { Layout } from './toolbox-alignment'
import { type Field, valueOf } from './toolbox-fields'
import { guessMarkerRoles, holderOf, isAside, isOwn, OWN_MARKERS } from './toolbox-roles'
import { sentenceFieldOf, USUAL, withNames } from './toolbox-roles'
import { MarkerSample } from './toolbox-sample'

const MOST_MARKERS = 1000
const SHOWN = { values: 3, length: 80 }
const ANALYSING: readonly TierRole[] = ['morphemes', 'glosses', 'categories']

export interface Markers {
  /** The marker that begins a record. Empty if there is none. */
  readonly record: string
  readonly roleOf: (marker: string) => TierRole
  /** The name of the sentence's field that a marker gives, if any. */
  readonly fieldOf: (marker: string) => string | undefined
  /** The markers whose lines are aligned with the words, above and below them. */
  readonly above: ReadonlySet<string>
  readonly below: ReadonlySet<string>
  /** Whether a marker has an item for each word, where another has the morphemes. */
  readonly isPerWord: (marker: string) => boolean
  /** The markers that come before the first words of the file. */
  readonly opening: ReadonlySet<string>
  readonly tiers: readonly DescribedTier[]
  /** All the markers, with or without content. */
  readonly present: readonly string[]
}

export function chooseMarkers(
  file: string,
  fields: readonly Field[],
  layouts: readonly Layout[],
  reading: Reading,
): Markers {
  const present = [...new Set(fields.map(({ marker }) => marker))]
  if (present.length > MOST_MARKERS) {
    const cause = `A Toolbox text has at most ${formatCount(MOST_MARKERS)} different markers.`
    throw pastLimit({ file }, cause, 'Check the format of the file.')
  }
  const record = reading.recordMarker?.replace(/^\\/, '') ?? withNames(present, USUAL.record).at(0) ?? ''
  if (record && !present.includes(record)) throw notInFile(file, 'marker', record, present)
  const sample = new MarkerSample(fields, record, layouts)
  const usersOwn = present.filter((marker) => !isOwn(marker))
  const chosen = new Map(Object.entries(reading.roles ?? {}).filter(([marker]) => usersOwn.includes(marker)))
  const choices = guessMarkerRoles(usersOwn, chosen, record, sample)
  const words = holderOf('words', choices) ?? holderOf('text', choices)
  if (!words) throw notInFile(file, 'marker of words such as', 'tx', present)
  const roleOf = (marker: string): TierRole =>
    isOwn(marker) && reading.roles?.[marker] !== 'ignore' ? 'categories' : (choices.get(marker)?.role ?? 'ignore')

  const morphemes = holderOf('morphemes', choices) ?? ''
  const analysing = usersOwn.filter((marker) => ANALYSING.includes(roleOf(marker)))
  // A note may line up with a short line of words by chance. It counts as analysis only if it also divides the words.
  const ignored = usersOwn.filter(
    (marker) => roleOf(marker) === 'ignore' && (!isAside(marker) || sample.isFiner(words, marker)),
  )
  const below = new Set([
    ...analysing,
    ...ignored.filter((marker) => [words, morphemes].some((upper) => sample.isInColumns(upper, marker))),
  ])
  const above = new Set(
    ignored.filter((marker) => marker !== record && !below.has(marker) && sample.isInColumns(marker, words)),
  )
  const perWord = new Set(analysing.filter((marker) => sample.isPerWord(words, morphemes, marker)))

  const translations = present.filter((marker) => roleOf(marker) === 'translation')
  const [first] = [...withNames(translations, ['ft']), ...translations]
  const fieldOf = (marker: string): string | undefined => {
    if (roleOf(marker) === 'translation') return marker === first ? 'translation' : `translation ${marker}`
    if (roleOf(marker) !== 'ignore' || below.has(marker)) return undefined
    return marker === record ? 'reference' : marker === 'id' ? 'id' : sentenceFieldOf(marker)
  }
  const fieldNames = new Map(present.map((marker) => [marker, fieldOf(marker)]))
  const firstWords = present.findIndex((marker) => ['words', 'text'].includes(roleOf(marker)))
  const described = (name: string): DescribedTier => {
    const shown = sample.valuesOf(name).slice(0, SHOWN.values)
    const values = shown.map((field) => valueOf(field).slice(0, SHOWN.length))
    const field = roleOf(name) === 'ignore' ? fieldNames.get(name) : undefined
    const isGuess = !!choices.get(name)?.isGuess
    return { name, role: roleOf(name), values, count: sample.countOf(name), isGuess, field }
  }
  return {
    record,
    roleOf,
    fieldOf: (marker) => fieldNames.get(marker),
    above,
    below,
    isPerWord: (marker) => perWord.has(marker),
    opening: new Set(present.slice(0, firstWords).filter((marker) => !above.has(marker))),
    tiers: present.map(described).filter(({ name, count }) => count > 0 && name !== OWN_MARKERS.check),
    present,
  }
}
