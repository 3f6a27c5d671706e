import fc from 'fast-check'
import { strToU8, zipSync } from 'fflate'
import { describe, expect, test } from 'vitest'
import { range } from '../../../src-main/arrays'
import { sentenceFields } from '../../../src-main/corpus/fields'
import { InputError, problemOf } from '../../../src-main/errors'
import { fixture, readDocuments, shown, textIn } from '../support'

const fileOf = (name, text) => ({ name, bytes: Buffer.from(text) })
const first = async (file, options = {}) => (await readDocuments(file, options))[0]
const refusal = (file, options = {}) => first(file, options).then(() => undefined, problemOf)
const fieldsOf = (text) =>
  range(text.sentenceStarts.length - 1).map((at) =>
    sentenceFields(text.fields, text, text.sentenceStarts[at], text.sentenceStarts[at + 1]),
  )

test.each<any>(JSON.parse(textIn(fixture('running-text/cases.json'))))(
  '$file gives the sentences or the note of cases.json',
  async ({ file, options: [, language], sentences, stderr }) => {
    const read = await first(fixture(`running-text/${file}`), { language })
    if (sentences) expect(shown(read)).toEqual(sentences)
    else expect(read.notes.join()).toMatch(new RegExp(stderr))
  },
)

const links = (targets) =>
  `<Relationships>${Object.entries(targets)
    .map(([kind, target]) => `<Relationship Type="x/${kind}" Target="${target}"/>`)
    .join('')}</Relationships>`
const zipped = (parts) => ({
  name: 'story.docx',
  bytes: zipSync(Object.fromEntries(Object.entries(parts).map(([path, xml]) => [path, strToU8(xml)]))),
})
const bodyOf = (xml) => `<w:document xmlns:w="w"><w:body>${xml}</w:body></w:document>`
const wordFile = (xml, parts = {}) => zipped({ 'word/document.xml': bodyOf(xml), ...parts })
const r = (text, properties = '') => `<w:r><w:rPr>${properties}</w:rPr><w:t xml:space="preserve">${text}</w:t></w:r>`
const p = (...runs) => `<w:p>${runs.join('')}</w:p>`
const mark = (type) => `<w:r><w:fldChar w:fldCharType="${type}"/></w:r>`
const field = (code, result, inner = '') =>
  `${mark('begin')}<w:r><w:instrText>${code}</w:instrText></w:r>${inner}${mark('separate')}${r(result)}${mark('end')}`
const font = (name) => `<w:rFonts w:ascii="${name}" w:hAnsi="${name}"/>`
const sym = (name, code) => `<w:r><w:sym w:font="${name}" w:char="${code}"/></w:r>`
const dropDown = (choice, result = '') =>
  `<w:r><w:fldChar w:fldCharType="begin"><w:ffData><w:ddList>${choice}<w:listEntry w:val="a"/><w:listEntry w:val="b"/></w:ddList></w:ffData></w:fldChar></w:r>${result}${mark('end')}`
const control = (properties, content) =>
  `<w:sdt><w:sdtPr>${properties}</w:sdtPr><w:sdtContent>${content}</w:sdtContent></w:sdt>`
const box = `<w:txbxContent>${p(r('Boxed'))}</w:txbxContent>`
const either = (choice, fallback) =>
  `<w:r><mc:AlternateContent><mc:Choice>${choice}</mc:Choice><mc:Fallback>${fallback}</mc:Fallback></mc:AlternateContent></w:r>`

