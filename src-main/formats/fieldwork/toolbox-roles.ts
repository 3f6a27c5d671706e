// Decides the role of each marker of a Toolbox text: from the user's choice, or its name, or else its position and
// contents.
import { ALIKE, areGlosses, areSyntacticCodes, kindsOfName, resemblance, wordClassShare } from './evidence'
import type { TierRole } from './roles'
import type { Field } from './toolbox-fields'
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

/** Morphemes are much like their words, and glosses are not. */
const likeness = (upper: Field, lower: Field): number | undefined => resemblance(lower.value, upper.value, 2)

/** Whether the items are mostly words, and not numbers, references or file names. */
const isProse = (items: readonly string[]): boolean =>
  items.filter((item) => /\p{L}/u.test(item) && !/\p{Nd}\p{Nd}|[_/]|\.\p{L}{3}$|\.\p{Nd}/u.test(item)).length >
  0.7 * items.length

/**
 * Guesses the marker of the words. It is the first line that has others aligned with it, unless that holds the
 * morphemes of an earlier line. Otherwise it is the first line of prose.
 */
function likelyWords(candidates: readonly string[], sample: MarkerSample): string | undefined {
  const all = candidates.filter((marker) => isProse(sample.itemsOf(marker)))
  // Titles and remarks are far fewer than the sentences.
  const most = Math.max(...all.map((marker) => sample.countOf(marker)))
  const prose = all.filter((marker) => 2 * sample.countOf(marker) > most)
  const head = prose.find((upper) =>
    sample.markersAfter(upper).some((lower) => !isOwn(lower) && sample.isInColumns(upper, lower)),
  )
  if (!head) return prose.at(0)
  const earlier = prose.slice(0, prose.indexOf(head))
  return earlier.find((upper) => sample.isFiner(upper, head) && sample.mean(upper, head, likeness) >= ALIKE) ?? head
}

/** Gives roles to markers, the surest first. A marker keeps its first role. */
export class MarkerRoles {
  readonly #markers: readonly string[]
  readonly #sample: MarkerSample
  readonly #roles = new Map<string, TierRole>()
  /** The roles that have been decided. */
  readonly #settled = new Set<TierRole>()
  readonly guessed = new Set<string>()

  /** @param markers The markers that can have a role, in the file's order. */
  constructor(markers: readonly string[], sample: MarkerSample) {
    this.#markers = markers
    this.#sample = sample
  }

  roleOf(marker: string): TierRole | undefined {
    return this.#roles.get(marker)
  }

  holderOf(role: TierRole): string | undefined {
    return this.#markers.find((marker) => this.#roles.get(marker) === role)
  }

  give(marker: string, role: TierRole, isGuess = false): void {
    if (this.#roles.has(marker)) return
    this.#roles.set(marker, role)
    this.#settled.add(role)
    if (isGuess) this.guessed.add(marker)
  }

  /** Gives a marker a role, unless the role has been decided. */
  offer(role: TierRole, marker: string | undefined, isGuess = false): void {
    if (marker && !this.#settled.has(role)) this.give(marker, role, isGuess)
  }

  /** The markers that have values but no role yet. */
  #free(markers = this.#markers): string[] {
    const isFree = (marker: string): boolean => this.#markers.includes(marker) && !this.#roles.has(marker)
    return markers.filter((marker) => isFree(marker) && this.#sample.countOf(marker) > 0)
  }

  /** The free markers whose names do not suggest another use, such as a note or a translation. */
  #unknown(markers?: readonly string[]): string[] {
    return this.#free(markers).filter(
      (marker) => !isAside(marker) && !kindsOfName(marker).includes('aside') && !TRANSLATION.test(marker),
    )
  }

