// Decides the role of each marker of a Toolbox text: from the user's choice, or its name, or else its position and
// contents.
import { areGlosses, areSyntacticCodes, kindsOfName, wordClassShare } from './evidence'
import type { Choice, TierRole } from './roles'
import type { MarkerSample } from './toolbox-sample'

/** The lines that writing back adds. The last has a checksum of each automatic tag, to show which were changed. */
export const OWN_MARKERS = { label: 'wordtag', guess: 'autotag', check: 'autocheck' } as const
export const isOwn = (marker: string): boolean => Object.values<string>(OWN_MARKERS).includes(marker)

/** In lower case, and the likeliest first. */
export const USUAL = {
  record: ['ref', 'rf', 'block', 'utterance_id'],
  words: ['tx', 't', 'txt', 'text', 'wd', 'w', 'mot', 'word', 'words', 'gw'],
  morphemes: ['mb', 'm', 'mr', 'morph', 'mph', 'morpheme', 'morphemes'],
  categories: ['ps', 'p', 'pos', 'wps', 'rx', 'cat'],
  glosses: ['ge', 'gl', 'g', 'gloss', 'gls', 'mgl', 'eg', 'gn', 'gr', 'gf', 'wg'],
}
const TRANSLATION = /^(?:f[tnerf]?|ft.{1,3}|ft[-_].*|free|tr|trans|translation|eng?|english|l)$/i
const NOTE = /^(?:n[tq]|nt.|notes?|comm?|comments?|cmt?|co|dt|date|id|sound|wav|snd|ELAN.*|EUDICO.*)$/i
const SENTENCE_FIELDS = [
  ['speaker', /^(?:ELANParticipant|EUDICOp|sp|spkr?|speaker|participant|per)$/i],
  ['start', /^(?:(?:ELAN|AUD)?begin|EUDICOt0|start)$/i],
  ['end', /^(?:(?:ELAN|AUD)?end|EUDICOt1)$/i],
] as const

export const sentenceFieldOf = (marker: string): string | undefined =>
  SENTENCE_FIELDS.find(([, names]) => names.test(marker))?.[0]

/** Whether its name says that it holds a note, a time or the like. */
export const isAside = (marker: string): boolean => NOTE.test(marker) || !!sentenceFieldOf(marker)

export const withNames = (markers: readonly string[], names: readonly string[]): string[] =>
  names.flatMap((name) => markers.filter((marker) => marker.toLowerCase() === name))

/** Whether the items are mostly words, and not numbers, references or file names. */
const isProse = (items: readonly string[]): boolean =>
  items.filter((item) => /\p{L}/u.test(item) && !/\p{Nd}\p{Nd}|[_/]|\.\p{L}{3}$|\.\p{Nd}/u.test(item)).length >
  0.7 * items.length

/** The words are the first line of prose that has others under it, unless that divides an earlier line. */
function likelyWords(candidates: readonly string[], sample: MarkerSample): string | undefined {
  const all = candidates.filter((marker) => isProse(sample.itemsOf(marker)))
  // Titles and remarks are far fewer than the sentences.
  const most = Math.max(...all.map((marker) => sample.countOf(marker)))
  const prose = all.filter((marker) => 2 * sample.countOf(marker) > most)
  const head = prose.find((upper) =>
    sample.markersAfter(upper).some((lower) => !isOwn(lower) && sample.isInColumns(upper, lower)),
  )
  const earlier = head ? prose.slice(0, prose.indexOf(head)) : []
  return (
    earlier.find((upper) => head && sample.isFiner(upper, head) && sample.isLike(upper, head)) ?? head ?? prose.at(0)
  )
}

export const holderOf = (role: TierRole, choices: ReadonlyMap<string, Choice>): string | undefined =>
  [...choices].find(([, choice]) => choice.role === role)?.[0]

/**
 * Gives roles to markers, the surest first. A marker keeps its first role.
 * @param chosen The roles that are already decided.
 */
