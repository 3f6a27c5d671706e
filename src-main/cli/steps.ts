// The steps that commands share, with their messages to the user.
import { InputError } from '../errors'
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

export async function exportText(workbench: Workbench, flags: ExportFlags): Promise<void> {
  const { to: format, output } = flags
  if (format === 'tagger' && !output && process.stdout.isTTY) {
    const cause = 'A tagger file cannot be printed in a terminal.'
    throw new InputError({ code: 'bad-option', cause, remedy: 'Name a file with --output.' })
  }
  const {
    account,
    notes = [],
    counts,
  } = await workbench.exportToFile({
    ...flags,
    format,
    path: output ?? print,
    inParts: !!flags.parts,
    voting: flags.mapping,
    // Without --no-learner, the project's own setting applies.
    learner: flags.learner ? undefined : flags.learner,
  })
  if (output) for (const line of [account, ...notes]) say(line)
  if (!counts?.untagged) return
  const hasRun = (await workbench.listRuns()).length > 0
  const remedy = hasRun ? 'give more labels, name states or train with knowledge' : 'first run "tagwright train"'
  const advice = flags.minConfidence ? '' : ` To tag them, ${remedy}.`
  say(`${formatCount(counts.untagged)} of ${counted(counts.words, 'word')} are untagged.${advice}`)
}
