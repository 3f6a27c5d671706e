// What goes wrong around a project: the disk, a thread, another process.
import { spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { chmodSync, existsSync, renameSync } from 'node:fs'
import type { Worker } from 'node:worker_threads'
import { expect, onTestFinished, test } from 'vitest'
import { range } from '../../src-main/arrays'
import { Database } from '../../src-main/project/database'
import { MIGRATIONS } from '../../src-main/project/schema/migrations'
import { POOL } from '../../src-main/workbench/session'
import { projectOf } from '../support/project'
import { CLI, sandbox, testWorkbench } from '../support/sandbox'
import { problemFrom, toyText } from '../support/toys'

const onDisk = () => projectOf({ 'a.txt': toyText(20) }, { path: 'p.tagwright' })
const onPosix = test.skipIf(process.platform === 'win32')

test('a copy is a whole project with its history, and replaces no file', async () => {
  const { workbench, box, label, text } = await onDisk()
  const before = await text()
  await label({ heron: 'NOUN' })
  const labelled = await text()
  await workbench.saveCopy({ path: box.path('copy.tagwright') })
  await label({ river: 'NOUN' })
  for (const name of ['copy.tagwright', 'p.tagwright', 'a.txt'])
    expect((await problemFrom(() => workbench.saveCopy({ path: box.path(name) }))).code).toBe('file-exists')
  await workbench.openProject({ path: box.path('copy.tagwright') })
  expect(await text()).toBe(labelled)
  await workbench.undo()
  expect([await text(), box.list()]).toEqual([before, ['a.txt', 'copy.tagwright', 'p.tagwright']])
})

test('a project is copied before it is migrated, and a migration that fails leaves it as it was', async () => {
  const { workbench, box, label, text } = await onDisk()
  await label({ heron: 'NOUN' })
  const [labelled, path] = [await text(), box.path('p.tagwright')]
  await workbench.closeProject()
  const [before, copies] = [box.bytes('p.tagwright'), [] as string[]]
  const migrate = (sql) =>
    Database.open(path, (copy) => copies.push(copy), [...MIGRATIONS, (file) => file.execute(sql)]).close()
  expect(() => migrate('DELETE FROM labels; NOT SQL')).toThrow()
  expect(box.bytes('p.tagwright').equals(before)).toBe(true)
  migrate('DELETE FROM labels')
  expect(copies).toEqual([box.path(`p.v${MIGRATIONS.length}-2.tagwright`)])
  expect((await problemFrom(() => workbench.openProject({ path }))).code).toBe('newer-project')
  await workbench.openProject({ path: copies[0] })
  expect(await text()).toBe(labelled)
})

test('a full disk fails the edit, and the project takes the next', async () => {
  const database = Database.create(sandbox().path('p.tagwright'))
  onTestFinished(() => database.close())
  const put = (name, size) => database.run('INSERT INTO settings VALUES (?, ?)', name, 'x'.repeat(size))
  database.all('PRAGMA max_page_count = 1')
  const problem = await problemFrom(() => database.write(() => put('first', 1) + put('second', 1e6)))
  expect(problem).toMatchObject({ code: 'project-unavailable', cause: 'The disk is full.' })
  database.write(() => put('third', 1))
  expect(database.all('SELECT name FROM settings')).toEqual([{ name: 'third' }])
})

onPosix('commands that run out of room say so, and leave every file as it was', () => {
  const box = sandbox({ 'a.txt': toyText(20), 'long.txt': toyText(8000), 'out.jsonl': 'earlier' })
  box.succeed('new p.tagwright a.txt')
  const [files, before] = [box.list(), box.bytes('p.tagwright')]
  // The shell counts in blocks of 512 or 1,024 bytes; the project fits either way, and the long text in neither.
  // With the signal ignored, a write is cut short, as on a disk that is nearly full.
  const limit = `trap '' XFSZ; ulimit -f ${Math.ceil(before.length / 512)}; exec "$@"`
  for (const command of [
    'add p.tagwright long.txt',
    'new q.tagwright long.txt',
    'convert long.txt --to jsonl --output out.jsonl',
  ]) {
    const { status, stderr } = spawnSync('sh', ['-c', limit, 'sh', process.execPath, CLI, ...command.split(' ')], {
      cwd: box.folder,
      encoding: 'utf8',
    })
    expect([status, stderr]).toEqual([1, expect.stringMatching(/^tagwright: \w+\.\w+: .*disk.*\n$/)])
    expect([box.list(), box.read('out.jsonl'), box.bytes('p.tagwright').equals(before)]).toEqual([
      files,
      'earlier',
      true,
    ])
  }
  const toFile = ['-c', `${limit} > out.jsonl`, 'sh', process.execPath, CLI, 'convert', 'long.txt', '--to', 'jsonl']
  const { status, stderr } = spawnSync('sh', toFile, { cwd: box.folder, encoding: 'utf8' })
  expect([status, stderr]).toEqual([1, expect.stringMatching(/standard output: .*disk/)])
})

test.each([1, 100, 4096])('a project that is %i bytes short says that it is damaged', async (missing) => {
  const { workbench, box, label } = await onDisk()
  await workbench.trainWith({ method: 'plain', iterations: 1 })
  await label({ heron: 'NOUN' })
  const path = box.write('short.tagwright', box.bytes('p.tagwright').subarray(0, -missing))
  expect((await problemFrom(() => workbench.openProject({ path }))).code).toBe('damaged-project')
})

onPosix.each(['new p.tagwright a.txt', 'convert a.txt --to jsonl --output out.jsonl'])(
  'what a killed "%s" leaves is cleared by the next',
  (command) => {
    // The process is killed at the moment when its draft is to get its name.
    const dying = `const fs = require('fs'), die = () => process.kill(process.pid, 'SIGKILL')
      Object.assign(fs, { rename: die, renameSync: die, linkSync: die })
      require('module').syncBuiltinESMExports()`
    const box = sandbox({ 'a.txt': toyText(20), 'dying.cjs': dying })
    expect(box.cli(command, { NODE_OPTIONS: '--require ./dying.cjs' }).signal).toBe('SIGKILL')
    expect(box.list()).toHaveLength(3)
    box.succeed(command)
    expect(box.list()).toEqual(['a.txt', 'dying.cjs', command.startsWith('new') ? 'p.tagwright' : 'out.jsonl'])
  },
)

test.skipIf(!existsSync('/dev/full'))('an export to a full disk says so', async () => {
  const { workbench } = await onDisk()
  const problem = await problemFrom(() => workbench.exportToFile({ format: 'inline', path: '/dev/full' }))
  expect(problem.cause).toBe('The disk is full.')
})

onPosix('in a read-only folder a project can be read and exported, and an edit is refused', async () => {
  const { workbench, box, label, text, exported } = await onDisk()
  const [before, inline] = [await text(), await exported('inline')]
  chmodSync(box.folder, 0o555)
  // Root may write anywhere.
  const isRoot = process.geteuid!() === 0
  if (isRoot) process.seteuid!(65534)
  try {
    await workbench.openProject({ path: box.path('p.tagwright') })
    expect((await problemFrom(() => label({ heron: 'NOUN' }))).cause).toMatch(/read-only/)
    expect((await problemFrom(() => workbench.saveCopy({ path: box.path('c') }))).code).toBe('file-unavailable')
    expect([await text(), await exported('inline')]).toEqual([before, inline])
  } finally {
    if (isRoot) process.seteuid!(0)
    chmodSync(box.folder, 0o755)
  }
})

onPosix('a project that is moved while open takes no edit that would be lost, and can still be copied', async () => {
  const { workbench, box, label } = await onDisk()
  renameSync(box.path('p.tagwright'), box.path('moved.tagwright'))
  expect((await problemFrom(() => label({ heron: 'NOUN' }))).cause).toMatch(/moved/)
  await workbench.saveCopy({ path: box.path('copy.tagwright') })
  await workbench.openProject({ path: box.path('copy.tagwright') })
})

test('a thread that dies fails its job, and the next job runs', async () => {
  // Only new threads can be seen from here, and an earlier test may have left one waiting for work.
  await POOL.close()
  const threads: Worker[] = []
  const enlist = (thread: Worker) => threads.push(thread)
  process.on('worker', enlist)
  onTestFinished(() => void process.off('worker', enlist))
  const box = sandbox({ 'a.txt': toyText(500) })
  let isDoomed = true
  const workbench = testWorkbench((event) => {
    if (isDoomed && event.kind === 'jobs' && event.jobs[0]?.curve.length)
      for (const thread of threads) void thread.terminate()
  })
  await workbench.createProject({ files: [box.path('a.txt')] })
  const problem = await problemFrom(() => workbench.trainWith({ method: 'plain', iterations: 100_000 }))
  expect([problem.code, await workbench.listRuns(), await workbench.listJobs()]).toEqual(['thread-died', [], []])
  isDoomed = false
  expect((await workbench.trainWith({ method: 'plain', iterations: 2 })).curve).toHaveLength(2)
})

test("two processes edit one project at once, and neither loses the other's work", async () => {
  const { workbench, box, words } = await onDisk()
  const [tag, all] = [(await workbench.overview())!.tags[0].id, await words()]
  const commands = range(3).map((at) => {
    const file = box.write(`${at}.csv`, `sentence,position,tag\n1,${at + 1},X\n`)
    return once(spawn(process.execPath, [CLI, 'label', box.path('p.tagwright'), file], { stdio: 'ignore' }), 'exit')
  })
  let exits
  void Promise.all(commands).then((ended) => (exits = ended.map(([status]) => status)))
  const labelled = new Set<number>()
  for (let at = 0; !exits; at++) {
    const { id } = all[3 + (at % (all.length - 3))]
    await workbench.labelWords({ words: [id], tag })
    labelled.add(id)
    await new Promise((resolve) => setTimeout(resolve, 20))
  }
  const tagged = (await words()).filter((word) => word.tag !== null).map(({ id }) => id)
  expect([exits, tagged]).toEqual([
    [0, 0, 0],
    [...all.slice(0, 3).map(({ id }) => id), ...labelled],
  ])
})
