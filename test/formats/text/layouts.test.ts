import { expect, test } from 'vitest'
import { LIMITS } from '../../../src-main/errors'
import { fileOf, problemFrom } from '../../support/toys'
import { read, shown, taggedFrom, textIn, written } from '../support'

// prettier-ignore
test.each([
  ['a.conllup', '# global.columns = FORM XPOS NER\n#\tSYM\tO\nRain\tNN\tO\n', ['#/SYM Rain/NN']],
  ['a.conllup', '\uFEFF#global.columns=upos\tid\tform\r\nNOUN\t1\tRain\r\n', ['Rain/NOUN']],
  ['a.conll', `-DOCSTART-\n\n1\tRain\t_\tNOUN${'\t_'.repeat(6)}\n`, ['Rain/NOUN']],
  ['a.vrt', '<!-- #vrt positional-attributes: ref lex/ pos word -->\n1\t|x|\tN\tRain\n', ['Rain/N']],
  ['a.vrt', '<!-- #vrt positional-attributes: word lemma -->\nRains\train\n', ['Rains']],
  ['a.tsv', '-DOCSTART-\t-X-\n\nRain\tNN\nfell\tVBD\n\n-DOCSTART-\n\nOh\tUH\n', ['Rain/NN fell/VBD', 'Oh/UH']],
  ['a.csv', 'word,tag\n-DOCSTART-,-X-\nRain,NN\n-DOCSTART-,-X-\nOh,UH\n', ['Rain/NN', 'Oh/UH']],
  ['a.psd', '( (IP (NP *T*-1) (TO *) (WNP 0) (NUM-N 0) (SYM *) (ID boom) (N rain)) (ID A))', ['0/NUM-N */SYM boom/ID rain/N']],
  ['a.mrg', '(S (-NONE- 0) (NN 0) (UH *sigh*))', ['0/NN *sigh*/UH']],
  ['a.txt', '[[a/n b/n]nt c/n]/nt [d/v [/w e/n ]/w', ['a/n b/n c/n [d/v [/w e/n ]/w']],
  ['a.txt', 'went|go|v dogs|dog|n ran|run|v cats|cat|n', ['went/v dogs/n ran/v cats/n']],
  ['a.txt', 'We/PRON/we ate/VERB/eat 3/4/NUM/3/4 of/ADP/of it/PRON/it', ['We/PRON ate/VERB 3/4/NUM of/ADP it/PRON']],
  ['a.txt', '1/SN++/SW+2/SN ev/N+ler/PL +/SW C++/N', ['1/SN +/SW 2/SN ev/N ler/PL +/SW C++/N']],
  ['a.txt', 'wanna/VB+TO gonna/VBG+TO 1/2+3/CD', ['wanna/VB+TO gonna/VBG+TO 1/2+3/CD']],
])('%s %j', (name, content, sentences) => {
  expect(shown(read(fileOf(name, content), name === 'a.txt' ? { format: 'inline' } : {}))).toEqual(sentences)
})

test('a word past the limit is refused', async () => {
  const file = fileOf('a.vert', `a\tX\n${'b'.repeat(LIMITS.wordLength + 1)}\tX`)
  expect(await problemFrom(() => read(file))).toMatchObject({ code: 'limit-exceeded', line: 2 })
})

test('CoNLL-U Plus gains a column for tags if it has none', () => {
  const file = fileOf('a.conllup', '# global.columns = FORM NER\nAma\tPER\n\n')
  const text = taggedFrom(read(file), file)
  text.tags = taggedFrom(read(fileOf('a.vert', 'a\tPROPN'))).tags
  text.tagging.tagOf[0] = 0
  expect(textIn(written(text, 'conllu'))).toBe('# global.columns = FORM NER UPOS\nAma\tPER\tPROPN\n\n')
})
