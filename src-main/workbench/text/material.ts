// Gathers what a project knows about its words, and which tokens nothing automatic may change.
import { rangeHolding } from '../../arrays'
import { wordFinder } from '../../corpus/corpus'
import { faultOf, REST, type SplitRule } from '../../corpus/split-rules'
import { divisionOf, formsOfToken, tokenIn } from '../../corpus/tokenised-text'
import { canGuess, type Material, type TextKind, type TokenWords, wordsInSpans } from '../../division/material'
import { textKindOf } from '../../formats/formats'
import { derived } from '../../project/derived'
import { type StoredDocument, takesSplitRules } from '../../project/documents'
import { checksOf, labelsInUse, wordsIn } from '../../project/labels/in-use'
import { type Label, type Subject, SUBJECTS } from '../../project/labels/rows'
import type { Project, StoredCorpus } from '../../project/project'

/** From a word's id to its number in the whole text, or −1. */
const wholeTextFinder = derived(
  ({ wholeText, corpus, findWord }: Project) => ({ wholeText, findWord: wholeText === corpus ? findWord : undefined }),
  ({ wholeText, findWord }) => findWord ?? wordFinder(wholeText),
)

function placeOf(
  { documents, documentStarts }: StoredCorpus,
  word: number,
): { document: StoredDocument; word: number } {
  const at = rangeHolding(documentStarts, word)
  return { document: documents[at], word: word - documentStarts[at] }
}

function tokenWordsAt(corpus: StoredCorpus, inCorpus: number): TokenWords {
  const { document, word } = placeOf(corpus, inCorpus)
  return { token: tokenIn(document, word), words: formsOfToken(document, word) }
}

/** A treebank has labels on every word, which are slow to load. They matter here only if some document may be divided. */
const subjectsIn = ({ wholeText }: Project): readonly Subject[] =>
  wholeText.documents.some(takesSplitRules) ? SUBJECTS : ['words']

const workOf = (project: Project): Record<string, unknown> => ({
  corpus: project.wholeText,
  marks: project.rows('marks'),
  checks: project.rows('checks'),
  audits: project.rows('audits'),
  settings: project.settings,
  ...Object.fromEntries(subjectsIn(project).map((about) => [about, project.labelsAbout(about)])),
})

/**
 * By a document's id: the start offsets of its tokens that have a label, an answer or a flag, or are in a checked sentence
 * or in an annotator's share. A label on a form protects nothing.
 */
export const protectedTokensOf = derived(
  (project: Project) => ({ ...workOf(project), project }),
  ({ project }): ReadonlyMap<number, ReadonlySet<number>> => {
    const { wholeText, settings } = project
    const shared = (unit: string): number[] =>
      settings.shares.flatMap((share) => (share.unit === unit ? share.items : []))
    const checked = project.rows('checks').flatMap(({ sentence, standing }) => (standing === 'kept' ? [] : sentence))
    const sentences = [...checked, ...shared('sentences')].map((id) => project.findSentence(id))
    const marked = [
      ...subjectsIn(project).flatMap((about) => (about === 'opening' ? [] : project.labelsAbout(about))),
      ...project.rows('marks').filter(({ mark }) => mark === 'unsure'),
      ...project.rows('audits'),
    ]
    const words = [...marked.map(({ word }) => word), ...shared('questions')]
      .map(wholeTextFinder(project))
      .concat(sentences.flatMap((sentence) => (sentence < 0 ? [] : wordsIn(wholeText, sentence))))
    const starts = new Map(wholeText.documents.map(({ id }) => [id, new Set<number>()]))
    for (const inText of words.filter((word) => word >= 0)) {
      const { document, word } = placeOf(wholeText, inText)
      starts.get(document.id)?.add(document.starts[word])
    }
    return starts
  },
)

/** The rules, and after them a rule for each token that someone has divided everywhere. So those come first. */
export function withEverywhereRules(project: Project, rules: readonly SplitRule[]): SplitRule[] {
  const given = labelsInUse(project, 'words').forms.map(({ form, value }) => ({ token: form, words: String(value) }))
  return [...rules, ...given.filter((rule) => !rule.token.includes(REST) && !faultOf(rule, project.settings.language))]
}

