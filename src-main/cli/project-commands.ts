// The commands that correct a project's text, review its labels, undo edits and make copies.
import { type Command, Option } from 'commander'
import { InputError } from '../errors'
import { counted, describeRetokenising, describeRun } from '../wording'
import type { InputOf, Workbench } from '../workbench/types'
import { withProject } from './commands'
import {
  importFlags,
  type ImportFlags,
  importInput,
  mapOption,
  tokenisingFlags,
  wholeNumber,
  withOptions,
} from './options'
import { describeImport } from './steps'
import { agrees, print, say } from './terminal'

/** After a change to the text, tells the user about labels to review and runs that are out of date. */
async function adviseOn(workbench: Workbench, path: string): Promise<void> {
  const { total } = await workbench.listHeldLabels({ count: 1 })
  if (total > 0) say(`"tagwright review ${path}" lists ${counted(total, 'item')} under review.`)
  const runs = await workbench.listRuns()
  if (runs.length > 0 && runs.every(({ isOutOfDate }) => isOutOfDate))
    say('The text has changed since the training, so the runs are out of date. They can still tag it.')
}

type RetokenisingFlags = Omit<InputOf<'retokenise'>, 'document'> & {
  document?: string
  split?: string
  discardCorrections?: boolean
}

export function addProjectCommands(program: Command): void {
  withOptions(program.command('retokenise <project>'), ...tokenisingFlags())
    .description('tokenise the plain text again, keeping the labels of unchanged words')
    .option('--no-sentence-per-line', 'a line break is a space')
    .option('--no-tokenised', 'split off punctuation too')
    .option('--document <name>', 'only this one, by name or number')
    .option('--discard-corrections', 'forget what was split and joined in the window')
    .action((path: string, flags: RetokenisingFlags) =>
      withProject(path, async (workbench) => {
        const [document] =
          flags.document === undefined ? [] : await workbench.findDocuments({ names: [flags.document] })
        const splitRules = flags.split === undefined ? undefined : await workbench.readSplitRules({ path: flags.split })
        say(
          describeRetokenising(
            await workbench.retokenise({ ...flags, document, splitRules, keepCorrections: !flags.discardCorrections }),
          ),
        )
        await adviseOn(workbench, path)
      }),
    )

  withOptions(program.command('replace <project> <document> <file>'), ...importFlags(), mapOption())
    .description('replace a document with a corrected file, keeping the labels of unchanged words')
    .action((path: string, name: string, file: string, flags: ImportFlags) =>
      withProject(path, async (workbench) => {
        const [document] = await workbench.findDocuments({ names: [name] })
        say(`Put in ${describeImport(await workbench.replaceDocument({ ...importInput([file], flags), document }))}.`)
        await adviseOn(workbench, path)
      }),
    )

  program
    .command('remove <project> <documents...>')
    .description('remove documents, by name or number, with their labels; undo brings them back')
    .action((path: string, names: string[]) =>
      withProject(path, async (workbench) => {
        say(await workbench.removeDocuments({ documents: await workbench.findDocuments({ names }) }))
        await adviseOn(workbench, path)
      }),
    )

  program
    .command('review <project>')
    .description('print the work that was set aside, as a table to fill in')
    .addOption(
      new Option('--take', 'accept them instead, giving each to the word that is now in its place').conflicts(
        'dismiss',
      ),
    )
    .option('--dismiss', 'remove them all instead')
    .action((path: string, { take, dismiss }: { take?: boolean; dismiss?: boolean }) =>
      withProject(path, async (workbench) => {
        if (!take && !dismiss)
          return print((await workbench.exportBytes({ format: 'csv', table: 'review', learner: false })).bytes)
        const left = await workbench.settleHeldLabels({ verdict: take ? 'take' : 'dismiss' })
        say(`${counted(left, 'item is', 'items are')} left under review.`)
      }),
    )

  for (const [step, done, description] of [
    ['undo', 'Undone', 'take back the last edit, whether made here or in the window'],
    ['redo', 'Redone', 'make again the edit that was last undone'],
  ] as const)
    program
      .command(`${step} <project>`)
      .description(description)
      .action((path: string) =>
        withProject(path, async (workbench) => {
          const edit = await workbench[step]()
          say(edit ? `${done}: ${edit}` : `Nothing to ${step}.`)
        }),
      )

  program
    .command('runs <project>')
    .description('list the runs')
    .addOption(
      new Option('--delete <run>', 'delete this one first; undo brings it back').argParser(wholeNumber(1, 2 ** 31)),
    )
    .action((path: string, flags: { delete?: number }) =>
      withProject(path, async (workbench) => {
        if (flags.delete) {
          await workbench.deleteRun({ run: flags.delete })
          say(`Deleted run ${flags.delete}. "tagwright compact" frees its space.`)
        }
        const [runs, active] = [await workbench.listRuns(), (await workbench.overview())?.activeRun?.id]
        if (runs.length === 0) say('The project has no run.')
        await print(runs.map((run) => `${describeRun(run)}${run.id === active ? ' (active)' : ''}\n`).join(''))
      }),
    )

  program
    .command('compact <project>')
    .description('make the file smaller, by dropping its history and what has been deleted')
    .option('--yes', 'do not ask first')
    .action((path: string, { yes }: { yes?: boolean }) =>
      withProject(path, async (workbench) => {
        const warning = await workbench.describeCompacting()
        if (yes || (await agrees(`${warning} Compact ${path}?`))) return workbench.compactProject()
        const cause = `Nothing was changed.${process.stdin.isTTY ? '' : ` ${warning}`}`
        throw new InputError({ code: 'bad-option', cause, remedy: 'Add --yes to compact without being asked.' })
      }),
    )

  program
    .command('copy <project> <copy>')
    .description('save a whole copy, even while the project is in use')
    .action((path: string, copy: string) => withProject(path, (workbench) => workbench.saveCopy({ path: copy })))
}
