// Identifies a word outside its project, so that it can be found again even if the text has changed.
import { Groups, rangeHolding } from '../arrays'
import { type Corpus, formAt, sentenceOf } from './corpus'
import { formIn, lineOf, type TokenisedText, wordsOfToken, writtenLineOf } from './tokenised-text'
import { folded, normalised, type Vocabulary } from './forms'

export interface Context {
  readonly left: string
  readonly right: string
}

/** The sentence counts from 1 through the corpus, and the position from 1 within it. */
export interface WordPlace extends Context {
  readonly document: string
  readonly sentence: number
  readonly position: number
  readonly form: string
}

/** Spaces are not counted, so that the context stays the same when neighbouring words are split or joined. */
const CONTEXT_LETTERS = 20

const squeezed = (text: string): string => normalised(text).replace(/\s/g, '')

export function contextOf(source: TokenisedText, word: number): Context {
  const { starts } = source
  const reach = (step: number): number => {
    let last = word
    for (let letters = 0; letters < CONTEXT_LETTERS && starts[last + step] !== undefined;) {
      last += step
      letters += squeezed(formIn(source, last)).length
    }
    return last
  }
  return { left: lineOf(source, reach(-1), word), right: lineOf(source, word + 1, reach(1) + 1) }
}

/** As `contextOf`, with the tokens as they are written. A table of questions has its contexts so. */
function writtenContextOf({ documents, documentStarts }: Corpus, inCorpus: number): Context {
  const at = rangeHolding(documentStarts, inCorpus)
  const source = documents[at]
  const word = inCorpus - documentStarts[at]
  const [first] = wordsOfToken(source, Math.max(0, word - 2 * CONTEXT_LETTERS))
  const [, end] = wordsOfToken(source, Math.min(source.starts.length - 1, word + 2 * CONTEXT_LETTERS))
  return { left: writtenLineOf(source, first, word), right: writtenLineOf(source, word + 1, end) }
}

export function placeOf(corpus: Corpus, word: number): WordPlace {
  const [at, sentence] = [rangeHolding(corpus.documentStarts, word), sentenceOf(corpus, word)]
  return {
    document: corpus.documents[at].name,
    sentence: sentence + 1,
    position: word - corpus.sentenceStarts[sentence] + 1,
    form: formAt(corpus, word),
    ...contextOf(corpus.documents[at], word - corpus.documentStarts[at]),
  }
}

export type StatedPlace = Partial<WordPlace> & Pick<WordPlace, 'sentence' | 'position'>

const nearest = ({ left = '', right = '' }: Partial<Context>): string[] => [
  squeezed(left).slice(-CONTEXT_LETTERS),
  squeezed(right).slice(0, CONTEXT_LETTERS),
]

/** The same for a word as long as the letters around it are. */
export const contextKeyOf = (context: Partial<Context>): string => nearest(context).join(' ')

/**
 * Finds where words were by the letters before and after them, however those are divided into words now.
 * @returns For each, the number of the word that begins there, or −1 unless exactly one place fits.
 */
export function wordsInPlaceOf(corpus: Corpus, places: readonly (Context & { readonly form: string })[]): number[] {
  const found = places.map((): number[] => [])
  const wanted = new Map<string, number[]>()
  places.forEach((place, at) => wanted.get(nearest(place)[0])?.push(at) ?? wanted.set(nearest(place)[0], [at]))
  const aheads = places.map((place) => squeezed(place.form) + nearest(place)[1])
  const spellings = places.length > 0 ? corpus.forms.map(squeezed) : []
  corpus.documentStarts.subarray(0, places.length > 0 ? -1 : 0).forEach((first, document) => {
    const words = Array.from(
      corpus.formOf.subarray(first, corpus.documentStarts[document + 1]),
      (form) => spellings[form],
    )
    const letters = words.join('')
    let offset = 0
    words.forEach((spelling, word) => {
      for (const at of wanted.get(letters.slice(Math.max(0, offset - CONTEXT_LETTERS), offset)) ?? [])
        if (letters.startsWith(aheads[at], offset)) found[at].push(first + word)
      offset += spelling.length
    })
  })
  return found.map((words) => (words.length === 1 ? words[0] : -1))
}

