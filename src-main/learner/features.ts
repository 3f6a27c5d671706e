// All that the learner can know of a word before anyone has labelled anything.
import { type Lexicon, lexiconOf, openingWords, prefixOf, suffixOf } from '../classes/lexicon'
import { SHAPES, type Words } from '../corpus/forms'
import {
  type Analysis,
  ANALYSIS_PARTS,
  type AnalysisPart,
  type AnalysisTables,
  classTable,
  STATE_SCALE,
  stateTable,
  tablesOver,
} from './analysis'
import { keyedLayerOf, type Layer, layerOf, namedLayerOf } from './layer'

/** The greater a feature's value, the more readily a label is put down to it. */
const VALUE = {
  bias: 1,
  form: 1,
  kind: 1,
  frequency: 0,
  shape: 1,
  capital: 0,
  suffix: 0.5,
  prefix: 0.5,
  ownClass: 0.35,
  ownStates: 1.5,
  nearClass: 0.3,
  formAndNearClass: 0.5,
}
const LONGEST_SUFFIX = 4
const LONGEST_PREFIX = 3
/** A state with a smaller root of its share costs more time than it is worth. */
const LEAST_STATE_ROOT = 0.08

/** A text made ready to learn from. It depends on no label and no run, so it can be kept between calls. */
export interface LearnerText {
  /** Case-folded. */
  readonly lexicon: Lexicon
  readonly layers: readonly Layer[]
}

function spellingLayer({ forms, formOf, kinds, counts }: Lexicon): Layer {
  return namedLayerOf(formOf, forms.length, (row, add) => {
    const form = forms[row]
    add('bias', VALUE.bias)
    add(`form ${form}`, VALUE.form)
    add(`kind ${kinds[row]}`, VALUE.kind)
    add(`frequency ${Math.min(3, Math.floor(Math.log2(counts[row]) / 2))}`, VALUE.frequency)
    for (let length = 1; length <= LONGEST_SUFFIX; length++)
      add(`suffix${length} ${suffixOf(form, length)}`, VALUE.suffix)
    for (let length = 1; length <= LONGEST_PREFIX; length++)
      add(`prefix${length} ${prefixOf(form, length)}`, VALUE.prefix)
  })
}

/** "McCoy's" becomes "AaAa'a". */
const shapeOf = (form: string): string =>
  form
    .replace(/\p{M}/gu, '')
    .replace(/[^\P{L}\p{Lu}\p{Lt}]+/gu, 'a')
    .replace(/[\p{Lu}\p{Lt}]+/gu, 'A')
    .replace(/\p{N}+/gu, '0')

/** How the word is typed, which folding hides. */
function shapeLayer(words: Words): Layer {
  const opens = openingWords(words)
  const shapes = words.forms.map(shapeOf)
  const rowOf = words.formOf.map((form, word) => 2 * form + opens[word])
  return namedLayerOf(rowOf, 2 * words.forms.length, (row, add) => {
    add(shapes[row >> 1], VALUE.shape)
    if (SHAPES.capital.test(words.forms[row >> 1])) add(`capital ${row & 1}`, VALUE.capital)
  })
}

/** The sentence boundary has a class of its own. */
function classLayer(
  rowOf: Int32Array,
  formCount: number,
  parts: readonly AnalysisPart[],
  tables: AnalysisTables,
  value: number,
): Layer {
  const clusterings = parts.map((part) => tables[classTable(part)])
  return layerOf(rowOf, formCount + 1, (form, add) =>
    parts.forEach(({ classCount }, at) => add((clusterings[at][form] ?? classCount) * parts.length + at, value)),
  )
}

function stateLayer({ forms, formOf }: Lexicon, tables: AnalysisTables): Layer {
  const parts = ANALYSIS_PARTS.filter(({ hasStates }) => hasStates)
  const roots = parts.map((part) => tables[stateTable(part)])
  return layerOf(formOf, forms.length, (form, add) =>
    parts.forEach(({ classCount }, at) => {
      for (let state = 0; state < classCount; state++) {
        const root = roots[at][form * classCount + state] / STATE_SCALE
        if (root >= LEAST_STATE_ROOT) add(state * parts.length + at, (VALUE.ownStates * root) / Math.sqrt(parts.length))
      }
    }),
  )
}

export function prepareText(words: Words, analysis: Analysis): LearnerText {
  const lexicon = lexiconOf(words)
  const { forms, formOf, formBefore, formAfter } = lexicon
  const tables = tablesOver(analysis, lexicon)
  const firstParts = ANALYSIS_PARTS.filter(({ restart }) => restart === 0)
  const contextLayers = [formBefore, formAfter].flatMap((near) => [
    classLayer(near, forms.length, firstParts, tables, VALUE.nearClass),
    ...firstParts
      .filter(({ classCount }) => classCount === 16 || classCount === 64)
      .map((part) => {
        const classOf = tables[classTable(part)]
        const keyOf = (word: number): number =>
          formOf[word] * (part.classCount + 1) + (classOf[near[word]] ?? part.classCount)
        return keyedLayerOf(formOf.length, keyOf, VALUE.formAndNearClass)
      }),
  ])
  const layers = [
    spellingLayer(lexicon),
    classLayer(formOf, forms.length, ANALYSIS_PARTS, tables, VALUE.ownClass),
    stateLayer(lexicon, tables),
    shapeLayer(words),
    ...contextLayers,
  ]
  return { lexicon, layers }
}
