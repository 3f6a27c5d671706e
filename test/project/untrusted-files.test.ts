// Files that are damaged, past the limits, or made to do harm.
import { mkdirSync, symlinkSync, truncateSync } from 'node:fs'
import { DatabaseSync } from '@photostructure/sqlite'
import { zipSync } from 'fflate'
import { expect, test } from 'vitest'
import { range } from '../../src-main/arrays'
import { LIMITS, outcomeOf } from '../../src-main/errors'
import { packChanges } from '../../src-main/project/changes'
import { seededRandom } from '../../src-main/random'
import { cutWord } from '../support/dividing'
import { projectOf } from '../support/project'
import { sandbox, testWorkbench } from '../support/sandbox'
import { problemFrom, toyText } from '../support/toys'

async function trainedProject() {
  const project = await projectOf({ 'a.txt': toyText(20) }, { path: 'p.tagwright' })
  await project.workbench.trainWith({ method: 'plain', states: 3, iterations: 2 })
  await cutWord(project.workbench, { word: await project.idOf('heron'), offset: 2 })
  await project.label({ river: 'NOUN' })
  await project.workbench.setLearner({ isOn: false })
  const bytes = project.box.bytes('p.tagwright')
  const altered = (sql: string) => {
    const path = project.box.write('other.tagwright', bytes)
    const connection = new DatabaseSync(path, { enableForeignKeyConstraints: false })
    connection.exec(sql)
    connection.close()
    return path
  }
  return { ...project, bytes, altered }
}

test('a project that has been tampered with is refused untouched, and the open one stays open', async () => {
  const { workbench, box, text, altered } = await trainedProject()
  const before = await text()
  for (const sql of [
    'CREATE TRIGGER t AFTER INSERT ON edits BEGIN DELETE FROM labels; END',
    'DROP TABLE marks; CREATE VIEW marks AS WITH RECURSIVE n(word) AS (SELECT 1 UNION ALL SELECT word FROM n) SELECT * FROM n',
    'ALTER TABLE tags ADD COLUMN derived ANY AS (upper(name))',
    'UPDATE labels SET value = 999',
    'UPDATE documents SET base = id',
    "UPDATE documents SET ends = x'ffffff7f' WHERE base IS NULL",
    'UPDATE documents SET reading = \'{"language":"</script>"}\'',
    'INSERT INTO corpus SELECT position + 1, document, name, background FROM corpus',
    "UPDATE runs SET revision = '1,1,1'",
    "UPDATE runs SET settings = json_set(settings, '$.stateCount', 1000000)",
    "UPDATE settings SET value = '{' WHERE name = 'activeRun'",
    `INSERT INTO packs VALUES ('p', 1, '{"name":"p","description":"","strength":2,"rules":[{"kind":"only","tags":["X"],"match":{"pattern":"(?=a)"}}]}')`,
  ]) {
    const path = altered(sql)
    const bytes = box.bytes('other.tagwright')
    expect((await problemFrom(() => workbench.openProject({ path }))).code, sql).toBe('damaged-project')
    expect(box.bytes('other.tagwright').equals(bytes)).toBe(true)
  }
  expect(await text()).toBe(before)
})

test("a project's history cannot run SQL, and its packs cannot name files", async () => {
  const { workbench, box, altered } = await trainedProject()
  const secret = box.write('secret.csv', 'form,tag\nheron,X\n')
  for (const [table, column] of [
    ['tags; DROP TABLE marks', 'name'],
    ['tags', 'name) SELECT 1; --'],
  ]) {
    const step = Buffer.from(packChanges([{ table, before: { id: 1, [column]: '' }, after: null, texts: {} }]))
    const sql = `UPDATE edits SET changes = x'${step.toString('hex')}'; INSERT INTO packs VALUES ('${secret}', 1, NULL)`
    await workbench.closeProject()
    await workbench.openProject({ path: altered(sql) })
    expect((await problemFrom(() => workbench.undo())).code).toBe('damaged-project')
  }
  expect((await workbench.trainWith({ method: 'plain', iterations: 1 })).packs).toEqual([])
})