// prettier-ignore
const WORD_CASES = [
  ['runs within a word', p(r('Ri'), r('v', '<w:b/>'), r('er &amp; sea')), 'River & sea'],
  ['breaks, tabs and hyphens', p('<w:r><w:t>a</w:t><w:br/><w:t>b</w:t><w:tab/><w:t>c</w:t><w:noBreakHyphen/><w:t>d</w:t><w:softHyphen/><w:t>e</w:t></w:r>'), 'a\nb c-de'],
  ['cells', `<w:tbl><w:tr><w:tc>${p(r('a'))}</w:tc><w:tc>${p(r('b'))}</w:tc></w:tr></w:tbl>`, 'a\n\nb'],
  ['changes', p(`<w:del><w:r><w:delText>old</w:delText></w:r></w:del><w:ins>${r('new ')}</w:ins><w:moveFrom>${r('x')}</w:moveFrom><w:moveTo>${r('moved')}</w:moveTo>`), 'new moved'],
  ['a deleted end of a paragraph', p('<w:pPr><w:rPr><w:del/></w:rPr></w:pPr>', r('one ')) + p(r('line')), 'one line'],
  ['a large first letter', p('<w:pPr><w:framePr w:dropCap="drop"/></w:pPr>', r('O')) + p(r('nce')), 'Once'],
  ['hidden text', p(r('a'), r('x', '<w:vanish/>'), r('b', '<w:vanish w:val="0"/>'), r('c', '<w:rPrChange><w:rPr><w:vanish/></w:rPr></w:rPrChange>')), 'abc'],
  ['note marks', p(r('a'), '<w:r><w:footnoteReference w:customMarkFollows="1"/><w:t>*</w:t></w:r>', field('NOTEREF x', '1')), 'a'],
  ['fields', p(field(' TOC \\o', 'Contents 3'), field('IF', 'shown', field('REF', 'x')), `<w:fldSimple>${r(' too')}</w:fldSimple>`), 'shown too'],
  ['ruby', p(`<w:r><w:ruby><w:rt>${r('かわ')}</w:rt><w:rubyBase>${r('川')}</w:rubyBase></w:ruby></w:r>`), '川'],
  ['a text box, once and after its paragraph', p(r('Ri'), either(box, box), r('ver')), 'River\n\nBoxed'],
  ['a character that is only in the fallback', p(either('<symEx/>', '<w:t>😀</w:t>')), '😀'],
  ['the Symbol font', p(r('aW\uF067 ³ δ', font('Symbol')), sym('Symbol', 'F0AE'), sym('Arial', '00E9'), sym('Other', 'F041')), 'αΩγ ≥ δ→é'],
  ['the font of a paragraph mark', p(`<w:pPr><w:rPr>${font('Symbol')}</w:rPr></w:pPr>`, r('ab')), 'ab'],
  ['a symbol field', p(mark('begin'), '<w:r><w:instrText>SYMBOL 98 \\f "Symbol" \\s 10</w:instrText></w:r>', mark('end')), 'β'],
  ['drop-down lists', p(dropDown(''), dropDown('<w:default w:val="1"/>'), dropDown('<w:result w:val="0"/><w:default w:val="1"/>'), dropDown('', mark('separate') + r('a'))), 'abaa'],
  ['prompts', control('<w:showingPlcHdr/>', p(r('x'))) + control('<w:showingPlcHdr w:val="0"/>', p(r('a'), control('<w:showingPlcHdr/>', r('x')), r('b'))), 'ab'],
]

