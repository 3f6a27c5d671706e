// Guesses the role of each ELAN tier that the user has not given one.
import type { TierGroup } from './eaf-groups'
import { hasTags, mayBeSpeech, ranked, speakersAmong, type Tree, treeOf } from './eaf-speech'
import { ALIKE, wordClassShare } from './evidence'
import type { TierRole } from './roles'

export interface Choice {
  readonly role: TierRole
  readonly isGuess: boolean
}

/** Morphemes spell the speech in smaller parts. If their forms are all empty, they still hold the glosses together. */
function scoreAsMorphemes(group: TierGroup, speech: TierGroup, isUnderWords: boolean): number | undefined {
  const isAnalysed = group.descendants.some(({ count }) => count > 0)
  if (group.count === 0) return isUnderWords && isAnalysed && group.isCalled('morphemes') ? -1 : undefined
  const dividesWords = isUnderWords && group.subdivides
  const resemblance = group.resemblanceTo(speech)
  const isPlausible = group.isCalled('morphemes')
    ? group.hasAffixes || isAnalysed || resemblance >= ALIKE / 2
    : resemblance >= ALIKE
      ? dividesWords || group.hasAffixes || group.isSegmentedBeside(speech)
      : dividesWords && group.hasAffixes && isAnalysed
  const score = 4 * Number(isUnderWords) + Number(group.subdivides) + Number(isAnalysed) + Number(hasTags(group))
  return isPlausible && mayBeSpeech(group) ? score : undefined
}

/** Glosses are named so, or else are unlike what they gloss and about as varied. */
function scoreAsGlosses(group: TierGroup, owner: TierGroup): number | undefined {
  if (group.count === 0 || group.isCalled('aside') || group.hasCategories || group.hasMorphemeTypes) return undefined
  const fullness = group.count / (owner.count || group.count)
  if (group.isCalled('glosses', 'translation', 'language')) return 2 + Math.round(5 * fullness)
  if (group.parent?.level !== owner.level) return undefined
  const isUnlike = !group.isCalled('text') && !group.isNumbering && group.resemblanceTo(owner) < ALIKE / 2
  const isVaried = !group.hasCodes && group.variety > owner.variety / 2
  return isUnlike && isVaried ? Number(group.hasGlosses) : undefined
}

class Guesser {
  readonly choices: Map<TierGroup, Choice>
  readonly #chosen: ReadonlyMap<TierGroup, TierRole>

  constructor(chosen: ReadonlyMap<TierGroup, TierRole>) {
    this.#chosen = chosen
    this.choices = new Map(Array.from(chosen, ([group, role]) => [group, { role, isGuess: false }]))
  }

