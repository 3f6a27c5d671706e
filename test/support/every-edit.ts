// Makes a small project with every kind of edit. The fixtures of each schema version and the kill check both use it.
import { mkdtempSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { installedPath } from '../../src-main/installation'
import type { InputOf, ResultOf, Workbench } from '../../src-main/workbench/types'
import { createWorkbench } from '../../src-main/workbench/workbench'

export type Edit = <Name extends keyof Workbench>(name: Name, input: InputOf<Name>) => Promise<ResultOf<Name>>

export const callUseCase = (workbench: Workbench, name: keyof Workbench, input: unknown): Promise<never> =>
  (workbench[name] as (input: unknown) => Promise<never>)(input)

/** Each file gets its own subfolder, so that it can be read again after a later file of the same name is written. */
export function writeInput(folder: string, name: string, text: string): string {
  const path = join(mkdtempSync(join(folder, 'input-')), name)
  writeFileSync(path, text)
  return path
}

/**
 * @param edit Must call the use case on `workbench`, and may record what happened.
 * @param scratch A folder for the files that the edits read.
 */
export async function makeEveryEdit(workbench: Workbench, edit: Edit, path: string, scratch: string): Promise<void> {
  const inputs = installedPath('test', 'fixtures', 'versions', '1')
  const fileOf = (name: string, text: string): string => writeInput(scratch, name, text)

  async function idOf(wanted: string): Promise<number> {
    const passages = await workbench.readPassages({ count: 100 })
    return passages.flatMap(({ words }) => words).filter(({ form }) => form === wanted)[0].id
  }

  const tagOf = async (wanted: string): Promise<number> =>
    ((await workbench.overview())?.tags ?? []).filter(({ name }) => name === wanted)[0].id

  const reading = { language: 'en', abbreviations: ['fig'] }
  await edit('createProject', { path, files: [join(inputs, 'river.txt')], reading })
  await edit('addDocuments', { files: [join(inputs, 'mill.conllu')], tagsAre: 'gold' })
  await edit('addDocuments', { files: [fileOf('net.vert', 'A\tDET\nnet\tNOUN\ntore\tVERB\n')] })

  await edit('labelWords', { words: [await idOf('heron'), await idOf('waterfall')], tag: await tagOf('NOUN') })
  await edit('labelWords', { words: [await idOf('tore')], tag: await tagOf('AUX') })
  await edit('labelWords', { words: [await idOf('net')], tag: null })
  await edit('labelForm', { word: await idOf('the'), tag: await tagOf('DET') })
  await edit('answerAudit', { word: await idOf('grey'), tag: await tagOf('ADJ') })
  await edit('answerAudit', { word: await idOf('heron'), tag: await tagOf('NOUN') })
  await edit('answerAudit', { word: await idOf('for'), tag: null })
  await edit('answerAudit', { word: await idOf('boat'), tag: await tagOf('VERB') })
  await edit('labelWords', { words: [await idOf('boat')], tag: await tagOf('NOUN') })
  await edit('markWord', { word: await idOf('fig.'), mark: 'unsure', note: 'An abbreviation.' })
  const colleagues = 'annotator,sentence,position,form,tag\nB,1,2,heron,VERB\nB,1,3,watched,VERB\n'
  await edit('importLabels', { file: fileOf('labels.csv', colleagues) })

  await edit('saveTag', { id: await tagOf('INTJ'), name: 'IDEO', description: 'Ideophone', upos: ['INTJ'] })
  await edit('saveTag', { name: 'CLF' })
  await edit('importTags', { tagSet: fileOf('tags.txt', 'EVID\n') })
  await edit('deleteTag', { tag: await tagOf('CLF') })

  await edit('importPastedPack', { name: 'river', text: 'form,tag\nunder,ADP\n=ka,PART\ntore,AUX\n' })
  const rule = { kind: 'only', tags: ['VERB'], match: { suffix: ['ed'], pattern: '[a-z]+' }, strength: 8 } as const
  await edit('saveRule', { pack: 'river', rule })
  await edit('addEntry', { pack: 'river', form: 'bridge', tags: ['NOUN'] })
  const [firstRule] = (await workbench.describePack({ pack: 'upos-en' })).rules
  await edit('deleteRule', { pack: 'upos-en', id: firstRule.id })
  await edit('resetPack', { pack: 'upos-en' })
  await edit('enablePack', { pack: 'upos-lexical', enabled: true })
  await edit('createPack', { name: 'spare', copyOf: 'river' })
  await edit('updatePack', { pack: 'spare', name: 'renamed' })
  await edit('deletePack', { pack: 'renamed' })

  const { id: run } = await edit('trainWith', { method: 'plain', iterations: 5 })
  await edit('nameStates', { run, names: [{ state: 1, tag: await tagOf('NOUN') }] })
  await edit('nameStates', { run, names: [{ state: 2, tag: null }] })
  await edit('mergeTags', { from: await tagOf('AUX'), into: await tagOf('VERB') })
  await edit('retypeToken', { word: await idOf('waterfall'), words: ['water', 'fall'] })
  await edit('joinTokens', { word: await idOf('See') })
  await edit('splitSentence', { word: await idOf('under') })
  await edit('joinSentences', { word: await idOf('crossed') })
  const [disagreement, displaced] = (await workbench.listHeldLabels({ count: 2 })).labels
  await edit('settleHeldLabels', { verdict: 'take', labels: [displaced.id] })
  await edit('settleHeldLabels', { verdict: 'dismiss', labels: [disagreement.id] })

  const { id: guided } = await edit('train', { packs: ['river'], states: 20 })
  await edit('addDocuments', { files: [fileOf('more.txt', 'The miller watched a stone.\n')] })
  await edit('activateRun', { run })
  await edit('retokenise', { abbreviations: [], keepCorrections: false })
  const { id: document } = (await workbench.listDocuments())[3]
  await edit('replaceDocument', { document, files: [fileOf('more.txt', 'The old miller watched a stone.\n')] })
  await edit('setSplitRules', {
    rules: [
      { token: '*er', words: '* er' },
      { token: 'under', words: 'un der' },
    ],
  })
  await edit('addDocuments', { files: [fileOf('raw.txt', 'A stone fell.\n')], background: true })
  const [, , net, more] = await workbench.listDocuments()
  await edit('updateDocument', { document: more.id, name: 'The miller', position: 0 })
  await edit('removeDocuments', { documents: [net.id] })
  await edit('deleteRun', { run: guided })
  await edit('restartAudit', undefined)

  await edit('setAnnotator', { annotator: 'A' })
  await edit('saveTag', { id: await tagOf('ADJ'), name: 'ADJ', description: 'Adjective', examples: 'grey, old' })
  const [sentence] = (await workbench.listProofreading({ order: 'text', count: 1 })).sentences
  const noun = await tagOf('NOUN')
  await edit('acceptSentence', { words: sentence.words.map(({ id, tag }) => ({ id, tag: tag ?? noun })) })
  const sharing = { annotators: ['B', 'C'], unit: 'questions', count: 2, overlap: 1, folder: scratch } as const
  const shares = await edit('shareOut', sharing)
  for (const [at, share] of shares.entries()) {
    const theirs = createWorkbench()
    await theirs.openProject({ path: share })
    const labels = (await theirs.nextQuestions({ count: 2 })).map((word) => ({ ...word, tag: ['NOUN', 'ADV'][at] }))
    await theirs.importLabelList({ labels })
    await theirs.dispose()
  }
  await edit('importLabels', { file: shares })
  await edit('rule', { word: (await workbench.listDisputes({ count: 1 })).disputes[0].word.id, tag: noun })
  await edit('keepLabels', { words: [await idOf('heron')] })

  await edit('simulate', { budget: 3 })
  const experiment = await edit('importExperiment', { path: join(inputs, 'experiment.yaml') })
  await edit('runExperiment', { experiment })
  await edit('activateExperimentRun', { experiment, run: 3 })
  await edit('deleteExperiment', { experiment })
  await edit('importLabels', { file: fileOf('values.csv', 'form,lemma,features\nwatched,watch,Tense=Past\n') })
  await edit('importLabels', { file: fileOf('lemma.csv', 'sentence,position,lemma\n1,2,old\n') })
  await edit('setVoting', { voting: 'one-to-one' })
  await edit('setLearner', { isOn: false })
  await edit('setBudget', { budget: 50 })
  await edit('labelWords', { words: [await idOf('stone')], tag: await tagOf('NOUN') })
}
