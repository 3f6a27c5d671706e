// A long text is tagged in batches and written in pieces, which must not show in the result.
import { gzipSync } from 'node:zlib'
import { expect, test } from 'vitest'
import { NO_FIELDS } from '../../../src-main/corpus/fields'
import { tokenise } from '../../../src-main/corpus/tokenise'
import { piecesOfFile, readFile, WRITE_FORMATS, writeFile, WRITERS } from '../../../src-main/formats/formats'
import { unpacked } from '../../../src-main/formats/io/original'
import { RunningJobs } from '../../../src-main/jobs/jobs'
import { InputFiles } from '../../../src-main/workbench/files/input-files'
import { dividedBy, loadTagger, tagInBatches, tagTexts } from '../../../src-main/workbench/taggers/loading'
import { projectOf } from '../../support/project'
import { fileOf, problemFrom, toySentences, toyText } from '../../support/toys'

/** Each verb takes the next word into its token, and each noun has a number. */
const TREEBANK = toySentences(60)
  .map((sentence) => {
    const lines = sentence.map(([form, tag], at) => {
      const range = tag === 'VERB' ? `${at + 1}-${at + 2}\t${form}${sentence[at + 1][0]}${'\t_'.repeat(8)}\n` : ''
      const features = tag === 'NOUN' ? 'Number=Sing' : '_'
      return `${range}${at + 1}\t${form}\t${form.replace(/ed$/, '')}\t${tag}\t_\t${features}\t_\t_\t_\t_\n`
    })
    return `${lines.join('')}\n`
  })
  .join('')

test('batches and pieces give the same bytes in every format, and a late failure leaves no file', async () => {
  const { workbench, box } = await projectOf({ 'toy.conllu': TREEBANK }, { reading: { language: 'en' } })
  await workbench.trainWith({ states: 12 })
  await workbench.exportToFile({ format: 'tagger', path: box.path('toy.tagger') })
  const { tagger } = await loadTagger(new InputFiles(), box.path('toy.tagger'))
  const raw = toyText(500, 2).replaceAll('stone', 'wug').replaceAll('ed the', 'edthe')
  const divided = dividedBy(tagger, tokenise(raw, tagger))
  const guessedWords = new Uint8Array(divided.starts.length).fill(1)
  const document = { ...divided, guessedWords, name: 'new.txt', reading: tagger, fields: NO_FIELDS }
  const session: any = { jobs: new RunningJobs(undefined as any, () => {}) }
  const [whole, batched] = [
    tagTexts(tagger, [document]),
    await tagInBatches(session, tagger, [document], { batchWords: 300 }),
  ].map(({ values, ...tagging }) => {
    return { documents: [document], tags: tagger.tags, tagging, values, provenance: true, sentencesBefore: 0 }
  })
  expect(document.parts?.forms).toContain('the')
  expect(batched.values.lemma?.names).toContain('cross')
  expect(batched.values.features?.names).toContain('Number=Sing')
  expect([...piecesOfFile(batched, 'conllu')].length).toBeGreaterThan(1)

  const files = [box.write('new.txt', raw)]
  for (const format of WRITE_FORMATS) {
    const expected = Buffer.from(
      format === 'xlsx' ? writeFile(whole, format) : [...WRITERS[format].write(whole)].join(''),
    )
    const pieces = Array.from(piecesOfFile(batched, format), ({ bytes }) => bytes)
    expect(Buffer.concat(pieces).equals(expected), format).toBe(true)
    if (format !== 'conllu') continue
    box.succeed('tag new.txt --tagger toy.tagger --to conllu --provenance --output out.conllu')
    expect(box.bytes('out.conllu').equals(expected)).toBe(true)
  }

  // Inline text cannot hold the last word, and several pieces come before it.
  const late = box.write('late.jsonl', `${'{"words":[{"form":"heron"}]}\n'.repeat(12_000)}{"words":[{"form":"a b"}]}\n`)
  const output = box.write('out.txt', 'earlier')
  const before = box.list()
  const request = { files: [...files, late], tagger: box.path('toy.tagger'), format: 'inline' as const, output }
  expect((await problemFrom(() => workbench.tagFiles(request))).code).toBe('unwritable-form')
  expect([box.read('out.txt'), box.list()]).toEqual(['earlier', before])
})

test('a large treebank that is unpacked in pieces reads as it does whole', async () => {
  const file = fileOf('large.conllu', TREEBANK.replaceAll('\n\n', `\n\n# ${'é'.repeat(40_000)}\n`))
  const packed = unpacked({ name: file.name, gzipped: gzipSync(file.bytes) })
  Object.defineProperty(packed, 'bytes', { get: () => expect.unreachable('The whole file was unpacked.') })
  expect(await readFile(packed, { language: 'en' })).toEqual(await readFile(file, { language: 'en' }))
})
