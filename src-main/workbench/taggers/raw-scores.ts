// Scores a tagger on the raw text of gold files, as the CoNLL 2018 shared task does. A word must first be found.
import { joinInto } from '../../arrays'
import type { TokenisedText } from '../../corpus/tokenised-text'
import { rawTokensOf } from '../../division/lessons'
import { alignedWords, f1Of } from '../../evaluation/alignment'
import { valuesOf } from '../../formats/formats'
import { decodeText } from '../../formats/io/decode'
import { unpacked } from '../../formats/io/original'
import { MORPHOLOGY } from '../../morphology/guesses'
import type { Tagger } from '../../tagging/tagger'
import type { Session } from '../session'
import type { Imported } from '../text/reading-files'
import { dividedBy, tagInBatches } from './loading'

/** Each is an F1 score from 0 to 1, or null if it cannot be measured. */
export interface RawScores {
  readonly words: number | null
  readonly tags: number | null
  readonly lemmas: number | null
  readonly features: number | null
}

const hasRawText = ({ source, read }: Imported): boolean =>
  read.reading.format === 'conllu' && /^#\s*text\s*=/m.test(decodeText(unpacked(source), read.reading.encoding))

const wordsIn = (texts: readonly TokenisedText[]): number =>
  texts.reduce((count, { starts }) => count + starts.length, 0)

/** [gold words of all the texts]: the number of the word that was found for each, or −1. */
function partnersOf(gold: readonly TokenisedText[], found: readonly TokenisedText[]): Int32Array {
  let offset = 0
  const parts = gold.map((text, at) => {
    const partners = alignedWords(text, found[at]).map((word) => (word < 0 ? word : word + offset))
    offset += found[at].starts.length
    return partners
  })
  return joinInto(new Int32Array(wordsIn(gold)), parts)
}

/** @param goldTags [words]: positions in the tagger's tags, or −1 for a word that is not scored. */
export async function rawScoresOf(
  session: Session,
  tagger: Tagger,
  imported: readonly Imported[],
  goldTags: readonly number[],
): Promise<RawScores> {
  if (!imported.every(hasRawText)) return { words: null, tags: null, lemmas: null, features: null }
  const gold = imported.map(({ read }) => read)
  const found = gold.map((text) => dividedBy(tagger, rawTokensOf(text, tagger)))
  const partners = partnersOf(gold, found)
  const { tagOf, values } = await tagInBatches(session, tagger, found)
  /** A gold word without a value is left out, and so is the word that was found for it. */
  function f1(hasValue: (word: number) => boolean, agrees: (word: number, partner: number) => boolean): number {
    let agreeing = 0
    let goldCount = 0
    let foundCount = wordsIn(found)
    partners.forEach((partner, word) => {
      if (hasValue(word)) goldCount++
      if (partner < 0) return
      if (!hasValue(word)) foundCount--
      else if (agrees(word, partner)) agreeing++
    })
    return f1Of(agreeing, goldCount, foundCount)
  }
  const goldValues = valuesOf(gold)
  const [lemmas, features] = MORPHOLOGY.map((about) => {
    const right = goldValues[about]
    const given = values[about]
    if (!right || !given) return null
    return f1(
      (word) => right.valueOf[word] >= 0,
      (word, partner) => right.names[right.valueOf[word]] === given.names[given.valueOf[partner]],
    )
  })
  const always = (): boolean => true
  return {
    words: f1(always, always),
    tags: f1(
      (word) => goldTags[word] >= 0,
      (word, partner) => goldTags[word] === tagOf[partner],
    ),
    lemmas,
    features,
  }
}
