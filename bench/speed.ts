// The time of an EM iteration beside hmmlearn's, in alternating rounds. It prints the table of docs/speed.md.
import { cpus } from 'node:os'
import { Command } from 'commander'
import { mean, sampleStandardDeviation } from 'simple-statistics'
import { range } from '../src-main/arrays'
import { lexiconOf } from '../src-main/classes/lexicon'
import { tableOf } from '../src-main/cli/table'
import { namesOf } from '../src-main/corpus/tag-set'
import { runEm } from '../src-main/hmm/em'
import { Engine } from '../src-main/hmm/engine'
import { layOut } from '../src-main/hmm/layout'
import type { Observations } from '../src-main/hmm/model'
import { nearUniformStart } from '../src-main/hmm/start'
import { CORES, Pool } from '../src-main/jobs/pool'
import type { Pack } from '../src-main/knowledge/pack'
import { topFormsPack } from '../src-main/knowledge/top-forms'
import { weighWords } from '../src-main/knowledge/weights'
import { builtInPack } from '../src-main/workbench/knowledge/built-in'
import { LARGE_TREEBANK, loadTreebank } from './treebanks'
import { Peer } from './hmmlearn'

const ROUNDS = 10
const ITERATIONS_A_ROUND = 20
const AGREEMENT = { states: 17, iterations: 50, tolerance: 1e-5 }
const SOFT_RATIO = 8

const command = new Command('npm run bench --')
  .argument('<folder>', 'the folder that holds en_ewt-ud-train.conllu')
  .option('--python <program>', 'a Python that has hmmlearn', 'python3')
  .option('--peer-iterations <count>', `hmmlearn's, for each ${ITERATIONS_A_ROUND} of ours`, Number, 2)
  .option('--first-row', 'only 45 states on one thread')
  .parse(process.argv, { from: 'node' })
const { python, peerIterations, firstRow } = command.opts<{ python: string; peerIterations: number; firstRow?: true }>()

const { words, tags, gold } = loadTreebank(command.args[0], LARGE_TREEBANK)
const { forms, formOf } = lexiconOf(words)
const text = { formCount: forms.length, formOf, sentenceStarts: words.sentenceStarts }
const [peer, pool] = [new Peer(python), new Pool()]

function unconstrained(stateCount: number): Observations {
  return {
    ...text,
    stateCount,
    profileOf: new Int32Array(formOf.length),
    weights: new Float32Array(stateCount).fill(1),
  }
}

function under(packs: readonly Pack[]): Observations {
  return { ...text, stateCount: tags.length, ...weighWords(words, { tags: namesOf(tags), packs }) }
}

interface Entrant {
  readonly name: string
  readonly observations: Observations
  readonly threads?: number
}

function enter({ observations, threads = 1 }: Entrant): { engine: Engine; helpers: Promise<void>[] } {
  const workspace = layOut(observations, threads)
  const engine = new Engine(workspace)
  engine.setParameters(nearUniformStart(observations.stateCount, forms.length, 1))
  const helperNumbers = range(workspace.scratches.length).slice(1)
  return { engine, helpers: helperNumbers.map((thread) => pool.run('helpTrain', { workspace, thread })) }
}

/** Unlike the clock, it is hardly changed by other programs. It cannot show what several threads gain. */
function processorMilliseconds(): number {
  const { user, system } = process.cpuUsage()
  return (user + system) / 1000
}

const megabytes = (bytes: number): string => `${Math.round(bytes / 1e6)} MB`
let peerPeakBytes = 0

