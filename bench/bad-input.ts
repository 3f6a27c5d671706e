// Files that are small or simple to make and costly to read. Each should be refused or read within 2 s and 500 MB.
// npm run bench:bad-input -- [PART OF A NAME]
import { spawnSync } from 'node:child_process'
import { randomBytes } from 'node:crypto'
import { appendFileSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { gzipSync, zipSync } from 'fflate'
import { range } from '../src-main/arrays'
import { tableOf } from '../src-main/cli/table'
import { installedPath } from '../src-main/installation'

const repeated = (count: number, piece: (at: number) => string): string => range(count).map(piece).join('')
const cell = (text: string, reference = ''): string =>
  `<c${reference && ` r="${reference}"`} t="inlineStr"><is><t>${text}</t></is></c>`

function workbook(rows: string, sharedString = ''): Uint8Array {
  const link = (id: string, kind: string): string => `<Relationship Id="${id}" Type="x/${kind}" Target="${id}.xml"/>`
  const parts = {
    'xl/_rels/workbook.xml.rels': `<Relationships>${link('a', 'worksheet')}${link('s', 'sharedStrings')}</Relationships>`,
    'xl/workbook.xml': '<workbook><sheet name="Words" r:id="a"/></workbook>',
    'xl/s.xml': `<sst><si><t>${sharedString}</t></si></sst>`,
    'xl/a.xml': `<worksheet><sheetData><row>${cell('form')}${cell('tag')}</row>${rows}</sheetData></worksheet>`,
  }
  return zipSync(Object.fromEntries(Object.entries(parts).map(([path, xml]) => [path, Buffer.from(xml)])), { level: 1 })
}

const COMMANDS = {
  text: 'convert FILE --to jsonl --output out.jsonl',
  pack: 'train small.tagwright --knowledge FILE --method plain --iterations 1',
  labels: 'label small.tagwright FILE',
  'tag set': 'new other.tagwright small.txt --tagset FILE',
  tagger: 'tag small.txt --tagger FILE --to jsonl --output out.jsonl',
  experiment: 'experiment FILE --output results',
}
type Use = keyof typeof COMMANDS
const TABLE_USES: Use[] = ['text', 'pack', 'labels', 'tag set']

/** In pieces, because the memory of this process would count in the peak of the next that it starts. */
const megabytesOfOneWord = (count: number): Uint8Array[] => Array<Uint8Array>(count).fill(Buffer.alloc(1e6, 'a'))

/** @param padding Random bytes make the file larger, and so allow it to unpack to more. */
function taggerOf(item: string, count: number, padding = 0): Uint8Array[] {
  const json = `{"letters":"${randomBytes(padding).toString('base64')}","abbreviations":[${item.repeat(count)}0]}`
  return [Buffer.from('Tagwright tagger, version 2\n'), gzipSync(Buffer.from(json))]
}

const patternRule = (pattern: string): string => `  - only: NOUN\n    pattern: "${pattern}"\n`
const CASES: [file: string, uses: Use[], make: () => string | Uint8Array | Uint8Array[]][] = [
  ['80-million-lists.tagger', ['tagger'], () => taggerOf('[],', 80e6)],
  ['240-million-spaces.tagger', ['tagger'], () => taggerOf(' ', 240e6)],
  ['padded-numbers.tagger', ['tagger'], () => taggerOf('0,', 4.9e6, 5e6)],
  ['padded-objects.tagger', ['tagger'], () => taggerOf('{},', 0.99e6, 5e6)],
  ['25-million-empty-cells.xlsx', TABLE_USES, () => workbook(`<row>${'<c/>'.repeat(25e6)}</row>`)],
  [
    'column-xfd.xlsx',
    TABLE_USES,
    () => workbook(repeated(1e5, (at) => `<row>${cell('a')}${cell('X')}${cell('b', `XFD${at + 2}`)}</row>`)),
  ],
  [
    'shared-string.xlsx',
    TABLE_USES,
    () => workbook(`<row><c t="s"><v>0</v></c>${cell('X')}</row>`.repeat(1e5), 'a'.repeat(32_000)),
  ],
  ['25-million-empty-rows.xlsx', ['text'], () => workbook('<row/>'.repeat(25e6))],
  ['25-million-commas.csv', TABLE_USES, () => `form,tag\na,X\n${','.repeat(25e6)}\n`],
  ['one-word.txt', [...TABLE_USES, 'experiment'], () => megabytesOfOneWord(499)],
  ['one-word-of-49-mb.txt', ['text', 'pack'], () => megabytesOfOneWord(49)],
  ['20000-keys.yaml', ['pack', 'tag set', 'experiment'], () => repeated(20_000, (at) => `word${at}: value\n`)],
  ['a-million-keys.yaml', ['pack'], () => repeated(1e6, (at) => `w${at}: v\n`)],
  ['20000-categories.txt', ['pack'], () => repeated(20_000, (at) => `word${at}: value${at}\n`)],
  ['long-pattern.yaml', ['pack'], () => `rules:\n${patternRule('(.?){1000}'.repeat(20))}`],
  ['longest-pattern.yaml', ['pack'], () => `rules:\n${patternRule(`(${'.?'.repeat(490)}){1000}`)}`],
  ['twenty-patterns.yaml', ['pack'], () => `rules:\n${patternRule('(.?){1000}').repeat(20)}`],
  ['deep.flextext', ['text'], () => `<document>${'<a>\n'.repeat(5e6)}`],
]

const TELL_USAGE = `data:text/javascript,process.on('exit', () => console.error('usage', JSON.stringify(process.resourceUsage())))`
const folder = mkdtempSync(join(tmpdir(), 'tagwright-'))

/** @returns The seconds on the clock and of the processor, the peak in megabytes, and the outcome. */
function measure(command: string): string[] {
  const started = performance.now()
  const program = ['--import', TELL_USAGE, installedPath('out', 'main', 'cli.js'), ...command.split(' ')]
  const { status, stderr } = spawnSync(process.execPath, program, { cwd: folder, encoding: 'utf8', timeout: 60_000 })
  const seconds = ((performance.now() - started) / 1000).toFixed(1)
  const report = [...stderr.matchAll(/^usage (.*)/gm)].at(-1)?.[1]
  if (!report) return [seconds, '', '', 'Did not finish.']
  const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(report) as NodeJS.ResourceUsage
  const outcome = status === 0 ? 'Read.' : (/^tagwright: (?:[^:]*: )?(.{0,70})/m.exec(stderr)?.[1] ?? 'Failed.')
  return [seconds, ((userCPUTime + systemCPUTime) / 1e6).toFixed(1), ((1024 * maxRSS) / 1e6).toFixed(0), outcome]
}

try {
  writeFileSync(join(folder, 'small.txt'), 'The heron stood in the river.')
  const rows = [['small.txt', 'for comparison', ...measure('new small.tagwright small.txt')]]
  for (const [file, uses, make] of CASES.filter(([name]) => name.includes(process.argv[2] ?? ''))) {
    for (const piece of [make()].flat()) appendFileSync(join(folder, file), piece)
    for (const use of uses) rows.push([file, use, ...measure(COMMANDS[use].replace('FILE', file))])
    for (const made of [file, 'other.tagwright', 'out.jsonl']) rmSync(join(folder, made), { force: true })
  }
  console.log(tableOf(['File', 'Read as', 'Seconds', 'Processor, s', 'Peak, MB', 'Outcome'], rows))
} finally {
  rmSync(folder, { recursive: true })
}