/**
 * Finds words from their stated places. The numbers alone are not reliable, because splitting or joining a sentence
 * renumbers all later ones. So the context must match too, and if it does not, the word is searched for by its context.
 * In a repeated passage, the match is the one whose sentence number has shifted as much as the previous word's did.
 * @returns A function that gives the word's number for a place, or −1.
 */
export function wordLocator(corpus: Corpus, { forms, formOf }: Vocabulary): (place: StatedPlace) => number {
  const { documents, documentStarts, sentenceStarts, language } = corpus
  const nameOf = documents.map(({ name }) => normalised(name))
  const names = new Set(nameOf)
  const nameAt = (word: number): string => nameOf[rangeHolding(documentStarts, word)]
  let occurrences: Groups | undefined
  const byContext = new Map<number, Map<string, number[]>>()

  const hasParts = documents.some(({ parts }) => parts)
  const contextsAt = (word: number): Context[] => [
    placeOf(corpus, word),
    ...(hasParts ? [writtenContextOf(corpus, word)] : []),
  ]

  function wordsAmid(form: number, context: string[]): number[] {
    let index = byContext.get(form)
    if (!index) {
      byContext.set(form, (index = new Map<string, number[]>()))
      for (const word of (occurrences ??= new Groups(formOf, forms.items.length)).of(form)) {
        for (const key of new Set(contextsAt(word).map(contextKeyOf)))
          if (!index.get(key)?.push(word)) index.set(key, [word])
      }
    }
    return index.get(context.join(' ')) ?? []
  }

  const spellings: string[] = []
  /** The letters on one side of a word. It is quicker than `contextOf`, and a large table asks for those of every word. */
  function lettersBeside(word: number, step: 1 | -1): string {
    const document = rangeHolding(documentStarts, word)
    let letters = ''
    for (let at = word + step; letters.length < CONTEXT_LETTERS; at += step) {
      if (at < documentStarts[document] || at >= documentStarts[document + 1]) break
      const spelling = (spellings[corpus.formOf[at]] ??= squeezed(formAt(corpus, at)))
      letters = step < 0 ? spelling + letters : letters + spelling
    }
    return letters
  }

  let shift = 0
  function locate(place: StatedPlace): number {
    const [left, right] = nearest(place)
    const document = normalised(place.document ?? '')
    // The file may have been renamed. An unknown document name is accepted only if there is a context to check.
    const isInDocument = (word: number): boolean =>
      names.has(document) ? nameAt(word) === document : document === '' || left + right !== ''
    const stated = sentenceStarts[place.sentence - 1] + place.position - 1
    const exists = place.position > 0 && stated < sentenceStarts[place.sentence]
    const form = place.form === undefined ? formOf[stated] : forms.numberOf(folded(place.form, language))
    const isThere = exists && formOf[stated] === form && isInDocument(stated)
    if (isThere && lettersBeside(stated, -1).endsWith(left) && lettersBeside(stated, 1).startsWith(right)) return stated
    const own = isThere ? contextsAt(stated).map(nearest) : []
    const fitsLeft = own.some(([ownLeft]) => ownLeft.endsWith(left))
    const fitsRight = own.some(([, ownRight]) => ownRight.startsWith(right))
    if (fitsLeft && fitsRight) return stated
    const others = place.form !== undefined && form >= 0 ? wordsAmid(form, [left, right]).filter(isInDocument) : []
    const shifted = sentenceStarts[place.sentence - 1 + shift] + place.position - 1
    if (others.length > 0) return others.length === 1 ? others[0] : others.includes(shifted) ? shifted : -1
    // One matching side is enough, because a typing error may have been corrected on the other.
    return (fitsLeft && left !== '') || (fitsRight && right !== '') ? stated : -1
  }

  return (place) => {
    const word = locate(place)
    if (word >= 0) shift = sentenceOf(corpus, word) + 1 - place.sentence
    return word
  }
}
