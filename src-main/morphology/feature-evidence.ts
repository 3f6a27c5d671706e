// What a word's features are guessed from: most of what its tag is guessed from, and more about endings and neighbours.
import { cached } from '../cached'
import { suffixOf } from '../classes/lexicon'
import { layerOf, type Layers, namedLayerOf } from '../classifier/layer'
import { LIMITS } from '../errors'
import { studiedRowOf } from '../learner/entries'
import type { DescribedText } from '../learner/evidence'
import { groupOfTag } from './bundles'

const EVIDENCE_VALUE = { ending: 1.1, nearForm: 0.5, tag: 0.5 }
const LONGEST_ENDING = 5
/** The other layers of the tags would cost time and gain nothing. */
const SHARED_LAYERS = ['spelling', 'vector', 'classes', 'states', 'company', 'shape', 'classes before', 'classes after']

/** These depend on no tag and no label. */
const textLayersOf = cached(({ layers, entries }: DescribedText): Layers => {
  const { forms, formOf, firstWords, beside } = entries
  const endings = namedLayerOf(formOf, forms.length, (row, add) => {
    for (let length = 1; length <= Math.min(LONGEST_ENDING, forms[row].length); length++)
      add(suffixOf(forms[row], length), EVIDENCE_VALUE.ending)
  })
  const nearForms = namedLayerOf(beside[0], firstWords.length + 1, (entry, add) => {
    if (entry < firstWords.length && studiedRowOf(entries, entry) >= 0)
      add(forms[formOf[firstWords[entry]]], EVIDENCE_VALUE.nearForm)
  })
  return {
    ...Object.fromEntries(SHARED_LAYERS.map((name) => [name, layers[name]])),
    endings,
    'form before': { ...nearForms, stake: 0 },
    'form after': { ...nearForms, rowOf: beside[1], stake: 0 },
  }
})

const TAG_LAYER = layerOf(new Int32Array(), LIMITS.tags + 1, (group, add) => add(group, EVIDENCE_VALUE.tag))

export function tagLayersOf(tagOf: ArrayLike<number>): Layers {
  const groupOf = new Int32Array(tagOf)
  for (let word = 0; word < groupOf.length; word++) groupOf[word] = groupOfTag(groupOf[word])
  return { tag: { ...TAG_LAYER, rowOf: groupOf } }
}

/** All but the tag's layer. */
export const wordLayersOf = (text: DescribedText, withGlosses: boolean): Layers => ({
  ...textLayersOf(text),
  ...(withGlosses && text.glosses?.layers),
})

/** [n]: 1 for a word that has a gloss, morphemes or a stem of its own. */
export const glossedWordsOf = cached(({ interlinear, glosses, entries }: DescribedText): Uint8Array => {
  const lines = Object.entries(interlinear).filter(([line]) => glosses && line in glosses.layers)
  const isGlossed = new Uint8Array(entries.formOf.length)
  for (const [, { valueOf }] of lines) valueOf.forEach((value, word) => (isGlossed[word] ||= Number(value >= 0)))
  return isGlossed
})
