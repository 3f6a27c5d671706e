// Learns features: a softmax over the bundles that answers have shown with the word's tag, and then agreement.
import { grouped, indexOfMax, Numbering, range, rangeHolding, shuffle, sum, topIndices } from '../arrays'
import { cached } from '../cached'
import { rankComposed, type RankedClasses } from '../classifier/composed-ranking'
import { layerAt, layerOf, type Layers } from '../classifier/layer'
import { appliedTo, portable, type Regression } from '../classifier/portable'
import { LEAST_DOUBT, mostInstructive } from '../classifier/questions'
import { type AppliedRegression, type Example, fit } from '../classifier/regression'
import { NO_FEATURES } from '../corpus/features'
import { LIMITS } from '../errors'
import type { DescribedText, LearnerText } from '../learner/evidence'
import type { Pass } from '../learner/pass'
import { seededRandom } from '../random'
import { type Agreement, agreementIn, AgreementWeigher } from './agreement'
import { type Bundle, bundlesWithTag, groupOfTag, inClassOrder, type Inventory, inventoryOf } from './bundles'
import { glossedWordsOf, tagLayersOf, wordLayersOf } from './feature-evidence'
import { type Guesses, type Learned, type MorphologyData, SUGGESTED_VALUES, type ValueSuggestion } from './guesses'
import { answerCount, type LabelledWord, labelledWordsOf, openDoubt } from './labelled-words'

/** How many words with a bundle that nobody has shown are expected: for each bundle that has one answer, and besides. */
const UNSHOWN = { perSingle: 0.15, besides: 0.2 }
/** In the choice of questions: the stakes of a form, and of a form together with a neighbour's class. */
const FEATURE_STAKE = { form: 5, use: 7 }
/** With fewer answers than this, every word of a tag is wholly in doubt. */
const ANSWERS_TO_TRUST = 2
const FEATURE_DOUBT_POWER = 1.3
/** An answer also puts the tag right, so a doubtful tag makes a better question. */
const TAG_SURENESS_POWER = 1.5
/** More would take too long to learn from. */
const MOST_EXAMPLES = 8000
/** The confidence that a word has no features, if its tag has no example yet. */
const BLIND_CONFIDENCE = 0.25

/** All that has been learned about features, as plain data. */
export interface FeatureModel {
  readonly bundles: readonly Bundle[]
  /** Its weights are those of the bundles' parts. */
  readonly pass: Pass
  readonly agreement: Agreement
}

/** A model as it is applied to one text. */
interface Applied {
  readonly text: DescribedText
  readonly inventory: Inventory
  readonly pass: Pass<AppliedRegression>
}

/** Keeps the first example of each form and bundle, then the second of each, and so on while there is room. */
function thinned(labelled: readonly LabelledWord[], { entries }: DescribedText, seed: number): readonly LabelledWord[] {
  if (labelled.length <= MOST_EXAMPLES) return labelled
  const alike = grouped(
    shuffle([...labelled], seededRandom(seed)),
    ({ word, value }) => `${entries.formOf[word]} ${value}`,
  )
  return [...alike.values()]
    .flatMap((own) => own.map((example, turn) => ({ example, turn })))
    .sort((a, b) => a.turn - b.turn)
    .slice(0, MOST_EXAMPLES)
    .map(({ example }) => example)
}

const layersOf = (text: DescribedText, tagOf: Int16Array, withGlosses: boolean): Layers => ({
  ...wordLayersOf(text, withGlosses),
  ...tagLayersOf(tagOf),
})

function fitBundles(text: DescribedText, all: readonly LabelledWord[], { tagOf, seed }: MorphologyData): Applied {
  const labelled = thinned(all, text, seed)
  const classes = [...grouped(labelled, ({ word, value }) => `${tagOf[word]} ${value}`).values()]
    .map((own) => ({ own, tag: tagOf[own[0].word], features: own[0].value, count: answerCount(own) }))
    .sort(inClassOrder)
  const inventory = inventoryOf(classes.map(({ tag, features, count }) => ({ tag, features, count })))
  const examples: Example[] = classes.flatMap(({ own }, answer) =>
    own.map(({ word, weight }) => ({ word, answer, weight })),
  )
  const fitTo = (withGlosses: boolean): AppliedRegression =>
    fit({ layers: layersOf(text, tagOf, withGlosses) }, examples, inventory, seed)
  return { text, inventory, pass: { plain: fitTo(false), glossed: text.glosses && fitTo(true) } }
}

const roomFor = (wordCount: number): RankedClasses => ({
  classes: new Int16Array(wordCount * SUGGESTED_VALUES).fill(-1),
  probabilities: new Float32Array(wordCount * SUGGESTED_VALUES),
})

