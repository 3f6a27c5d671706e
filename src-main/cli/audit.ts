import { type Command, Option } from 'commander'
import { attributeNamed, counted, describeAuditAge, describeWordsToAdd, formatCount, formatShare } from '../wording'
import { questionTable } from '../workbench/annotation/question-tables'
import type { Attribute, Workbench } from '../workbench/types'
import { withProject } from './commands'
import { aboutOption, annotatorOption, encodingOption, mapOption, wholeNumber, withOptions } from './options'
import { print, say } from './terminal'

interface AuditFlags {
  readonly about?: string
  readonly count?: number
  readonly answers?: string
  readonly fresh?: boolean
  readonly map?: string
  readonly annotator?: string
  readonly encoding?: string
  readonly json?: boolean
}

async function printWords(workbench: Workbench, about: Attribute, count: number, asJson = false): Promise<void> {
  const words = await workbench.listAuditWords({ about, count })
  if (words.length < count) say(`Only ${counted(words.length, 'word is', 'words are')} left to audit.`)
  const brief = words.map(({ sentence, position, form }) => ({ sentence, position, form }))
  await print(asJson ? `${JSON.stringify(brief)}\n` : questionTable(words, 'audit', about))
}

async function printResult(workbench: Workbench, about: Attribute, asJson = false): Promise<void> {
  const result = await workbench.scoreAudit({ about })
  const { answered, skipped, wordsToAdd, decisionsSince } = result
  const [accuracy, low, high] = [result.accuracy, result.low, result.high].map((share) => formatShare(share ?? 0, 1))
  if (asJson) await print(`${JSON.stringify(result)}\n`)
  else if (answered === 0)
    say('No word has been audited yet. Print some with --count, fill in the table, and give the file to --answers.')
  else if (result.accuracy === null)
    say('This audit is from a version of Tagwright that did not record the tags that it judged. Audit fresh words.')
  else {
    const counts = `${counted(answered, 'random word')}${skipped > 0 ? `, with ${formatCount(skipped)} more skipped` : ''}`
    await print(`Accuracy ${accuracy} (95% interval: ${low} to ${high}), on ${counts}, ${describeAuditAge(result)}.\n`)
  }
  if (wordsToAdd > 0) say(describeWordsToAdd(wordsToAdd))
  else if (decisionsSince > 0) say('To measure the text as it is now, audit fresh words with --count.')
}

export function addAuditCommand(program: Command): void {
  withOptions(program.command('audit <project>'), aboutOption(), annotatorOption(), encodingOption(), mapOption())
    .description('measure the accuracy on random words, which you answer without seeing any guess')
    .addOption(
      new Option('--count <count>', 'print this many words, as a table to fill in').argParser(wholeNumber(1, 100_000)),
    )
    .option('--answers <file>', 'import that table after you have filled it in')
    .addOption(new Option('--fresh', 'start a new audit on different words').conflicts('answers'))
    .option('--json', 'print the words or the result as JSON')
    .action((path: string, flags: AuditFlags) =>
      withProject(path, async (workbench) => {
        const about = attributeNamed(flags.about)
        const { count, json } = flags
        if (flags.fresh) await workbench.restartAudit({ about })
        if (flags.answers) await workbench.importAuditAnswers({ ...flags, about, file: flags.answers })
        await (count ? printWords(workbench, about, count, json) : printResult(workbench, about, json))
      }),
    )
}
