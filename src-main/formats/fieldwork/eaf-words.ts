// What the tiers of an ELAN file say of each word: its morphemes, its gloss and its tag.
import type { ElanRoles } from './eaf-roles'
import { type Annotation, isOwn, levelOf, middleOf, OWN_TIERS, relatives, spacedShareOf, type Tier } from './eaf-tiers'
import { AFFIX_CLASS, isAttached, isSpoken, leansLeft, leansRight, lettersOf } from './evidence'
import { bySigns, categoryIn, type Morpheme, spelledBy, stemTag } from './morphemes'

interface ElanMorpheme extends Morpheme {
  /** Missing if the morpheme is only a part of an annotation. */
  readonly annotation?: Annotation
}

export interface ElanWord {
  readonly form: string
  /** Missing if the file does not divide the utterance into words. */
  readonly annotation?: Annotation
  readonly morphemes: readonly ElanMorpheme[]
  readonly gloss: string
  /** The tag that a person gave. */
  readonly tag: string | undefined
  /** The annotations that give it a category of its own, rather than through its stem. */
  readonly categories: readonly Annotation[]
  readonly automaticTag: string | undefined
  /** Whether a person has changed the value on the tier of automatic tags. It is then their tag. */
  readonly isCorrected: boolean
}

/** The tiers of each role that have an annotation for each word, for each morpheme, or for the whole sentence. */
export interface Interlinear {
  readonly morphemes: Tier | undefined
  /** The tier that has an annotation for each morpheme, even if that has no form. */
  readonly parts: Tier | undefined
  readonly hasPartsUnderWords: boolean
  readonly types: readonly Tier[]
  readonly glosses: ByOwner
  readonly categories: ByOwner
  readonly guesses: readonly Tier[]
}

type ByOwner = Readonly<Record<'word' | 'morpheme' | 'sentence', readonly Tier[]>>

export const mayGoTogether = (a: Tier, b: Tier): boolean =>
  a.path[0] === b.path[0] || !a.speaker || !b.speaker || a.speaker === b.speaker

/** @param speech A tier of words if `isDivided`, or else of utterances. */
export function interlinearOf(speech: Tier, isDivided: boolean, { having }: ElanRoles): Interlinear {
  const isInTree = ({ path }: Tier): boolean => path[0] === speech.path[0]
  const isUnderWords = ({ path }: Tier): boolean => isDivided && path.includes(levelOf(speech))
  const isOfOtherWords = ({ path }: Tier): boolean =>
    having('words').some((words) => words !== speech && path.includes(levelOf(words)))
  const isRelevant = (tier: Tier): boolean => isUnderWords(tier) || (isInTree(tier) && !isOfOtherWords(tier))
  const morphemes = having('morphemes').find(isRelevant)
  const finer = [morphemes ?? having('glosses').find(isUnderWords)].flatMap((tier) => (tier ? levelOf(tier) : []))
  const parts = finer.find((level) => level !== levelOf(speech) && isUnderWords(level)) ?? morphemes
  const hasParts = !!parts && (isUnderWords(parts) || (parts.subdivides && spacedShareOf(parts) <= 1 / 4))
  const isOfParts = ({ path }: Tier): boolean => hasParts && path.includes(parts)
  const isTimedBeside = (tier: Tier): boolean =>
    mayGoTogether(tier, speech) && ![...having('words'), ...having('text')].some(({ path }) => path[0] === tier.path[0])
  const byOwner = (tiers: readonly Tier[]): ByOwner => {
    const morpheme = tiers.filter(isOfParts)
    const others = tiers.filter((tier) => !morpheme.includes(tier))
    const word = others.filter((tier) => isUnderWords(tier) || (isDivided && isTimedBeside(tier)))
    const sentence = others.filter((tier) => (isRelevant(tier) || isTimedBeside(tier)) && !word.includes(tier))
    return { morpheme, word, sentence }
  }
  const priorityOf = (tier: Tier): number => (isOwn(tier, OWN_TIERS.labels) ? Infinity : tier.annotations.length)
  const ofPeople = having('categories').filter((tier) => !isOwn(tier, OWN_TIERS.guesses))
  return {
    morphemes,
    parts,
    hasPartsUnderWords: !!parts && isUnderWords(parts),
    types: having('morpheme-types').filter(isOfParts),
    glosses: byOwner(having('glosses')),
    categories: byOwner(ofPeople.sort((a, b) => priorityOf(b) - priorityOf(a) || 0)),
    guesses: having('categories').filter((tier) => isOwn(tier, OWN_TIERS.guesses) && isUnderWords(tier)),
  }
}

