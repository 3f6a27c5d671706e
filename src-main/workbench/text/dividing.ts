// The user's corrections to how the text is divided into words and sentences.
import { z } from 'zod'
import { formAt } from '../../corpus/corpus'
import { type PlacedToken, tokenAt, wordAtOffset } from '../../corpus/hand-divisions'
import * as redivide from '../../corpus/redivide'
import type { StoredDocument } from '../../project/documents'
import { type Divider, divideByHand, inDocument, type SignedDivisions } from '../../project/labels/changing-words'
import { requireWord } from '../annotation/labelling'
import { newAnswer } from '../annotation/signing'
import { tellOfDisplaced } from '../annotation/waiting-work'
import type { Session } from '../session'
import { id, useCase } from '../use-case'

type Correction = (document: StoredDocument, word: number, by: Divider) => SignedDivisions

/** @returns The id of the word that now starts where the corrected word started. */
function correct(session: Session, wordId: number, describe: (form: string) => string, correction: Correction): number {
  const { project } = session
  let outcome = { id: wordId, displaced: 0 }
  project.edit(describe(formAt(project.corpus, requireWord(project, wordId))), () => {
    const { document: old, word } = inDocument(project, requireWord(project, wordId))
    const { document, displaced } = divideByHand(project, old, correction(old, word, newAnswer(project)))
    outcome = { id: document.wordIds[word], displaced }
  })
  tellOfDisplaced(session, outcome.displaced)
  return outcome.id
}

/** The tokens of these words, each once. */
function tokensAt({ document }: redivide.Redivided, words: readonly number[], by: Divider): SignedDivisions {
  const firsts = new Set(words.map((word) => wordAtOffset(document, document.starts[word])))
  return { tokens: Array.from(firsts, (word): PlacedToken & { by: Divider } => ({ ...tokenAt(document, word), by })) }
}

const noIds = (): number => 0
const atWord = z.object({ word: id })

export const dividingUseCases = {
  /** @param offset Where the second word begins in the form, in UTF-16 units. */
  splitWord: useCase(atWord.extend({ offset: id }), (session, { word, offset }) =>
    correct(
      session,
      word,
      (form) => `Split "${form}"`,
      (document, at, by) => tokensAt(redivide.splitWord(document, at, offset, noIds), [at, at + 1], by),
    ),
  ),
  joinWords: useCase(atWord, (session, { word }) =>
    correct(
      session,
      word,
      (form) => `Join "${form}" to the next word`,
      (document, at, by) => tokensAt(redivide.joinWithNext(document, at, noIds), [at], by),
    ),
  ),
  splitSentence: useCase(atWord, (session, { word }) =>
    correct(
      session,
      word,
      (form) => `Begin a sentence at "${form}"`,
      (document, at, by) => ({ openings: [{ start: redivide.newOpening(document, at), opens: true, by }] }),
    ),
  ),
  joinSentences: useCase(atWord, (session, { word }) =>
    correct(
      session,
      word,
      () => 'Join two sentences',
      (document, at, by) => ({ openings: [{ start: redivide.nextOpening(document, at), opens: false, by }] }),
    ),
  ),
}
