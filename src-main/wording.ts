// Number formats and sentences that the terminal and the window share, so that both say things in the same way.

export const formatCount = (count: number): string => count.toLocaleString('en')

export const counted = (count: number, noun: string, plural = `${noun}s`): string =>
  `${formatCount(count)} ${count === 1 ? noun : plural}`

/** Formats a proportion as a percentage. It shows 0% or 100% only if the value is exactly that. */
export function formatShare(share: number, decimals = 0): string {
  const step = 10 ** -decimals
  const percent = share * 100
  if (percent > 0 && percent < step / 2) return `<${step.toFixed(decimals)}%`
  return `${(percent < 100 - 1e-9 ? Math.min(percent, 100 - step) : percent).toFixed(decimals)}%`
}

export function formatDuration(seconds: number): string {
  if (seconds < 10) return `${seconds.toFixed(1)} s`
  if (seconds < 90) return `${Math.round(seconds)} s`
  return seconds < 5400 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`
}

/** Why a run's training ended. */
export function describeStop(run: {
  stopReason: 'iterations' | 'converged' | 'user'
  curve: readonly number[]
}): string {
  const iterations = counted(run.curve.length, 'iteration')
  return {
    iterations: `It stopped at the limit of ${iterations}.`,
    converged: `It converged after ${iterations}.`,
    user: `You stopped it after ${iterations}.`,
  }[run.stopReason]
}

export const formatStrength = (strength: 'hard' | number): string => (strength === 'hard' ? strength : `${strength}:1`)

export const inPoints = (share: number): string => (share * 100).toFixed(1)

type MeanAndDeviation = { readonly mean: number; readonly sd: number | null } | null | undefined

/** The mean and, in brackets, the standard deviation. */
export function describeSpread(spread: MeanAndDeviation, format = inPoints): string {
  if (!spread) return '–'
  return spread.sd === null ? format(spread.mean) : `${format(spread.mean)} (${format(spread.sd)})`
}

export const describeDifference = (spread: MeanAndDeviation): string =>
  (spread && spread.mean > 0 ? '+' : '') + describeSpread(spread)

export const STRATEGY_NAMES = { learner: 'Learner', paper: "The paper's method", 'word-list': 'Word list' } as const

/** Splits a typed list at commas and spaces. */
export const itemsOf = (list: string): string[] => list.split(/[\s,]+/).filter(Boolean)

export function describeRetokenising(effect: Readonly<Record<'documents' | 'words' | 'sentences', number>>): string {
  if (effect.documents === 0) return 'No word or sentence changes.'
  const gain = (count: number, noun: string): string =>
    count === 0 ? `as many ${noun}s` : `${counted(Math.abs(count), noun)} ${count < 0 ? 'fewer' : 'more'}`
  return `${counted(effect.documents, 'document changes', 'documents change')}: ${gain(effect.words, 'word')}, and ${gain(effect.sentences, 'sentence')}.`
}

export const COMPACTING_WARNING =
  'Compacting makes the file smaller. It deletes the undo history, so nothing that you have done so far can be undone, and ' +
  'deleted runs and experiments cannot be restored. Your text, labels, packs and other runs are kept.'

/** The attributes of a word, as the screens and the option `--about` name them. */
export const PLURALS = { tag: 'tags', lemma: 'lemmas', features: 'features' } as const

export const attributeNamed = (plural = 'tags'): keyof typeof PLURALS =>
  (Object.keys(PLURALS) as (keyof typeof PLURALS)[]).find((about) => PLURALS[about] === plural) ?? (plural as never)

export const describeAuditAge = ({
  decisions,
  decisionsSince,
}: Record<'decisions' | 'decisionsSince', number>): string =>
  `at ${counted(decisions, 'decision')}${decisionsSince > 0 ? `; ${formatCount(decisionsSince)} since` : ''}`

export const describeWordsToAdd = (count: number): string =>
  `The documents have changed since this audit. Audit ${counted(count, 'fresh word')} to measure the present text.`

/** What a piece of work under review says, unless it is a tag. */
export function describeHeld({ about, kind, value }: { about: string; kind: string; value: string | number }): string {
  if (kind === 'flag') return `flag: ${value}`
  if (kind === 'check')
    return about === 'tag' ? 'sentence checked' : `sentence checked for ${about === 'lemma' ? 'lemmas' : about}`
  if (about === 'opening') return value ? 'a sentence begins here' : 'no sentence begins here'
  return `${about}: ${value}`
}

export function describeRun(run: {
  readonly id: number
  readonly method: string
  readonly stateCount: number
  readonly packs: readonly string[]
  readonly seed: number
}): string {
  return `Run ${run.id}: ${run.method}, ${run.stateCount} states, ${run.packs.join(' + ') || 'no knowledge'}, seed ${run.seed}`
}

export const describeWritten = (words: number, file: string, table?: string): string =>
  `Wrote ${table ? `the ${table} table` : counted(words, 'word')} to ${file}.`

export function describeWriteBack(
  files: readonly Readonly<Record<'labels' | 'automaticTags', number>>[],
  folder: string,
): string {
  const total = (name: 'labels' | 'automaticTags'): number => files.reduce((count, file) => count + file[name], 0)
  const tags = `${counted(total('labels'), 'new label')} and ${counted(total('automaticTags'), 'automatic tag')}`
  return `Wrote ${counted(files.length, 'file')} to ${folder}, with ${tags}.`
}

/** Above about this many words, more raw text improves the tags very little. */
const AMPLE_WORDS = 50_000

export function adviceOnBackground(words: number): string | undefined {
  if (words >= AMPLE_WORDS) return undefined
  return `There ${words === 1 ? 'is' : 'are'} only ${counted(words, 'word')} to learn from. If you have more raw text of the same kind, add it as background text. That makes the tags more accurate, and you are never asked about it.`
}

export function describeAutomaticShare({
  matches,
  automaticShare,
}: Record<'matches' | 'automaticShare', number>): string {
  const share = automaticShare > 0 ? `${formatShare(automaticShare)} of them depend` : 'None of them depends'
  return `${counted(matches, 'match', 'matches')}. ${share} on guesses.`
}

export function describeTagger(tagger: {
  readonly words: number
  readonly labels: number
  readonly annotators: readonly string[]
  readonly audit: {
    readonly answered: number
    readonly accuracy: number
    readonly decisionsSince: number | null
  } | null
}): string {
  const { words, labels, annotators, audit } = tagger
  const by = annotators.length > 0 ? ` by ${annotators.join(', ')}` : ''
  const audited = audit
    ? `An audit of ${counted(audit.answered, 'word')} found that ${formatShare(audit.accuracy)} of its project's tags were right${audit.decisionsSince ? `, before its last ${counted(audit.decisionsSince, 'decision')}` : ''}.`
    : 'Its project had no audit.'
  return `It learned from ${counted(words, 'word')} and ${counted(labels, 'label')}${by}. ${audited}`
}

