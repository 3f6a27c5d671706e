// Guesses the role of each ELAN tier that the user has not given one.
import type { TierGroup } from './eaf-groups'
import { hasTags, mayBeSpeech, ranked, type Score, speakersAmong, type Tree, treeOf } from './eaf-speech'
import { ALIKE, wordClassShare } from './evidence'
import type { Choice, TierRole } from './roles'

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

/** An empty tier is taken only if there is no other, as a place for new labels. */
function scoreAsCategories(group: TierGroup, owner: TierGroup): number | undefined {
  const clues = wordClassShare(group.items) + Number(group.isCalled('categories')) / 2
  return !group.hasCategories ? undefined : group.count > 0 ? clues + (group.count / (owner.count || 1)) ** 0.5 : -1
}

/** The role of a tier that has a value for each sentence. A line of glosses is never a translation. */
function choiceForLine(group: TierGroup, speech: TierGroup): Choice | undefined {
  if (group.count === 0 || group.isNumbering || group.isCalled('aside')) return undefined
  const isNamed = group.isCalled('glosses') && !group.isCalled('translation')
  const isUnlike = group.resemblanceTo(speech) < ALIKE
  const isAligned = group.isAlignedWith(speech)
  if (group.hasCategories) return isAligned ? { role: 'categories', isGuess: true } : undefined
  if (isAligned && (isNamed || (isUnlike && group.isSegmentedBeside(speech))))
    return { role: 'glosses', isGuess: !isNamed }
  if (group.hasGlosses && !group.readsAsTranslation) return isNamed ? { role: 'glosses', isGuess: false } : undefined
  if (group.isCalled('translation', 'language', 'glosses')) return { role: 'translation', isGuess: false }
  const isLikely = group.readsAsTranslation && isUnlike && group.count > speech.count / 2
  return isLikely ? { role: 'translation', isGuess: true } : undefined
}

/** @returns The role of each group. Groups that should clearly be ignored are left out. */
export function guessRoles(
  all: readonly TierGroup[],
  chosen: ReadonlyMap<TierGroup, TierRole>,
): Map<TierGroup, Choice> {
  const choices = new Map(Array.from(chosen, ([group, role]) => [group, { role, isGuess: false }]))
  const give = (group: TierGroup | undefined, role: TierRole, isGuess = false): void => {
    if (group && !choices.has(group)) choices.set(group, { role, isGuess })
  }
  const having = (role: TierRole, groups: readonly TierGroup[]): TierGroup | undefined =>
    groups.find((group) => choices.get(group)?.role === role)
  const best = (groups: readonly TierGroup[], scoreOf: Score): TierGroup | undefined =>
    ranked(groups, (group) => (choices.has(group) ? undefined : scoreOf(group))).at(0)?.group

  /** Gives roles to the tiers that have an annotation for each word, or for each morpheme. */
  function annotate(owner: TierGroup, groups: readonly TierGroup[]): void {
    const tags = best(groups, (group) => scoreAsCategories(group, owner))
    const isChosen = owner.path[0].descendants.some((group) => group.count > 0 && chosen.get(group) === 'categories')
    if (tags && (!isChosen || tags.count === 0))
      give(tags, 'categories', wordClassShare(tags.items) < (tags.isCalled('categories') ? 0.3 : 0.8))
    const glosses = having('glosses', groups) ?? best(groups, (group) => scoreAsGlosses(group, owner))
    give(glosses, 'glosses', !glosses?.isCalled('glosses', 'translation', 'language'))
  }

  /** A whole line of glosses or categories is read only if no tier of the speech's tree has them. */
  function offerAsLine(group: TierGroup, { root, text, words }: Tree): void {
    const choice = choiceForLine(group, text ?? words ?? root)
    const isUsable = choice && !having(choice.role, root.descendants) && (!words || group.path[0] === root)
    if (choice && (isUsable || choice.role === 'translation')) give(group, choice.role, choice.isGuess)
  }

  function accept(tree: Tree): void {
    const { root, words, text, isGuess } = tree
    const groups = [root, ...root.descendants]
    const speech = words ?? text ?? root
    give(words, 'words', isGuess)
    give(text, 'text', words && text ? words.resemblanceTo(text) < ALIKE && !text.isCalled('text') : isGuess)
    // Where a normalised text is missing, the text above it is read.
    const above = text?.parent
    if (above && mayBeSpeech(above) && text.resemblanceTo(above) >= ALIKE / 2) give(above, 'text', true)
    const ofWords = words ? words.level.descendants : []
    const morphemes =
      having('morphemes', groups) ?? best(groups, (group) => scoreAsMorphemes(group, speech, ofWords.includes(group)))
    give(morphemes, 'morphemes')
    const isOfParts = !!morphemes && (ofWords.includes(morphemes) || (morphemes.subdivides && morphemes.hasSingleWords))
    const ofMorphemes = isOfParts ? (morphemes.level === speech.level ? morphemes : morphemes.level).descendants : []
    const ofWholeWords = ofWords.filter((group) => !ofMorphemes.includes(group))
    for (const group of ofMorphemes) if (group.hasMorphemeTypes) give(group, 'morpheme-types')
    if (morphemes) annotate(morphemes, ofMorphemes)
    if (words) annotate(words, ofWholeWords)
    for (const group of groups)
      if (![ofWords, ofMorphemes, speech.path].some((others) => others.includes(group))) offerAsLine(group, tree)
  }

  /** Gives roles in a separate tree of tiers, which is linked to the speech only by its times. */
  function acceptBeside({ root, text }: Tree, speech: Tree): void {
    const { words } = speech
    const isTimedAsWords = !!words && root.hasSingleWords && root.count > words.count / 50
    if (isTimedAsWords && root.hasCategories) give(root, 'categories')
    else if (isTimedAsWords && root.isCalled('glosses')) give(root, 'glosses')
    else if (words && !words.parent && text && words.resemblanceTo(text) >= ALIKE) give(text, 'text')
    for (const group of [root, ...root.descendants]) offerAsLine(group, speech)
  }

  const trees = all.filter(({ parent }) => !parent).map((root) => treeOf(root, chosen))
  const speakers = speakersAmong(trees)
  speakers.forEach(accept)
  for (const tree of trees.filter((own) => !speakers.some(({ root }) => root === own.root))) {
    const speech = speakers.find(({ root }) => tree.root.overlapWith(root) >= 0.5)
    if (speech) acceptBeside(tree, speech)
    give(tree.words ?? tree.text, 'ignore', true)
  }
  return choices
}