describe('Word files', () => {
  test.each(WORD_CASES)('%s', async (_, xml, text) => expect((await first(wordFile(xml))).text).toBe(text))

  const styled = (body, styles) =>
    first(
      wordFile(body, {
        'word/_rels/document.xml.rels': links({ styles: 's.xml' }),
        'word/s.xml': `<w:styles>${styles}</w:styles>`,
      }),
    )
  const style = (id, properties, base = '') =>
    `<w:style w:styleId="${id}"><w:basedOn w:val="${base}"/><w:rPr>${properties}</w:rPr></w:style>`

  test('fonts and raised numbers also come from styles', async () => {
    const styles =
      style('up', '<w:vertAlign w:val="superscript"/>') + style('verse', '', 'up') + style('greek', font('Symbol'))
    const verse = (digit) => r(digit, '<w:rStyle w:val="verse"/>')
    const body = p('<w:pPr><w:pStyle w:val="greek"/></w:pPr>', verse(1), verse(2), r('b '), r('b', font('Arial')))
    expect(shown(await styled(body, styles))).toEqual(['12 β b'])
  })

  test.each([
    ...['DevLys 010', 'Preeti', 'SutonnyMJ', 'Bamini', 'ML-TTKarthika', 'SILDoulos IPA93', '.VnTime'].map((name) => [
      name,
      1,
    ]),
    ...['Doulos SIL', 'Mangal', 'SutonnyOMJ', 'Nudi Unicode 01', 'IPAGothic', 'Tahoma'].map((name) => [name, 0]),
  ])('text in the default font %s gets %i warning', async (name, count) => {
    const { notes } = await styled(
      p(r('vkt')),
      `<w:docDefaults><w:rPrDefault><w:rPr>${font(name)}</w:rPr></w:rPrDefault></w:docDefaults>`,
    )
    expect(notes).toEqual(Array(count).fill(expect.stringContaining(name)))
  })

  test('parts are found by their links, and what is left out is told', async () => {
    const body = p(r('Seen'), r('x', '<w:rStyle w:val="heir"/>'), '<w:r><w:footnoteReference/></w:r>')
    const read = await first(
      zipped({
        '_rels/.rels': links({ officeDocument: '/text/Main.xml', 'core-properties': 'core.xml' }),
        'text/main.xml': bodyOf(body),
        'text/_rels/main.xml.rels': links({ styles: 'styles.xml', header: 'header.xml' }),
        'text/styles.xml': `<w:styles><w:style w:styleId="heir"><w:basedOn w:val="secret"/></w:style>
          <w:style w:styleId="secret"><w:rPr><w:vanish/></w:rPr></w:style></w:styles>`,
        'core.xml': '<cp:coreProperties><dc:title>Tides</dc:title><dc:language>wo</dc:language></cp:coreProperties>',
      }),
    )
    expect([read.text, read.fields.document]).toEqual(['Seen', { title: 'Tides', language: 'wo' }])
    expect(read.notes).toEqual(['Left out 1 hidden passage, 1 footnote and 1 page header.'])
  })
})

// prettier-ignore
const PAGE_CASES = [
  ['blocks and entities', '<h1>Caf&eacute;</h1><p>Ri<b>v</b>er\n and&nbsp;sea<ul><li>a<li>b</ul><table><tr><td>c<td>d</table>', 'Café\n\nRiver and\u00A0sea\n\na\n\nb\n\nc\n\nd'],
  ['line breaks', 'a<br>b<br>\n<br>c<pre>d\ne</pre>', 'a\nb\n\nc\n\nd\ne'],
  ['scripts and menus', '<script>if (a<b) x()</script><style>p{}</style><nav>x</nav><ul class="menu"><li>x</ul><!-- x -->a<footer>x</footer>', 'a'],
  ['hidden text and changes', 'a<span hidden>x</span><i style="display: none">x</i><del>x</del><ins>b</ins>', 'ab'],
  ['footnote marks', 'a<sup>[<a href="#n">1</a>]</sup> b<a href="#n"><sup>2</sup></a> 1<sup>st</sup> <a href="#top">up</a>', 'a b 1st up'],
  ['ruby', '<ruby>川<rp>(</rp><rt>かわ</rt><rp>)</rp></ruby>の\n水', '川の水'],
  ['an empty script in XHTML', '<head><script src="x"/></head><body class="menu">a</body>', 'a'],
  ['fonts that are never closed', '<p><font>a'.repeat(300), Array(300).fill('a').join('\n\n')],
  ['a list of nothing but links', '<ul><li><a href=a>x</a><li><a href=b>x</a></ul><ul><li><a href=a>a</a><li>b <a href=b>c</a></ul>', 'a\n\nb c'],
  ['a form in a hidden passage', '<div hidden><form><form>x</form></form></div>a</p>b', 'a\n\nb'],
  ['styles that make or unmake blocks', 'a<b style="color:red; DISPLAY: list-item">b</b>c<div style="display:inline">d</div><i style="display:inline-block">e</i>', 'a\n\nb\n\nc d e'],
  ['raised remarks', 'a<sup>[<a href="/w">réf. nécessaire</a>]</sup> [sic] b<sup>[2]</sup><sup class="reference">[3]</sup><ol class="references"><li>x</ol>', 'a [sic] b[2]'],
  ['the Symbol font', '<font face="Symbol">b</font>b <span style="font-family: \'Symbol\', serif">q</span>', 'βb θ'],
]

