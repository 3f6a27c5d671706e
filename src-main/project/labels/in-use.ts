// Reading people's work: the labels that are in use, and the sentences that are checked.
import { range } from '../../arrays'
import type { Attribute, Value } from '../../corpus/attributes'
import type { Document } from '../../corpus/corpus'
import type { Labels } from '../../corpus/labels'
import { derived } from '../derived'
import type { Project } from '../project'
import type { Row } from '../tables'
import type { Label, Subject, Target } from './rows'

/** The labels of one word or form, whether in use or not. It reads the file, so it is quick inside a large edit. */
export const labelsOn = ({ database }: Pick<Project, 'database'>, { about, word, form }: Target): Label[] =>
  database.all<Label>('SELECT * FROM labels WHERE about = ? AND word = ? AND form = ? ORDER BY turn', about, word, form)

export const usedAmong = <Own extends Pick<Label, 'standing'>>(labels: readonly Own[]): Own | undefined =>
  labels.find(({ standing }) => standing === 'used')

/** Marks from before they had authors count as the user's. */
export const isOwn = ({ settings }: Project, { annotator }: { annotator: string }): boolean =>
  annotator === settings.annotator || annotator === ''

/** They include labels on words that are not in the corpus, such as those of background text. */
export interface LabelsInUse {
  readonly words: readonly Label[]
  readonly forms: readonly Label[]
  readonly audited: readonly Label[]
  readonly hidden: readonly Label[]
}

function partOf({ word, kind, standing }: Label): keyof LabelsInUse | undefined {
  if (kind === 'hidden') return 'hidden'
  if (standing !== 'used') return undefined
  return kind === 'audit' ? 'audited' : word === 0 ? 'forms' : 'words'
}

/** Makes a function that caches one value for each subject. */
export function forEachSubject<Own extends Subject, Rest extends unknown[], Result>(
  declare: (about: Own) => (project: Project, ...rest: Rest) => Result,
): (project: Project, about: Own, ...rest: Rest) => Result {
  const declared = new Map<Own, (project: Project, ...rest: Rest) => Result>()
  return (project, about, ...rest) => {
    const read = declared.get(about) ?? declare(about)
    declared.set(about, read)
    return read(project, ...rest)
  }
}

/** A part that has not changed stays the same object, so that an audit answer makes nothing learn again. */
export const labelsInUse = forEachSubject((about: Subject) =>
  derived(
    (project: Project) => ({ labels: project.labelsAbout(about) }),
    ({ labels }, last): LabelsInUse => {
      const parts: Record<keyof LabelsInUse, readonly Label[]> = { words: [], forms: [], audited: [], hidden: [] }
      for (const name of Object.keys(parts) as (keyof LabelsInUse)[]) {
        const part = labels.filter((label) => partOf(label) === name)
        const earlier = last?.value[name]
        const isSame = earlier?.length === part.length && earlier.every((label, at) => label === part[at])
        parts[name] = isSame ? earlier : part
      }
      return parts
    },
  ),
)

/** Turns the ids of words into their numbers in the corpus. */
export function labelsByNumber<Own>(
  findWord: (id: number) => number,
  { words, forms }: Pick<LabelsInUse, 'words' | 'forms'>,
  convert: (value: Value) => Own,
): Labels<Own> {
  const ofWord = new Map<number, Own>()
  for (const { word, value } of words) ofWord.set(findWord(word), convert(value))
  ofWord.delete(-1)
  return { ofWord, ofForm: new Map(forms.map(({ form, value }) => [form, convert(value)])) }
}

export const tagLabelsOf = derived(
  (project: Project) => {
    const { words, forms } = labelsInUse(project, 'tag')
    return { words, forms, findWord: project.findWord, tagOrder: project.tagOrder }
  },
  (inputs): Labels => labelsByNumber(inputs.findWord, inputs, (tag) => inputs.tagOrder.get(Number(tag)) ?? -1),
)

/** What people have given, audit answers included, by word number and by form. Tags are ids. */
export const valuesGiven = forEachSubject((about: Subject) =>
  derived(
    (project: Project) => ({ inUse: labelsInUse(project, about), findWord: project.findWord }),
    ({ inUse: { words, forms, audited }, findWord }): Labels<Value> =>
      labelsByNumber(findWord, { words: words.concat(audited), forms }, (value) => value),
  ),
)

export const wordsIn = ({ sentenceStarts }: Pick<Document, 'sentenceStarts'>, sentence: number): number[] =>
  range(sentenceStarts[sentence + 1] - sentenceStarts[sentence]).map((at) => sentenceStarts[sentence] + at)

/** A check holds only while each word of the sentence has its own label. */
export function isFullyLabelled(project: Project, about: Attribute, sentence: number): boolean {
  const { ofWord } = valuesGiven(project, about)
  return sentence >= 0 && wordsIn(project.corpus, sentence).every((word) => ofWord.has(word))
}

const checksAbout = forEachSubject((about: Attribute) =>
  derived(
    (project: Project) => ({ project, given: valuesGiven(project, about), rows: project.rows('checks') }),
    ({ project, rows }) => {
      const checks = new Map<number, Row<'checks'>[]>()
      for (const row of rows) {
        const sentence = project.findSentence(row.sentence)
        const holds = row.about === about && row.standing === 'used' && isFullyLabelled(project, about, sentence)
        if (holds && !checks.get(sentence)?.push(row)) checks.set(sentence, [row])
      }
      return checks
    },
  ),
)

/** Who has checked each sentence, by its number from 0. */
export const checksOf = (project: Project, about: Attribute = 'tag'): ReadonlyMap<number, readonly Row<'checks'>[]> =>
  checksAbout(project, about)

/** By the word's id. */
export const lostWordsOf = derived(
  (project: Project) => ({ rows: project.rows('lost_words') }),
  ({ rows }): ReadonlyMap<number, Row<'lost_words'>> => new Map(rows.map((row) => [row.word, row])),
)
