// How well, and how fast, raw text is divided into a treebank's words and sentences. docs/reference/words.md has the method.
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { parseArgs } from 'node:util'
import { mean } from 'simple-statistics'
import { range } from '../src-main/arrays'
import { dividedTexts } from '../src-main/division/dividing'
import type { SplitRule } from '../src-main/corpus/split-rules'
import { tokenise } from '../src-main/corpus/tokenise'
import type { TokenisedText } from '../src-main/corpus/tokenised-text'
import { sentenceF1, wordF1 } from '../src-main/evaluation/alignment'
import { simulateDivision } from '../src-main/evaluation/division-simulation'
import { readSplitRuleFile } from '../src-main/formats/definitions/split-rule-file'
import { installedPath } from '../src-main/installation'
import { inPoints } from '../src-main/wording'
import { printLearnerTimes } from './words/speed'
import { ownScores, peerScore } from './words/taught'
import { beginningOf, goldOf, textLineOf, type Treebank, treebanksIn } from './words/treebanks'

const USAGE =
  'Usage: npm run bench:words -- CORPUS_FOLDER [--part tokenising|learning|taught|speed] [--only it,cy] [--rscript PATH]'
const ANSWERS = [0, 30, 100, 300]
const LEARNED_WORDS = 20_000
const WITH_CLITICS = ['am', 'ar', 'cop', 'cy', 'it', 'wo']
const LONGEST_PARAGRAPH = 10
const TIMED = { words: 2_000_000, rules: 200, runs: 3 }

/** Its sentences in paragraphs, as in a text file. */
function runningTextOf({ sentences }: Treebank): string {
  let text = ''
  let inParagraph = 0
  for (const sentence of sentences) {
    if (inParagraph === LONGEST_PARAGRAPH || /^# new(?:par|doc)/m.test(sentence)) {
      text += '\n\n'
      inParagraph = 0
    }
    const line = textLineOf(sentence)
    text += /[。！？]\p{P}?$/u.test(line) ? line : `${line} `
    inParagraph++
  }
  return text
}

function rulesFor(language: string): SplitRule[] {
  const name = installedPath('resources', 'split-rules', `${language}.csv`)
  return existsSync(name) ? readSplitRuleFile({ name, bytes: readFileSync(name) }, language) : []
}

const divided = (text: string, language: string, rules: readonly SplitRule[]): TokenisedText =>
  dividedTexts([{ text: tokenise(text, { language }) }], { rules, language })[0]

/** Processor time, the least of several runs. */
function secondsFor(work: () => unknown): number {
  const times = range(TIMED.runs).map(() => {
    const before = process.cpuUsage()
    work()
    const { user, system } = process.cpuUsage(before)
    return (user + system) / 1e6
  })
  return Math.min(...times)
}

/** On all the treebanks' text together, so that it has many forms. Suffix rules make up the number of rules. */
function printTimes(treebanks: readonly Treebank[]): void {
  const language = 'und'
  const once = treebanks.map(runningTextOf).join('\n\n')
  const repeated = once.repeat(Math.ceil(TIMED.words / tokenise(once, { language }).starts.length))
  const text = repeated.slice(0, tokenise(repeated, { language }).ends[TIMED.words - 1])
  const suffixes = [...'aeiou'].flatMap((vowel) => Array.from('klmnst', (consonant) => consonant + vowel))
  const rules = [
    ...suffixes.map((suffix): SplitRule => ({ token: `*${suffix}`, words: `* ${suffix}`, rest: 'known' })),
    ...['it', 'cy', 'wo', 'fi', 'en'].flatMap(rulesFor),
  ].slice(0, TIMED.rules)
  const [plain, split] = [[], rules].map((some) => secondsFor(() => divided(text, language, some)))
  console.log(`\nProcessor time for ${TIMED.words} words`)
  console.log(`No rules: ${plain.toFixed(2)} s`)
  console.log(`${rules.length} rules: ${split.toFixed(2)} s, or ${(split / plain).toFixed(2)} times that`)
}

const row = (cells: readonly (string | number)[]): void => console.log(`| ${cells.join(' | ')} |`)

function printHeadings(headings: readonly string[]): void {
  console.log()
  row(headings)
  row(headings.map(() => '---'))
}

function printTokenising(treebanks: readonly Treebank[]): void {
  printHeadings(['Treebank', 'Words', 'Sentences', 'Rules', 'Words with rules'])
  for (const treebank of treebanks) {
    const { name, language } = treebank
    const text = runningTextOf(treebank)
    const gold = goldOf(treebank)
    const rules = rulesFor(language)
    const found = tokenise(text, { language })
    const withRules =
      rules.length > 0 ? [rules.length, inPoints(wordF1([gold], [divided(text, language, rules)]))] : ['', '']
    row([name, inPoints(wordF1([gold], [found])), inPoints(sentenceF1(gold, found)), ...withRules])
  }
}

/** Gold answers the questions. */
function printLearning(treebanks: readonly Treebank[]): void {
  printHeadings(['Treebank', ...ANSWERS.map((count) => `${count} answers`)])
  const scores = treebanks.map((treebank) => {
    const gold = [goldOf(beginningOf(treebank, LEARNED_WORDS))]
    const { points } = simulateDivision({
      gold,
      tokenising: { language: treebank.language },
      budget: Math.max(...ANSWERS),
      seed: 1,
    })
    const own = ANSWERS.map((count) => points.findLast(({ labels }) => labels <= count)?.accuracy ?? 0)
    row([treebank.name, ...own.map(inPoints)])
    return own
  })
  const ofSix = scores.filter((_, at) => WITH_CLITICS.includes(treebanks[at].language))
  if (ofSix.length === WITH_CLITICS.length)
    row([`Mean of ${WITH_CLITICS.join(', ')}`, ...ANSWERS.map((_, at) => inPoints(mean(ofSix.map((own) => own[at]))))])
}

async function printTaught(treebank: Treebank, folder: string, rscript?: string): Promise<void> {
  printHeadings(['Taught by half of', 'Words', 'Tags from raw text', 'Tags on given words', 'Words, UDPipe 1'])
  const { words, tags, givenWords } = await ownScores(treebank, folder)
  row([
    treebank.name,
    ...[words, tags, givenWords].map(inPoints),
    rscript ? inPoints(peerScore(treebank, folder, rscript)) : '',
  ])
}

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    part: { type: 'string', multiple: true, default: ['tokenising', 'learning', 'taught', 'speed'] },
    rscript: { type: 'string' },
    only: { type: 'string' },
  },
})
if (positionals.length !== 1) {
  console.error(USAGE)
  process.exit(1)
}
const treebanks = treebanksIn(positionals[0]).filter(
  ({ language }) => values.only?.split(',').includes(language) ?? true,
)
if (values.part.includes('tokenising')) {
  printTokenising(treebanks)
  printTimes(treebanks)
}
if (values.part.includes('learning')) printLearning(treebanks)
const coptic = treebanks.find(({ language }) => language === 'cop')
const scratch = mkdtempSync(join(tmpdir(), 'tagwright-'))
try {
  if (coptic && values.part.includes('taught')) await printTaught(coptic, scratch, values.rscript)
  if (coptic && values.part.includes('speed')) await printLearnerTimes(coptic, scratch)
} finally {
  rmSync(scratch, { recursive: true })
}