describe('web pages', () => {
  test.each(PAGE_CASES)('%s', async (_, page, text) => expect((await first(fileOf('a.html', page))).text).toBe(text))

  test.each([
    ['<sup>1</sup>40 m<sup>2</sup> and 10<sup>3</sup> ma<sup>55</sup>ti', ['1 40 m2 and 10³ ma55ti']],
    [
      'In 1962.<sup>3,4</sup> “Go.”<span style="vertical-align:super">5</span> We went.',
      ['In 1962 . 3,4', '“ Go . ” 5', 'We went .'],
    ],
    ['It cost 1.5 coins. 7 came.', ['It cost 1.5 coins .', '7 came .']],
  ])('raised numbers: %s', async (page, sentences) =>
    expect(shown(await first(fileOf('a.html', page)))).toEqual(sentences),
  )

  test.each([
    ['<meta http-equiv="Content-Type" content="text/html; charset=ISO-8859-1">', 'latin1'],
    ['<?xml version="1.0" encoding="windows-1252"?>', 'latin1'],
    ['<meta charset="windows-1252">', 'utf8'],
    ['\uFEFF<meta charset="utf-8">', 'utf16le'],
  ] as const)('a page with %s is read from %s', async (head, encoding) => {
    expect((await first({ name: 'a.html', bytes: Buffer.from(`${head}<p>Crème`, encoding) })).text).toBe('Crème')
  })

  test('the title and the language are fields', async () => {
    const read = await first(
      fileOf('a.HTM', '<html lang=wo><title>A &amp;\n B</title><nav><svg><title>x</title></svg></nav>Text'),
    )
    expect([read.text, read.fields.document, read.notes]).toEqual([
      'Text',
      { title: 'A & B', language: 'wo' },
      ['Left out 1 menu.'],
    ])
  })
})

const SCRIPTURE = String.raw`\id JON A test
\h Jonah
\mt1 Jonah
\ip About this book.
\c 1
\s1 The storm
\p
\v 1 The \nd Lord\nd*'s wind\f + \fr 1:1 \ft Or \+w gale|x\+w*\f* blew.
\v 2-3 \x - \xo 1:2 \xt Ps 1\x*\w Waves|lemma="wave"\w* rose, \fig Sea|a.png|col\fig*
\q1 and the \add small\add* ship
\q2 sank.
\c 2
\p \v 1 \va 2\va* \zaln-s |x-strong="H1"\*\w He|x-occurrence="1"\w*\zaln-e\*
\qt-s |who="Jonah"\*swam\qt-e\*~home.\f + \ft Never closed
\v 2 It rained.`

