import { z } from 'zod'
import { InputError } from '../errors'
import { scoresOf } from '../evaluation/scores'
import { contingencyOf } from '../mapping/contingency'
import { useCase } from './bench'
import { situationOf } from './evidence'

export const scoringUseCases = {
  /** The tags as they would be exported, and the active run's states, against the gold tags. */
  score: useCase(z.object({ learner: z.boolean().optional() }), async (bench, { learner }) => {
    if (!bench.project.gold.some((tag) => tag >= 0)) {
      const [cause, remedy] = ['This text has no gold tags to score by.', 'Import tagged text, with its tags as gold.']
      throw new InputError({ code: 'no-gold', cause, remedy })
    }
    const { project, run, tagging } = await situationOf(bench, { learner, isExact: true })
    const { gold, tags } = project
    const words = gold.filter((tag) => tag >= 0).length
    const correct = gold.filter((tag, word) => tag >= 0 && tag === tagging.tagOf[word]).length
    const table = run && contingencyOf(run.words.states, run.settings.stateCount, gold, tags.length)
    return { words, accuracy: correct / words, states: table ? scoresOf(table) : null }
  }),
}
