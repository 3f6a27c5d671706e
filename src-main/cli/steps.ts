// The steps that commands are made of, each with what it tells the user.
import { counted, describeStop, formatCount, formatDuration } from '../wording'
import type { ImportCounts, RunSummary, Workbench } from '../workbench/types'
import type { ExportFlags, TrainingFlags } from './options'
import { print, say } from './terminal'

export const describeImport = ({ documents, sentences, words }: Omit<ImportCounts, 'taggedWords'>): string =>
  `${counted(words, 'word')} in ${counted(sentences, 'sentence')} and ${counted(documents, 'document')}`

export async function train(workbench: Workbench, flags: TrainingFlags): Promise<RunSummary> {
  const run = await workbench.trainWith(flags)
  say(
    `Trained ${counted(run.stateCount, 'state')} in ${formatDuration(run.seconds)}. ${describeStop(run)} ` +
      `Label entropy ${run.labelEntropy.toFixed(2)} bits, log-likelihood ${formatCount(Math.round(run.logLikelihood))}.` +
      (run.usesGold ? ' Its knowledge uses gold tags.' : ''),
  )
  return run
}

/** @param spare Inputs of this command that the project does not know of. */
export async function exportText(workbench: Workbench, flags: ExportFlags, spare: string[] = []): Promise<void> {
  // Without --no-learner, the project's own setting holds.
  const options = {
    ...flags,
    format: flags.to,
    voting: flags.mapping,
    learner: flags.learner ? undefined : flags.learner,
  }
  const { words, untagged } = flags.output
    ? await workbench.exportToFile({ ...options, path: flags.output, spare })
    : await workbench.exportBytes(options).then(async ({ bytes, counts }) => print(bytes).then(() => counts))
  if (flags.table) return
  if (flags.output) say(`Wrote ${counted(words, 'word')} to ${flags.output}.`)
  if (untagged > 0) {
    say(
      `${formatCount(untagged)} of ${counted(words, 'word')} are untagged. To tag them, train with knowledge, name states or give labels.`,
    )
  }
}