describe('USFM', () => {
  test.each(['a.usfm', '32JON.SFM'])('%s gives the verses', async (name) => {
    const read = await first(fileOf(name, SCRIPTURE))
    expect(read.text).toBe("The Lord's wind blew.\nWaves rose, and the small ship sank.\n\nHe swam home.\nIt rained.")
    expect(fieldsOf(read).map(Object.values).map(String)).toEqual(['JON,1,1', 'JON,1,2-3', 'JON,2,1', 'JON,2,2'])
    expect(read.notes).toEqual([
      expect.stringContaining('JON 2:1 is never closed'),
      'Left out 2 headings, 1 introduction paragraph, 2 footnotes, 1 cross-reference and 1 figure.',
    ])
  })

  // prettier-ignore
  test.each([
    ['a bar as punctuation', String.raw`\v 1 a | \wj b | c\wj* d`, 'a | b | c d'],
    ['a default attribute', String.raw`\v 1 \w went|go\w* \rb 川|かわ\rb*`, 'went 川'],
    ['a milestone that ends with its line', '\\v 1 \\k-s | x-tw="a"\n\\w b|c\\w*\n\\k-e\\*.', 'b .'],
    ['unclosed words', String.raw`\v 1 \w went|go home, \w sat|lemma="sit" x-n="1" down \w \+pn Al\+pn*|al too.`, 'went home, sat down Al too.'],
    ['unclosed marks', String.raw`\v 1 \va 2 We\fm * sat\fm a\fm*\vp down.`, 'We sat down.'],
    ['marks with others around or in them', String.raw`\v 1 \vp \+it 1a\+it*\vp* \wj We\fm  sat.\wj*`, 'We sat.'],
    ['an unclosed milestone', String.raw`\v 1 \qt-s |who="Al" Go home.`, 'Go home.'],
    ['a note that is closed as another kind', String.raw`\v 1 a\x - \xt x\f* b`, 'a b'],
    ['attributes after a note', String.raw`\v 1 \w a\f + \ft x\f*|two words\w* b`, 'a b'],
    ['verses of dots', String.raw`\v 1 … \v 2 a \q1 . . . \v 3 ...\f + \ft x\f* \v 4 b`, 'a\nb'],
    ['a sidebar', String.raw`\v 1 a \esb \ms x \p x \esbe \p b`, 'a\n\nb'],
    ['a table', String.raw`\v 1 \tr \tc1 a\tc2 b`, 'a b'],
    ['a verse number that touches its text', String.raw`\v 1a a \v 2Then`, 'a\nThen'],
  ])('%s', async (_, verses, text) => expect((await first(fileOf('a.usfm', `\\c 1 ${verses}`))).text).toBe(text))

  test('Toolbox files stay Toolbox, even of scripture', async () => {
    const glossed = fileOf('a.sfm', '\\id JON\n\\c 1\n\\v 1\n\\tx nami\n\\ps n\n')
    for (const file of [fixture('fieldwork/river.sfm'), glossed])
      expect((await first(file)).reading.format).toBe('toolbox')
  })
})

const srt = (...cues) =>
  fileOf(
    'a.srt',
    cues.map((cue, at) => `${at + 1}\n00:00:${at + 10},000 --> 00:00:${at + 10},900\n${cue}\n`).join('\n'),
  )
const CAPTIONS = `WEBVTT - a test

STYLE
::cue { color: red }

opening
00:01.000 --> 00:02.500 align:start
<v.loud Ana Li>We row &amp; <i>we</i>

NOTE over
two lines

00:02.500 --> 00:04.000
<v Ana Li>sail</v> <v Bo>Not me.

closing
01:00:05.000 --> 01:00:06.000
12
`