  #give(group: TierGroup | undefined, role: TierRole, isGuess = false): void {
    if (group && !this.choices.has(group)) this.choices.set(group, { role, isGuess })
  }

  #best(groups: readonly TierGroup[], scoreOf: (group: TierGroup) => number | undefined): TierGroup | undefined {
    return ranked(groups, (group) => (this.choices.has(group) ? undefined : scoreOf(group))).at(0)?.group
  }

  #having(role: TierRole, groups: readonly TierGroup[]): TierGroup | undefined {
    return groups.find((group) => this.choices.get(group)?.role === role)
  }

  /** Gives roles to the tiers that have an annotation for each word, or for each morpheme. */
  #annotate(owner: TierGroup, groups: readonly TierGroup[]): void {
    const categories = this.#best(groups, (group) => {
      const fullness = (group.count / (owner.count || 1)) ** 0.5
      const clues = wordClassShare(group.items) + Number(group.isCalled('categories')) / 2
      // An empty tier is taken only if there is no other, as a place for new labels.
      return !group.hasCategories ? undefined : group.count > 0 ? clues + fullness : -1
    })
    const isChosen = owner.path[0].descendants.some((group) => this.#chosen.get(group) === 'categories')
    if (categories && (!isChosen || categories.count === 0))
      this.#give(
        categories,
        'categories',
        wordClassShare(categories.items) < (categories.isCalled('categories') ? 0.3 : 0.8),
      )
    if (this.#having('glosses', groups)) return
    const glosses = this.#best(groups, (group) => scoreAsGlosses(group, owner))
    this.#give(glosses, 'glosses', !glosses?.isCalled('glosses', 'translation', 'language'))
  }

  #accept({ root, words, text, isGuess }: Tree): void {
    const groups = [root, ...root.descendants]
    const speech = words ?? text ?? root
    this.#give(words, 'words', isGuess)
    this.#give(text, 'text', words && text ? words.resemblanceTo(text) < ALIKE && !text.isCalled('text') : isGuess)
    // Where a normalised text is missing, the text above it is read.
    if (text?.parent && mayBeSpeech(text.parent) && text.resemblanceTo(text.parent) >= ALIKE / 2)
      this.#give(text.parent, 'text', true)
    const ofWords = words ? words.level.descendants : []
    const morphemes =
      this.#having('morphemes', groups) ??
      this.#best(groups, (group) => scoreAsMorphemes(group, speech, ofWords.includes(group)))
    this.#give(morphemes, 'morphemes')
    const isOfParts = !!morphemes && (ofWords.includes(morphemes) || (morphemes.subdivides && morphemes.hasSingleWords))
    const ofMorphemes = isOfParts ? (morphemes.level === speech.level ? morphemes : morphemes.level).descendants : []
    for (const group of ofMorphemes) if (group.hasMorphemeTypes) this.#give(group, 'morpheme-types')
    if (morphemes) this.#annotate(morphemes, ofMorphemes)
    const ofWholeWords = ofWords.filter((group) => !ofMorphemes.includes(group))
    if (words) this.#annotate(words, ofWholeWords)
    for (const group of groups) {
      const isOfSentence = ![ofWords, ofMorphemes, speech.path].some((others) => others.includes(group))
      if (isOfSentence) this.#offerAsLine(group, text ?? speech, groups)
    }
  }

  /** A whole line of glosses or categories is read only if no better tier has them. It is never a translation. */
  #offerAsLine(group: TierGroup, speech: TierGroup, tree: readonly TierGroup[]): void {
    if (group.count === 0 || group.isNumbering || group.isCalled('aside')) return
    const isNamed = group.isCalled('glosses') && !group.isCalled('translation')
    const isSegmented = group.isSegmentedBeside(speech) && group.resemblanceTo(speech) < ALIKE
    const isAligned = group.isAlignedWith(speech)
    const isGlossing = (group.hasGlosses && !group.readsAsTranslation) || (isAligned && (isNamed || isSegmented))
    const role = group.hasCategories ? 'categories' : isGlossing ? 'glosses' : undefined
    if (role) {
      if ((isAligned || isNamed) && !this.#having(role, tree)) this.#give(group, role, !isNamed)
    } else if (group.isCalled('translation', 'language', 'glosses')) this.#give(group, 'translation')
    else if (group.readsAsTranslation && group.count > speech.count / 2 && group.resemblanceTo(speech) < ALIKE)
      this.#give(group, 'translation', true)
  }

  /** Gives roles in a separate tree of tiers, which is linked to the speech only by its times. */
  #acceptBeside({ root, text }: Tree, { words, text: spoken, root: other }: Tree): void {
    const isTimedAsWords = !!words && root.hasSingleWords && root.count > words.count / 50
    if (isTimedAsWords && root.hasCategories) this.#give(root, 'categories')
    else if (isTimedAsWords && root.isCalled('glosses')) this.#give(root, 'glosses')
    else if (words && !words.parent && text && words.resemblanceTo(text) >= ALIKE) this.#give(text, 'text')
    for (const group of [root, ...root.descendants]) {
      const isTranslation = !group.hasCategories && !group.hasGlosses
      if (isTranslation) this.#offerAsLine(group, spoken ?? other, other.descendants)
    }
  }

  guess(groups: readonly TierGroup[]): void {
    const trees = groups.filter(({ parent }) => !parent).map((root) => treeOf(root, this.#chosen))
    const speakers = speakersAmong(trees)
    for (const tree of speakers) this.#accept(tree)
    for (const tree of trees.filter((own) => !speakers.some(({ root }) => root === own.root))) {
      const speech = speakers.find(({ root }) => tree.root.overlapWith(root) >= 0.5)
      if (speech) this.#acceptBeside(tree, speech)
      this.#give(tree.words ?? tree.text, 'ignore', true)
    }
  }
}

/** @returns The role of each group. Groups that should clearly be ignored are left out. */
export function guessRoles(
  groups: readonly TierGroup[],
  chosen: ReadonlyMap<TierGroup, TierRole>,
): ReadonlyMap<TierGroup, Choice> {
  const guesser = new Guesser(chosen)
  guesser.guess(groups)
  return guesser.choices
}
