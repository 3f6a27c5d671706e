// Using a saved tagger, and scoring one.
import { type Command, Option } from 'commander'
import { InputError } from '../errors'
import { describeEvaluation, describeWriteBack, describeWritten, formatCount, inPoints } from '../wording'
import type { Evaluation, Workbench } from '../workbench/types'
import { type ExportFlags, type ImportFlags, importInput, mapOption, readingFlags, withOptions } from './options'
import { tableOf } from './table'
import { collectGarbageEarly, print, say, withWorkbench } from './terminal'

export async function tagWithTagger(
  workbench: Workbench,
  files: string[],
  flags: ImportFlags & ExportFlags & { tagger: string },
): Promise<void> {
  const { to: format, table, output, tagger } = flags
  if (format === 'tagger' || (table && table !== 'lexicon'))
    throw new InputError({
      code: 'bad-option',
      cause: 'That can be exported only from a project.',
      remedy: 'Use "tagwright export".',
    })
  collectGarbageEarly()
  const result = await workbench.tagFiles({
    ...flags,
    ...importInput(files, flags),
    tagger,
    format,
    table,
    output: output ?? print,
  })
  if (!output) return
  const { words, writtenBack } = result
  say(writtenBack ? describeWriteBack(writtenBack.files, output) : describeWritten(words, output, table))
  for (const note of writtenBack?.notes ?? []) say(note)
}

function reportOf(evaluation: Evaluation): string {
  const { tags, confusion } = evaluation
  const scores = tags.map(({ tag, precision, recall, count }) => [
    tag,
    formatCount(count),
    inPoints(precision),
    inPoints(recall),
  ])
  const cells = confusion.map((row, at) => [tags[at].tag, ...row.map((count) => (count ? formatCount(count) : ''))])
  return [
    `${describeEvaluation(evaluation)}\n`,
    tableOf(['Tag', 'Gold words', 'Precision', 'Recall'], scores),
    tableOf(['Gold ↓ Given →', ...tags.map(({ tag }) => tag), 'none'], cells),
  ].join('\n')
}

export function addEvaluateCommand(program: Command): void {
  withOptions(program.command('evaluate <gold...>'), ...readingFlags(), mapOption())
    .description('score a project or a tagger on tagged files that it has not seen')
    .addOption(new Option('--project <project>', 'score this project').conflicts('tagger'))
    .option('--tagger <file>', 'score this saved tagger')
    .option('--json', 'print the figures as JSON')
    .action((files: string[], flags: ImportFlags & { project?: string; json?: boolean }) =>
      withWorkbench(async (workbench) => {
        if (!flags.project && !flags.tagger)
          throw new InputError({
            code: 'bad-option',
            cause: 'No project or tagger was given to score.',
            remedy: 'Give --project or --tagger.',
          })
        if (flags.project) await workbench.openCopy({ path: flags.project })
        const evaluation = await workbench.evaluate(importInput(files, flags))
        await print(flags.json ? `${JSON.stringify(evaluation)}\n` : reportOf(evaluation))
      }),
    )
}
