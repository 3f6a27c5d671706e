// All that the learner can know of a word before anyone has labelled anything.
import { Numbering, picked, rowOf } from '../arrays'
import { frequencyBandOf, lettersOf, type Lexicon, prefixOf, suffixOf } from '../classes/lexicon'
import { eachCell } from '../sparse'
import { addPieces, addVector, VECTOR_SIZE } from '../classes/vectors'
import type { Words } from '../corpus/forms'
import type { Interlinear } from '../corpus/interlinear'
import { CLUSTERINGS } from '../classes/clusterings'
import { type Analysis, STATE_COUNT, STATE_PART, STATE_SCALE, typicalStates } from './analysis'
import { cached } from '../cached'
import { type Entries, entriesOf, studiedRowOf } from './entries'
import { type GlossEvidence, glossEvidenceOf } from './glosses'
import { keyedLayerOf, type Layer, layerOf, type Layers, namedLayerOf } from '../classifier/layer'
import { paradigmsIn, STEM_LENGTHS } from './relatives'
import { eachCompanion, type Study, studyOf } from './study'

/** The regression learns more quickly from evidence that has a greater value. */
const VALUE = {
  bias: 1,
  form: 1.2,
  kind: 1,
  frequency: 0.5,
  size: 0.35,
  shape: 1,
  suffix: 0.4,
  prefix: 0.5,
  longPrefix: 0.6,
  paradigm: 1.2,
  vector: 2,
  ownClass: 0.45,
  ownStates: 0.8,
  company: 0.5,
  nearClass: 0.16,
  nearKind: 0.4,
  formAndNearClass: 0.7,
}
const LONGEST_SUFFIX = 4
const LONGEST_PREFIX = 3
/** Each threshold gives a column for "above" or "not above". So similar lengths and counts share most columns. */
const LENGTH_STEPS = [2, 3, 4, 6, 8, 11]
const COUNT_STEPS = [1, 2, 6, 30]
/** Weaker evidence is left out, because it adds time but almost no accuracy. */
const LEAST_STATE_ROOT = 0.15
/** The vector is meant for rare forms, so it shrinks as a form gets commoner. At this count its squared length is halved. */
const VECTOR_FADING = 8
/** Most errors that remain are in the rarer uses of frequent forms, so questions about those count for more. */
const USE_STAKE = 3

/** Any text with its evidence. That of a word depends only on the study and its own sentence. */
export interface DescribedText {
  readonly words: Words
  readonly interlinear: Interlinear
  readonly study: Study
  readonly entries: Entries
  readonly layers: Layers
  /** Only if the studied text had an interlinear. */
  readonly glosses?: GlossEvidence
}

/** The studied text itself. It depends on no label and no run, so it can be kept between calls. */
export interface LearnerText extends DescribedText {
  /** Its forms are the study's. */
  readonly lexicon: Lexicon
}

const paradigmsOf = cached(({ forms }: Study) => paradigmsIn(forms))
const pieceNumbersOf = cached(({ vectors }: Study) => new Numbering(vectors.pieces))
const typicalStatesOf = cached(({ states, clusterings }: Study) =>
  typicalStates(states, clusterings[STATE_PART].classOf),
)

const countOf = ({ counts }: Study, row: number): number => (row < 0 ? 1 : counts[row])

function spellingLayer(study: Study, { forms, formOf, kinds, studied }: Entries): Layer {
  const paradigmOf = paradigmsOf(study)
  return namedLayerOf(formOf, forms.length, (row, add) => {
    const form = forms[row]
    add('bias', VALUE.bias)
    add(`=${form}`, VALUE.form)
    add(`kind ${kinds[row]}`, VALUE.kind)
    add(`count ${frequencyBandOf(countOf(study, studied[row]))}`, VALUE.frequency)
    for (let length = 1; length <= LONGEST_SUFFIX; length++) add(`${length}-${suffixOf(form, length)}`, VALUE.suffix)
    for (let length = 1; length <= LONGEST_PREFIX; length++) add(`${length}<${prefixOf(form, length)}`, VALUE.prefix)
    for (const length of STEM_LENGTHS) if (form.length >= length) add(`<${prefixOf(form, length)}`, VALUE.longPrefix)
    const paradigm = paradigmOf(form)
    for (const ending of paradigm) add(`+${ending}`, VALUE.paradigm / Math.sqrt(paradigm.length))
  })
}

function sizeLayer(study: Study, { forms, formOf, studied }: Entries): Layer {
  return layerOf(formOf, forms.length, (form, add) => {
    const [{ length }, count] = [lettersOf(forms[form]), countOf(study, studied[form])]
    LENGTH_STEPS.forEach((step, at) => add(4 * at + Number(length > step), VALUE.size))
    COUNT_STEPS.forEach((step, at) => add(4 * at + 2 + Number(count > step), VALUE.size))
  })
}

function vectorLayer(study: Study, { forms, formOf, studied }: Entries): Layer {
  const vector = new Float64Array(VECTOR_SIZE)
  const layer = layerOf(formOf, forms.length, (form, add) => {
    if (studied[form] >= 0) addVector(vector.fill(0), study.vectors.ofForms, studied[form])
    else addPieces(vector.fill(0), forms[form], pieceNumbersOf(study), study.vectors.ofPieces)
    let squares = 0
    for (let at = 0; at < VECTOR_SIZE; at++) squares += vector[at] * vector[at]
    const scale = squares && VALUE.vector / Math.sqrt(squares * (1 + countOf(study, studied[form]) / VECTOR_FADING))
    for (let at = 0; at < VECTOR_SIZE; at++) add(at, scale * vector[at])
  })
  // Stakes cannot be negative, as its values can.
  return { ...layer, stake: 0 }
}

