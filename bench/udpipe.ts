// Usage: npm run bench:peer -- CORPORA [--rscript PATH] [--only NAME]... [--timings COUNT]
// A saved tagger beside UDPipe 1, in accuracy on unseen text and in speed. Gold answers the questions, and trains UDPipe.
import { execFileSync } from 'node:child_process'
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { parseArgs } from 'node:util'
import { median } from 'simple-statistics'
import { range, shuffle } from '../src-main/arrays'
import { formAt, sentenceCount } from '../src-main/corpus/corpus'
import { readTaggerFile, writeTaggerFile } from '../src-main/formats/definitions/tagger-file'
import { installedPath } from '../src-main/installation'
import { seededRandom } from '../src-main/random'
import { tagWith } from '../src-main/tagging/tagger'
import type { Values } from '../src-main/tagging/values'
import { formatCount } from '../src-main/wording'
import { meanOf, printHead, printShares } from './accuracy/common'
import { taughtTagger } from './accuracy/held-out'
import {
  type GoldCorpus,
  LARGE_TREEBANK,
  loadTreebank,
  MORPHOLOGY_TREEBANKS,
  partOf,
  UNTUNED_MORPHOLOGY_TREEBANKS,
} from './treebanks'

const ANSWERS = 300
const PEER_WORDS = [1000, 3000]
/** With this many, UDPipe's tags are about as accurate as ours. */
const TIMED_PEER_WORDS = 10_000
const ATTRIBUTES = ['tags', 'lemmas', 'features']

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    rscript: { type: 'string', default: 'Rscript' },
    only: { type: 'string', multiple: true },
    timings: { type: 'string', default: '3' },
  },
})
const [folder] = positionals
const scratch = mkdtempSync(join(tmpdir(), 'tagwright-'))
const taggerPath = join(scratch, 'own.tagger')
const peerPath = join(scratch, 'peer.udpipe')

/** A word's values, in the order of ATTRIBUTES. */
type Row = readonly (string | undefined)[]

const valueAt = (values: Values | undefined, word: number): string | undefined => values?.names[values.valueOf[word]]

const rowsOf = ({ tags, gold, values }: Pick<GoldCorpus, 'tags' | 'gold' | 'values'>): Row[] =>
  Array.from(gold, (tag, word) => [tags[tag]?.name, valueAt(values.lemma, word), valueAt(values.features, word)])

function accuraciesOf(found: readonly Row[], gold: readonly Row[]): number[] {
  if (found.length !== gold.length) throw new Error(`There are ${found.length} words in place of ${gold.length}.`)
  return ATTRIBUTES.map((_, column) => {
    const scored = range(gold.length).filter((word) => gold[word][column] !== undefined)
    return scored.filter((word) => found[word][column] === gold[word][column]).length / scored.length
  })
}

/** Writes a line for each word, and an empty line after each sentence. @returns The file's path. */
function saved(name: string, { words }: GoldCorpus, lineOf: (word: number, position: number) => string): string {
  const blocks = range(sentenceCount(words)).map((sentence) => {
    const [first, end] = words.sentenceStarts.subarray(sentence)
    return `${range(end - first)
      .map((at) => `${lineOf(first + at, at + 1)}\n`)
      .join('')}\n`
  })
  writeFileSync(join(scratch, name), blocks.join(''))
  return join(scratch, name)
}

const asWords = (corpus: GoldCorpus): string => saved('words.vert', corpus, (word) => formAt(corpus.words, word))

const udpipe = (...inputs: string[]): unknown =>
  execFileSync(options.rscript, [installedPath('bench', 'udpipe.R'), ...inputs], { stdio: 'pipe' })

/** What both systems learn and give. */
type Output = 'all' | 'tags'

async function teachOwn(taught: GoldCorpus, output: Output): Promise<Uint8Array> {
  const { tagger } = taughtTagger(taught, 1, ANSWERS, output === 'all' ? ['features', 'lemma'] : [])
  const bytes = await writeTaggerFile(tagger)
  writeFileSync(taggerPath, bytes)
  return bytes
}

async function ownRows(taught: GoldCorpus, { words }: GoldCorpus): Promise<Row[]> {
  const bytes = await teachOwn(taught, 'all')
  const { tagOf, values } = tagWith(await readTaggerFile({ name: taggerPath, bytes }), words)
  return rowsOf({ tags: taught.tags, gold: tagOf, values })
}

