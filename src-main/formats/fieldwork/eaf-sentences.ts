// The sentences of an ELAN file, of all speakers, in order of time.
import type { Fields } from '../../corpus/fields'
import { checkWordCount, tokenise } from '../../corpus/tokenise'
import { formIn } from '../../corpus/tokenised-text'
import type { Reading } from '../reading'
import { clockTime } from '../text/subtitles'
import type { ElanRoles } from './eaf-roles'
import { type Annotation, damaged, filledOf, levelOf, relatives, type Tier } from './eaf-tiers'
import { analysedWords, type ElanWord, formOf, type Interlinear, interlinearOf, mayGoTogether } from './eaf-words'
import { shareOf } from './evidence'

export interface ElanSentence {
  readonly words: readonly ElanWord[]
  readonly isUnaligned: boolean
  readonly tiers: Interlinear
  /** The annotation that the words were tokenised from, if the file does not divide it. */
  readonly utterance?: Annotation
  readonly text: string
  readonly fields: Fields
  readonly start: number
}

/** In a tier of timed words with nothing above it, a pause of so many milliseconds ends a sentence. */
const PAUSE = 500
/** If one tier has more related annotations than this, they describe more than a sentence and are ignored. */
const MOST_PARTS = 100

function valueOn(annotation: Annotation, tier: Tier): string {
  const found = relatives(annotation, tier)
  return (found.length > MOST_PARTS ? [] : found.map(({ value }) => value)).filter(Boolean).join(' ')
}

const inSameTree = (a: Tier, b: Tier): boolean => a.path[0] === b.path[0]

/** @returns A function that gives the fields of a sentence on this tier, found from its first annotation. */
function fieldFinder(speech: Tier, roles: ElanRoles): (first: Annotation, last: Annotation) => Fields {
  const spoken = [...roles.having('words'), ...roles.having('text')]
  const isRelevant = (tier: Tier): boolean =>
    inSameTree(tier, speech) || (mayGoTogether(tier, speech) && !spoken.some((own) => inSameTree(own, tier)))
  const translations = roles.having('translation').filter(isRelevant)
  const counts = translations.map((tier) => filledOf(tier).length)
  const full = translations.filter((_, at) => 2 * counts[at] > Math.max(...counts))
  const main = full.find(({ name }) => !/(?<!\p{L})lit/iu.test(name)) ?? full.at(0)
  const reference = roles.references.find((tier) => inSameTree(tier, speech))
  return (first, last) => {
    const isTimed = first.start >= 0 && last.end >= 0 && last.end < 1e12
    const fields = [
      ...translations.map((tier) => [
        tier.name === main?.name ? 'translation' : `translation ${tier.name}`,
        valueOn(first, tier),
      ]),
      ['speaker', speech.speaker],
      ['start', isTimed ? clockTime(Math.round(first.start)) : ''],
      ['end', isTimed ? clockTime(Math.round(last.end)) : ''],
      ['reference', reference ? valueOn(first, reference) : ''],
    ]
    return Object.fromEntries(fields.filter(([, value]) => value)) as Fields
  }
}

/** The tier whose annotations are the sentences of these words. Above morphemes, the word tier is skipped. */
function sentenceTierOf(words: Tier, texts: readonly Tier[]): Tier | undefined {
  const { parent } = levelOf(words)
  if (!parent) return texts.at(0)
  const isOfWords =
    levelOf(parent).subdivides &&
    !texts.some((text) => levelOf(text) === levelOf(parent)) &&
    shareOf(parent.annotations, ({ value }) => /^[^\s\d]+$/.test(value)) > 0.9
  return isOfWords ? sentenceTierOf(parent, texts) : parent
}

/** The words of a tier, sentence by sentence, each with the annotation that spans it. */
function runsOf(tier: Tier, texts: Tier[], lines: Interlinear): { anchor?: Annotation; words: Annotation[] }[] {
  const above = sentenceTierOf(tier, texts)
  const runs: ReturnType<typeof runsOf> = []
  for (const word of tier.annotations.filter((own) => formOf(own, lines))) {
    const anchor = above && relatives(word, above).at(0)
    const run = runs.at(-1)
    const isAfterPause = !anchor && word.start - (run?.words.at(-1)?.end ?? 0) >= PAUSE
    if (run && run.anchor === anchor && !isAfterPause) run.words.push(word)
    else runs.push({ anchor, words: [word] })
  }
  return runs
}

