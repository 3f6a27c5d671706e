// Version 1 made typeset.tagwright, with the form labels field NOUN, ﬁeld VERB and har-vest NOUN (with a soft hyphen),
// and a run whose word list is ﬂock VERB, flock NOUN and ﬁsh NOUN. typeset.jsonl is its own export.
import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { installedPath } from '../../src-main/installation'
import { fixture } from '../formats/support'
import { parseJsonl, sandbox, testWorkbench } from '../support/sandbox'

const kept = (name) => readFileSync(installedPath('test', 'fixtures', 'versions', '1', name))
const wordsIn = (jsonl) =>
  parseJsonl(jsonl).flatMap(({ words }) => words.map(({ form, tag, source, state }) => ({ form, tag, source, state })))
const labelled = (words) => words.flatMap(({ form, tag, source }) => (source === 'form' ? `${form}/${tag}` : []))
const exported = (box) => wordsIn(box.succeed('export p.tagwright --to jsonl --no-learner --mapping off'))

test('ligatures and soft hyphens make no new form', () => {
  const box = sandbox({
    't.txt': fixture('text/invisible-variants.txt').bytes,
    'l.csv': 'form,tag\nfield,NOUN\nharvest,NOUN',
  })
  box.succeed('new p.tagwright t.txt --language en')
  box.succeed('label p.tagwright l.csv')
  expect(labelled(exported(box))).toEqual(['field/NOUN', 'ﬁeld/NOUN', 'har\u00ADvest/NOUN', 'harvest/NOUN'])
})

test('the labels, word lists, run and history of version 1 reach the words that they reached', async () => {
  const before = wordsIn(kept('typeset.jsonl').toString())
  const box = sandbox({
    'p.tagwright': kept('typeset.tagwright'),
    'again.txt': parseJsonl(kept('typeset.jsonl').toString())
      .slice(0, -1)
      .map(({ text }) => text)
      .join(' '),
    'l.csv': 'form,tag\nfield,ADJ',
  })
  const workbench = testWorkbench(undefined, { serves: 'library' })
  await workbench.openProject({ path: box.path('p.tagwright') })
  const words = async () =>
    wordsIn(
      Buffer.from((await workbench.exportBytes({ format: 'jsonl', learner: false, voting: 'off' })).bytes).toString(),
    )
  expect(labelled(before)).toEqual(['field/NOUN', 'ﬁeld/VERB', 'har\u00ADvest/NOUN'])
  // Today the two spellings are one form, so the words of the second have become labelled words.
  const migrated = before.map((word) => (word.form === 'ﬁeld' ? { ...word, source: 'label' } : word))
  expect(await words()).toEqual(migrated)

  await workbench.undo()
  expect(labelled(await words())).toEqual([])
  await workbench.redo()
  box.succeed('label p.tagwright l.csv')
  expect(labelled(exported(box))).toEqual(['field/ADJ', 'har\u00ADvest/NOUN'])
  box.succeed('undo p.tagwright')

  await workbench.addDocuments({ files: [box.path('again.txt')] })
  const again = before.slice(
    0,
    before.findIndex(({ form }) => form === 'We'),
  )
  expect(await words()).toEqual([
    ...migrated,
    ...again.map((word) => (word.form === 'ﬁeld' ? { ...word, tag: 'NOUN' } : word)),
  ])
  expect(await workbench.nextQuestions({ count: 2 })).toHaveLength(2)
})
