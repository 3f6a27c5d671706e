// The user's corrections to how the text is divided into words and sentences.
import { z } from 'zod'
import { grouped, rangeHolding } from '../../arrays'
import { formAt } from '../../corpus/corpus'
import { folded } from '../../corpus/forms'
import { type PlacedToken, tokenAt, withHandDivisions, wordAtOffset } from '../../corpus/hand-divisions'
import { joinedWithNext, newOpening, nextOpening, retyped } from '../../corpus/redivide'
import { Speller, splitKeyOf } from '../../corpus/speller'
import { formsOfToken, gapAfter, tokenIn, wordsOfToken } from '../../corpus/tokenised-text'
import type { StoredDocument } from '../../project/documents'
import { changeWords, divideByHand, inDocument } from '../../project/labels/changing-words'
import { onForm } from '../../project/labels/rows'
import { giveLabel } from '../../project/labels/writing'
import type { Project } from '../../project/project'
import { requireWord } from '../annotation/labelling'
import { newAnswer } from '../annotation/signing'
import { tellOfDisplaced } from '../annotation/waiting-work'
import type { Session } from '../session'
import { id, query, useCase } from '../use-case'
import { kindOf, protectedTokensOf } from './material'
import { surveysOf } from './surveys'

/** A word of a document. */
interface Spot {
  readonly document: StoredDocument
  readonly word: number
}

const spotOf = (project: Project, wordId: number): Spot => inDocument(project, requireWord(project, wordId))

const endsSentence = ({ document, word }: Spot): boolean => {
  const [, next] = wordsOfToken(document, word)
  const { sentenceStarts } = document
  return sentenceStarts[rangeHolding(sentenceStarts, next)] === next
}

/** The first words of the raw text's other tokens that are written like this one, apart from letter case. */
function sameTokens(project: Project, spot: Spot): Spot[] {
  const { documents, language } = project.wholeText
  const key = splitKeyOf(tokenIn(spot.document, spot.word), language)
  const verdicts = new Map<string, boolean>()
  const spots: Spot[] = []
  for (const document of documents.filter((own) => kindOf(own) === 'raw')) {
    const { starts } = document
    for (let word = 0; word < starts.length; word++) {
      const isItself = document.id === spot.document.id && starts[word] === starts[spot.word]
      if (isItself || (word > 0 && starts[word] === starts[word - 1])) continue
      const token = tokenIn(document, word)
      if (!verdicts.has(token)) verdicts.set(token, splitKeyOf(token, language) === key)
      if (verdicts.get(token)) spots.push({ document, word })
    }
  }
  return spots
}

const nextOf = ({ document, word }: Spot): Spot => ({ document, word: wordsOfToken(document, word)[1] })

/** Those of the same tokens that the same token follows, with or without a space as here. */
function samePairs(project: Project, spot: Spot, same: readonly Spot[]): Spot[] {
  const sequelOf = (own: Spot): string | undefined =>
    endsSentence(own)
      ? undefined
      : `${gapAfter(own.document, own.word) && ' '}${splitKeyOf(tokenIn(own.document, nextOf(own).word), project.settings.language)}`
  const sequel = sequelOf(spot)
  const overlaps = (own: Spot): boolean =>
    own.document.id === spot.document.id &&
    (own.word === nextOf(spot).word || nextOf(own).word === wordsOfToken(spot.document, spot.word)[0])
  let last: Spot | undefined
  return same.filter((own) => {
    const isTaken = last?.document === own.document && nextOf(last).word === own.word
    if (sequel === undefined || isTaken || overlaps(own) || sequelOf(own) !== sequel) return false
    last = own
    return true
  })
}

const isFree = (project: Project, { document, word }: Spot): boolean =>
  !protectedTokensOf(project).get(document.id)?.has(document.starts[word])

const isFreePair = (project: Project, spot: Spot): boolean => isFree(project, spot) && isFree(project, nextOf(spot))

export interface Mended {
  /** The id of the word that now begins where the token began. */
  readonly word: number
  /** How many other places were changed too, and how many were left because they have someone's work on them. */
  readonly others: number
  readonly left: number
}

const idAt = (document: StoredDocument, start: number): number => document.wordIds[wordAtOffset(document, start)]

/** Inside an edit: gives the token's other occurrences these words. They get no label of their own, as a form's words do. */
function retypeOthers(project: Project, others: readonly Spot[], words: readonly string[]): number {
  const speller = new Speller(project.settings.language)
  let count = 0
  const changes = Array.from(grouped(others, ({ document }) => document)).flatMap(([old, spots]) => {
    const tokens = spots.flatMap(({ word }): PlacedToken | [] => {
      const own = speller.ofToken(words, tokenIn(old, word))
      return own.join(' ') === formsOfToken(old, word).join(' ') ? [] : { ...tokenAt(old, word), words: own }
    })
    count += tokens.length
    return tokens.length > 0 ? { old, next: withHandDivisions(old, { tokens, openings: new Map() }) } : []
  })
  changeWords(project, changes)
  return count
}

