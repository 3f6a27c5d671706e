// Runs the paper's protocol, and prints the figures of docs/paper.md. Stopped and started again, it resumes.
import { join } from 'node:path'
import { Command } from 'commander'
import { print, say, withWorkbench } from '../src-main/cli/terminal'
import { describeProblem, problemOf } from '../src-main/errors'
import { describeReproduction } from './reproduce-tables'

const command = new Command('npm run reproduce --')
  .argument('<wsj>', "the folder of the Wall Street Journal sample's .mrg files")
  .argument('[ewt]', "UD English-EWT's en_ewt-ud-train.conllu")
  .option('--output <folder>', 'where results are kept and found again', 'paper-results')
  .option('--no-train', 'only sum up the results that the folder has')
  .parse()
const [wsj, ewt] = command.args
const { output, train } = command.opts<{ output: string; train: boolean }>()

const CORPORA = [
  { name: 'WSJ', path: wsj, sizes: [48_000, 94_000] },
  { name: 'EWT', path: ewt, sizes: [193_000] },
]

try {
  await withWorkbench(async (workbench) => {
    for (const { name, path, sizes } of CORPORA.filter((corpus) => corpus.path)) {
      const folder = join(output, name.toLowerCase())
      const summary = await workbench.runExperimentFile({ spec: 'paper', corpus: [path], sizes, output: folder, train })
      await print(describeReproduction(name, summary))
      if (summary.counts.failed > 0) process.exitCode = 1
    }
  })
} catch (error) {
  say(describeProblem(problemOf(error)))
  process.exitCode = 1
}