/** "McCoy's" becomes "AaAa'a". */
const shapeOf = (form: string): string =>
  form
    .replace(/\p{M}/gu, '')
    .replace(/[^\P{L}\p{Lu}\p{Lt}]+/gu, 'a')
    .replace(/[\p{Lu}\p{Lt}]+/gu, 'A')
    .replace(/\p{N}+/gu, '0')

/** How the word is typed, which folding hides. */
function shapeLayer({ forms, formOf }: Words): Layer {
  const shapes = new Numbering<string>()
  const shapeOfForm = forms.map((form) => shapes.add(shapeOf(form)))
  return namedLayerOf(picked(shapeOfForm, formOf), shapes.items.length, (row, add) =>
    add(shapes.items[row], VALUE.shape),
  )
}

function classLayer({ classes, entryOf, firstWords }: Entries, value: number): Layer {
  return layerOf(entryOf, firstWords.length + 1, (entry, add) => {
    for (let part = 0; part < classes.length; part++) add(classes[part][entry] * classes.length + part, value)
  })
}

/** A form that was not studied has the mean states of its class. */
function stateLayer(study: Study, entries: Entries): Layer {
  return layerOf(entries.entryOf, entries.firstWords.length, (entry, add) => {
    const row = studiedRowOf(entries, entry)
    const roots =
      row < 0
        ? rowOf(typicalStatesOf(study), entries.classes[STATE_PART][entry], STATE_COUNT)
        : rowOf(study.states, row, STATE_COUNT)
    for (let state = 0; state < STATE_COUNT; state++)
      if (roots[state] >= LEAST_STATE_ROOT * STATE_SCALE) add(state, (VALUE.ownStates * roots[state]) / STATE_SCALE)
  })
}

/** The classes that a form has beside it, over all of its words. */
function companyLayer(study: Study, entries: Entries): Layer {
  const { entryOf, firstWords, classes, beside } = entries
  return layerOf(entryOf, firstWords.length, (entry, add) => {
    const row = studiedRowOf(entries, entry)
    const addShare = (column: number, share = 1 / 2): void => add(column, VALUE.company * Math.sqrt(share))
    if (row >= 0) eachCell(study.company, row, addShare)
    else eachCompanion((side, part) => classes[part][beside[side][firstWords[entry]]], addShare)
  })
}

function neighbourLayers(study: Study, entries: Entries): Layers {
  const { formOf, kinds, studied, firstWords, classes, beside } = entries
  const ofClasses = classLayer(entries, VALUE.nearClass)
  const ofKinds = layerOf(entries.entryOf, firstWords.length + 1, (entry, add) =>
    add(entry < firstWords.length ? 1 + kinds[formOf[firstWords[entry]]] : 0, VALUE.nearKind),
  )
  const layers: Record<string, Layer> = {}
  ;['before', 'after'].forEach((side, at) => {
    const near = beside[at]
    // These have no stake, because counting them did not improve the questions.
    layers[`classes ${side}`] = { ...ofClasses, rowOf: near, stake: 0 }
    layers[`kind ${side}`] = { ...ofKinds, rowOf: near, stake: 0 }
    CLUSTERINGS.forEach(({ classCount, restart }, part) => {
      if (restart > 0 || (classCount !== 16 && classCount !== 64)) return
      const keyOf = (word: number): number => studied[formOf[word]] * (classCount + 1) + classes[part][near[word]]
      const layer = keyedLayerOf(formOf.length, study.forms.length * (classCount + 1), keyOf, VALUE.formAndNearClass)
      layers[`form and class of ${classCount} ${side}`] = { ...layer, stake: USE_STAKE }
    })
  })
  return layers
}

/** A key of a "form and class" layer is made from the form's row of the study. Other keys stay as they are. */
export function withFormRenumbered(layer: string, key: number, newRow: (row: number) => number): number {
  const classCount = /^form and class of (\d+)/.exec(layer)?.[1]
  if (!classCount) return key
  const width = Number(classCount) + 1
  return newRow(Math.floor(key / width)) * width + (key % width)
}

export function describeText(study: Study, words: Words, interlinear: Interlinear = {}): DescribedText {
  const entries = entriesOf(study, words)
  const layers = {
    spelling: spellingLayer(study, entries),
    size: sizeLayer(study, entries),
    vector: vectorLayer(study, entries),
    classes: classLayer(entries, VALUE.ownClass),
    states: stateLayer(study, entries),
    company: companyLayer(study, entries),
    shape: shapeLayer(words),
    ...neighbourLayers(study, entries),
  }
  return { words, interlinear, study, entries, layers, glosses: glossEvidenceOf(study.glosses, entries, interlinear) }
}

export function prepareText(words: Words, analysis: Analysis, interlinear: Interlinear = {}): LearnerText {
  const { study, lexicon } = studyOf(words, analysis, interlinear)
  // Describing builds large indexes of the study. They belong to this copy, and are freed with it.
  return { ...describeText({ ...study }, words, interlinear), study, lexicon }
}
