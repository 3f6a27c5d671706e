// The commands for work that several annotators share.
import { type Command, Option } from 'commander'
import { counted, describeSharedWords, formatCoefficient, formatCount, formatShare, inPoints } from '../wording'
import { attributeNamed, nameOfAnnotator, namesIn } from '../wording'
import { SHARE_CHOICES } from '../workbench/choices'
import type { AgreementReport, SharingRequest } from '../workbench/types'
import { withProject } from './commands'
import { aboutOption, encodingOption, share, wholeNumber, withOptions } from './options'
import { tableOf } from './table'
import { print, say, withWorkbench } from './terminal'

/** There may be thousands of lemmas. `--json` gives them all. */
const MOST_VALUES = 256

function reportOf(report: AgreementReport): string {
  const { words, observed, alpha, pairs, tags } = report
  const ofPairs = pairs.map((pair) => [
    pair.annotators.map(nameOfAnnotator).join(' and '),
    ...[formatCount(pair.words), inPoints(pair.observed), formatCoefficient(pair.kappa)],
  ])
  const ofTags = tags
    .slice(0, MOST_VALUES)
    .map((own) => [own.tag, formatCount(own.answers), inPoints(own.observed), formatCoefficient(own.alpha)])
  return [
    `Agreement ${formatShare(observed ?? 0, 1)} on ${counted(words, 'word')}. Krippendorff's alpha ${formatCoefficient(alpha)}.`,
    `${describeSharedWords(report)}\n`,
    tableOf(['Annotators', 'Words', 'Agreement', "Cohen's kappa"], ofPairs),
    tableOf(['Value', 'Answers', 'Agreement', 'Alpha'], ofTags),
  ].join('\n')
}

interface ShareFlags extends Omit<SharingRequest, 'unit' | 'count' | 'about'> {
  readonly about?: string
  readonly questions?: number
  readonly sentences?: number
  readonly output: string
}

export function addAnnotatorCommands(program: Command): void {
  const count = wholeNumber(1, 100_000)
  program
    .command('share <project>')
    .description('share out questions or sentences, as a project file for each annotator')
    .addOption(
      new Option('--annotators <names>', 'their names, separated by commas').argParser(namesIn).makeOptionMandatory(),
    )
    .addOption(new Option('--questions <count>', 'how many in all').argParser(count).conflicts('sentences'))
    .addOption(aboutOption().conflicts('sentences'))
    .addOption(new Option('--sentences <count>', 'how many in all, to proofread').argParser(count))
    .addOption(new Option('--overlap <share>', 'the share that every annotator gets (default: 0.2)').argParser(share))
    .addOption(new Option('--choice <kind>', 'which to share out (default: random)').choices(SHARE_CHOICES))
    .addOption(
      new Option('--seed <number>', 'the seed for the random choice (default: 1)').argParser(
        wholeNumber(0, 2 ** 32 - 1),
      ),
    )
    .option('--output <folder>', 'the folder for the files', '.')
    .action((path: string, { questions, sentences, output, ...flags }: ShareFlags, command: Command) => {
      const count = questions ?? sentences ?? command.error('error: Give --questions or --sentences, with a number.')
      return withProject(path, async (workbench) => {
        await workbench.shareOut({
          ...flags,
          about: attributeNamed(flags.about),
          unit: questions ? 'questions' : 'sentences',
          count,
          folder: output,
        })
      })
    })

  withOptions(program.command('agreement <files...>'), aboutOption(), encodingOption())
    .description('measure how far annotators agree, in label tables with an annotator column or in projects')
    .option('--json', 'print the figures as JSON')
    .action((files: string[], { about, encoding, json }: { about?: string; encoding?: string; json?: boolean }) =>
      withWorkbench(async (workbench) => {
        const report = await workbench.agreementOfFiles({ about: attributeNamed(about), files, encoding })
        if (report.words === 0) say('No word has a label from two annotators, so there is no agreement to measure.')
        if (json) await print(`${JSON.stringify(report)}\n`)
        else if (report.words > 0) await print(reportOf(report))
      }),
    )
}
