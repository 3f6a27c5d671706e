// Decides where in an ELAN file each tag goes.
import type { ElanEditor, ParentTier } from './eaf-editor'
import type { ElanSentence } from './eaf-sentences'
import { type Annotation, OWN_TIERS, relatives, type Tier } from './eaf-tiers'
import { annotationsOn, type ElanWord, type Interlinear } from './eaf-words'
import { stemToRetag } from './morphemes'
import { type PlacedTag, type PlacedWord, type Placement, WritingReport, type WrittenBack } from './writing-back'

type NewWord = Readonly<{ id: string; value: string; tier: ParentTier }>

const NOT_IN_VOCABULARY = "The tags of these words are not in their tier's controlled vocabulary in ELAN"
const TAGGED_BY_HAND = "These words keep the file's own tag, which differs from the automatic tag"

const isNew = (word: ElanWord, { name, isAutomatic }: PlacedTag): boolean =>
  name !== word.tag && !(isAutomatic && name === word.automaticTag)

/** The annotations of a tier that a tag of this word or morpheme would replace, or the one that it would go under. */
function placeOn(owner: Annotation, tier: Tier): { old: readonly Annotation[]; parent?: Annotation } | undefined {
  const old = annotationsOn(owner, tier)
  if (old.length > 0) return { old }
  const isSymbolic =
    !/Time|Included/.test(tier.constraint) && tier.annotations[0]?.element.name !== 'ALIGNABLE_ANNOTATION'
  const parents = tier.parent && isSymbolic && tier.path[0] === owner.tier.path[0] ? relatives(owner, tier.parent) : []
  return parents.length === 1 ? { old, parent: parents[0] } : undefined
}

class TagWriter {
  readonly report = new WritingReport()
  readonly #editor: ElanEditor

  constructor(editor: ElanEditor) {
    this.#editor = editor
  }

  /**
   * Writes a tag. If the word has several, the first is replaced and the others are emptied.
   * @returns Whether the tier had a place for the tag.
   */
  #put(owner: Annotation | undefined, tier: Tier | undefined, value: string, form: string): boolean {
    const place = owner && tier && placeOn(owner, tier)
    if (!place) return false
    place.old.forEach((annotation, at) => this.#editor.setValue(annotation, at === 0 ? value : ''))
    if (place.parent && value) this.#editor.add(tier, place.parent.id, value)
    if (value && !this.#editor.allows(tier, value)) this.report.remark(NOT_IN_VOCABULARY, form)
    return true
  }

  /** Puts a label where the file keeps that word's category. @returns Whether there is such a place. */
  putAmongCategories(word: ElanWord, name: string, { categories }: Interlinear): boolean {
    const { annotation, form, morphemes } = word
    if (word.categories.length > 0) return this.#put(annotation, word.categories[0].tier, name, form)
    if (categories.word.some((tier) => this.#put(annotation, tier, name, form))) return true
    // A stem's category comes from the lexicon, so it changes only if the file has no tier for the word's.
    const stem = stemToRetag(morphemes, name)
    if (!stem || (word.tag && word.tag !== stem.tag)) return false
    return categories.morpheme.some((tier) => this.#put(stem.annotation, tier, name, form))
  }

  putOnOwnTier(word: Annotation | NewWord, { name, isAutomatic }: PlacedTag): void {
    const type = isAutomatic ? OWN_TIERS.guesses : OWN_TIERS.labels
    if (isAutomatic) this.#editor.recordGuess(word, name)
    if ('element' in word && this.#put(word, this.#editor.ownTier(type, word.tier), name, word.value)) return
    this.#editor.add(this.#editor.ownOrNewTier(type, word.tier), word.id, name)
  }

  /** @returns Whether the tag is new, and could not be written because the word has no annotation. */
  write(word: ElanWord, tag: PlacedTag | undefined, tiers: Interlinear): boolean {
    if (!tag || !isNew(word, tag)) return false
    const { annotation, form } = word
    if (tag.isAutomatic && word.tag) this.report.remark(TAGGED_BY_HAND, form)
    if (tag.isAutomatic && word.isCorrected) return false
    this.report.count(tag)
    if (!tag.isAutomatic && annotation)
      this.#put(annotation, this.#editor.ownTier(OWN_TIERS.guesses, annotation.tier), '', form)
    if (!tag.isAutomatic && this.putAmongCategories(word, tag.name, tiers)) return false
    if (annotation) this.putOnOwnTier(annotation, tag)
    return !annotation
  }
}

export function writeTags(editor: ElanEditor, sentences: readonly ElanSentence[], placement: Placement): WrittenBack {
  const writer = new TagWriter(editor)
  const undivided: { utterance: Annotation; words: PlacedWord[]; splits: number[] }[] = []
  const needingWords = new Set<Tier>()
  let next = 0
  for (const { words, tiers, utterance } of sentences) {
    const first = next
    const placed = placement.slice(first, (next += words.length))
    const splits = placed.flatMap(({ length }, at) => (utterance && length > 1 ? [first + at] : []))
    // The words for a new tier, with the tags that could not be written anywhere else.
    const newWords = words.flatMap((word, at): readonly PlacedWord[] => {
      const pieces = placed.at(at) ?? []
      if (pieces.length > 1) {
        for (const { tag } of utterance ? pieces : []) if (tag) writer.report.count(tag)
        return pieces
      }
      const tag = pieces.at(0)?.tag
      const isLeftOver = writer.write(word, tag, tiers)
      // After a split, the sentence's morphemes may no longer line up with its words.
      const label = tag && !tag.isAutomatic ? tag : word.tag ? { name: word.tag, isAutomatic: false } : undefined
      return [{ form: word.form, tag: splits.length > 0 ? (label ?? tag) : isLeftOver ? tag : undefined }]
    })
    if (!utterance) continue
    undivided.push({ utterance, words: newWords, splits })
    const hasTaggedPiece = splits.some((at) => placement[at].some(({ tag }) => tag))
    const hasNewTag = words.some((word, at) => placed[at]?.some(({ tag }) => tag && isNew(word, tag)))
    if (hasTaggedPiece || (hasNewTag && newWords.some(({ tag }) => tag))) needingWords.add(utterance.tier)
  }
  const divided = undivided.filter(({ utterance }) => needingWords.has(utterance.tier))
  for (const { utterance, words } of divided) {
    const tier = editor.ownOrNewTier(OWN_TIERS.words, utterance.tier)
    // An empty annotation may be there already, which the new ones must follow.
    let id = editor.ownTier(OWN_TIERS.words, utterance.tier)?.byParent.get(utterance)?.at(-1)?.id
    for (const { form, tag } of words) {
      id = editor.add(tier, utterance.id, form, id)
      if (tag) writer.putOnOwnTier({ id, value: form, tier }, tag)
    }
  }
  const placedSplits = divided.flatMap(({ splits }) => splits)
  return writer.report.with(editor.bytes(), placedSplits)
}