describe('subtitles', () => {
  test('only what is spoken gives words', async () => {
    const sentences = ['The tide is turning .', 'We must bring 12 boats ashore .', 'Who has the rope ?']
    expect(shown(await first(fixture('subtitles/subtitle-times.srt')))).toEqual(sentences)
  })

  test('a sentence runs over cues, but not over speakers', async () => {
    const read = await first(fileOf('a.vtt', CAPTIONS))
    expect(shown(read)).toEqual(['We row & we sail', 'Not me .', '12'])
    expect(fieldsOf(read)).toEqual([
      { start: '00:00:01.000', end: '00:00:04.000', speaker: 'Ana Li' },
      { start: '00:00:02.500', end: '00:00:04.000', speaker: 'Bo' },
      { start: '01:00:05.000', end: '01:00:06.000' },
    ])
  })

  // prettier-ignore
  test.each([
    ['dashes', ['- Come\n- No. - Yes.'], ['Come', 'No .', 'Yes .']],
    ['labels', ['ANA: Come', 'BO: No.', 'Look: a boat.'], ['Come', 'No .', 'Look : a boat .']],
    ['names on every cue', ['Ana: Come', 'Bo: No.'], ['Come', 'No .']],
    ['sounds', ['{\\an8}[door slams]', '(sighs)', '♪ Row (all of you) home. ♪'], ['Row ( all of you ) home .']],
    ['no punctuation', ['we row', 'we sail'], ['we row', 'we sail']],
    ['a number as the last line', ['Count.', '3'], ['Count .', '3']],
    ['a number before the next cue', ['We are\n3', 'in all.'], ['We are 3 in all .']],
    ['rolling captions', ['we<00:00:10.500><c> row</c>', 'we row', 'we row\nhome'], ['we row', 'home']],
    ['three lines that roll', ['a b', 'a b\nc', 'a b\nc\nd', 'c\nd\nd'], ['a b', 'c', 'd', 'd']],
    ['a line that grows', ['we', 'we row', 'we row home.'], ['we row home .']],
    ['a colour that moves', ['<u>we</u> row on', 'we <u>row</u> on', 'we row <u>on</u>'], ['we row on']],
    ['a refrain', ['Row.', 'Row.', 'Row.', 'Home.'], ['Row .', 'Row .', 'Row .', 'Home .']],
    ['dots that continue', ['I saw...', '<i>...Peter there.</i>', 'Well...', 'No.'], ['I saw Peter there .', 'Well ...', 'No .']],
    ['dashes that continue', ['vi bar –', '–12 garn', 'hjem'], ['vi bar 12 garn', 'hjem']],
    ['an interruption', ['I was -', '- Stop.\n- So-', '- why?'], ['I was -', 'Stop .', 'So -', 'why ?']],
    ['names with small parts', ['Dr. LI: Go.', 'No.', 'ANA and BO [off]: Why?', 'So.', 'Speaker 2: Now.', 'Yes.'], ['Go .', 'No .', 'Why ?', 'So .', 'Now .', 'Yes .']],
    ['display names', ['Li, Ana (she/her): Go.', 'bo.k: No.', 'Eva de la Vega: Why?', 'Bo’s iPad: So.', 'Here is my point: wait.'], ['Go .', 'No .', 'Why ?', 'So .', 'Here is my point : wait .']],
    ['clauses on most cues', ['I know this: go.', 'Tell the FBI: no.'], ['I know this : go .', 'Tell the FBI : no .']],
    ['sounds around a label', ['[door slams] ANA: (sighs) Go.', 'I am OK: wait.', '(엄마) 가자.'], ['Go .', 'I am OK : wait .', '가자 .']],
    ['no-break spaces', ['ANA\u00A0: (soupire)\u00A0Je\u00A0-', '-\u00A0viens.\u00A0-\u00A0Bien.'], ['Je viens .', 'Bien .']],
    ['a shout', ['I SAID ONE THING: GO!', 'We are going home now.'], ['I SAID ONE THING : GO !', 'We are going home now .']],
    ['capitals with marked speakers', ['>> ANA: COME HERE.', 'LOOK: A BOAT.', '[door slams]', 'Bo: I SEE IT NOW.', 'GO.', 'NO.'], ['COME HERE .', 'LOOK : A BOAT .', 'I SEE IT NOW .', 'GO .', 'NO .']],
    ['marks that are stored first', ['?מי שם -\n.אני -', '."אמר "לא', '...אולי'], ['מי שם ?', 'אני .', 'אמר " לא " .', 'אולי ...']],
    ['marks in their place', ['...מי שם?', '&rlm;- אני.'], ['... מי שם ?', 'אני .']],
    ['a Japanese name before other letters', ['（母）UFO(ユーフォー)だ。'], ['UFO だ 。']],
    ['a Japanese name with a reading', ['（田中(たなか)）\nはい。', '(母)雨（あめ）だ→', 'ね。'], ['はい 。', '雨 だ ね 。']],
  ])('%s', async (_, cues, sentences) => expect(shown(await first(srt(...cues)))).toEqual(sentences))

  test('a cue that is there twice is read once', async () => {
    const cue = '00:01.000 --> 00:02.000\nRow.\n\n'
    expect(shown(await first(fileOf('a.vtt', `WEBVTT\n\n${cue}${cue}`)))).toEqual(['Row .'])
  })
})

const POSTS = 'Our posts\n\nID;Text;genre\na;"One.\n\nTwo";news\nb;;news\na;Three;\n;Four;chat\n'
const LINES = '{"id":1234567890123456789,"text":"One","tags":["a"],"by":null}\n\n{"text":"Two","n":2}\n'

