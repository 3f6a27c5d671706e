// Gives the window the text, a page at a time.
import { z } from 'zod'
import { range, rangeHolding } from '../../arrays'
import { sentenceOf } from '../../corpus/corpus'
import { type Direction, directionOf } from '../../corpus/direction'
import type { Fields } from '../../corpus/fields'
import { folded } from '../../corpus/forms'
import { translationIn } from '../../corpus/interlinear'
import { tokenIn, wordsOfToken } from '../../corpus/tokenised-text'
import type { Project } from '../../project/project'
import { id, page, query } from '../use-case'
import { currentTaggingOf } from '../model/current-tagging'
import { sentenceFieldsViewer, type WordView, wordViewer } from './word-views'
import { byContents, derived } from '../../project/derived'

/** A sentence, or a part of one too long to show at once. */
export interface Passage {
  readonly sentence: number
  /** The name of the document, if this is the document's first passage. */
  readonly opens: string | null
  /** `documentFields` is filled only in a document's first passage, and `fields` only in a sentence's first passage. */
  readonly documentFields: Fields
  readonly fields: Fields
  /** The translation is separate from the fields, because the window shows and hides it together with the glosses. */
  readonly translation: string | null
  /** The writing direction of the document. */
  readonly direction: Direction
  readonly words: readonly WordView[]
}

const PASSAGE_WORDS = 200

/** [passages + 1]: the number of each passage's first word. */
export const passageStartsOf = derived(
  ({ corpus }: Project) => ({ sentenceStarts: corpus.sentenceStarts }),
  ({ sentenceStarts }): number[] => {
    const starts = [0]
    for (const end of sentenceStarts.subarray(1)) {
      for (let start = starts[starts.length - 1] + PASSAGE_WORDS; start < end; start += PASSAGE_WORDS)
        starts.push(start)
      starts.push(end)
    }
    return starts
  },
)

/** By the number of its first word: each token of several words, in lower case, with the number of the word after it. */
const dividedTokensOf = derived(
  ({ corpus }: Project) => ({ corpus }),
  ({ corpus: { documents, documentStarts, language } }) => {
    const tokens = new Map<number, { key: string; end: number }>()
    const keys = new Map<string, string>()
    documents.forEach((document, at) => {
      for (let word = 0; document.parts && word < document.starts.length; word++) {
        if (document.starts[word] !== document.starts[word + 1]) continue
        const token = tokenIn(document, word)
        const [, end] = wordsOfToken(document, word)
        if (!keys.has(token)) keys.set(token, folded(token, language))
        tokens.set(documentStarts[at] + word, { key: keys.get(token) ?? '', end: documentStarts[at] + end })
        word = end - 1
      }
    })
    return tokens
  },
)

/**
 * The range of words of each occurrence of a phrase.
 * @param phrase In lower case. Each item may be a word, or a token as it is written.
 */
const occurrencesOf = derived(
  (project: Project, phrase: readonly string[]) => ({
    vocabulary: project.vocabulary,
    tokens: dividedTokensOf(project),
    phrase: byContents(phrase),
  }),
  ({ vocabulary: { forms, formOf }, tokens, phrase }) => {
    const numbers = phrase.map((item) => forms.numberOf(item))
    function endFrom(first: number): number | undefined {
      let word = first
      for (let at = 0; at < phrase.length; at++) {
        const token = tokens.get(word)
        if (token?.key === phrase[at]) word = token.end
        else if (formOf[word++] !== numbers[at]) return undefined
      }
      return word
    }
    const starts = [...tokens].flatMap(([word, { key }]) => (key === phrase[0] ? word : []))
    for (let word = -1; (word = formOf.indexOf(numbers[0], word + 1)) >= 0;) starts.push(word)
    return [...new Set(starts)]
      .sort((a, b) => a - b)
      .flatMap((first) => {
        const end = endFrom(first)
        return end === undefined ? [] : { first, end }
      })
  },
)

export const readingUseCases = {
  readPassages: query(z.object(page), async (session, { first, count }): Promise<Passage[]> => {
    const current = await currentTaggingOf(session)
    const { corpus } = current.project
    const view = wordViewer(current)
    const starts = passageStartsOf(current.project).slice(first, first + count + 1)
    const fieldsAt = sentenceFieldsViewer(current.project)
    const directions = new Map<number, Direction>()
    return starts.slice(0, -1).map((start, at) => {
      const position = rangeHolding(corpus.documentStarts, start)
      const [document, opens] = [corpus.documents[position], start === corpus.documentStarts[position]]
      const direction = directions.get(position) ?? directionOf(document.text)
      directions.set(position, direction)
      const sentence = sentenceOf(corpus, start)
      const fields = start === corpus.sentenceStarts[sentence] ? fieldsAt(start) : {}
      const translation = translationIn(fields) ?? null
      return {
        direction,
        sentence: sentence + 1,
        opens: opens ? document.name : null,
        documentFields: opens ? current.project.fieldsOf(document).document : {},
        fields: Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== translation)),
        translation,
        words: range(starts[at + 1] - start).map((word) => view(start + word)),
      }
    })
  }),

  /**
   * Finds the nth occurrence of a form, a token or a phrase, ignoring letter case. After the last one, it starts again at the
   * first.
   */
  findInText: query(z.object({ query: z.string().max(500), nth: z.int() }), ({ project }, { query: typed, nth }) => {
    const { corpus, vocabulary } = project
    const { forms } = vocabulary
    const key = folded(typed.trim(), corpus.language)
    const hits = occurrencesOf(project, forms.numberOf(key) >= 0 ? [key] : key.split(/\s+/))
    if (hits.length === 0) return null
    const place = ((nth % hits.length) + hits.length) % hits.length
    const { first: word, end } = hits[place]
    const ids = [...corpus.wordIds.subarray(word, end)]
    return { total: hits.length, nth: place, passage: rangeHolding(passageStartsOf(project), word), ids }
  }),

  passageOfWord: query(z.object({ word: id }), ({ project }, { word }) =>
    rangeHolding(passageStartsOf(project), project.findWord(word)),
  ),
}