export function describeEvaluation(evaluation: {
  readonly words: number
  readonly accuracy: number
  readonly unseen: { readonly words: number; readonly accuracy: number }
  readonly lemmas: { readonly accuracy: number | null }
  readonly features: { readonly accuracy: number | null }
  readonly raw: { readonly words: number | null; readonly tags: number | null }
}): string {
  const { words, accuracy, unseen, lemmas, features, raw } = evaluation
  const ofLemmas =
    lemmas.accuracy === null ? '' : ` The lemma is right for ${formatShare(lemmas.accuracy, 1)} of all words.`
  const ofFeatures =
    features.accuracy === null ? '' : ` The features are right for ${formatShare(features.accuracy, 1)} of all words.`
  const ofRaw =
    raw.words !== null && raw.tags !== null
      ? ` From the raw text, the F1 score is ${formatShare(raw.words, 1)} for words and ${formatShare(raw.tags, 1)} for tags.`
      : ''
  const ofUnseen =
    unseen.words > 0
      ? ` On the ${counted(unseen.words, 'word')} with a form that it has never seen, ${formatShare(unseen.accuracy, 1)} are right.`
      : ''
  return `${formatShare(accuracy, 1)} of ${counted(words, 'word')} are tagged right.${ofUnseen}${ofLemmas}${ofFeatures}${ofRaw}`
}

/** The estimate is rough, so it is rounded to two significant digits. */
export const describeErrorsLeft = (count: number): string =>
  count === 0 ? 'no error is expected to remain' : `about ${counted(Number(count.toPrecision(2)), 'error')} left`

/** Splits a typed list of names. Names may contain spaces, so only commas and semicolons separate them. */
export const namesIn = (list: string): string[] =>
  list
    .split(/[,;،、，]/)
    .map((name) => name.trim())
    .filter(Boolean)

export const nameOfAnnotator = (name: string): string => name || '(no name)'

export const formatCoefficient = (value: number | null): string => value?.toFixed(3) ?? '–'

export function describeShare(share: { annotator: string; unit: string; size: number; done: number }): string {
  const { annotator, unit, size, done } = share
  const progress = `This is the share of ${annotator}: ${formatCount(done)} of ${counted(size, unit.slice(0, -1))} done.`
  return `${progress} ${done < size ? "The other annotators' labels are hidden." : 'Send this file back.'}`
}

/** Says how the words were chosen, because that affects what an agreement score means. */
export function describeSharedWords(report: {
  readonly words: number
  readonly chosen: Readonly<Record<'random' | 'hard' | 'otherwise', number>>
  readonly accepted: number
}): string {
  const { words, chosen, accepted } = report
  const some = (count: number): string => (count === words ? 'These words' : `Of these words, ${formatCount(count)}`)
  const forAll = chosen.random === words ? ', so the figures apply to the whole text' : ''
  return [
    chosen.random > 0 && `${some(chosen.random)} were shared out at random${forAll}.`,
    chosen.hard > 0 && `${some(chosen.hard)} were chosen by the learner as hard, and people agree less on those.`,
    chosen.otherwise > 0 &&
      `${some(chosen.otherwise)} were chosen in an unknown way, so they may be random words or hard ones.`,
    accepted > 0 &&
      `On ${counted(accepted, 'word')}, an annotator accepted an automatic tag in proofreading. People agree more when they see the same suggestions.`,
  ]
    .filter(Boolean)
    .join(' ')
}

/** Such as "12 tags and 3 lemmas". It is empty if there are none. */
export function describeGuesses({ tag, lemma, features }: Record<'tag' | 'lemma' | 'features', number>): string {
  const parts = [
    tag > 0 && counted(tag, 'tag'),
    lemma > 0 && counted(lemma, 'lemma'),
    features > 0 && counted(features, 'set of features', 'sets of features'),
  ]
  return new Intl.ListFormat('en-GB').format(parts.filter((part) => part !== false))
}