/** Each word by itself. One whose tag has only one bundle needs no scores. */
function rankBundles({ text, inventory, pass }: Applied, tagOf: Int16Array): RankedClasses {
  const { groupStarts } = inventory
  const ranked = roomFor(tagOf.length)
  const groupOf = tagLayersOf(tagOf).tag.rowOf
  const isGlossed = glossedWordsOf(text)
  const plain: number[] = []
  const glossed: number[] = []
  for (let word = 0; word < tagOf.length; word++) {
    const size = groupStarts[groupOf[word] + 1] - groupStarts[groupOf[word]]
    if (size > 1) (pass.glossed && isGlossed[word] ? glossed : plain).push(word)
    if (size !== 1) continue
    ranked.classes[word * SUGGESTED_VALUES] = groupStarts[groupOf[word]]
    ranked.probabilities[word * SUGGESTED_VALUES] = 1
  }
  const rankWith = (regression: AppliedRegression, words: readonly number[]): void => {
    const inputs = { layers: layersOf(text, tagOf, regression === pass.glossed) }
    rankComposed(inputs, regression, inventory, { words: Int32Array.from(words), groupOf }, ranked)
  }
  rankWith(pass.plain, plain)
  if (pass.glossed) rankWith(pass.glossed, glossed)
  return ranked
}

/** What people gave is certain, and so tells its neighbours more than a guess would. */
function settle(
  ranked: RankedClasses,
  labelled: readonly LabelledWord[],
  { bundles }: Inventory,
  tagOf: Int16Array,
): void {
  const classes = new Numbering(bundles.map(({ tag, features }) => `${tag} ${features}`))
  for (const { word, value } of labelled) {
    const home = classes.numberOf(`${tagOf[word]} ${value}`)
    if (home < 0) continue
    const start = word * SUGGESTED_VALUES
    ranked.classes.fill(-1, start, start + SUGGESTED_VALUES)[start] = home
    ranked.probabilities.fill(0, start, start + SUGGESTED_VALUES)[start] = 1
  }
}

/** The probability that a word with this tag has a bundle that some answer has shown. It follows from how many have only one. */
function coverageOf(inventory: Inventory, tag: number): number {
  const counts = bundlesWithTag(inventory, tag).map(({ count }) => count)
  const single = counts.filter((count) => count === 1).length
  return 1 - (UNSHOWN.perSingle * single + UNSHOWN.besides) / (sum(counts) + 1)
}

/** @returns With `lead`, which is how far each guess is ahead of the next. */
function guessesOf(
  { text, inventory }: Applied,
  first: RankedClasses,
  weigher: AgreementWeigher,
  tagOf: Int16Array,
): { guesses: Guesses; lead: Float32Array } {
  const { sentenceStarts } = text.words
  const names = new Numbering([NO_FEATURES])
  const valueOfClass = inventory.bundles.map(({ features }) => names.add(features))
  const coverage = range(inventory.groupStarts.length).map((group) => coverageOf(inventory, group - 1))
  const valueOf = new Int32Array(tagOf.length)
  const confidence = new Float32Array(tagOf.length).fill(BLIND_CONFIDENCE)
  const lead = new Float32Array(tagOf.length)
  const own = roomFor(1)
  for (let at = 1; at < sentenceStarts.length; at++) {
    const sentence = { start: sentenceStarts[at - 1], end: sentenceStarts[at] }
    for (let word = sentence.start; word < sentence.end; word++) {
      if (first.classes[word * SUGGESTED_VALUES] < 0) continue
      for (let place = 0; place < SUGGESTED_VALUES; place++) {
        own.classes[place] = first.classes[word * SUGGESTED_VALUES + place]
        own.probabilities[place] = first.probabilities[word * SUGGESTED_VALUES + place]
      }
      weigher.weigh(own, word, first, sentence)
      const best = indexOfMax(own.probabilities)
      const probability = own.probabilities[best]
      own.probabilities[best] = 0
      valueOf[word] = valueOfClass[own.classes[best]]
      confidence[word] = probability * coverage[groupOfTag(tagOf[word])]
      lead[word] = probability - own.probabilities[indexOfMax(own.probabilities)]
    }
  }
  return { guesses: { names: names.items, valueOf, confidence, tagOf }, lead }
}