function answersOf(project: Project): Material['answers'] {
  const { words, forms } = labelsInUse(project, 'words')
  const findWord = wholeTextFinder(project)
  const inOrder = (a: Label, b: Label): number => (a.decision ?? 0) - (b.decision ?? 0)
  const decisions = new Set<number | null>()
  return [...forms, ...words].sort(inOrder).flatMap(({ word, form, value, decision }): Material['answers'] => {
    // One decision may label many places, and is still one answer.
    if ((decision !== null && decisions.has(decision)) || (word !== 0 && findWord(word) < 0)) return []
    decisions.add(decision)
    if (word === 0) return [{ token: form, words: String(value).split(' '), isEverywhere: true }]
    return [
      {
        ...tokenWordsAt(project.wholeText, findWord(word)),
        document: placeOf(project.wholeText, findWord(word)).document.id,
      },
    ]
  })
}

function checkedTokensOf(project: Project): TokenWords[] {
  const { corpus } = project
  if (project.rows('checks').length === 0) return []
  return [...checksOf(project).keys()]
    .flatMap((sentence) => wordsIn(corpus, sentence))
    .flatMap((inCorpus) => {
      const { document, word } = placeOf(corpus, inCorpus)
      const isFirst = word === 0 || document.starts[word] !== document.starts[word - 1]
      return isFirst && kindOf(document) === 'raw' ? tokenWordsAt(corpus, inCorpus) : []
    })
}

export const kindOf = (document: StoredDocument): TextKind =>
  textKindOf({ ...document.reading, takesSplitRules: takesSplitRules(document) })

/** Clears the words of checked sentences. @param at The document's position in the whole text. */
function withoutChecked(project: Project, at: number, guessed: Uint8Array): Uint8Array {
  const { sentenceStarts, documentStarts, documents } = project.corpus
  const first = documentStarts[at]
  for (const sentence of at < documents.length ? checksOf(project).keys() : [])
    if (sentenceStarts[sentence] >= first)
      guessed.fill(0, sentenceStarts[sentence] - first, sentenceStarts[sentence + 1] - first)
  return guessed
}

/** [words]: 1 in each unchecked sentence whose division the document's file marks as a guess. */
function markedWordsOf(project: Project, at: number): Uint8Array | undefined {
  const document = project.wholeText.documents[at]
  const spans = document.reading.guessedSpans
  return spans && withoutChecked(project, at, wordsInSpans(document, spans))
}

/** [words]: 1 in each unchecked sentence of a document that the learner may have divided. */
export function guessedWordsOf(project: Project, at: number): Uint8Array | undefined {
  const document = project.wholeText.documents[at]
  const isLearned = kindOf(document) === 'raw' && !!document.parts && canGuess(materialOf(project))
  return isLearned ? withoutChecked(project, at, new Uint8Array(document.starts.length).fill(1)) : undefined
}

/** It stays the same object until something that it follows from changes. */
export const materialOf = derived(
  (project: Project) => ({ ...workOf(project), project }),
  ({ project }): Material => {
    const { wholeText, corpus, settings } = project
    const { language, letters, abbreviations } = settings
    const skips = project.rows('marks').filter(({ about, mark }) => about === 'words' && mark === 'skipped')
    const skipped = skips.map(({ word }) => project.findWord(word)).filter((word) => word >= 0)
    return {
      tokenising: { language, letters, abbreviations },
      rules: withEverywhereRules(project, settings.splitRules),
      texts: wholeText.documents.map((document, at) => ({
        text: divisionOf(document),
        kind: kindOf(document),
        protectedTokens: protectedTokensOf(project).get(document.id) ?? new Set(),
        guessedWords: markedWordsOf(project, at),
        isBackground: at >= corpus.documents.length,
      })),
      answers: answersOf(project),
      checked: checkedTokensOf(project),
      skipped: skipped.map((word) => tokenWordsAt(corpus, word).token),
      start: project.startingTagger?.tagger.divider,
    }
  },
)

/** Whether any token can have other words than the tokeniser and the split rules give it. */
export const mayHaveLearned = (project: Project): boolean =>
  !!project.startingTagger?.tagger.divider ||
  project.labelsAbout('words').length + project.rows('checks').length > 0 ||
  project.wholeText.documents.some((document) => kindOf(document) === 'teaching')
