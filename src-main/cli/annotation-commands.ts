// The commands that choose words to label, and that simulate how accuracy grows with labels.
import { type Command, Option } from 'commander'
import { attributeNamed, counted, formatCount, inPoints, STRATEGY_NAMES } from '../wording'
import { questionTable, wordQuestionTable } from '../workbench/annotation/question-tables'
import type { InputOf, ResultOf, Workbench } from '../workbench/types'
import { withProject } from './commands'
import { importInput, type ImportFlags, knowledgeOption, mapOption, readingFlags, seedOption, share } from './options'
import { aboutOption, tagSetOption, wholeNumber, withOptions } from './options'
import { tableOf } from './table'
import { print, say, withWorkbench } from './terminal'

function curveTable({ curves }: Pick<ResultOf<'simulateWith'>, 'curves'>): string {
  const stops = [...new Set(curves.flatMap(({ points }) => points.map(({ labels }) => labels)))].sort((a, b) => a - b)
  const rows = stops.map((stop) => [
    formatCount(stop),
    // If a curve ends early, because its word list has no more forms, its last value is repeated.
    ...curves.map(({ points }) => inPoints(points.findLast(({ labels }) => labels <= stop)?.accuracy ?? 0)),
  ])
  return tableOf(['Labels', ...curves.map(({ strategy }) => STRATEGY_NAMES[strategy])], rows)
}

async function printWordQuestions(workbench: Workbench, count: number, json?: boolean): Promise<void> {
  const questions = await workbench.nextWordQuestions({ count })
  if (questions.length < count) say(`Only ${counted(questions.length, 'token is', 'tokens are')} left to ask about.`)
  const brief = questions.map(({ sentence, start, token, suggestion }) => ({ sentence, start, token, suggestion }))
  await print(json ? `${JSON.stringify(brief)}\n` : wordQuestionTable(questions))
}

export function addAnnotationCommands(program: Command): void {
  program
    .command('next <project>')
    .description('print the words that are most useful to label, as a table to fill in')
    .addOption(aboutOption('words'))
    .addOption(new Option('--count <count>', 'how many').argParser(wholeNumber(1, 100_000)).default(20))
    .option('--json', 'print them as JSON')
    .action((path: string, { count, json, ...flags }: { about?: string; count: number; json?: boolean }) =>
      withProject(path, async (workbench) => {
        if (flags.about === 'words') return printWordQuestions(workbench, count, json)
        const about = attributeNamed(flags.about)
        const questions = await workbench.nextQuestions({ about, count })
        if (questions.length < count) say(`Only ${formatCount(questions.length)} words are left without a label.`)
        const brief = questions.map(({ sentence, position, form, tag, suggestion }) => ({
          sentence,
          position,
          form,
          ...(about !== 'tag' && { tag }),
          suggestion,
        }))
        await print(json ? `${JSON.stringify(brief)}\n` : questionTable(questions, 'questions', about))
      }),
    )

  withOptions(
    program.command('simulate <files...>'),
    ...readingFlags(),
    tagSetOption(),
    mapOption(),
    knowledgeOption(),
    seedOption(),
    aboutOption('words'),
  )
    .description("simulate a user who answers with the files' tags, and print the accuracy for each number of labels")
    .addOption(
      new Option('--budget <count>', 'the number of labels that the user gives')
        .argParser(wholeNumber(1, 100_000))
        .makeOptionMandatory(),
    )
    .addOption(new Option('--error-rate <share>', 'the share of answers that are wrong, such as 0.05').argParser(share))
    .option('--json', 'print the curves as JSON')
    .action(
      (
        files: string[],
        flags: ImportFlags & Omit<InputOf<'simulateWith'>, 'about'> & { about?: string; json?: boolean },
      ) =>
        withWorkbench(async (workbench) => {
          const isAboutWords = flags.about === 'words'
          await workbench.createProject(importInput(files, { ...flags, tagsAre: isAboutWords ? 'ignored' : 'gold' }))
          const simulation = await (isAboutWords
            ? workbench.simulateWords(flags)
            : workbench.simulateWith({ ...flags, about: attributeNamed(flags.about) }))
          say(
            `${isAboutWords ? 'F1' : 'Accuracy'} in per cent over all words. This uses gold: it answers the questions, and scores the result.`,
          )
          await print(flags.json ? `${JSON.stringify(simulation)}\n` : curveTable(simulation))
        }),
    )
}
