// Divides documents into words again, with different options for the tokeniser or with different split rules.
import { z } from 'zod'
import { sum } from '../../arrays'
import { sentenceCount } from '../../corpus/corpus'
import { changedStretches, type Stretch } from '../../corpus/differences'
import { NO_CORRECTIONS } from '../../corpus/keep-corrections'
import { faultOf, mergedRules, type SplitRule } from '../../corpus/split-rules'
import { divisionOf, type TokenisedText } from '../../corpus/tokenised-text'
import { sameWords } from '../../corpus/word-matching'
import { InputError } from '../../errors'
import type { Reading } from '../../formats/reading'
import { isPlainText, type StoredDocument, takesSplitRules } from '../../project/documents'
import {
  changeWords,
  countDisplaced,
  type DocumentChange,
  forgetHandDivisions,
} from '../../project/labels/changing-words'
import type { Project } from '../../project/project'
import { setting } from '../../project/settings'
import { splitRules } from '../../formats/definitions/shapes'
import type { Assignment } from '../../project/tables'
import type { Session } from '../session'
import { badOption, id, query, useCase } from '../use-case'
import { tellOfDisplaced } from '../annotation/waiting-work'
import { correctionsAndExceptions } from './corrections'
import { requireDocument } from './documents'
import { kindOf } from './material'
import { readingOptions } from './reading-files'
import { splittingIn } from './token-types'

interface Plan {
  readonly documents: readonly StoredDocument[]
  readonly rules: readonly SplitRule[]
  /**
   * The tokeniser's options to change. If this is missing, the tokens are kept and only the split rules are applied.
   */
  readonly tokenising?: Partial<Reading>
  readonly keepCorrections: boolean
}

/** Leaves out the documents that would not change, because storing them again would make the runs out of date. */
async function redivisionsUnder({ project, jobs }: Session, plan: Plan): Promise<DocumentChange[]> {
  const { documents, rules, tokenising, keepCorrections } = plan
  const texts = documents.map((old) => ({
    old: divisionOf(old),
    corrections: keepCorrections ? correctionsAndExceptions(project, old) : NO_CORRECTIONS,
    isDivided: kindOf(old) !== 'raw',
    tokenising: tokenising && isPlainText(old) ? { ...old.reading, ...tokenising } : undefined,
  }))
  const { material, ...rest } = splittingIn(project, rules, documents)
  const forgotten = new Set(keepCorrections ? [] : documents.map(({ id }) => id))
  const answers = material?.answers.filter(({ document = 0 }) => !forgotten.has(document)) ?? []
  const splitting = { ...rest, material: material && { ...material, answers } }
  const earlierRules = keepCorrections ? material?.rules : undefined
  const results = await jobs.run('import', 'Dividing the text', (job) =>
    job.run('redivide', { texts, splitting, earlierRules }),
  )
  return documents.flatMap((old, at) => {
    const next = results[at]
    return next && changedStretches(old, next, 1).length > 0
      ? { old, next, reading: texts[at].tokenising ?? old.reading }
      : []
  })
}

export interface RetokenisingEffect {
  readonly documents: number
  /** The change in the number of words and of sentences. It is negative if there would be fewer. */
  readonly words: number
  readonly sentences: number
  readonly displacedLabels: number
  readonly examples: readonly Stretch[]
}

const MOST_EXAMPLES = 30

function effectOf(project: Project, changes: readonly DocumentChange[]): RetokenisingEffect {
  const gain = (count: (text: TokenisedText) => number): number =>
    sum(changes.map(({ old, next }) => count(next) - count(old)))
  const examples: Stretch[] = []
  for (const { old, next } of changes.slice(0, MOST_EXAMPLES))
    examples.push(...changedStretches(old, next, MOST_EXAMPLES - examples.length))
  const lost = new Set<number>()
  for (const { old, next } of changes)
    sameWords(old, next).newOf.forEach((own, word) => own < 0 && lost.add(old.wordIds[word]))
  return {
    documents: changes.length,
    words: gain(({ starts }) => starts.length),
    sentences: gain(sentenceCount),
    displacedLabels: countDisplaced(project, (word) => lost.has(word)),
    examples,
  }
}

