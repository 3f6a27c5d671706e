// What users wait for. It prints the first table of docs/speed.md.
import { execFileSync } from 'node:child_process'
import { mkdtempSync, rmSync } from 'node:fs'
import { cpus, tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import { Command } from 'commander'
import { median } from 'simple-statistics'
import { range } from '../src-main/arrays'
import { tableOf } from '../src-main/cli/table'
import { installedPath } from '../src-main/installation'
import { CORES } from '../src-main/jobs/pool'
import type { Waits } from './learner/times'
import { measureCommand } from './measure-command'

const command = new Command('npm run bench:learner --')
  .argument('<folder>', 'the folder that holds en_ewt-ud-train.conllu')
  .option('--rounds <count>', 'each time is the median of this many', Number, 3)
  .parse(process.argv, { from: 'node' })
const { rounds } = command.opts<{ rounds: number }>()
const treebank = resolve(command.args[0], 'en_ewt-ud-train.conllu')
const cli = installedPath('out', 'main', 'cli.js')
const folder = mkdtempSync(join(tmpdir(), 'tagwright-'))

/** Started by tsx itself, every worker thread would load tsx too, and that time would be counted. */
const WITH_TSX = `import('tsx/esm/api').then((tsx) => (tsx.register(), import(process.argv[1])))`

type Round = Waits & { readonly nextSeconds: number }

function measureRound(project: string): Round {
  const script = new URL('learner/waits.ts', import.meta.url).href
  const printed = execFileSync(process.execPath, ['-e', WITH_TSX, script, treebank, join(folder, project)])
  const nextSeconds = median(range(3).map(() => measureCommand(cli, `next ${project}`, folder).seconds))
  return { ...(JSON.parse(String(printed)) as Waits), nextSeconds }
}

const SECONDS_OF: Record<string, (round: Round) => number> = {
  'The first question after training, processor time': ({ firstQuestion }) => firstQuestion.processorSeconds,
  'The same with the training, processor time': (own) =>
    own.training.processorSeconds + own.firstQuestion.processorSeconds,
  'The same with the training, on the clock': (own) => own.training.seconds + own.firstQuestion.seconds,
  'Relearning and choosing questions, at 1,000 labels': ({ answer }) => answer.seconds,
  '`tagwright next` on a project already studied': ({ nextSeconds }) => nextSeconds,
  'Showing the text with its tags after one split': ({ split }) => split.seconds,
  'The learner catching up with that split': ({ splitLearned }) => splitLearned.seconds,
}

try {
  const measured = range(rounds).map((round) => measureRound(`${round}.tagwright`))
  const rows = Object.entries(SECONDS_OF).map(([name, of]) => [name, median(measured.map(of)).toFixed(2)])
  console.log(`${CORES} × ${cpus()[0].model}\n`)
  console.log(tableOf(['What is measured', 'Seconds'], rows))
} finally {
  rmSync(folder, { recursive: true })
}