test('a project that is cut short or has bytes changed opens, or is refused untouched', async () => {
  const { workbench, box, bytes } = await trainedProject()
  const random = seededRandom(1)
  const filled = range(bytes.length).filter((at) => bytes[at] !== 0)
  const codes = new Set<string>()
  for (const round of range(120)) {
    const mutant = Buffer.from(round % 10 ? bytes : bytes.subarray(0, random() * bytes.length))
    if (round % 10) mutant[filled[Math.floor(random() * filled.length)]] ^= 1 + random() * 255
    const path = box.write(`${round}.tagwright`, mutant)
    const outcome = await outcomeOf(async () => {
      await workbench.openProject({ path })
      expect(box.bytes(`${round}.tagwright`).equals(mutant)).toBe(true)
      await Promise.all([workbench.overview(), workbench.readPassages({ count: 50 }), workbench.listStates()])
    })
    if ('problem' in outcome) expect(outcome.problem.code, `${round}: ${outcome.problem.cause}`).not.toBe('internal')
    codes.add('problem' in outcome ? outcome.problem.code : 'opened')
  }
  expect([...codes]).toEqual(expect.arrayContaining(['opened', 'damaged-project']))
})

test('a corpus cannot bring in another file, by an entity or by a link', async () => {
  const box = sandbox({ 'secret.txt': 'Secret.', 'corpus/a.txt': 'Open.' })
  const workbench = testWorkbench()
  const entity = `<!DOCTYPE document [<!ENTITY s SYSTEM "${box.path('secret.txt')}">]>
    <document><phrase><words><word><item type="txt" lang="x">&s;</item></word></words></phrase></document>`
  const files = [box.write('a.flextext', entity)]
  expect((await problemFrom(() => workbench.previewImport({ files }))).code).toBe('malformed-file')
  if (process.platform === 'win32') return
  mkdirSync(box.path('corpus/more'))
  symlinkSync('../secret.txt', box.path('corpus/b.txt'))
  symlinkSync('..', box.path('corpus/up'))
  symlinkSync('up/secret.txt', box.path('corpus/c.txt'))
  symlinkSync('../a.txt', box.path('corpus/more/d.txt'))
  await workbench.createProject({ files: [box.path('corpus')] })
  expect((await workbench.listDocuments()).map(({ name }) => name)).toEqual(['a.txt', 'more/d.txt'])
})

test('a pack cannot run code or swell', async () => {
  const { workbench } = await projectOf({ 'a.txt': `${'a'.repeat(5000)}b` })
  const rule = (pattern) => `rules:\n  - only: NOUN\n    pattern: ${pattern}\n`
  const laughs = range(12).map((at) => `k${at + 1}: &k${at + 1} [${range(9).map(() => `*k${at}`)}]\n`)
  for (const text of [rule('!!js/function "function () {}"'), `k0: &k0 [x]\n${laughs.join('')}${rule('a')}`])
    expect((await problemFrom(() => workbench.previewPastedPack({ text }))).code).toBe('malformed-file')
  // A matcher that backtracks would never finish this.
  await workbench.previewPastedPack({ text: rule('(a+)+$') })
})

test('what is past a limit is refused, and the limit is named', async () => {
  const random = seededRandom(1)
  const workbook = Buffer.from(zipSync({ 'xl/workbook.xml': new Uint8Array(600_000).map(() => 256 * random()) }))
  workbook.writeUInt32LE(LIMITS.fileBytes + 1, workbook.indexOf('PK\x01\x02') + 24)
  const box = sandbox({
    'large.txt': '',
    'swelling.xlsx': workbook,
    'words.vert': 'a\n'.repeat(LIMITS.words + 2),
    'tags.vert': range(LIMITS.tags + 1)
      .map((at) => `a\tT${at}\n`)
      .join(''),
  })
  truncateSync(box.path('large.txt'), LIMITS.fileBytes + 1)
  const workbench = testWorkbench()
  const limits = { 'large.txt': '500 MB', 'swelling.xlsx': '500 MB', 'words.vert': '5,000,000', 'tags.vert': '256' }
  for (const [name, limit] of Object.entries(limits)) {
    const problem = await problemFrom(() => workbench.createProject({ files: [box.path(name)] }))
    expect(problem).toMatchObject({ code: 'limit-exceeded', cause: expect.stringContaining(limit) })
  }
})

test('names, tags and words put no markup into the HTML report', async () => {
  const markup = '</script></title><!--<svg/onload=alert(1)>'
  const text = range(20).map(() => `${markup}\t${markup}\nheron\tNOUN\n\n`)
  const { workbench, box } = await projectOf({ 'a.vert': text.join('') }, { tagsAre: 'gold' })
  const design = { name: markup, description: markup, sizes: ['all'] as const, sets: [{ name: markup }] }
  const experiment = await workbench.createExperiment({ ...design, restarts: 1, iterations: 1 })
  await workbench.runExperiment({ experiment })
  await workbench.saveReport({ experiment, path: box.path('report.html') })
  const html = box.read('report.html')
  expect([html.includes('<svg/onload'), html.match(/<\/script/g)!.length]).toEqual([false, 3])
  expect(JSON.parse(/id="summary">(.*?)<\/script/.exec(html)![1]).name).toBe(markup)
})
