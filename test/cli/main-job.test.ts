import { expect, test } from 'vitest'
import { parseJsonl, sandbox, wordsIn } from '../support/sandbox'
import { toyConllu, toyText } from '../support/toys'

const TEXT = 'The heron waited. The boat\ncrossed the river.\n'

test('new, label, train, name a state and export', () => {
  const box = sandbox({
    'text.txt': TEXT,
    'words.csv': 'sentence,position,form,tag\n1,2,heron,VERB\n1,2,HERON,NOUN\n2,1,The,PRON\n',
    'forms.csv': 'My forms;\r\n\r\nForm;Tag\r\nTHE;det\r\n',
  })
  expect(box.succeed('new p.tagwright text.txt')).toBe('')
  box.succeed('label p.tagwright words.csv')
  box.succeed('label p.tagwright forms.csv')
  expect(box.succeed('export p.tagwright --to inline')).toBe(
    'The/DET heron/NOUN waited/_ ./_\nThe/PRON boat/_ crossed/_ the/DET river/_ ./_\n',
  )

  const figures = JSON.parse(box.succeed('train p.tagwright --method plain --states 3 --iterations 7 --json'))
  expect(figures).toMatchObject({
    iterations: 7,
    labelEntropy: expect.closeTo(Math.log2(17), 5),
    seconds: expect.any(Number),
  })
  expect(figures.logLikelihood).toBeLessThan(0)
  const [first] = parseJsonl(box.succeed('export p.tagwright --to jsonl --no-learner --mapping off'))
  expect(first).toMatchObject({ document: 'text.txt', sentence: 1, text: 'The heron waited.' })
  expect(first.words.slice(0, 3)).toMatchObject([
    { form: 'The', tag: 'DET', source: 'form', confidence: 1, state: expect.any(Number) },
    { form: 'heron', tag: 'NOUN', source: 'label', confidence: 1, state: expect.any(Number) },
    { form: 'waited', tag: null, source: null, confidence: null, state: expect.any(Number) },
  ])

  box.write('states.csv', `state,tag\n${first.words[2].state},VERB\n`)
  box.succeed('label p.tagwright states.csv')
  expect(box.succeed('export p.tagwright --to jsonl --no-learner --output out.jsonl')).toBe('')
  expect(wordsIn(box.read('out.jsonl'))[2]).toMatchObject({ tag: 'VERB', source: 'state' })
})

test('a folder is read in natural order, without its hidden and foreign files', () => {
  const box = sandbox({
    'texts/10.txt': 'Ten.',
    'texts/2.TXT': 'Two.',
    'texts/old/1.txt': 'One.',
    'texts/.x.txt': 'No.',
    'texts/a.png': '\0',
  })
  box.succeed('new p.tagwright texts')
  const sentences = parseJsonl(box.succeed('export p.tagwright --to jsonl'))
  expect(sentences.map(({ document, sentence }) => [sentence, document])).toEqual([
    [1, '2.TXT'],
    [2, '10.txt'],
    [3, 'old/1.txt'],
  ])
})

test('tags in a file are labels, unless they are gold or ignored; neither of those changes the result', () => {
  const box = sandbox({ 'toy.conllu': toyConllu(40) })
  const tagged = (flags) =>
    box.succeed(`tag toy.conllu --method plain --iterations 5 --knowledge upos-lexical --to conllu${flags}`)
  expect(tagged('')).toBe(toyConllu(40))
  const fromGold = tagged(' --tags-are gold')
  expect(fromGold).toBe(tagged(' --tags-are ignored'))
  expect(fromGold).not.toContain('VERB')
})

test('tag with the English packs gives every word a tag, by either decoding', () => {
  const extras = 'Oh , Anna said that she is not very sure if 12 % and www.example.org will do .\n'
  const box = sandbox({ 'text.txt': toyText(200) + extras })
  for (const decoding of ['posterior', 'viterbi']) {
    const flags = `--knowledge upos-lexical --knowledge upos-en --method plain --iterations 20 --decoding ${decoding}`
    const words = wordsIn(box.succeed(`tag text.txt --sentence-per-line ${flags} --to jsonl`))
    expect(words.filter(({ tag }) => tag === null)).toEqual([])
    expect(words.find(({ form }) => form === 'the')).toMatchObject({ tag: 'DET', source: 'rule', confidence: 1 })
  }
})

test("a word list is a soft pack, and its categories follow the user's map", () => {
  const box = sandbox({
    'text.txt': 'a b c d',
    'tags.txt': 'N\nV\n',
    'list.csv': 'a,noun\nb,V\nc,ideo\nd,junk\n',
    'map.csv': 'noun,N\nideo,add\njunk,ignore\n',
  })
  const tagged = (pack) =>
    wordsIn(
      box.succeed(
        `tag text.txt --tagset tags.txt --knowledge ${pack} --map map.csv --method plain --iterations 0 --to jsonl --no-learner`,
      ),
    )
  expect(
    tagged('list.csv')
      .slice(0, 3)
      .map(({ tag, source }) => `${tag} ${source}`),
  ).toEqual(['N state', 'V state', 'ideo state'])
  expect(tagged('list.csv@hard').map(({ source }) => source)).toEqual(['rule', 'rule', 'rule', 'state'])
})

test.runIf(process.platform === 'linux')('without a display, the sample is tagged in the terminal', () => {
  const box = sandbox()
  const { status, stdout, stderr } = box.cli('sample', { DISPLAY: '', WAYLAND_DISPLAY: '' })
  expect(status, stderr).toBe(0)
  expect(stderr).toMatch(/no display/)
  expect(stdout).toMatch(/DET .* the a /)
  expect(stdout).toContain('me/PRON Ishmael/PROPN ./PUNCT')
  expect(box.read('moby-dick.conllu').match(/^\d+\t/gm)!.length).toBeGreaterThan(200_000)
})

test('convert follows the reading options, and needs no project', () => {
  const box = sandbox({ 'words.csv': 'Herons,1,n\nwait,1,v\nHere,2,\n' })
  expect(box.succeed('convert words.csv --columns form,sentence,tag --to inline')).toBe('Herons/n wait/v\nHere/_\n')
  expect(box.list()).toEqual(['words.csv'])
})

test('exported labels come back, and guesses neither pass for labels nor survive a confidence limit', () => {
  const box = sandbox({ 'text.txt': TEXT, 'labels.csv': 'sentence,position,form,tag\n1,2,heron,NOUN\n,,the,DET\n' })
  for (const project of ['p', 'q', 'r']) box.succeed(`new ${project}.tagwright text.txt`)
  box.succeed('label p.tagwright labels.csv')
  const labelsAlone = box.succeed('export p.tagwright --to inline')
  box.succeed('train p.tagwright --method plain --states 1')
  expect(box.succeed('export p.tagwright --to inline')).not.toContain('/_')
  expect(box.succeed('export p.tagwright --to inline --min-confidence 1')).toBe(labelsAlone)
  box.succeed('export p.tagwright --to csv --output out.csv --table labels')
  box.succeed('label q.tagwright out.csv')
  expect(box.succeed('export q.tagwright --to inline')).toBe(labelsAlone)
  // In the text, a form's label is marked on each word. A cell that is corrected is a label, whatever its source says.
  const text = box.succeed('export p.tagwright --to csv')
  box.write('out.csv', text.replace(/(?<=,1,3,\w+,)\w+/, 'INTJ'))
  box.succeed('label r.tagwright out.csv')
  expect(box.succeed('export r.tagwright --to inline').match(/\/[A-Z]+/g)).toEqual(['/NOUN', '/INTJ'])
})