export function guessMarkerRoles(
  markers: readonly string[],
  chosen: ReadonlyMap<string, TierRole>,
  record: string,
  sample: MarkerSample,
): Map<string, Choice> {
  const choices = new Map(Array.from(chosen, ([marker, role]) => [marker, { role, isGuess: false }]))
  const give = (marker: string | undefined, role: TierRole, isGuess = false): void => {
    if (marker && !choices.has(marker)) choices.set(marker, { role, isGuess })
  }
  const offer: typeof give = (marker, role, isGuess) => give(holderOf(role, choices) ?? marker, role, isGuess)
  const free = (some = markers): string[] =>
    some.filter((marker) => !isOwn(marker) && !choices.has(marker) && sample.countOf(marker) > 0)
  const named = (names: readonly string[], some = markers): string[] => withNames(free(some), names)
  const unnamed = (some = markers): string[] =>
    free(some).filter((own) => !isAside(own) && !kindsOfName(own).includes('aside') && !TRANSLATION.test(own))
  give(record, 'ignore')

  const analyses = named([...USUAL.morphemes, ...USUAL.glosses, ...USUAL.categories])
  const analysis = holderOf('morphemes', choices) ?? analyses.at(0) ?? holderOf('categories', choices) ?? ''
  const usual = named(USUAL.words)
  const others = unnamed().filter((marker) => !analyses.includes(marker))
  const likeliest =
    usual.find((marker) => sample.isInColumns(marker, analysis)) ??
    usual.find((marker) => sample.isAligned(marker, analysis)) ??
    others.find((marker) => sample.isInColumns(marker, analysis)) ??
    (holderOf('text', choices) ? undefined : (usual.at(0) ?? likelyWords(others, sample)))
  offer(likeliest, 'words', !usual.includes(likeliest ?? ''))
  const words = holderOf('words', choices) ?? holderOf('text', choices) ?? ''
  // A line of running text often comes before the line that is divided into words.
  if (!chosen.has(words)) offer(free(usual).filter((own) => sample.markersAfter(own).includes(words))[0], 'text')

  const after = sample.markersAfter(words).filter((marker) => !areSyntacticCodes(sample.itemsOf(marker)))
  const isLikeWords = (marker: string): boolean => sample.isLike(words, marker)
  const hasGlosses = (marker: string): boolean => areGlosses(sample.itemsOf(marker)) && !isLikeWords(marker)
  offer(named(USUAL.morphemes, after).filter((marker) => !hasGlosses(marker))[0], 'morphemes')
  const morphemes = holderOf('morphemes', choices) ?? ''
  // There may be categories of the morphemes, and others of the words.
  const categories = holderOf('categories', choices) ? [] : named(USUAL.categories, after)
  for (const isPerWord of [false, true])
    give(categories.filter((marker) => sample.isPerWord(words, morphemes, marker) === isPerWord)[0], 'categories')
  // The morphemes may be in columns with their glosses, under words that are not.
  const aligned = after.filter((marker) => sample.isAligned(words, marker) || sample.isInColumns(morphemes, marker))
  // A name such as \gl is ambiguous, so it is trusted only if the line is aligned or the text has morphemes.
  offer(named(USUAL.glosses, morphemes ? after : aligned).at(0) ?? named(['ge'], after).at(0), 'glosses')
  // \l may also hold lemmas.
  for (const own of free()) if (TRANSLATION.test(own) && !(own === 'l' && isLikeWords(own))) give(own, 'translation')

  const lines = unnamed(aligned).filter((marker) => /\p{L}/u.test(sample.itemsOf(marker).join('')))
  const unlike = lines.filter((marker) => !isLikeWords(marker))
  const isDivided = (marker: string): boolean =>
    sample.isFiner(words, marker) || sample.itemsOf(marker).some((item) => /.-./.test(item))
  const hasClasses = (marker: string): boolean => wordClassShare(sample.itemsOf(marker)) >= 0.5
  const isVaried = (own: string): boolean => 3 * new Set(sample.itemsOf(own)).size > new Set(sample.itemsOf(words)).size
  offer(lines.filter(isLikeWords).find(isDivided), 'morphemes', true)
  offer(unlike.find(hasClasses), 'categories', true)
  offer(free(unlike).find(isVaried), 'glosses', true)
  // An empty line is taken only if there is no other, as a place for new labels.
  offer(withNames(after, USUAL.categories).filter((marker) => sample.countOf(marker) === 0)[0], 'categories')

  const sentences = Math.min(sample.countOf(words), sample.countOf(record) || Infinity)
  for (const marker of holderOf('translation', choices) ? [] : unnamed(after)) {
    const items = sample.itemsOf(marker)
    const isSentences = 3 * sample.countOf(marker) > sentences && items.length > sample.valuesOf(marker).length
    const isAnalysis = aligned.includes(marker) || isLikeWords(marker) || hasGlosses(marker)
    if (isSentences && isProse(items) && !isAnalysis) give(marker, 'translation', true)
  }
  return choices
}