/**
 * The annotations on a word or a morpheme. An annotation in another tree counts only if its times are about the same.
 */
export function annotationsOn(owner: Annotation, tier: Tier): readonly Annotation[] {
  const found = relatives(owner, tier)
  if (tier.path[0] === owner.tier.path[0]) return found
  const isTimed = owner.element.name === 'ALIGNABLE_ANNOTATION'
  return found.filter((other) => isTimed && owner.start <= middleOf(other) && middleOf(other) <= owner.end)
}

/** The non-empty annotations from the first tier that has any. */
function filledOn(owner: Annotation | undefined, tiers: readonly Tier[]): Annotation[] {
  for (const tier of tiers) {
    const filled = owner ? annotationsOn(owner, tier).filter(({ value }) => value) : []
    if (filled.length > 0) return filled
  }
  return []
}

const joined = (annotations: readonly Annotation[]): string => annotations.map(({ value }) => value).join(' ')

/** Returns undefined if the annotations have different tags, because nobody has chosen. Affixes do not count. */
function agreedTag(annotations: readonly Annotation[]): string | undefined {
  const tags = new Set(annotations.map(({ value }) => categoryIn(value)).filter(Boolean))
  for (const tag of tags) if (tags.size > 1 && (isAttached(tag) || AFFIX_CLASS.test(tag))) tags.delete(tag)
  return tags.size === 1 ? [...tags][0] : undefined
}

function morphemesOf(owner: Annotation, tiers: Interlinear): ElanMorpheme[] {
  const { morphemes, parts, types, glosses, categories } = tiers
  const annotations = parts ? annotationsOn(owner, parts) : []
  const all = annotations.map((annotation, at): ElanMorpheme => {
    const form = joined(filledOn(annotation, morphemes ? [morphemes] : []))
    const gloss = joined(filledOn(annotation, glosses.morpheme))
    // Some corpora put the sign of an affix only on its gloss.
    const before = at > 0 && leansLeft(gloss) && !leansLeft(form) ? gloss[0] : ''
    const after = at < annotations.length - 1 && leansRight(gloss) && !leansRight(form) ? gloss.slice(-1) : ''
    const tag = agreedTag(filledOn(annotation, categories.morpheme)) ?? ''
    return { form: form && before + form + after, tag, gloss, type: joined(filledOn(annotation, types)), annotation }
  })
  return all.filter(({ form, gloss, tag }) => form || gloss || tag)
}

/** Toolbox writes the hyphen between two stems as a morpheme of its own. */
const isSign = ({ form }: Morpheme): boolean => /^[-=]$/.test(form)

/** The morphemes of each word: by their spelling, or else by their hyphens. A word that they do not fit gets none. */
function aligned(morphemes: readonly ElanMorpheme[], forms: readonly string[]): ElanMorpheme[][] {
  const spellings = morphemes.map(({ form }) => lettersOf(form))
  const whole = spellings.join('')
  const firstAt = new Map<number, number>()
  let offset = 0
  for (const [at, letters] of spellings.entries()) {
    if (!firstAt.has(offset) && (letters || !leansLeft(morphemes[at].form))) firstAt.set(offset, at)
    offset += letters.length
  }
  firstAt.set(offset, morphemes.length)
  let end = 0
  const words = forms.map(lettersOf)
  const spelt = words.map((letters) => {
    const start = end
    const first = firstAt.get(start)
    const next = firstAt.get((end += letters.length))
    const isSpelt = first !== undefined && next !== undefined && whole.startsWith(letters, start)
    return isSpelt ? morphemes.slice(first, next) : []
  })
  const signed = bySigns(morphemes, ({ form }) => form)
  const joinedUp = signed.map((own) => lettersOf(spelledBy(own)))
  const isShifted = words.some(
    (word, at) => word !== joinedUp[at] && [joinedUp[at - 1], joinedUp[at + 1]].includes(word),
  )
  return spelt.flat().length < morphemes.length && signed.length === forms.length && !isShifted ? signed : spelt
}