/** Entrants with one number of states take turns with hmmlearn. The first is the one that the others are set against. */
async function race(entrants: readonly Entrant[]): Promise<string[][]> {
  const [{ observations }] = entrants
  await peer.start(observations, nearUniformStart(observations.stateCount, forms.length, 1))
  const lanes = entrants.map((entrant) => ({ ...entrant, ...enter(entrant), times: [] as number[], logLikelihood: 0 }))
  const peerTimes: number[] = []
  for (let round = 0; round < ROUNDS; round++) {
    const { milliseconds, peakBytes } = await peer.train(peerIterations)
    peerTimes.push(milliseconds)
    peerPeakBytes = peakBytes
    for (const lane of lanes) {
      const clock = lane.threads ? () => performance.now() : processorMilliseconds
      const started = clock()
      lane.logLikelihood = runEm(lane.engine, { iterations: ITERATIONS_A_ROUND }).curve[ITERATIONS_A_ROUND - 1]
      lane.times.push((clock() - started) / ITERATIONS_A_ROUND)
    }
  }
  for (const { engine } of lanes) engine.dismissHelpers()
  await Promise.all(lanes.flatMap(({ helpers }) => helpers))
  return lanes.map(({ name, times, logLikelihood }) => {
    const ratios = times.map((time, round) => peerTimes[round] / time)
    return [
      `${observations.stateCount} states${name}`,
      mean(times).toFixed(1),
      `${mean(peerTimes).toFixed(0)} (${sampleStandardDeviation(peerTimes).toFixed(0)})`,
      `${(mean(peerTimes) / mean(times)).toFixed(1)}×`,
      `${Math.min(...ratios).toFixed(0)}–${Math.max(...ratios).toFixed(0)}×`,
      `${(mean(lanes[0].times) / mean(times)).toFixed(2)}×`,
      logLikelihood.toFixed(3),
    ]
  })
}

/** Floors change EM's path, so they are off. */
async function checkAgreement(): Promise<void> {
  const { states, iterations, tolerance } = AGREEMENT
  const [observations, start] = [unconstrained(states), nearUniformStart(states, forms.length, 1)]
  const engine = new Engine(layOut(observations), { floors: false })
  engine.setParameters(start)
  const ours = runEm(engine, { iterations: iterations + 1 }).curve[iterations]
  const { version } = await peer.start(observations, start)
  const theirs = (await peer.train(iterations + 1)).logLikelihood
  const gap = Math.abs(ours / theirs - 1)
  console.log(`After ${iterations} iterations of ${states} states the log-likelihood is ${ours.toFixed(2)}, and in`)
  console.log(`hmmlearn ${version} ${theirs.toFixed(2)}: ${gap.toExponential(1)} apart, where ${tolerance} is allowed.`)
  if (!(gap <= tolerance)) process.exitCode = 1
}

const closed = ['penn-lexical', 'penn-closed'].flatMap((name) => builtInPack(name, tags)?.pack ?? [])
const softened = closed.map((pack) => ({ ...pack, strength: SOFT_RATIO }))
const { electron, node } = process.versions
console.log(
  `${formOf.length} words; ${electron ? `Electron ${electron}` : `Node ${node}`}; ${CORES} × ${cpus()[0].model}\n`,
)
const races: Entrant[][] = [
  [
    { name: '', observations: unconstrained(45) },
    { name: `, ${CORES} threads`, observations: unconstrained(45), threads: CORES },
  ],
  [{ name: '', observations: unconstrained(17) }],
  [
    { name: '', observations: unconstrained(tags.length) },
    { name: `, soft (${SOFT_RATIO}:1)`, observations: under(softened) },
    { name: ', Top 200', observations: under([...closed, topFormsPack(200, words, gold, namesOf(tags))]) },
  ],
]
try {
  const rows: string[][] = []
  for (const entrants of firstRow ? [races[0].slice(0, 1)] : races) rows.push(...(await race(entrants)))
  const header = ['Model', 'ms', 'hmmlearn, ms (sd)', 'Ratio', 'By round', 'Against the first', 'Log-likelihood']
  console.log(tableOf(header, rows))
  const peakBytes = 1024 * process.resourceUsage().maxRSS
  console.log(
    `Peak memory: ${megabytes(peakBytes)} for this whole benchmark, ${megabytes(peerPeakBytes)} for hmmlearn.`,
  )
  if (!firstRow) await checkAgreement()
} finally {
  peer.close()
  await pool.close()
}