function retypeToken(session: Session, wordId: number, typed: readonly string[], everywhere: boolean): Mended {
  const { project } = session
  const { language } = project.settings
  const before = spotOf(project, wordId)
  const written = tokenIn(before.document, before.word)
  let mended = { word: wordId, others: 0, left: 0 }
  let displaced = 0
  project.edit(`${typed.length > 1 ? 'Divide' : 'Keep whole'} ${everywhere ? 'every ' : ''}"${written}"`, () => {
    const spot = spotOf(project, wordId)
    const tokens = retyped(spot.document, spot.word, typed, language)
    const { words } = tokens[0]
    const by = newAnswer(project)
    const divided = divideByHand(project, spot.document, { tokens: tokens.map((token) => ({ ...token, by })) })
    displaced = divided.displaced
    mended = { ...mended, word: idAt(divided.document, tokens[0].start) }
    if (!everywhere || /\s/.test(written)) return
    const same = sameTokens(project, spotOf(project, mended.word))
    const free = same.filter((own) => isFree(project, own))
    const keyOf = (forms: readonly string[]): string => splitKeyOf(forms.join(' '), language)
    const differs = ({ document, word }: Spot): boolean => keyOf(formsOfToken(document, word)) !== keyOf(words)
    const left = same.filter((own) => !isFree(project, own) && differs(own)).length
    const value = words.map((word) => folded(word, language)).join(' ')
    giveLabel(project, onForm('words', folded(written, language)), { ...by, value }, { how: 'by hand' })
    mended = { ...mended, others: retypeOthers(project, free, words), left }
  })
  tellOfDisplaced(session, displaced)
  return mended
}

function joinTokens(session: Session, wordId: number, everywhere: boolean): Mended {
  const { project } = session
  const before = spotOf(project, wordId)
  let mended = { word: wordId, others: 0, left: 0 }
  let displaced = 0
  project.edit(`Join ${everywhere ? 'every ' : ''}"${tokenIn(before.document, before.word)}" to the next token`, () => {
    const spot = spotOf(project, wordId)
    const { start } = joinedWithNext(spot.document, spot.word)
    const pairs = everywhere ? samePairs(project, spot, sameTokens(project, spot)) : []
    const free = pairs.filter((own) => isFreePair(project, own))
    const by = newAnswer(project)
    for (const [documentId, spots] of grouped([spot, ...free], ({ document }) => document.id)) {
      const tokens = spots.map(({ document, word }) => ({ ...joinedWithNext(document, word), by }))
      const divided = divideByHand(project, spots[0].document, { tokens })
      displaced += divided.displaced
      if (documentId === spot.document.id)
        mended = { word: idAt(divided.document, start), others: free.length, left: pairs.length - free.length }
    }
  })
  tellOfDisplaced(session, displaced)
  return mended
}

/** @param openingOf Gives the place in the text where a sentence is to begin, or no longer to begin. */
function setOpening(
  { project }: Session,
  description: string,
  wordId: number,
  opens: boolean,
  openingOf: typeof newOpening,
): number {
  project.edit(description, () => {
    const { document, word } = spotOf(project, wordId)
    divideByHand(project, document, { openings: [{ start: openingOf(document, word), opens, by: newAnswer(project) }] })
  })
  return wordId
}

const atWord = z.object({ word: id })
const mending = atWord.extend({ everywhere: z.boolean().default(false) })

/** Any word of a token stands for the token. */
export const dividingUseCases = {
  /** What the editor of a token's words needs. `others` counts the other places that "everywhere" would reach. */
  describeToken: query(atWord, (session, { word: wordId }) => {
    const { project } = session
    const spot = spotOf(project, wordId)
    const { document, word } = spot
    const token = tokenIn(document, word)
    const words = formsOfToken(document, word)
    const same = sameTokens(project, spot)
    const next = nextOf(spot).word
    const offered = surveysOf(session).last?.changes.find((change) => change.token === token)?.then
    return {
      token,
      words,
      /** What the learner would make of it, if that is known and differs. */
      offered: offered && offered.join(' ') !== words.join(' ') ? offered : null,
      others: same.filter((own) => isFree(project, own)).length,
      /** Null at the end of the document. */
      next:
        next === document.starts.length
          ? null
          : {
              word: document.wordIds[next],
              token: tokenIn(document, next),
              opensSentence: endsSentence(spot),
              others: samePairs(project, spot, same).filter((own) => isFreePair(project, own)).length,
            },
    }
  }),

  /**
   * Gives a token its words, which also answers a question about it. The token alone means one word. What the learner then
   * makes of other tokens is only offered.
   */
  retypeToken: useCase(
    mending.extend({ words: z.array(z.string()).readonly() }),
    (session, { word, words, everywhere }) => retypeToken(session, word, words, everywhere),
  ),

  joinTokens: useCase(mending, (session, { word, everywhere }) => joinTokens(session, word, everywhere)),

  splitSentence: useCase(atWord, (session, { word }) => {
    const form = formAt(session.project.corpus, requireWord(session.project, word))
    return setOpening(session, `Begin a sentence at "${form}"`, word, true, newOpening)
  }),

  joinSentences: useCase(atWord, (session, { word }) =>
    setOpening(session, 'Join two sentences', word, false, nextOpening),
  ),
}
