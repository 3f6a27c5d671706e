import { z } from 'zod'
import { hasAnyTag } from '../../corpus/tag-set'
import { InputError } from '../../errors'
import { scoresOf } from '../../evaluation/scores'
import { accuracyOf } from '../../evaluation/simulation'
import { contingencyOf } from '../../mapping/contingency'
import { useCase } from '../use-case'
import { updatedTaggingOf } from '../model/current-tagging'

export const scoringUseCases = {
  /** The tags as they would be exported, and the active run's states, against the gold tags. */
  score: useCase(z.object({ learner: z.boolean().optional() }), async (session, { learner }) => {
    if (!hasAnyTag(session.project.gold)) {
      const [cause, remedy] = ['This text has no gold tags to score by.', 'Import tagged text, with its tags as gold.']
      throw new InputError({ code: 'no-gold', cause, remedy })
    }
    const { project, run, tagging } = await updatedTaggingOf(session, { learner, awaits: [] })
    const { gold, tags } = project
    const words = gold.filter((tag) => tag >= 0).length
    const table = run && contingencyOf(run.words.states, run.settings.stateCount, gold, tags.length)
    return { words, accuracy: accuracyOf(tagging.tagOf, gold), states: table ? scoresOf(table) : null }
  }),
}
