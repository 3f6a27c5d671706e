// Evidence from the interlinear. A word that has none takes what other words of its form have.
import { Numbering } from '../arrays'
import { type Lexicon, suffixOf } from '../classes/lexicon'
import { eachCell, RowSum, type SparseRows, sparseRowsOf } from '../sparse'
import { folded, normalised, UNKNOWN_LANGUAGE, type WordValues } from '../corpus/forms'
import type { Interlinear } from '../corpus/interlinear'
import { type AddNamed, type Layers, namedLayerOf } from '../classifier/layer'

const VALUE = {
  gloss: 2.6,
  capitals: 1.5,
  glossEnding: 1.5,
  label: 1.8,
  meaning: 1.8,
  stem: 1.5,
  affix: 1.5,
}
/** A word without a gloss borrows those of its form, but not the rare ones. */
const LEAST_SHARE = 0.1
/** How far this evidence is trusted for a word with its own interlinear, and for one that has only its form's. */
const TRUST = { own: 0.75, usual: 0.2 }
/** How much it counts in the choice of questions. */
const STAKE = 0.5

const MORPHEME_BREAK = /[-=~<>\s]+/
const isLabel = (part: string): boolean => /\p{Lu}/u.test(part) && !/\p{Ll}/u.test(part)

/** Such as "eat-PST.3SG": its parts are grammatical labels, in capitals, and meanings. */
function describeGloss(gloss: string, add: AddNamed): void {
  const parts = gloss.split(MORPHEME_BREAK).flatMap((morpheme) => morpheme.split(/[.:;\\]/).filter(Boolean))
  const meaning = parts.filter((part) => !isLabel(part)).join('.')
  add(`gloss ${gloss}`, VALUE.gloss)
  add(meaning ? `initial ${/^\p{Lu}/u.test(meaning)}` : 'labels only', VALUE.capitals)
  for (const length of meaning ? [2, 3] : []) add(`ending${length} ${suffixOf(meaning, length)}`, VALUE.glossEnding)
  if (meaning) add(`meaning ${meaning}`, VALUE.meaning)
  for (const label of new Set(parts.filter(isLabel))) add(`label ${label}`, VALUE.label)
}

/** Such as "ki-suru". The longest morpheme is taken to be the stem. The others are prefixes or suffixes. */
function describeMorphemes(line: string, add: AddNamed): void {
  const morphemes = folded(line, UNKNOWN_LANGUAGE).split(MORPHEME_BREAK).filter(Boolean)
  const stem = morphemes.reduce((best, { length }, at) => (length > morphemes[best].length ? at : best), 0)
  morphemes.forEach((morpheme, at) =>
    at === stem ? add(`stem ${morpheme}`, VALUE.stem) : add(at < stem ? `${morpheme}-` : `-${morpheme}`, VALUE.affix),
  )
}

const DESCRIBERS = {
  gloss: describeGloss,
  morphemes: describeMorphemes,
  stem: (stem: string, add: AddNamed) => add(folded(stem, UNKNOWN_LANGUAGE), VALUE.stem),
}
export const LEARNED_LINES = Object.keys(DESCRIBERS) as (keyof typeof DESCRIBERS)[]

export interface UsualValues {
  /** Sorted. */
  readonly values: readonly string[]
  /** [forms × values]: the share of each among the form's words that have one. */
  readonly shares: SparseRows
}

/** Only the lines that the studied text has. */
export type UsualGlosses = Readonly<Partial<Record<keyof typeof DESCRIBERS, UsualValues>>>

function usualValuesOf({ forms, occurrences }: Lexicon, { values, valueOf }: WordValues): UsualValues {
  const sorted = new Numbering(values.toSorted())
  const sum = new RowSum(values.length)
  const shares = sparseRowsOf(forms.length, (form, add) => {
    const words = occurrences.of(form).filter((word) => valueOf[word] >= 0)
    for (const word of words) sum.add(valueOf[word], 1 / words.length)
    sum.flush((value, share) => share >= LEAST_SHARE && add(sorted.numberOf(values[value]), share))
  })
  return { values: sorted.items, shares }
}

export const usualGlossesOf = (lexicon: Lexicon, interlinear: Interlinear): UsualGlosses =>
  Object.fromEntries(
    LEARNED_LINES.flatMap((line) => (interlinear[line] ? [[line, usualValuesOf(lexicon, interlinear[line])]] : [])),
  )

export interface GlossEvidence {
  readonly layers: Layers
  /** [n]: from 0, for a word that has none of this evidence, to 1. */
  readonly trust: Float32Array
}

/**
 * Each layer has a row for each form, for the words that have no value, and then one for each value.
 * `studied` has each form's row of `glosses`, or −1.
 */
export function glossEvidenceOf(
  glosses: UsualGlosses,
  { formOf, studied }: { readonly formOf: Int32Array; readonly studied: readonly number[] },
  interlinear: Interlinear,
): GlossEvidence | undefined {
  if (Object.keys(glosses).length === 0) return undefined
  const trust = new Float32Array(formOf.length)
  const layers = LEARNED_LINES.flatMap((line) => {
    const [usual, own] = [glosses[line], interlinear[line]]
    if (!usual) return []
    const describe = (value: string, add: AddNamed): void => DESCRIBERS[line](normalised(value), add)
    const rowOf = formOf.map((form, word) =>
      own && own.valueOf[word] >= 0 ? studied.length + own.valueOf[word] : form,
    )
    const layer = namedLayerOf(rowOf, studied.length + (own?.values.length ?? 0), (row, add) => {
      if (own && row >= studied.length) describe(own.values[row - studied.length], add)
      else if (studied[row] >= 0)
        eachCell(usual.shares, studied[row], (value, share) =>
          describe(usual.values[value], (name, full) => add(name, share * full)),
        )
    })
    rowOf.forEach((row, word) => {
      if (layer.starts[row + 1] > layer.starts[row])
        trust[word] = Math.max(trust[word], row < studied.length ? TRUST.usual : TRUST.own)
    })
    return [[line, { ...layer, stake: STAKE }] as const]
  })
  return { layers: Object.fromEntries(layers), trust }
}
