// What users of the window wait for.
import { execFileSync } from 'node:child_process'
import { mkdtempSync, rmSync } from 'node:fs'
import { cpus, tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import { Command } from 'commander'
import { median } from 'simple-statistics'
import { range } from '../src-main/arrays'
import { tableOf } from '../src-main/cli/table'
import { CORES } from '../src-main/jobs/pool'
import type { Waits } from './learner/times'

const command = new Command('npm run bench:learner --')
  .argument('<folder>', 'the folder that holds en_ewt-ud-train.conllu')
  .option('--rounds <count>', 'each time is the median of this many', Number, 3)
  .parse(process.argv, { from: 'node' })
const { rounds } = command.opts<{ rounds: number }>()
const treebank = resolve(command.args[0], 'en_ewt-ud-train.conllu')
const folder = mkdtempSync(join(tmpdir(), 'tagwright-'))

/** Started by tsx itself, every worker thread would load tsx too, and that time would be counted. */
const WITH_TSX = `import('tsx/esm/api').then((tsx) => (tsx.register(), import(process.argv[1])))`

function measureRound(project: string): Waits {
  const script = new URL('learner/waits.ts', import.meta.url).href
  const printed = execFileSync(process.execPath, ['-e', WITH_TSX, script, treebank, join(folder, project)])
  return JSON.parse(String(printed)) as Waits
}

const SECONDS_OF: Record<string, (round: Waits) => number> = {
  'The first question after training, processor time': ({ firstQuestion }) => firstQuestion.processorSeconds,
  'The same with the training, processor time': (own) =>
    own.training.processorSeconds + own.firstQuestion.processorSeconds,
  'The same with the training, on the clock': (own) => own.training.seconds + own.firstQuestion.seconds,
  'Relearning and choosing questions, at 1,000 labels': ({ answer }) => answer.seconds,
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
