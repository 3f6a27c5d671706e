// All that the learner can know of a word before anyone has labelled anything.
import { frequencyBandOf, type Lexicon, lexiconOf, prefixOf, suffixOf } from '../classes/lexicon'
import type { Words } from '../corpus/forms'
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
import { endingFamily, type Family, paradigmsOf, STEM_LENGTHS, stemFamily } from './morphology'

/** The greater a feature's value, the more readily a label is put down to it. */
const VALUE = {
  bias: 1,
  form: 1.2,
  kind: 1,
  frequency: 0.5,
  shape: 1,
  suffix: 0.5,
  prefix: 0.5,
  longPrefix: 0.4,
  paradigm: 0.8,
  ownClass: 0.45,
  ownStates: 0.8,
  company: 0.4,
  nearClass: 0.22,
  nearKind: 0.4,
  formAndNearClass: 0.7,
}
const LONGEST_SUFFIX = 4
const LONGEST_PREFIX = 3
/** Fainter features cost more time than they are worth. */
const LEAST_STATE_ROOT = 0.15
const LEAST_COMPANY_SHARE = 0.03

/** A text made ready to learn from. It depends on no label and no run, so it can be kept between calls. */
export interface LearnerText {
  /** Case-folded. */
  readonly lexicon: Lexicon
  readonly layers: readonly Layer[]
  readonly endings: Family
  readonly stems: Family
}

function spellingLayer({ forms, formOf, kinds, counts }: Lexicon): Layer {
  const paradigms = paradigmsOf(forms)
  return namedLayerOf(formOf, forms.length, (row, add) => {
    const form = forms[row]
    add('bias', VALUE.bias)
    add(`form ${form}`, VALUE.form)
    add(`kind ${kinds[row]}`, VALUE.kind)
    add(`frequency ${frequencyBandOf(counts[row])}`, VALUE.frequency)
    for (let length = 1; length <= LONGEST_SUFFIX; length++)
      add(`suffix${length} ${suffixOf(form, length)}`, VALUE.suffix)
    for (let length = 1; length <= LONGEST_PREFIX; length++)
      add(`prefix${length} ${prefixOf(form, length)}`, VALUE.prefix)
    for (const length of STEM_LENGTHS)
      if (form.length >= length) add(`stem ${prefixOf(form, length)}`, VALUE.longPrefix)
    for (const ending of paradigms[row]) add(`paradigm ${ending}`, VALUE.paradigm / Math.sqrt(paradigms[row].length))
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
const shapeLayer = ({ forms, formOf }: Words): Layer =>
  namedLayerOf(formOf, forms.length, (form, add) => add(shapeOf(forms[form]), VALUE.shape))

/** The sentence boundary has a class of its own. */
function classLayer(rowOf: Int32Array, formCount: number, tables: AnalysisTables, value: number): Layer {
  const clusterings = ANALYSIS_PARTS.map((part) => tables[classTable(part)])
  return layerOf(rowOf, formCount + 1, (form, add) =>
    ANALYSIS_PARTS.forEach(({ classCount }, at) =>
      add((clusterings[at][form] ?? classCount) * clusterings.length + at, value),
    ),
  )
}

function stateLayer({ forms, formOf }: Lexicon, part: AnalysisPart, tables: AnalysisTables): Layer {
  const roots = tables[stateTable(part)]
  return layerOf(formOf, forms.length, (form, add) => {
    for (let state = 0; state < part.classCount; state++) {
      const root = roots[form * part.classCount + state] / STATE_SCALE
      if (root >= LEAST_STATE_ROOT) add(state, VALUE.ownStates * root)
    }
  })
}

/** The classes that a form has beside it, over all of its words. */
function companyLayer(
  { forms, formOf, counts, occurrences }: Lexicon,
  near: Int32Array,
  part: AnalysisPart,
  tables: AnalysisTables,
): Layer {
  const classOf = tables[classTable(part)]
  const tally = new Int32Array(part.classCount + 1)
  return layerOf(formOf, forms.length, (form, add) => {
    const classes = occurrences.of(form).map((word) => classOf[near[word]] ?? part.classCount)
    for (const home of classes) tally[home]++
    for (const home of classes) {
      const share = tally[home] / (counts[form] + 1)
      if (share >= LEAST_COMPANY_SHARE) add(home, VALUE.company * Math.sqrt(share))
      tally[home] = 0
    }
  })
}

export function prepareText(words: Words, analysis: Analysis): LearnerText {
  const lexicon = lexiconOf(words)
  const { forms, formOf, formBefore, formAfter } = lexicon
  const tables = tablesOver(analysis, lexicon)
  const firstParts = ANALYSIS_PARTS.filter(({ restart }) => restart === 0)
  const contextLayers = [formBefore, formAfter].flatMap((near) => [
    classLayer(near, forms.length, tables, VALUE.nearClass),
    namedLayerOf(near, forms.length + 1, (form, add) => add(String(lexicon.kinds[form]), VALUE.nearKind)),
    ...firstParts.map((part) => companyLayer(lexicon, near, part, tables)),
    ...firstParts
      .filter(({ classCount }) => classCount === 16 || classCount === 64)
      .map((part) => {
        const classOf = tables[classTable(part)]
        const keyOf = (word: number): number => classOf[near[word]] ?? part.classCount
        return {
          ...keyedLayerOf(lexicon.occurrences, keyOf, part.classCount + 1, VALUE.formAndNearClass),
          tellsUses: true,
        }
      }),
  ])
  const layers = [
    spellingLayer(lexicon),
    classLayer(formOf, forms.length, tables, VALUE.ownClass),
    ...ANALYSIS_PARTS.filter(({ hasStates }) => hasStates).map((part) => stateLayer(lexicon, part, tables)),
    shapeLayer(words),
    ...contextLayers,
  ]
  return { lexicon, layers, endings: endingFamily(lexicon), stems: stemFamily(lexicon) }
}