/** It is trained on whole sentences from all through the text, until they hold so many words. */
function teachPeer(taught: GoldCorpus, wordCount: number, output: Output): void {
  const { sentenceStarts } = taught.words
  const chosen = new Set<number>()
  let count = 0
  for (const sentence of shuffle(range(sentenceCount(taught.words)), seededRandom(1))) {
    if (count >= wordCount) break
    chosen.add(sentence)
    count += sentenceStarts[sentence + 1] - sentenceStarts[sentence]
  }
  const sample = partOf(taught, (sentence) => chosen.has(sentence))
  const rows = rowsOf(sample)
  const lineOf = (word: number, position: number): string => {
    const [tag = 'X', lemma = '_', features = '_'] = rows[word]
    return `${position}\t${formAt(sample.words, word)}\t${lemma}\t${tag}\t_\t${features}\t_\t_\t_\t_`
  }
  udpipe('train', peerPath, saved('sample.conllu', sample, lineOf), output)
}

function peerRows(taught: GoldCorpus, wordCount: number, unseen: GoldCorpus): Row[] {
  teachPeer(taught, wordCount, 'all')
  udpipe('tag', peerPath, asWords(unseen), join(scratch, 'peer.conllu'))
  const lines = readFileSync(join(scratch, 'peer.conllu'), 'utf8').match(/^\d+\t.*/gm) ?? []
  return lines.map((line) => line.split('\t')).map(([, , lemma, tag, , features]) => [tag, lemma, features])
}

interface Seconds {
  readonly clock: number
  /** Of all threads. */
  readonly processor: number
}

/** The shell's `times` has a child's processor time, and Node does not. */
function secondsOf(...command: string[]): Seconds {
  const started = performance.now()
  const report = execFileSync('sh', ['-ec', '"$@" >&2; times', 'sh', ...command], { encoding: 'utf8', stdio: 'pipe' })
  const [user, system] = Array.from(
    report.matchAll(/(\d+)m([\d.]+)s/g),
    ([, minutes, seconds]) => 60 * Number(minutes) + Number(seconds),
  ).slice(2)
  return { clock: (performance.now() - started) / 1000, processor: user + system }
}

/** The last two that were taught. Each is a process that reads a word a line and writes CoNLL-U, and they take turns. */
function compareSpeed(title: string): string {
  const corpus = loadTreebank(folder, LARGE_TREEBANK)
  const words = asWords(corpus)
  const output = join(scratch, 'timed.conllu')
  const cli = installedPath('out', 'main', 'cli.js')
  const turns = range(Number(options.timings)).map(() => [
    secondsOf(process.execPath, cli, 'tag', words, '--tagger', taggerPath, '--to', 'conllu', '--output', output),
    secondsOf(options.rscript, installedPath('bench', 'udpipe.R'), 'tag', peerPath, words, output),
  ])
  const figures = (['clock', 'processor'] as const).map((kind) => {
    const [own, peer] = [0, 1].map((side) => median(turns.map((turn) => turn[side][kind])))
    return `${kind} ${own.toFixed(2)} s against UDPipe's ${peer.toFixed(2)} s, ${(peer / own).toFixed(1)} times as fast`
  })
  return `${title} for ${formatCount(corpus.gold.length)} English words, with the start-up: ${figures.join('; ')}.`
}

try {
  const systems = [
    `${ANSWERS} answers of each kind`,
    ...PEER_WORDS.map((words) => `UDPipe, ${formatCount(words)} words`),
  ]
  printHead([
    'Last fifth',
    ...systems.flatMap((system) => ATTRIBUTES.map((name, at) => (at === 0 ? `${system}: ${name}` : name))),
  ])
  const rows: number[][] = []
  const speeds: string[] = []
  for (const treebank of [...MORPHOLOGY_TREEBANKS, ...UNTUNED_MORPHOLOGY_TREEBANKS]) {
    if (options.only && !options.only.includes(treebank.name)) continue
    const all = loadTreebank(folder, treebank)
    const cut = Math.round(0.8 * sentenceCount(all.words))
    const taught = partOf(all, (sentence) => sentence < cut)
    const unseen = partOf(all, (sentence) => sentence >= cut)
    const found = [await ownRows(taught, unseen), ...PEER_WORDS.map((words) => peerRows(taught, words, unseen))]
    rows.push(found.flatMap((own) => accuraciesOf(own, rowsOf(unseen))))
    printShares(treebank.name, rows[rows.length - 1])
    if (treebank.name !== 'English' || Number(options.timings) === 0) continue
    speeds.push(compareSpeed('Tags, lemmas and features'))
    await teachOwn(taught, 'tags')
    teachPeer(taught, TIMED_PEER_WORDS, 'tags')
    speeds.push(compareSpeed('Tags only'))
  }
  printShares('**Mean**', meanOf(rows))
  console.log(speeds.join('\n'))
} finally {
  rmSync(scratch, { recursive: true })
}
