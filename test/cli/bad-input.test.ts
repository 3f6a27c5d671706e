import { expect, test } from 'vitest'
import { sandbox, testWorkbench } from '../support/sandbox'

const FILES = {
  'text.txt': 'The heron waited. It flew.',
  'empty.txt': ' \n',
  'binary.txt': Uint8Array.of(0x89, 0x50, 0, 1, 2),
  'latin1.txt': Uint8Array.of(0x61, 0x0a, 0x63, 0xe8, 0x65),
  'short.conllu': '# text = a\n1\ta\t_\n',
  'odd.conllu': '1\ta\t_\tODD\t_\t_\t_\t_\t_\t_\n',
  'text.pages': 'words',
  'pack.yaml': 'rules:\n  - forms: the\n    only: ARTICLE\n',
  'tag.csv': 'form,tag\nthe,DET\nheron,BIRD\n',
  'place.csv': 'sentence,position,tag\n1,1,DET\n2,4,DET\n',
  'form.csv': 'sentence,position,form,tag\n1,2,egret,NOUN\n',
  'state.csv': 'state,tag\n1,NOUN\n',
  'headless.csv': 'the,DET\n',
}

async function newProject() {
  const box = sandbox(FILES)
  const workbench = testWorkbench()
  await workbench.createProject({ path: box.path('p.tagwright'), files: [box.path('text.txt')] })
  await workbench.closeProject()
  return box.bytes('p.tagwright')
}

/** It is made once, and each test gets a copy. */
let project: Promise<Buffer> | undefined

test.each([
  ['new q.tagwright missing.txt', /missing\.txt: There is no such file/],
  ['new q.tagwright text.txt empty.txt', /empty\.txt: The file is empty/],
  ['new q.tagwright binary.txt', /binary\.txt: .*binary data/],
  ['new q.tagwright latin1.txt', /latin1\.txt, line 2: Invalid UTF-8.*--encoding/],
  ['new q.tagwright short.conllu', /short\.conllu, line 2: 3 columns where 10/],
  ['new q.tagwright odd.conllu --tagset upos', /odd\.conllu, line 1: .*"ODD".*--map/],
  ['new q.tagwright text.pages', /\.pages.*--format/],
  ['new q.tagwright text.txt --tagset brown', /"brown".*upos, penn/],
  ['new q.tagwright text.txt --encoding klingon', /no such encoding/],
  ['new q.tagwright text.txt --language English', /BCP 47/],
  ['new nowhere/q.tagwright text.txt', /nowhere.q\.tagwright: There is no such/],
  ['new p.tagwright text.txt', /p\.tagwright: .*cannot replace it/],
  ['train missing.tagwright', /missing\.tagwright: There is no such file/],
  ['train text.txt', /text\.txt: This is not a Tagwright project/],
  ['train p.tagwright --knowledge upos-fr', /"upos-fr".*upos-lexical/],
  ['train p.tagwright --knowledge upos-en@loud', /"loud" is not a strength/],
  ['train p.tagwright --knowledge pack.yaml', /pack\.yaml, line 3: .*"ARTICLE".*NOUN/],
  ['train p.tagwright --method plain --knowledge upos-en --states 5', /one state for each of the 17 tags/],
  ['train p.tagwright --method magic', /magic.*plain/],
  ['train p.tagwright --states 257', /1 to 256/],
  ['train p.tagwright --iterations many', /whole number/],
  ['label p.tagwright tag.csv', /tag\.csv, line 3: .*"BIRD"/],
  ['label p.tagwright place.csv', /place\.csv, line 3: Sentence 2 has no position 4/],
  ['label p.tagwright form.csv', /form\.csv, line 2: .*"heron", not "egret"/],
  ['label p.tagwright state.csv', /state\.csv, line 2: .*Train first/],
  ['label p.tagwright headless.csv', /headless\.csv: .*no header/],
  ['export p.tagwright --to pdf', /pdf.*conllu/],
  ['export p.tagwright --to inline --output text.txt', /text\.txt: .*will not be overwritten/],
  ['export p.tagwright --to inline --output p.tagwright', /p\.tagwright: .*will not be overwritten/],
  ['trian', /"trian" is neither a command nor a project/],
])('%s gets one message and changes nothing', async (command, message) => {
  const box = sandbox(FILES)
  box.write('p.tagwright', await (project ??= newProject()))
  const contents = () => box.list().map((name) => [name, box.bytes(name).toString('base64')])
  const before = contents()
  const { status, stdout, stderr } = box.cli(command)
  expect(stderr).toMatch(message)
  expect({ status, stdout, lines: stderr.trim().split('\n').length }).toEqual({ status: 1, stdout: '', lines: 1 })
  expect(contents()).toEqual(before)
})
