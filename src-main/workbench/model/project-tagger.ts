// The open project's learner as a tagger that needs no project.
import { mergedRules } from '../../corpus/split-rules'
import { InputError } from '../../errors'
import { MORPHOLOGY } from '../../morphology/guesses'
import { labelsInUse, tagLabelsOf } from '../../project/labels/in-use'
import type { Project } from '../../project/project'
import type { Tagger, TaggerOrigin } from '../../tagging/tagger'
import { auditOf } from '../evaluation/audit'
import type { Session } from '../session'
import { withEverywhereRules } from '../text/material'
import { splittingIn } from '../text/token-types'
import { requireRun, updatedTaggingOf } from './current-tagging'
import { valueDataIn } from './current-values'
import { isTaught } from './value-training'

function originOf(project: Project): TaggerOrigin {
  const { ofWord, ofForm } = tagLabelsOf(project)
  const { words, forms } = labelsInUse(project, 'tag')
  const annotators = new Set([...words, ...forms].map(({ annotator }) => annotator))
  const audit = auditOf(project, 'tag')
  return {
    words: project.wholeText.formOf.length,
    labels: ofWord.size + ofForm.size,
    annotators: [...annotators].filter(Boolean).sort(),
    // An audit of other words says nothing about this tagger.
    audit:
      audit?.estimate && audit.isOfPresentWords
        ? { answered: audit.answered, ...audit.estimate, decisionsSince: audit.decisionsSince }
        : null,
  }
}

/** It has learned from every label, even if the project has the learner switched off. */
export const taggerOfProject = (session: Session): Promise<Tagger> =>
  session.model.retrying(async () => {
    const current = requireRun(await updatedTaggingOf(session, { learner: true, awaits: [] }))
    const { project, run, backgroundLearner, prediction } = current
    if (!backgroundLearner || !prediction || prediction.isSilent) {
      const cause = 'The learner has too little to learn from, so there is no tagger yet.'
      throw new InputError({ code: 'not-trained', cause, remedy: 'Answer more questions, or name more states.' })
    }
    const { language, letters, abbreviations, splitRules } = project.settings
    const [lemma, features] = MORPHOLOGY.map((about) =>
      isTaught(project, about) ? valueDataIn(current, about) : undefined,
    )
    return {
      language,
      letters,
      abbreviations,
      splitRules: mergedRules(withEverywhereRules(project, splitRules), language),
      tags: project.tags,
      knownTokens: splittingIn(project, splitRules).otherTokens?.toSorted() ?? [],
      formLabels: tagLabelsOf(project).ofForm,
      knowledge: run.knowledge,
      knowledgePositions: run.tagIds.map((id) => project.tagPosition(id)),
      origin: originOf(project),
      // Last, because the project may change while it is awaited.
      ...(await backgroundLearner.perform('fit', run.trainingData, { morphology: { lemma, features } })),
    }
  })