function suggestionsFor(
  { text, inventory, pass }: Applied,
  first: RankedClasses,
  weigher: AgreementWeigher,
  word: number,
  tag: number,
): ValueSuggestion[] {
  const bundles = bundlesWithTag(inventory, tag)
  if (bundles.length === 0) return [{ value: NO_FEATURES, probability: BLIND_CONFIDENCE }]
  const coverage = coverageOf(inventory, tag)
  if (bundles.length === 1) return [{ value: bundles[0].features, probability: coverage }]
  const regression = (glossedWordsOf(text)[word] && pass.glossed) || pass.plain
  const ofWord = Object.entries(wordLayersOf(text, regression === pass.glossed)).map(
    ([name, layer]) => [name, layerAt(layer, [word])] as const,
  )
  const layers = { ...Object.fromEntries(ofWord), ...tagLayersOf([tag]) }
  const own = roomFor(1)
  rankComposed({ layers }, regression, inventory, { words: Int32Array.of(0), groupOf: [groupOfTag(tag)] }, own)
  const { sentenceStarts } = text.words
  const sentence = rangeHolding(sentenceStarts, word)
  weigher.weigh(own, word, first, { start: sentenceStarts[sentence], end: sentenceStarts[sentence + 1] })
  return topIndices(own.probabilities).map((place) => ({
    value: inventory.bundles[own.classes[place]].features,
    probability: own.probabilities[place] * coverage,
  }))
}

/** The tags' own layers, which hold each form together with its neighbours' classes, find the rarer uses of frequent forms. */
function questionLayersOf(text: LearnerText, tagOf: Int16Array): Layers {
  const uses = Object.entries(text.layers).filter(([, { stake = 1 }]) => stake > 1)
  const { formOf, forms } = text.entries
  return {
    ...layersOf(text, tagOf, true),
    ...Object.fromEntries(uses.map(([name, layer]) => [name, { ...layer, stake: FEATURE_STAKE.use }])),
    form: { ...layerOf(formOf, forms.length, (form, add) => add(form, 1)), stake: FEATURE_STAKE.form },
  }
}

function fitted(
  text: DescribedText,
  labelled: readonly LabelledWord[],
  data: MorphologyData,
): Applied & { first: RankedClasses; agreement: Agreement } {
  const applied = fitBundles(text, labelled, data)
  const first = rankBundles(applied, data.tagOf)
  settle(first, labelled, applied.inventory, data.tagOf)
  return { ...applied, first, agreement: agreementIn(applied.inventory, first, text.words.sentenceStarts) }
}

export function learnFeatures(text: LearnerText, data: MorphologyData): Learned {
  const { lexicon } = text
  const { tagOf, labels } = data
  const labelled = labelledWordsOf(lexicon, data)
  const { first, agreement, ...applied } = fitted(text, labelled, data)
  const weigher = new AgreementWeigher(applied.inventory, agreement)
  const { guesses, lead } = guessesOf(applied, first, weigher, tagOf)
  return {
    guesses,
    suggest: (word, tag) => suggestionsFor(applied, first, weigher, word, tag),
    chooseQuestions(request) {
      const byGroup = grouped(labelled, ({ word }) => groupOfTag(tagOf[word]))
      const answers = range(LIMITS.tags + 1).map((group) => answerCount(byGroup.get(group) ?? []))
      // A tag with few answers may have bundles that nobody has shown yet.
      const trust = answers.map((count) => Math.max(0, 1 - ANSWERS_TO_TRUST / (count + 1)))
      const doubt = openDoubt(lexicon, data, (word) => {
        const tagSureness = (data.tagConfidence?.[word] ?? 1) ** TAG_SURENESS_POWER
        return (1 + LEAST_DOUBT - lead[word] * trust[groupOfTag(tagOf[word])] * tagSureness) ** FEATURE_DOUBT_POWER
      })
      const layers = Object.values(questionLayersOf(text, tagOf))
      return mostInstructive({ lexicon, layers, doubt, labelled: labels.ofWord.keys(), examples: labelled }, request)
    },
  }
}

/** @param text The studied words, as the study of a tagger describes them. */
export function fitFeatureModel(
  text: DescribedText,
  labelled: readonly LabelledWord[],
  data: MorphologyData,
): FeatureModel {
  const { inventory, pass, agreement } = fitted(text, labelled, data)
  const layers = layersOf(text, data.tagOf, true)
  const portableOf = (regression: AppliedRegression): Regression => portable(regression, layers, inventory.partCount)
  return {
    bundles: inventory.bundles,
    pass: { plain: portableOf(pass.plain), glossed: pass.glossed && portableOf(pass.glossed) },
    agreement,
  }
}

const indexesOf = cached(({ bundles, agreement }: FeatureModel) => {
  const inventory = inventoryOf(bundles)
  return { inventory, weigher: new AgreementWeigher(inventory, agreement) }
})

/** For any text. A sentence's guesses do not depend on other sentences. */
export function guessFeatures(model: FeatureModel, text: DescribedText, tagOf: Int16Array): Guesses {
  const { inventory, weigher } = indexesOf(model)
  const { plain, glossed } = model.pass
  const layers = layersOf(text, tagOf, true)
  const applyTo = (regression: Regression): AppliedRegression => appliedTo(layers, regression, inventory.partCount)
  const applied = { text, inventory, pass: { plain: applyTo(plain), glossed: glossed && applyTo(glossed) } }
  return guessesOf(applied, rankBundles(applied, tagOf), weigher, tagOf).guesses
}
