import { strToU8, zipSync } from 'fflate'
import { expect, test } from 'vitest'
import { range } from '../../../src-main/arrays'
import { LIMITS } from '../../../src-main/errors'
import { readRows } from '../../../src-main/formats/io/table'
import { problemFrom } from '../../support/toys'

const link = (id, kind, target) => `<Relationship Id="${id}" Type="x/${kind}" Target="${target}"/>`
const links = (...each) => `<Relationships>${each.join('')}</Relationships>`

/** Its parts lie outside xl/, and are linked in each way that the standard allows. */
function workbook(rows, { shared = '', style = '<cellXfs/>', settings = '' } = {}) {
  const parts = {
    '_rels/.rels': links(link('w', 'officeDocument', 'book/Main.xml')),
    'book/Main.xml': `<workbook>${settings}<sheet name="Words" r:id="a"/></workbook>`,
    'book/_rels/Main.xml.rels': links(
      link('a', 'worksheet', '../my%20sheets/one.xml'),
      link('s', 'sharedStrings', '/strings.part'),
      link('f', 'styles', './styles.xml'),
    ),
    'my sheets/one.xml': `<worksheet><sheetData>${rows}</sheetData></worksheet>`,
    'strings.part': `<sst><si><t>${shared}</t></si></sst>`,
    'book/styles.xml': `<styleSheet>${style}</styleSheet>`,
  }
  const bytes = zipSync(Object.fromEntries(Object.entries(parts).map(([path, xml]) => [path, strToU8(xml)])))
  return { name: 'book.xlsx', bytes }
}

const SHARED = '<c t="s"><v>0</v></c>'
const FAR_ROW = `<row>${SHARED}<c r="XFD1"><v>1</v></c></row>`

test('parts are found by their links, wherever they lie', () => {
  expect(readRows(workbook(`<row>${SHARED}</row>`, { shared: 'river' }))).toMatchObject([{ cells: ['river'] }])
})

test.each([
  [12, 0.5, '1/2'],
  [13, 1.75, '1 3/4'],
  [11, 12345, '1.23E+04'],
  [37, -1200, '(1,200)'],
  [60, 1.5, '1.50'],
  [69, 0.5, '1/2'],
  ['?/8', 0.25, '2/8'],
  ['0&quot;th&quot;', 4, '4th'],
  ['000\\-0000', 5551234, '555-1234'],
  ['General', 123456789012345, '123456789012345'],
  ['not&quot;valid', 7, '7'],
])('the format %s shows %d as %s', (format, stored, shown) => {
  const style =
    typeof format === 'number'
      ? `<cellXfs><xf numFmtId="${format}"/></cellXfs>`
      : `<numFmts><numFmt numFmtId="164" formatCode="${format}"/></numFmts><cellXfs><xf numFmtId="164"/></cellXfs>`
  expect(readRows(workbook(`<row><c><v>${stored}</v></c></row>`, { style }))).toMatchObject([
    { cells: [shown], spoilt: undefined },
  ])
})

test.each([
  ['', 45355],
  ['<workbookPr date1904="1"/>', 43893],
])('a date is shown, and marked as no longer what was typed %s', (settings, days) => {
  const style = '<cellXfs><xf numFmtId="14"/></cellXfs>'
  const [row] = readRows(workbook(`<row><c><v>${days}</v></c></row>`, { style, settings }))
  expect([row.cells, row.spoilt?.has(0)]).toEqual([['2024-03-04'], true])
})

test('every built-in Thai format from 71 to 81 is a date or a time', () => {
  const shown = range(11).map((at) => {
    const style = `<cellXfs><xf numFmtId="${71 + at}"/></cellXfs>`
    const [row] = readRows(workbook('<row><c><v>45355.5</v></c></row>', { style }))
    return row.spoilt?.has(0) && row.cells[0]
  })
  const day = '2024-03-04'
  const time = '12:00:00'
  expect(shown).toEqual([day, day, day, day, time, time, `${day} 12:00`, time, time, time, day])
})

test('a few stray cells in the last column do no harm', () => {
  expect(readRows(workbook(FAR_ROW.repeat(3), { shared: 'a' })).map(({ cells }) => cells[0])).toEqual(['a', 'a', 'a'])
})

test.each([
  ['16,384 columns', () => workbook(`<row>${'<c/>'.repeat(LIMITS.columns + 1)}</row>`)],
  ['One <row> holds', () => workbook(`<row>${'<c/>'.repeat(20 * LIMITS.columns)}`)],
  ['right of column 100', () => workbook(FAR_ROW.repeat(700))],
  ['Repeated cells', () => workbook(`<row>${SHARED}</row>`.repeat(2000), { shared: 'a'.repeat(32_000) })],
  ['1,000 levels', () => workbook('<a>'.repeat(LIMITS.xmlDepth))],
  ['1,000 sheets', () => workbook('', { settings: '<sheet name="a" r:id="a"/>'.repeat(LIMITS.sheets) })],
  ['16,384 columns', () => ({ name: 'wide.csv', bytes: strToU8(`a,b\nc${','.repeat(LIMITS.columns)}`) })],
])('a table is refused with "%s"', async (cause, make) => {
  const problem = await problemFrom(() => readRows(make()))
  expect(problem).toMatchObject({ code: 'limit-exceeded', cause: expect.stringContaining(cause) })
})

test('commas in a quoted cell are not columns', () => {
  const text = 'a, '.repeat(LIMITS.columns).trim()
  expect(readRows({ name: 'posts.csv', bytes: strToU8(`id,text\n1,"${text}"`) })[1].cells).toEqual(['1', text])
})