  findWords(): void {
    if (this.#settled.has('words')) return
    const sample = this.#sample
    const analyses = withNames(this.#markers, [...USUAL.morphemes, ...USUAL.glosses, ...USUAL.categories])
    const analysis = this.holderOf('morphemes') ?? analyses.find((marker) => sample.countOf(marker) > 0) ?? ''
    const others = this.#unknown().filter((marker) => !analyses.includes(marker))
    const usual = withNames(this.#free(), USUAL.words)
    const isOverAnalysis = (marker: string): boolean => sample.isInColumns(marker, analysis)
    const analysed =
      usual.find(isOverAnalysis) ??
      usual.find((marker) => sample.isAligned(marker, analysis)) ??
      others.find(isOverAnalysis)
    const words = analysed ?? (this.#settled.has('text') ? undefined : (usual.at(0) ?? likelyWords(others, sample)))
    if (!words) return
    this.give(words, 'words', !usual.includes(words))
    // A line of running text often comes before the line that is divided into words.
    this.offer(
      'text',
      usual.find((marker) => marker !== words && sample.markersAfter(marker).includes(words)),
    )
  }

  /** @param words The marker of the line that the others analyse or translate. */
  findAnalysis(words: string, recordMarker: string): void {
    const sample = this.#sample
    const after = sample.markersAfter(words)
    const usualOf = (names: readonly string[], markers: readonly string[]): string | undefined =>
      withNames(this.#free(markers), names).at(0)
    const isLikeWords = (marker: string): boolean => sample.mean(words, marker, likeness) >= ALIKE
    const hasGlosses = (marker: string): boolean => areGlosses(sample.itemsOf(marker)) && !isLikeWords(marker)
    const uncoded = after.filter((marker) => !areSyntacticCodes(sample.itemsOf(marker)))
    const isChosen = this.#settled.has('categories')
    this.offer(
      'morphemes',
      usualOf(
        USUAL.morphemes,
        after.filter((marker) => !hasGlosses(marker)),
      ),
    )
    this.offer('categories', usualOf(USUAL.categories, uncoded))
    // The morphemes may be in columns with their glosses, under words that are not.
    const morphemes = this.holderOf('morphemes')
    const aligned = uncoded.filter(
      (marker) => sample.isAligned(words, marker) || sample.isInColumns(morphemes ?? '', marker),
    )
    // A name such as \gl is ambiguous, so it is trusted only if the line is aligned or the text has morphemes.
    this.offer('glosses', usualOf(USUAL.glosses, morphemes ? after : aligned) ?? usualOf(['ge'], after))
    const isLemmas = (marker: string): boolean => marker === 'l' && isLikeWords(marker)
    for (const marker of this.#free())
      if (TRANSLATION.test(marker) && !isLemmas(marker)) this.give(marker, 'translation')
    const ofWords = this.#free(uncoded).filter((marker) => sample.isPerWord(words, morphemes ?? '', marker))
    const second = usualOf(USUAL.categories, ofWords)
    if (second && !isChosen) this.give(second, 'categories')

    const isDivided = (marker: string): boolean =>
      sample.isFiner(words, marker) || sample.itemsOf(marker).some((item) => /.-./.test(item))
    const lines = this.#unknown(aligned).filter((marker) => /\p{L}/u.test(sample.itemsOf(marker).join('')))
    const unlike = lines.filter((marker) => !isLikeWords(marker))
    const hasCategories = (marker: string): boolean => wordClassShare(sample.itemsOf(marker)) >= 0.5
    const varietyOf = (marker: string): number => new Set(sample.itemsOf(marker)).size
    this.offer('morphemes', lines.filter(isLikeWords).find(isDivided), true)
    this.offer('categories', unlike.find(hasCategories), true)
    this.offer(
      'glosses',
      this.#free(unlike).find((marker) => 3 * varietyOf(marker) > varietyOf(words)),
      true,
    )
    // An empty line is taken only if there is no other, as a place for new labels.
    this.offer(
      'categories',
      withNames(after, USUAL.categories).find((marker) => sample.countOf(marker) === 0),
    )

    if (this.#settled.has('translation')) return
    const sentences = Math.min(sample.countOf(words), sample.countOf(recordMarker) || Infinity)
    for (const marker of this.#unknown(after)) {
      const items = sample.itemsOf(marker)
      const isSentences = 3 * sample.countOf(marker) > sentences && items.length > sample.valuesOf(marker).length
      if (isSentences && isProse(items) && !aligned.includes(marker) && !isLikeWords(marker) && !hasGlosses(marker))
        this.give(marker, 'translation', true)
    }
  }
}
