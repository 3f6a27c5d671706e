// Who made a decision, when, and how many there have been.
import { z } from 'zod'
import { folded, UNKNOWN_LANGUAGE } from '../../corpus/forms'
import { derived } from '../../project/derived'
import { forEachSubject, labelsInUse } from '../../project/labels/in-use'
import { type Signature, type Statement, type Subject, SUBJECTS } from '../../project/labels/rows'
import type { Project } from '../../project/project'

export const annotatorName = z
  .string()
  .trim()
  .normalize()
  .max(60)
  .regex(/^\P{Cc}*$/u, "An annotator's name is one line")

/** @returns A function that spells a name as the project does, so that "ama" and "Ama" are one person. */
export function nameSpeller({ settings, database }: Project): (name: string) => string {
  const inLabels = database.all<Signature>('SELECT DISTINCT annotator FROM labels')
  const spellings = new Map<string, string>()
  function spelled(name: string): string {
    const key = folded(name, UNKNOWN_LANGUAGE)
    if (!spellings.has(key)) spellings.set(key, name.normalize())
    return spellings.get(key) ?? name
  }
  for (const { annotator } of [settings, ...settings.shares, ...inLabels]) spelled(annotator)
  return spelled
}

/** The annotator and time of new work. */
export const signature = (project: Project, annotator?: string): Signature => ({
  annotator: annotator === undefined ? project.settings.annotator : nameSpeller(project)(annotator),
  at: new Date().toISOString(),
})

/** Inside an edit: the number of a new decision, which any number of rows may share. */
export const newDecision = ({ database }: Project): number => database.takeIds('decision', 1)

/** Inside an edit: all of a new answer but its value. */
export const newAnswer = (project: Project, signed = signature(project)): Omit<Statement, 'value'> => ({
  annotator: signed.annotator,
  at: signed.at,
  decision: newDecision(project),
  kind: 'answer',
})

/** The decisions behind the labels in use. Guesses that were accepted in proofreading are none. */
export const decisionsAbout = forEachSubject((about: Subject) =>
  derived(
    (project: Project) => ({ words: labelsInUse(project, about).words, forms: labelsInUse(project, about).forms }),
    ({ words, forms }): ReadonlySet<number> => {
      const decisions = new Set<number>()
      for (const labels of [words, forms])
        for (const { decision, kind } of labels) if (decision !== null && kind !== 'accepted') decisions.add(decision)
      return decisions
    },
  ),
)

/** How many decisions count towards the budget. Names of states count only in the active run. */
export const decisionCount = derived(
  (project: Project) => ({
    names: project.rows('state_names'),
    activeRun: project.settings.activeRun,
    ...Object.fromEntries(SUBJECTS.map((about) => [about, decisionsAbout(project, about)])),
    project,
  }),
  ({ names, activeRun, project }): number => {
    const decisions = new Set(names.flatMap(({ run, decision }) => (run === activeRun ? [decision] : [])))
    for (const about of SUBJECTS) for (const decision of decisionsAbout(project, about)) decisions.add(decision)
    decisions.delete(null)
    return decisions.size
  },
)
