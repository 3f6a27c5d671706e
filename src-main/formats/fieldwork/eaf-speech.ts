// Guesses which ELAN tiers hold the speech.
import type { TierGroup } from './eaf-groups'
import { ALIKE, kindsOfName } from './evidence'
import type { TierRole } from './roles'

/** A tier that depends on no other, with the tiers under it that are likeliest to hold the speech. */
export interface Tree {
  readonly root: TierGroup
  readonly words?: TierGroup
  readonly text?: TierGroup
  /** The strength of the evidence that this is speech. A value of `DIVIDED` or more is certain. */
  readonly evidence: number
  readonly isGuess: boolean
}

const DIVIDED = 10
const CHOSEN = 100

/** Undefined for a group that cannot have the role. */
export type Score = (group: TierGroup) => number | undefined

/** The groups that have a score, the highest first. */
export const ranked = (groups: readonly TierGroup[], scoreOf: Score): { group: TierGroup; score: number }[] =>
  groups
    .map((group) => ({ group, score: scoreOf(group) ?? NaN }))
    .filter(({ score }) => !Number.isNaN(score))
    .sort((a, b) => b.score - a.score)

export const mayBeSpeech = (group: TierGroup): boolean =>
  group.count > 0 &&
  !group.isCalled('aside', 'translation', 'glosses', 'categories') &&
  !(group.isNumbering || group.hasCategories || group.hasGlosses || group.hasMorphemeTypes)

export const hasTags = (group: TierGroup): boolean =>
  group.descendants.some((own) => own.count > 0 && own.hasCategories)

const looksLikeMorphemes = (group: TierGroup): boolean =>
  group.isCalled('morphemes') ||
  (group.hasAffixes &&
    !group.isCalled('words') &&
    !group.children.some((child) => child.subdivides && child.hasAffixes && mayBeSpeech(child)))

function mayBeWords(group: TierGroup): boolean {
  if (!mayBeSpeech(group) || !group.hasSingleWords) return false
  if (group.isCalled('words')) return true
  const parts = group.children.filter((child) => child.subdivides && mayBeSpeech(child))
  if (parts.some((child) => child.isCalled('words'))) return false
  return group.subdivides || parts.some(looksLikeMorphemes) || group.children.some((child) => child.hasCategories)
}

/** Words divide a text and repeat all of it. The tier that has been analysed further is the best. */
function scoreAsWords(group: TierGroup, groups: readonly TierGroup[], chosenText?: TierGroup): number | undefined {
  const above = group.path.slice(0, -1)
  if (!mayBeWords(group) || above.some((other) => other !== chosenText && mayBeWords(other))) return undefined
  const texts = groups.filter((other) => !other.path.includes(group) && !mayBeWords(other) && mayBeSpeech(other))
  const quoted = (chosenText ? [chosenText] : texts).filter((text) => group.resemblanceTo(text) >= ALIKE)
  const isAnalysed = group.descendants.some(({ count }) => count > 0)
  const isPlausible =
    quoted.length > 0
      ? !looksLikeMorphemes(group) && quoted.some((text) => text.resemblanceTo(group) >= ALIKE)
      : (!chosenText || above.includes(chosenText)) &&
        (texts.length === 0 || group.isCalled('words', 'text') || (isAnalysed && !group.hasCodes))
  const clues = 4 * Number(hasTags(group)) + 2 * Number(isAnalysed) + 2 * Number(quoted.length > 0)
  return isPlausible ? clues + Number(group.isCalled('words')) : undefined
}

/** The text is what the words repeat, or else what they divide, since it may be in another script. */
function scoreAsTextOf(words: TierGroup, group: TierGroup): number | undefined {
  if (group.path.includes(words.level) || mayBeWords(group)) return undefined
  const isParent = group === words.parent
  const resemblance = words.resemblanceTo(group)
  if (isParent && resemblance >= ALIKE) return resemblance + 1 / 4
  if (!mayBeSpeech(group)) return undefined
  if (resemblance >= ALIKE && !group.isSegmentedBeside(words)) return resemblance
  const isProse = !group.hasSingleWords && !group.hasCodes
  const isNamed = group.isCalled('text') && !group.isCalled('reference')
  return isParent && (isNamed || (isProse && !group.readsAsTranslation)) ? 0 : undefined
}