describe('tables of documents', () => {
  const rowsIn = async (file, options = {}) =>
    (await readDocuments(file, { format: 'documents', ...options })).map((read) => [
      read.name,
      read.text,
      read.fields.document,
    ])

  test('each row with a text is a document with a name of its own', async () => {
    expect(await rowsIn(fileOf('posts.csv', POSTS))).toEqual([
      ['a', 'One.\n\nTwo', { genre: 'news' }],
      ['a (2)', 'Three', {}],
      ['posts-4', 'Four', { genre: 'chat' }],
    ])
    const { notes, settled, offered } = await first(fileOf('posts.csv', POSTS), { format: 'documents' })
    expect([notes.length, settled, offered]).toEqual([
      3,
      { columns: 'id,text,-' },
      { columns: ['ID', 'Text', 'genre'] },
    ])
  })

  test('JSON lines keep long ids and nested values', async () => {
    expect(await rowsIn(fileOf('posts.jsonl', LINES))).toEqual([
      ['1234567890123456789', 'One', { tags: '["a"]' }],
      ['posts-2', 'Two', { n: '2' }],
    ])
  })

  test.each(['text=body,id=No', 'id,text', 'text=2,id=1'])('the columns are named by %s', async (columns) => {
    expect(await rowsIn(fileOf('a.tsv', 'No\tBody\n7\tOne\n'), { columns })).toEqual([['7', 'One', {}]])
  })

  test('a workbook gives the sheet that has texts', async () => {
    const row = (...cells) =>
      `<row>${cells.map((cell) => `<c t="inlineStr"><is><t>${cell}</t></is></c>`).join('')}</row>`
    const sheet = (rows) => `<worksheet>${rows}</worksheet>`
    const link = (id) => `<Relationship Id="${id}" Type="x/worksheet" Target="${id}.xml"/>`
    const { bytes } = zipped({
      'xl/workbook.xml': '<workbook><sheet name="Notes" r:id="a"/><sheet name="Posts" r:id="b"/></workbook>',
      'xl/_rels/workbook.xml.rels': `<Relationships>${link('a')}${link('b')}</Relationships>`,
      'xl/a.xml': sheet(row('word', 'tag')),
      'xl/b.xml': sheet(row('text', 'genre') + row('One', 'news')),
    })
    expect(await rowsIn({ name: 'a.xlsx', bytes })).toEqual([['a-1', 'One', { genre: 'news' }]])
  })

  test.each([
    'id,text\n1,"The tide turns.\nWho has it?"\n2,It rains.',
    'text,label\nThe tide turns.,news\nIt rains today.,chat',
    'No,Body,Genre\n1,"we row the boat home\nnow",a\n2,今日は雨だ。,b',
    'id,text\n1,"Yes\nNo"\n2,Go\n3,Stop',
  ])('read as a table of words, %j is refused with a pointer to the format', async (table) => {
    const problem = await first(fileOf('a.csv', table)).catch(problemOf)
    expect(problem).toMatchObject({ option: { name: 'format', advice: expect.stringContaining('"documents"') } })
  })

  test('a table of words may have sentences beside them', async () => {
    const table = 'text,tag,context\nhọc sinh,N,The first of the contexts.\nđi,V,The second of the contexts.'
    expect(shown(await first(fileOf('a.csv', table)))).toEqual(['học␣sinh/N đi/V'])
  })

  test('a table without a column of texts names its columns', async () => {
    const problem = await refusal(fileOf('a.csv', 'No,Body\n7,One\n'), { format: 'documents' })
    expect(problem).toMatchObject({ cause: expect.stringContaining('No, Body'), option: { name: 'columns' } })
  })
})

test('a Word file with too much text is refused before it is unpacked', async () => {
  const bytes = zipSync({ 'word/document.xml': new Uint8Array(40_000_001) }, { level: 0 })
  expect(await refusal({ name: 'a.docx', bytes })).toMatchObject({ code: 'limit-exceeded' })
})