/**
 * Makes the whole change as one undo step.
 * @param settings The settings to change in the same step.
 */
export async function redivide(
  session: Session,
  description: string,
  plan: Plan,
  settings: readonly Assignment[],
): Promise<RetokenisingEffect> {
  const { project } = session
  const redivisions = await redivisionsUnder(session, plan)
  let effect = effectOf(project, [])
  project.edit(description, () => {
    effect = effectOf(project, redivisions)
    if (!plan.keepCorrections) forgetHandDivisions(project, plan.documents)
    changeWords(project, redivisions)
    return settings
  })
  tellOfDisplaced(session, effect.displacedLabels)
  return effect
}

/** Throws if a rule is invalid. Otherwise returns the rules as a project stores them. */
export function checkedRules(rules: readonly SplitRule[], language: string): SplitRule[] {
  const fault = rules.map((rule) => faultOf(rule, language)).find(Boolean)
  if (fault) throw new InputError({ code: 'bad-rule', ...fault })
  return mergedRules(rules, language)
}

/** For an option that is not given, each document keeps its current value. */
const retokenising = readingOptions
  .pick({ letters: true, abbreviations: true, sentencePerLine: true, tokenised: true })
  .extend({
    /**
     * If no document is given, the whole text is divided again, and the letters, abbreviations and split rules become
     * the project's defaults.
     */
    document: id.optional(),
    splitRules: splitRules.optional(),
    keepCorrections: z.boolean().default(true),
  })

function planOf(project: Project, options: z.output<typeof retokenising>): Plan {
  const { document, keepCorrections, splitRules, ...given } = options
  const isMeant = splitRules ? takesSplitRules : isPlainText
  const documents =
    document === undefined ? project.wholeText.documents.filter(isMeant) : [requireDocument(project, document)]
  if (!documents.every(isMeant))
    throw badOption(
      `${documents[0].name} was already divided into words when it was imported.`,
      'Split or join its words by hand, or replace the document.',
    )
  return {
    documents,
    rules: splitRules ? checkedRules(splitRules, project.settings.language) : project.settings.splitRules,
    tokenising: Object.fromEntries(Object.entries(given).filter(([, value]) => value !== undefined)),
    keepCorrections,
  }
}

export const retokenisingUseCases = {
  /**
   * The tokeniser's options for one document, or for the project. An option is undefined if the documents differ in it.
   */
  describeTokenising: query(z.object({ document: id.optional() }), ({ project }, { document }) => {
    const own: Partial<Reading> = document === undefined ? project.settings : requireDocument(project, document).reading
    const readings =
      document === undefined ? project.wholeText.documents.filter(isPlainText).map(({ reading }) => reading) : [own]
    const [sentencePerLine, tokenised] = (['sentencePerLine', 'tokenised'] as const).map((name) => {
      const count = readings.filter((reading) => reading[name]).length
      return count === 0 || count === readings.length ? count > 0 : undefined
    })
    const hasPlainText = project.wholeText.documents.some(isPlainText)
    return {
      letters: own.letters ?? '',
      abbreviations: own.abbreviations ?? [],
      sentencePerLine,
      tokenised,
      hasPlainText,
    }
  }),

  previewRetokenising: useCase(retokenising, async (session, options) => {
    const { project } = session
    return effectOf(project, await redivisionsUnder(session, planOf(project, options)))
  }),

  retokenise: useCase(retokenising, (session, options) => {
    const { project } = session
    const { document, letters, abbreviations } = options
    const plan = planOf(project, options)
    if (document !== undefined) return redivide(session, `Re-tokenise ${plan.documents[0].name}`, plan, [])
    return redivide(session, 'Re-tokenise the text', plan, [
      ...(letters === undefined ? [] : [setting('letters', letters)]),
      ...(abbreviations ? [setting('abbreviations', abbreviations)] : []),
      ...(options.splitRules ? [setting('splitRules', plan.rules)] : []),
    ])
  }),
}