/** Where there are no words, the text is the tier that has been analysed, or else the one that is named so. */
function scoreAsText(group: TierGroup, groups: readonly TierGroup[]): number | undefined {
  if (!mayBeSpeech(group)) return undefined
  const analyses = groups.filter(
    (own) => own !== group && own.subdivides && mayBeSpeech(own) && looksLikeMorphemes(own),
  )
  const quoting = analyses.filter((own) => own.resemblanceTo(group) >= ALIKE)
  return (
    4 * Number(quoting.length > 0) +
    6 * Number(quoting.some(({ parent }) => parent === group)) +
    2 * Number(group.isCalled('text')) +
    2 * Number(!group.parent) -
    3 * Number(group.readsAsTranslation) -
    4 * Number(group.isCalled('reference') || looksLikeMorphemes(group) || group.hasCodes) -
    Number(group.isCalled('language'))
  )
}

export function treeOf(root: TierGroup, chosen: ReadonlyMap<TierGroup, TierRole>): Tree {
  const groups = [root, ...root.descendants]
  const open = groups.filter((group) => !chosen.has(group))
  const chosenWords = groups.find((group) => chosen.get(group) === 'words')
  const chosenText = groups.find((group) => chosen.get(group) === 'text')
  const wordRanks = ranked(open, (group) => scoreAsWords(group, groups, chosenText))
  const words = chosenWords ?? wordRanks.at(0)?.group
  // What depends on a tier of comments is speech only if it is divided into words, or is named as speech.
  const isAside = root.count > 0 && !root.isNumbering && root.isCalled('aside')
  const textRanks = words
    ? ranked(open, (group) => scoreAsTextOf(words, group))
    : ranked(open, (group) => (isAside && !group.isCalled('text') ? undefined : scoreAsText(group, groups)))
  const text = chosenText ?? textRanks.at(0)?.group
  if (chosenWords ?? chosenText) return { root, words, text, evidence: CHOSEN, isGuess: false }
  const [first, second] = (words ? wordRanks : textRanks).map(({ score }) => score)
  const isDivided = !!words && (words.subdivides || hasTags(words) || words.isCalled('words'))
  return { root, words, text, evidence: isDivided ? DIVIDED + first : first, isGuess: first - second < 2 }
}

const speechOf = ({ text, words, root }: Tree): TierGroup => text ?? words ?? root

/** A speaker shows in a tier's participant, and in the rest of its id. */
const marksOf = ({ root }: Tree): string[][] =>
  root.tiers.map(({ id, name, speaker }) => [speaker, id.replace(name, '')].filter(Boolean))

/** Whether a tree holds another speaker's speech, and not remarks on the speech in the accepted trees. */
function asSpeaker(tree: Tree, accepted: readonly Tree[]): 'yes' | 'perhaps' | 'no' {
  if (tree.evidence === CHOSEN) return 'yes'
  const speech = speechOf(tree)
  const others = accepted.map(speechOf)
  const known = new Set(accepted.flatMap(marksOf).flat())
  const isNewSpeaker = marksOf(tree).some((marks) => marks.length > 0 && !marks.some((mark) => known.has(mark)))
  // Speakers take turns, but remarks lie over the speech.
  const under = others.filter((other) => speech.overlapWith(other) >= 0.8)
  const isCopy = under.some((other) => other.overlapWith(speech) >= 0.8 || other.resemblanceTo(speech) >= ALIKE)
  if (tree.evidence >= DIVIDED) return isCopy && !isNewSpeaker ? 'no' : 'yes'
  if (isCopy || (speech.readsAsTranslation && speech.isCalled('language'))) return 'no'
  const isAlike = others.some((other) => other.tiers[0].type === speech.tiers[0].type)
  const isNamed = kindsOfName(speech.tiers[0].name).includes('text')
  if (isAlike && (isNewSpeaker || (under.length === 0 && isNamed))) return 'yes'
  const isSameLanguage = others.some((other) => speech.sharesWordsWith(other))
  if (under.length > 0) return isSameLanguage && (isAlike || isNewSpeaker) ? 'perhaps' : 'no'
  // Beside analysed speech, a tier in another language needs a name that shows a speaker.
  const isPeer = (isAlike || speech.isCalled('text')) && accepted.every(({ words }) => !words)
  const isLikely = isNewSpeaker || isNamed || isPeer
  return isSameLanguage || (isLikely && !speech.hasCodes) ? 'perhaps' : 'no'
}

/** The trees that hold speech. */
export function speakersAmong(trees: readonly Tree[]): Tree[] {
  const candidates = trees.filter((tree) => tree.words ?? tree.text).sort((a, b) => b.evidence - a.evidence)
  const speakers: Tree[] = []
  for (const tree of candidates) {
    const isUnnamed = tree.evidence < 4 && (candidates.length > 1 || tree.evidence < 0)
    const verdict = speakers.length > 0 ? asSpeaker(tree, speakers) : isUnnamed ? 'perhaps' : 'yes'
    if (verdict !== 'no') speakers.push({ ...tree, isGuess: tree.isGuess || verdict === 'perhaps' })
  }
  return speakers
}