test.each([
  ['an old or locked Word file', fileOf('a.docx', Buffer.from('d0cf11e0a1b11ae1', 'hex')), 'malformed-file'],
  ['an archive of something else', zipped({ 'a.txt': 'a' }), 'malformed-file'],
  [
    'an entity that names a file',
    zipped({ 'word/document.xml': `<!DOCTYPE d [<!ENTITY e SYSTEM "a.txt">]>${bodyOf(p(r('&e;')))}` }),
    'malformed-file',
  ],
  ['deep nesting in a Word file', wordFile('<w:p>'.repeat(300)), 'limit-exceeded'],
  [
    'too many attributes',
    wordFile(
      `<w:p ${range(1001)
        .map((at) => `a${at}=""`)
        .join(' ')}/>`,
    ),
    'limit-exceeded',
  ],
  ['deep nesting in a page', fileOf('a.html', '<div>'.repeat(300)), 'limit-exceeded'],
  ['scripture without verses', fileOf('a.usfm', '\\id FRT\n\\p Preface'), 'malformed-file'],
  ['subtitles without times', fileOf('a.srt', 'Only text'), 'malformed-file'],
  ['a cue with broken times', srt('a\n\n2\n00:00 --> soon\nb'), 'malformed-file'],
])('%s is refused', async (_, file, code) => expect(await refusal(file)).toMatchObject({ code }))

const DOCUMENTS = { format: 'documents' }
const WORD_BODY = WORD_CASES.map(([, xml]) => xml).join('')
const SAMPLES = [
  {
    name: 'a.html',
    source: PAGE_CASES.slice(0, 7)
      .map(([, page]) => page)
      .join(''),
  },
  { name: 'a.sfm', source: SCRIPTURE },
  { name: 'a.vtt', source: CAPTIONS },
  { name: 'a.srt', source: srt('- Come\n- No.', 'ANA: [sighs] <i>Yes</i>').bytes },
  { name: 'a.csv', source: POSTS, options: DOCUMENTS },
  { name: 'a.jsonl', source: LINES, options: DOCUMENTS },
  { name: 'a.docx', source: wordFile(WORD_BODY).bytes },
  { name: 'body of a.docx', source: WORD_BODY, wrap: (bytes) => wordFile(bytes.toString()) },
]

test.each(SAMPLES.filter(({ source }) => typeof source === 'string').slice(0, -1))(
  '$name reads the same with CRLF and a byte-order mark, and in UTF-16',
  async ({ name, source, options }) => {
    const saved = `\uFEFF${source.replaceAll('\n', '\r\n')}`
    const sentencesIn = async (bytes, encoding?) =>
      (await readDocuments({ name, bytes }, { ...options, encoding })).map(shown)
    const clean = await sentencesIn(Buffer.from(source))
    expect(await sentencesIn(Buffer.from(saved))).toEqual(clean)
    expect(await sentencesIn(Buffer.from(saved, 'utf16le'))).toEqual(clean)
    expect(await sentencesIn(Buffer.from(source, 'utf16le'), 'utf-16le')).toEqual(clean)
  },
)

const insertion = fc.oneof(
  fc.uint8Array({ maxLength: 2 }),
  fc.constantFrom('', '\n', '\n\n', ...'",; \\1<>/*|&:-').map((text) => Buffer.from(text)),
)
const mutations = fc.array(fc.tuple(fc.nat(), fc.nat(12), insertion), { minLength: 1, maxLength: 3 })

test.each(SAMPLES)('a mutated $name gives a result or a clear error', async ({ name, source, options, wrap }) => {
  const property = fc.asyncProperty(mutations, async (changes) => {
    const bytes = changes.reduce((before, [place, cut, inserted]) => {
      const at = place % before.length
      return Buffer.concat([before.subarray(0, at), inserted, before.subarray(at + cut)])
    }, Buffer.from(source))
    try {
      for (const read of await readDocuments(wrap?.(bytes) ?? { name, bytes }, options)) {
        const { starts } = read.fields.stretches
        expect(shown(read).every(Boolean)).toBe(true)
        expect(starts.every((start, at) => start < read.text.length && start > (starts[at - 1] ?? -1))).toBe(true)
      }
    } catch (error) {
      expect(error).toBeInstanceOf(InputError)
    }
  })
  await fc.assert(property, { seed: 1, numRuns: 80 })
})
