// Usage: npm run build && npx tsx scripts/keep-fixtures.ts
// Writes a project that uses every table, and a pack, as fixtures of this schema version. Once the version has been
// released they must not be written again: later versions prove themselves by opening them.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { DatabaseSync } from '@photostructure/sqlite'
import { installedPath } from '../src-main/jobs/installation'
import { MIGRATIONS } from '../src-main/project/schema'
import { createWorkbench } from '../src-main/workbench/workbench'

const folder = installedPath('test', 'fixtures', 'versions', String(MIGRATIONS.length))
const [path, scratch] = [join(folder, 'river.tagwright'), mkdtempSync(join(tmpdir(), 'tagwright-'))]
const colleagues = join(scratch, 'labels.csv')
writeFileSync(colleagues, 'annotator,sentence,position,form,tag\nB,1,2,heron,VERB\nB,1,3,watched,VERB\n')
mkdirSync(folder, { recursive: true })
rmSync(path, { force: true })

const workbench = createWorkbench()
await workbench.createProject({
  path,
  files: [join(folder, 'river.txt')],
  reading: { language: 'en', abbreviations: ['fig'] },
})
await workbench.addDocuments({ files: [join(folder, 'mill.conllu')], tagsAre: 'gold' })
const words = (await workbench.readPassages({ count: 100 })).flatMap((passage) => passage.words)
const tags = (await workbench.overview())?.tags ?? []
const idOf = (wanted: string): number => words.filter(({ form }) => form === wanted)[0].id
const tagOf = (wanted: string): number => tags.filter(({ name }) => name === wanted)[0].id

await workbench.labelWords({ words: [idOf('heron'), idOf('waterfall')], tag: tagOf('NOUN') })
await workbench.labelForm({ word: idOf('the'), tag: tagOf('DET') })
await workbench.answerAudit({ word: idOf('grey'), tag: tagOf('ADJ') })
await workbench.markWord({ word: idOf('fig.'), mark: 'unsure', note: 'An abbreviation.' })
await workbench.importLabels({ file: colleagues })
await workbench.splitWord({ word: idOf('waterfall'), offset: 5 })
await workbench.saveTag({ id: tagOf('INTJ'), name: 'IDEO', description: 'Ideophone', upos: ['INTJ'] })
await workbench.importPastedPack({ name: 'river', text: 'form,tag\nunder,ADP\n=ka,PART\n' })
await workbench.saveRule({
  pack: 'river',
  rule: { kind: 'only', tags: ['VERB'], match: { suffix: ['ed'], pattern: '[a-z]+' }, strength: 8 },
})
await workbench.savePackFile({ pack: 'river', path: join(folder, 'pack.yaml') })
const { id: run } = await workbench.trainWith({ method: 'plain', iterations: 5, knowledge: ['river'] })
await workbench.nameStates({ run, names: [{ state: 1, tag: tagOf('NOUN') }] })
await workbench.nextQuestions({ count: 1 })
await workbench.simulate({ budget: 3 })
await workbench.runExperiment({
  experiment: await workbench.importExperiment({ path: join(folder, 'experiment.yaml') }),
})
await workbench.setBudget({ budget: 50 })
await workbench.undo()
const { bytes } = await workbench.exportBytes({ format: 'jsonl', learner: false, voting: 'off' })
writeFileSync(join(folder, 'export.jsonl'), bytes)
await workbench.dispose()
rmSync(scratch, { recursive: true })

// Where the files were is nobody else's business.
const connection = new DatabaseSync(path)
connection.exec('UPDATE sources SET path = NULL; VACUUM')
connection.close()
