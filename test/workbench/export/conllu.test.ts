import { expect, test } from 'vitest'
import { range } from '../../../src-main/arrays'
import { outcomeOf } from '../../../src-main/errors'
import { seededRandom } from '../../../src-main/random'
import { cutWord } from '../../support/dividing'
import { projectOf } from '../../support/project'

const TREEBANK = `# newdoc id = d
# sent_id = s
# text = Volvimos del puerto.
# text_en = We came back.
1 Volvimos volver VERB V Mood=Ind 0 root 0:root Gloss=return
2-3 del _ _ _ _ _ _ _ Note=x
2 de de ADP P _ 4 case 4:case _
3 el el DET D _ 4 det 4:det _
4 puerto puerto NOUN N _ 1 obl 1:obl SpaceAfter=No
5 . . PUNCT F _ 1 punct 1:punct _

# newpar
# sent_id = s-2
# text = Ana come pan y Luis arroz
1 Ana Ana PROPN N _ 2 nsubj 2:nsubj _
2 come comer VERB V _ 0 root 0:root _
3 pan pan NOUN N _ 2 obj 2:obj _
4 y y CCONJ C _ 5 cc 5.1:cc _
5 Luis Luis PROPN N _ 2 conj 5.1:nsubj _
5.1 come comer VERB V _ _ _ 2:conj _
6 arroz arroz NOUN N _ 5 orphan 5.1:obj _

# sent_id = t
# text = Llueve mucho
1 Llueve llover VERB V _ 0 root 0:root _
2 mucho mucho ADV R _ 1 advmod 1:advmod _

`.replace(/^\d.*/gm, (line) => line.replaceAll(' ', '\t'))

const rowsIn = (text, id = /^\d+\t/) =>
  text
    .split('\n')
    .filter((line) => id.test(line))
    .map((line) => line.split('\t'))

function checkSentence(block) {
  const [words, nodes] = [rowsIn(block), rowsIn(block, /^[\d.]+\t/)]
  expect(words.map(([id]) => Number(id))).toEqual(range(words.length).map((at) => at + 1))
  expect(words.filter((cells) => cells[6] === '0').map((cells) => cells[7])).toEqual(['root'])
  const headsOf = [(cells) => [cells[6]], (cells) => cells[8].split('|').map((edge) => edge.split(':')[0])]
  ;[words, nodes].forEach((rows, kind) => {
    const reached = new Set(['0'])
    for (const head of reached) for (const cells of rows) if (headsOf[kind](cells).includes(head)) reached.add(cells[0])
    expect(reached.size).toBe(rows.length + 1)
    expect(rows.flatMap(headsOf[kind]).filter((head) => !reached.has(head))).toEqual([])
  })
  let [text, covered] = ['', 0]
  for (const [id, form, ...rest] of rowsIn(block, /^[\d-]+\t/)) {
    if (parseInt(id) <= covered) continue
    covered = Number(id.split('-').at(-1))
    text += form + (rest[7].includes('SpaceAfter=No') ? '' : ' ')
  }
  expect(block.match(/^# text = .*/gm)).toEqual([`# text = ${text.trim()}`])
}

test.each([1, 2, 3, 4])(
  'corrections leave valid trees, and all that was said of other words (seed %i)',
  async (seed) => {
    const { workbench, words, exported } = await projectOf({ 'a.conllu': TREEBANK })
    const random = seededRandom(seed)
    const pick = (items) => items[Math.floor(random() * items.length)]
    const said = (cells) =>
      [1, 2, 3, 4, 5].map((at) => cells[at]).join() + cells[9].replace(/\|?(?:SpaceAfter=No|FeatsGuess=_)|^_$/g, '')
    const originals = new Map((await words()).map(({ id }, at) => [id, said(rowsIn(TREEBANK)[at])]))
    const edits = [
      ({ id, form }) => cutWord(workbench, { word: id, offset: pick(range(form.length)) }),
      ({ id }) => workbench.joinTokens({ word: id }),
      ({ id }) => workbench.splitSentence({ word: id }),
      ({ id }) => workbench.joinSentences({ word: id }),
    ]
    for (let step = 0; step < 15; step++) {
      await outcomeOf(async () => pick(edits)(pick(await words())))
      const [output, now] = [await exported('conllu', { learner: false }), await words()]
      const blocks = output.trim().split('\n\n')
      blocks.forEach(checkSentence)
      expect(new Set(output.match(/^# sent_id.*/gm)).size).toBe(blocks.length)
      expect(output).toContain('# text_en = We came back.')
      const rows = rowsIn(output)
      expect(rows.map(([, form]) => form)).toEqual(now.map(({ form }) => form))
      now.forEach(({ id }, at) => originals.has(id) && expect(said(rows[at])).toBe(originals.get(id)))
    }
  },
)

test('a split renumbers the heads, and its second piece depends on the first', async () => {
  const { workbench, idOf, exported } = await projectOf({ 'a.conllu': TREEBANK })
  await cutWord(workbench, { word: await idOf('Ana'), offset: 1 })
  const rows = rowsIn((await exported('conllu')).split('\n\n')[1], /^\d/)
  expect(rows.map((cells) => [0, 6, 8].map((at) => cells[at]).join(' ')).join(', ')).toBe(
    '1-2 _ _, 1 3 3:nsubj, 2 1 1:dep, 3 0 0:root, 4 3 3:obj, 5 6 6.1:cc, 6 3 6.1:nsubj, 6.1 _ 3:conj, 7 6 6.1:obj',
  )
})

const OWN = { 'own.vert': 'suru\tn\ntola\tv\nbum\tideo\n' }

test.each<[string, Record<string, string>, object]>([
  ['a text with its own tags', OWN, {}],
  ['a treebank', { 'a.conllu': TREEBANK }, {}],
  ['a treebank that is read by XPOS', { 'a.conllu': TREEBANK }, { reading: { tagColumn: 'xpos' } }],
  ['both', { 'a.conllu': TREEBANK, ...OWN, 'z.conllu': TREEBANK }, {}],
])('%s, with a tag renamed, comes back into a new project and into its own', async (_, files, options) => {
  const { workbench, box, text, exported } = await projectOf(files, options)
  const [tag] = (await workbench.overview())!.tags
  await workbench.saveTag({ ...tag, upos: [...tag.upos], name: 'thing' })
  const [before, output] = [await text(), await exported('conllu')]
  expect(rowsIn(output).filter((cells) => !/^[A-Z_]+$/.test(cells[3]))).toEqual([])
  const other = await projectOf({ 'out.conllu': output })
  expect(await other.text()).toBe(before)
  expect(await other.exported('conllu')).toBe(output)
  await workbench.exportToFile({ format: 'conllu', path: box.path('out.conllu') })
  await workbench.addDocuments({ files: [box.path('out.conllu')] })
  expect(await text()).toBe(`${before}|${before}`)
})
