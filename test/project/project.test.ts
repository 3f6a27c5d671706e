import { DatabaseSync } from '@photostructure/sqlite'
import { expect, onTestFinished, test } from 'vitest'
import { range } from '../../src-main/arrays'
import { Database, IN_MEMORY } from '../../src-main/project/database'
import { initialise } from '../../src-main/project/edits'
import { type Assignment, rowsOf, TABLES } from '../../src-main/project/tables'
import { Project, tagRow } from '../../src-main/project/project'
import { setting } from '../../src-main/project/settings'
import { seededRandom } from '../../src-main/random'
import { sandbox } from '../support/sandbox'
import { problemFrom } from '../support/toys'

const tag = (id, name = `T${id}`) => tagRow(id, { name, description: '', upos: [], hue: 0 })
const label = (word, tagId): Assignment => ({
  table: 'labels',
  key: { about: 'tag', word, form: '', turn: 0 },
  values: tagId && { value: tagId, annotator: '', at: '', decision: null, kind: 'answer', standing: 'used' },
})

const pack = (body): Assignment => ({ table: 'packs', key: { name: 'p' }, values: { enabled: 1, body } })

function projectOn(database) {
  onTestFinished(() => database.close())
  return new Project(database)
}

function newProject(path = IN_MEMORY) {
  const project = projectOn(Database.create(path))
  initialise(project.database, [tag(1), tag(2)])
  return project
}

const contentsOf = ({ database }) => TABLES.map((table) => rowsOf(database, table))

test.each([1, 2, 3])('any run of edits undoes to the start and redoes to the end (seed %i)', (seed) => {
  const random = seededRandom(seed)
  const below = (count) => Math.floor(random() * count)
  const project = newProject()
  const makers = [
    () => label(below(4), below(3) || null),
    () => tag(1 + below(3), `N${below(3)}`),
    () => setting('language', `l${below(2)}`),
    () =>
      pack(
        range(200)
          .filter(() => below(20) > 0)
          .join(', 𝔞'),
      ),
  ]
  const history = [contentsOf(project)]
  for (let step = 0; step < 60; step++) {
    project.edit('edit', () => range(1 + below(5)).map(() => makers[below(4)]()))
    if (JSON.stringify(contentsOf(project)) !== JSON.stringify(history.at(-1))) history.push(contentsOf(project))
  }
  for (const earlier of history.toReversed().slice(1)) {
    project.step('undo')
    expect(contentsOf(project)).toEqual(earlier)
  }
  expect(project.step('undo')).toBeNull()
  while (project.step('redo'));
  expect(contentsOf(project)).toEqual(history.at(-1))
})

test('a step still undoes and redoes after its table has gained a column', () => {
  const project = newProject()
  project.edit('add', () => [label(1, 1)])
  project.edit('change', () => [label(1, 2)])
  project.database.execute("ALTER TABLE labels ADD COLUMN remark TEXT NOT NULL DEFAULT 'none'")
  project.database.execute("UPDATE labels SET remark = 'kept'")
  const after = (direction) => project.step(direction) && rowsOf(project.database, 'labels')
  expect(['undo', 'undo', 'redo', 'redo'].map(after)).toMatchObject([
    [{ value: 1, remark: 'kept' }],
    [],
    [{ value: 1, remark: 'none' }],
    [{ value: 2 }],
  ])
})

test('a new edit ends what could be redone', () => {
  const project = newProject()
  project.edit('first', () => [label(1, 1)])
  project.step('undo')
  project.edit('second', () => [label(2, 1)])
  expect(project.step('redo')).toBeNull()
})

test('an edit that fails leaves nothing behind', () => {
  const project = newProject()
  const before = contentsOf(project)
  const failing = () => {
    project.write([label(1, 1)])
    throw new Error(`It has ${project.labelsAbout('tag').length} label`)
  }
  expect(() => project.edit('bad', failing)).toThrow('It has 1 label')
  expect(project.labelsAbout('tag')).toEqual([])
  expect([contentsOf(project), project.step('undo')]).toEqual([before, null])
})

test("two connections see each other's edits, and the one file holds everything", () => {
  const box = sandbox()
  const first = newProject(box.path('p.tagwright'))
  const second = projectOn(Database.open(box.path('p.tagwright')))
  expect(second.labelsAbout('tag')).toEqual([])
  first.edit('one', () => [label(1, 1)])
  second.edit('two', () => [label(second.labelsAbout('tag').length + 1, 2)])
  first.refresh()
  expect(first.labelsAbout('tag').map(({ word, value }) => [word, value])).toEqual([
    [1, 1],
    [2, 2],
  ])
  expect(box.list()).toEqual(['p.tagwright'])
})

test('a foreign or newer file is refused untouched', async () => {
  const box = sandbox({
    'text.tagwright': 'Only some text, though long enough to be taken for a header.',
    'empty.tagwright': '',
  })
  Database.create(box.path('newer.tagwright')).close()
  for (const [name, sql] of [
    ['newer', 'PRAGMA user_version = 999'],
    ['other', 'CREATE TABLE t (x)'],
  ]) {
    const connection = new DatabaseSync(box.path(`${name}.tagwright`))
    connection.exec(sql)
    connection.close()
  }
  for (const name of box.list()) {
    const before = box.bytes(name)
    const { code } = await problemFrom(() => Database.open(box.path(name)))
    expect(code).toBe(name === 'newer.tagwright' ? 'newer-project' : 'not-a-project')
    expect(box.bytes(name).equals(before)).toBe(true)
  }
})
