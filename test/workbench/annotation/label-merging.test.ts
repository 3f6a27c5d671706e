import { writeFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { cutWord } from '../../support/dividing'
import { projectOf } from '../../support/project'
import { problemFrom } from '../../support/toys'

const STORY = 'The grey heron left the river. The miller mended a net. The boat sank near the old stone mill.'

async function colleagueOf(files, labels, format = 'csv') {
  const { workbench, box, label } = await projectOf(files)
  await label(labels)
  const file = box.path(`labels.${format}`)
  await workbench.exportToFile({ format: format as 'csv', table: 'labels', path: file })
  return file
}

test.each(['csv', 'xlsx'])('labels in %s fill the gaps, list disagreements and undo in one step', async (format) => {
  const file = await colleagueOf({ 'a.txt': STORY }, { grey: 'ADJ', left: 'ADJ', net: 'NOUN' }, format)
  const { workbench, label, text, held, notices } = await projectOf({ 'a.txt': STORY })
  await label({ left: 'VERB', net: 'NOUN' })
  const before = await text()
  await workbench.importLabels({ file })
  expect(notices.at(-1)).toMatch(/Added 1 label.* 1 disagreement \(line 3\).*Annotate → Review/)
  expect(await text()).toContain('grey/ADJ heron left/VERB')
  await workbench.importLabels({ file })
  expect(await held()).toEqual(['disagrees left/ADJ → left'])
  await workbench.undo()
  expect([await text(), await held()]).toEqual([before, []])

  await workbench.importLabels({ file, overwrite: true })
  expect([await text(), await held()]).toEqual([expect.stringContaining('left/ADJ'), []])
})

test('rows follow their words when the numbers have changed, and are refused where the words have', async () => {
  const file = await colleagueOf({ 'a.txt': STORY }, { The: 'DET', miller: 'NOUN', boat: 'NOUN', mill: 'NOUN' })
  const { workbench, text, held, notices } = await projectOf({
    'first.txt': 'The end.',
    'renamed.txt': STORY.replace('stone mill', 'stone wall').replace('. The boat', ' The boat'),
  })
  await workbench.importLabels({ file })
  // Word 1 of sentence 1 is "The" here too, but in another document.
  expect(await text()).toMatch(/^The end .\|The\/DET grey/)
  expect(await held()).toContain('unmatched mill/NOUN')
  expect(notices.at(-1)).toContain(`Set aside ${(await held()).length} labels on words that have changed`)

  const agreeing = await projectOf({ 'a.txt': STORY })
  await cutWord(agreeing.workbench, { word: await agreeing.idOf('miller'), offset: 4 })
  await agreeing.label({ mill: 'NOUN' })
  await agreeing.workbench.importLabels({ file })
  expect([await agreeing.held(), agreeing.notices.at(-1)]).toEqual([
    [],
    expect.stringMatching(/1 label agrees[^.]*\.$/),
  ])

  const divided = await projectOf({ 'a.txt': STORY })
  await divided.workbench.splitSentence({ word: await divided.idOf('left') })
  await cutWord(divided.workbench, { word: await divided.idOf('mended'), offset: 4 })
  await divided.workbench.importLabels({ file })
  expect((await divided.text()).match(/\w+\/\w+/g)).toEqual(['The/DET', 'miller/NOUN', 'boat/NOUN', 'mill/NOUN'])
})

test('in a repeated passage, a row moves as the one before it did', async () => {
  const text = `Rain fell. ${STORY} ${STORY}`
  const theirs = await projectOf({ 'a.txt': text })
  await theirs.label({ fell: 'VERB', miller: 'NOUN' })
  const file = theirs.box.write('labels.csv', await theirs.exported('csv', { table: 'labels' }))
  const ours = await projectOf({ 'a.txt': text })
  await ours.workbench.splitSentence({ word: await ours.idOf('fell') })
  await ours.workbench.importLabels({ file })
  expect(await ours.text()).toBe((await theirs.text()).replace('Rain ', 'Rain|'))
})

test('a row that fits two places is refused, and so is a file for another text', async () => {
  const file = await colleagueOf({ 'a.txt': STORY }, { miller: 'NOUN' })
  for (const text of [`First. ${STORY} ${STORY}`, 'Rain fell. A miller slept.']) {
    const { workbench, held } = await projectOf({ 'a.txt': text })
    expect(await problemFrom(() => workbench.importLabels({ file }))).toMatchObject({ code: 'form-mismatch', line: 2 })
    expect(await held()).toEqual([])
  }
})

test('labels keep who gave them and when; forms, exceptions and two annotators can disagree', async () => {
  const { workbench, box, text, held, exported } = await projectOf({ 'a.txt': STORY })
  await workbench.importLabels({ file: box.write('own.csv', 'form,tag\nthe,PRON\nthe,DET\nnet,NOUN\n') })
  const rows = [
    'Annotator;Time;Sentence;Position;Form;Tag',
    ...['A;2020-01-02T03:04:05.000Z;1;2;grey;NOUN', 'A;2020-01-02 08:34:06+05:30;1;2;grey;ADJ', 'B;;1;2;grey;VERB'],
    ...['A;;;;Net;VERB', 'A;;1;5;the;PRON', 'A;;9;1;Gone;VERB', 'A;;1;3;heron;bird'],
  ]
  const file = box.write('theirs.csv', rows.join('\r\n'))
  expect(await problemFrom(() => workbench.importLabels({ file }))).toMatchObject({ code: 'unknown-tag', line: 8 })
  await workbench.importLabels({ file, addsTags: true })
  expect(await text()).toContain('The/DET grey/ADJ heron/bird left the/DET')
  expect(await exported('csv', { table: 'labels' })).toContain('A,2020-01-02T03:04:06.000Z,a.txt,1,2,grey,ADJ,The,')
  expect(await held()).toEqual([
    'disagrees net/VERB',
    'disagrees grey/VERB → grey',
    'disagrees the/PRON → the',
    'unmatched Gone/VERB',
  ])

  // Filled in, the table of labels under review is a label file, and what it settles leaves the list.
  const review = (await exported('csv', { table: 'review' })).replace(/,NOUN,$/m, ',NOUN,VERB')
  await workbench.importLabels({ file: box.write('review.csv', review) })
  expect([await text(), (await held()).length]).toEqual([expect.stringContaining('net/VERB'), 3])
  expect(await workbench.settleHeldLabels({ verdict: 'dismiss' })).toBe(0)
})

test('the notice tells agreement from a repeated merge, and says where each disagreement is settled', async () => {
  const { workbench, box, notices } = await projectOf({ 'a.txt': STORY })
  const merge = async (...rows: string[]) => {
    const file = box.path('team.csv')
    writeFileSync(file, ['annotator,sentence,position,form,tag', ...rows].join('\n'))
    await workbench.importLabels({ file })
    return notices.at(-1)
  }
  const agreeing = ['Ama,1,2,grey,ADJ', 'Kofi,1,2,grey,ADJ']
  expect(await merge(...agreeing)).toBe('Added 1 label. 1 label agrees with the project.')
  expect(await merge(...agreeing)).toBe('Added 0 labels. 2 labels were already in the project.')
  const [ofWord, ofForm] = [await merge('Esi,1,2,grey,NOUN'), await merge('Ama,,,net,NOUN', 'Kofi,,,net,VERB')]
  expect(ofWord).toContain('→ Review')
  expect(ofForm).toContain('→ Review')
})
