// A simulated user audits, and then does what might flatter the figure. This uses gold: it gives the answers.
import type { InputOf, Workbench } from '../../src-main/workbench/types'

const HABITS = [
  'does nothing',
  'labels the misses',
  'labels another occurrence of each missed form',
  'labels the missed forms',
  'skips the misses',
] as const
type Habit = (typeof HABITS)[number]

export interface AuditTrials {
  readonly habit: Habit
  /** Whose interval holds the true accuracy of the export at the time of the audit. */
  holding: number
  /** Whose figure the user's later work has moved. */
  moved: number
}

type Place = Record<'sentence' | 'position', number>

/**
 * @param workbench Has a project with gold tags open.
 * @param gold The tags by sentence and position, from 0.
 */
export async function simulateAudits(
  workbench: Workbench,
  gold: readonly (readonly string[])[],
  { trials, words }: { trials: number; words: number },
): Promise<AuditTrials[]> {
  const results = HABITS.map((habit) => ({ habit, holding: 0, moved: 0 }))
  const lastStep = async (): Promise<unknown> => (await workbench.overview())?.lastStep
  const goldAt = ({ sentence, position }: Place): string => gold[sentence - 1][position - 1]
  const exported = new TextDecoder().decode((await workbench.exportBytes({ format: 'jsonl' })).bytes)
  const text = exported
    .trim()
    .split('\n')
    .map((line) => (JSON.parse(line) as { words: { form: string; tag: string | null }[] }).words)
  const all = text.flatMap((own, sentence) =>
    own.map((word, at) => ({ ...word, sentence: sentence + 1, position: at + 1 })),
  )
  const isMiss = (place: Place): boolean => text[place.sentence - 1][place.position - 1].tag !== goldAt(place)
  function repairOf(habit: Habit, miss: Place & { form: string }): InputOf<'importLabelList'>['labels'] {
    if (habit === 'labels the missed forms') return [{ form: miss.form, tag: goldAt(miss) }]
    const other = all.find(({ form, sentence }) => form === miss.form && sentence !== miss.sentence)
    const place = habit === 'labels the misses' ? miss : habit.startsWith('labels another') ? other : undefined
    return place ? [{ sentence: place.sentence, position: place.position, tag: goldAt(place) }] : []
  }
  const truth = all.filter((word) => !isMiss(word)).length / all.length

  for (let trial = 0; trial < trials; trial++) {
    const before = await lastStep()
    const asked = await workbench.listAuditWords({ count: words })
    for (const counts of results) {
      const { habit } = counts
      const answers = asked.map((word) => ({
        ...word,
        tag: habit === 'skips the misses' && isMiss(word) ? null : goldAt(word),
      }))
      await workbench.importAuditAnswerList({ answers })
      const measured = await workbench.scoreAudit()
      await workbench.importLabelList({ labels: asked.filter(isMiss).flatMap((miss) => repairOf(habit, miss)) })
      const { accuracy, low, high } = await workbench.scoreAudit()
      counts.holding += Number((low ?? 0) <= truth && truth <= (high ?? 1))
      counts.moved += Number(accuracy !== measured.accuracy || low !== measured.low || high !== measured.high)
      while ((await lastStep()) !== before) await workbench.undo()
    }

    // The next trial starts from the same tags, and skips these words so as to draw another random sample.
    const { questions } = await workbench.listQuestions({ asking: 'audit', count: words })
    for (const { word } of questions) await workbench.answerAudit({ word: word.id, tag: null })
    await workbench.restartAudit()
  }
  return results
}
