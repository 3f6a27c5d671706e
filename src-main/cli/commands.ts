import { type Command, Option } from 'commander'
import {
  annotatorOption,
  encodingOption,
  exportFlags,
  type ExportFlags,
  importFlags,
  type ImportFlags,
  importInput,
  mapOption,
  readingOf,
  sentenceFlags,
} from './options'
import { outputFlags, readingFlags, tagSetOption, trainingFlags, type TrainingFlags, withOptions } from './options'
import { describeImport, exportText, train } from './steps'
import { tagWithTagger } from './taggers'
import { collectGarbageEarly, print, say, withWorkbench } from './terminal'
import { adviceOnBackground, describeWritten } from '../wording'
import { WRITE_FORMATS } from '../workbench/choices'
import type { InputOf, Workbench, WriteFormat } from '../workbench/types'

export const withProject = (path: string, command: (workbench: Workbench) => Promise<void>): Promise<void> =>
  withWorkbench(async (workbench) => {
    await workbench.openProject({ path })
    await command(workbench)
  })

export function addCommands(program: Command): void {
  withOptions(program.command('new <project> <files...>'), ...importFlags(), tagSetOption(), mapOption())
    .description('make a project from files or folders')
    .option('--annotator <name>', "the annotator's name to store with the project's labels")
    .option('--tagger <file>', "start from a colleague's tagger: its settings, and its tags as hints")
    .action((path: string, files: string[], flags: ImportFlags) =>
      withWorkbench(async (workbench) => {
        const counts = await workbench.createProject({ ...importInput(files, flags), path })
        say(`Made ${path}: ${describeImport(counts)}.`)
      }),
    )

  withOptions(program.command('add <project> <files...>'), ...importFlags(), mapOption())
    .description('add documents to a project')
    .option('--background', 'only learn from them: they are never asked about, audited or exported')
    .action((path: string, files: string[], flags: ImportFlags & { background?: boolean }) =>
      withProject(path, async (workbench) => {
        const input = { ...importInput(files, flags), background: flags.background }
        say(`Added ${describeImport(await workbench.addDocuments(input))}.`)
      }),
    )

  withOptions(program.command('train <project>'), ...trainingFlags(), mapOption())
    .description('train a run, and make it the active one')
    .option('--json', 'print the figures as JSON')
    .action((path: string, flags: TrainingFlags & { json?: boolean }) =>
      withProject(path, async (workbench) => {
        const { labelEntropy, curve, logLikelihood, seconds, stopReason } = await train(workbench, flags)
        const figures = { labelEntropy, iterations: curve.length, logLikelihood, seconds, stopReason }
        if (flags.json) return print(`${JSON.stringify(figures)}\n`)
        const { counts, background } = (await workbench.overview()) ?? {}
        const advice = flags.method !== 'plain' && adviceOnBackground((counts?.words ?? 0) + (background?.words ?? 0))
        if (advice) say(`${advice} Use "tagwright add --background".`)
      }),
    )

  withOptions(program.command('label <project> <files...>'), annotatorOption(), encodingOption(), mapOption())
    .description(
      "apply a table of sentence,position,tag or form,tag or state,tag, or merge colleagues' labels or projects",
    )
    .option('--overwrite', "let exported labels win where they disagree with the project's")
    .action((path: string, file: string[], flags: Omit<InputOf<'importLabels'>, 'file'>) =>
      withProject(path, async (workbench) => {
        collectGarbageEarly()
        await workbench.importLabels({ ...flags, file })
      }),
    )

  withOptions(program.command('export <project>'), ...exportFlags(), ...sentenceFlags())
    .description('write the text with its tags')
    .action((path: string, flags: ExportFlags) => withProject(path, (workbench) => exportText(workbench, flags)))

  withOptions(program.command('convert <files...>'), ...readingFlags(), ...outputFlags(WRITE_FORMATS, ['lexicon']))
    .description('write files in another format, with the tags that they have')
    .action((files: string[], flags: ImportFlags & ExportFlags & { to: WriteFormat; table?: 'lexicon' }) =>
      withWorkbench(async (workbench) => {
        const { bytes, counts } = await workbench.convert({
          ...flags,
          files,
          reading: readingOf(flags),
          format: flags.to,
          path: flags.output,
        })
        if (flags.output) say(describeWritten(counts.words, flags.output, flags.table))
        else await print(bytes)
      }),
    )

  withOptions(
    program.command('tag <files...>'),
    ...importFlags(),
    tagSetOption(),
    mapOption(),
    ...trainingFlags(),
    ...exportFlags(),
  )
    .description('import, train and export in one step, without keeping a project')
    .addOption(
      new Option('--project <trained>', 'tag with this project instead, leaving it as it is').conflicts(
        [tagSetOption(), ...trainingFlags()].map((option) => option.attributeName()),
      ),
    )
    .addOption(
      new Option('--tagger <file>', 'tag with this saved tagger instead').conflicts([
        'project',
        ...[tagSetOption(), ...trainingFlags()]
          .map((option) => option.attributeName())
          .filter((name) => name !== 'threads'),
      ]),
    )
    .action((files: string[], flags: ImportFlags & TrainingFlags & ExportFlags & { project?: string }) =>
      withWorkbench(async (workbench) => {
        if (flags.tagger) return tagWithTagger(workbench, files, { ...flags, tagger: flags.tagger })
        let fromDocument = 0
        if (flags.project) {
          await workbench.openCopy({ path: flags.project })
          if ((await workbench.listRuns()).length === 0) await train(workbench, flags)
          fromDocument = (await workbench.overview())?.counts.documents ?? 0
          await workbench.addDocuments({ ...importInput(files, flags), keepsRepeats: true })
        } else {
          await workbench.createProject(importInput(files, flags))
          await train(workbench, flags)
        }
        await exportText(workbench, { ...flags, fromDocument })
      }),
    )
}