/** The word's own form, or else the one that its morphemes spell. */
export const formOf = (word: Annotation, tiers: Interlinear): string =>
  word.value || (tiers.hasPartsUnderWords ? spelledBy(morphemesOf(word, tiers)) : '')

/**
 * @param anchor The annotation that spans the sentence, if there is one.
 * @returns The words, and whether some of the sentence's analysis could not be given to any of them.
 */
export function analysedWords(
  words: readonly Pick<ElanWord, 'form' | 'annotation'>[],
  anchor: Annotation | undefined,
  tiers: Interlinear,
): { words: ElanWord[]; isUnaligned: boolean } {
  const forms = words.map(({ form }) => form).filter(isSpoken)
  const lines = [tiers.glosses.sentence, tiers.categories.sentence].map((own) =>
    filledOn(anchor, own)
      .flatMap(({ value }, _, { length }) => (length > 1 ? [value] : value.split(' ')))
      .filter(isSpoken),
  )
  const [glosses, tags] = lines.map((items) => (items.length === forms.length ? items : []))
  const ofSentence = anchor && !tiers.hasPartsUnderWords ? morphemesOf(anchor, tiers) : []
  const inLine = ofSentence.length === 1 ? ofSentence[0].form.split(' ') : []
  const pieces: ElanMorpheme[] = inLine.length > 1 ? inLine.map((form) => ({ form, tag: '' })) : ofSentence
  const spoken = pieces.filter(({ form }) => !form || isSpoken(form) || isAttached(form))
  const analyses = spoken.length > 0 ? aligned(spoken, forms) : []
  let spokenCount = 0
  const analysed = words.map(({ form, annotation }): ElanWord => {
    const at = isSpoken(form) ? spokenCount++ : Infinity
    const analysis = annotation && tiers.hasPartsUnderWords ? morphemesOf(annotation, tiers) : analyses.at(at)
    const categories = filledOn(annotation, tiers.categories.word)
    const ownGlosses = filledOn(annotation, tiers.glosses.word)
    const parts = analysis?.filter((morpheme) => analysis.length === 1 || !isSign(morpheme)) ?? []
    // Glosses may stand beside the morphemes, one for each, instead of depending on them.
    const isBeside = parts.length > 1 && ownGlosses.length === parts.length && !parts.some(({ gloss }) => gloss)
    const morphemes = isBeside ? parts.map((part, place) => ({ ...part, gloss: ownGlosses[place].value })) : parts
    const hasCategory = categories.some(({ value }) => categoryIn(value))
    const lineTag = stemTag([{ form: parts.at(0)?.form ?? '', tag: tags.at(at) ?? '', gloss: glosses.at(at) }])
    const automatic = agreedTag(filledOn(annotation, tiers.guesses))
    const corrected = automatic !== (annotation?.guessed ?? automatic) ? automatic : undefined
    return {
      form,
      annotation,
      morphemes,
      categories,
      gloss: isBeside ? '' : joined(ownGlosses) || (glosses.at(at) ?? ''),
      tag: hasCategory ? agreedTag(categories) : (corrected ?? lineTag ?? stemTag(morphemes)),
      automaticTag: corrected ? undefined : automatic,
      isCorrected: !!corrected,
    }
  })
  const hasLostLine = lines.some(({ length }) => length > 0 && length !== forms.length)
  return { words: analysed, isUnaligned: hasLostLine || analyses.flat().length < spoken.length }
}