export function sentencesOf(file: string, roles: ElanRoles, reading: Reading): ElanSentence[] {
  const wordTiers = roles.having('words')
  // A text that depends on another is its corrected version, so it comes first.
  const textTiers = roles.having('text').toSorted((a, b) => b.path.length - a.path.length)
  const stray = [...wordTiers, ...textTiers].flatMap(({ path }) => path.flatMap(({ strays }) => strays)).at(0)
  if (stray)
    throw damaged(file, stray.element, `Annotation ${stray.id} of ${stray.tier.id} has no valid parent or position.`)
  const sentences: ElanSentence[] = []
  const divided = new Set<Annotation>()
  /** If several tiers of a tree hold the same speech, each sentence is read from the first tier that has it. */
  const isOnEarlierTier = (annotation: Annotation, tier: Tier, tiers: readonly Tier[]): boolean =>
    tiers
      .slice(0, tiers.indexOf(tier))
      .some((other) => inSameTree(other, tier) && relatives(annotation, other).some(({ value }) => value))

  for (const tier of wordTiers) {
    const tiers = interlinearOf(tier, true, roles)
    const fieldsOf = fieldFinder(tier, roles)
    const isTimedWith = (text: Tier): boolean =>
      !levelOf(tier).parent && mayGoTogether(text, tier) && !wordTiers.some((words) => inSameTree(words, text))
    const texts = textTiers.filter((text) => inSameTree(text, tier) || isTimedWith(text))
    for (const { anchor, words } of runsOf(tier, texts, tiers)) {
      if (anchor && isOnEarlierTier(anchor, tier, wordTiers)) continue
      const [first, last] = anchor ? [anchor, anchor] : [words[0], words[words.length - 1]]
      for (const text of texts) for (const utterance of relatives(first, text)) divided.add(utterance)
      const forms = words.map((annotation) => ({ form: formOf(annotation, tiers), annotation }))
      const text = texts.length > 0 ? valueOn(first, texts[0]) : (anchor?.value ?? '')
      const fields = fieldsOf(first, last)
      sentences.push({ ...analysedWords(forms, anchor, tiers), tiers, text, fields, start: first.start })
    }
  }
  let wordCount = 0
  for (const tier of textTiers) {
    const tiers = interlinearOf(tier, false, roles)
    const fieldsOf = fieldFinder(tier, roles)
    for (const utterance of tier.annotations) {
      const { value: text, start } = utterance
      if (!text || divided.has(utterance) || isOnEarlierTier(utterance, tier, textTiers)) continue
      const tokenised = tokenise(text, { ...reading, sentencePerLine: true })
      checkWordCount((wordCount += tokenised.starts.length))
      const forms = Array.from(tokenised.starts, (_, word) => ({ form: formIn(tokenised, word) }))
      const fields = fieldsOf(utterance, utterance)
      sentences.push({ ...analysedWords(forms, utterance, tiers), tiers, utterance, text, fields, start })
    }
  }
  return inReadingOrder(sentences)
}

/** Sorts by time. Sentences with the same times, such as those of one paragraph, keep their order within it. */
function inReadingOrder(sentences: readonly ElanSentence[]): ElanSentence[] {
  const places = new Map<Annotation, number>()
  const keyed = sentences.map((sentence) => {
    const key: number[] = []
    for (let own = sentence.utterance ?? sentence.words[0].annotation; own; own = own.parent) {
      if (!places.has(own)) for (const other of own.tier.annotations) places.set(other, places.size)
      key.unshift(places.get(own) ?? 0)
    }
    return { sentence, key }
  })
  const byPlace = (a: readonly number[], b: readonly number[]): number =>
    a.map((place, depth) => place - b[depth]).find(Boolean) ?? 0
  keyed.sort((a, b) => a.sentence.start - b.sentence.start || byPlace(a.key, b.key))
  return keyed.map(({ sentence }) => sentence)
}
