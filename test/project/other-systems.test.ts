// What Windows, macOS and power cuts demand of our files, as far as it can be seen on any system.
import fs from 'node:fs'
import { syncBuiltinESMExports } from 'node:module'
import { expect, onTestFinished, test, vi } from 'vitest'
import { Database } from '../../src-main/project/database'
import { withScratchProject } from '../../src-main/project/other-projects'
import { projectOf } from '../support/project'
import { sandbox } from '../support/sandbox'
import { problemFrom, toyText } from '../support/toys'

/** The product imports the functions of node:fs by name, so the names must be bound again. */
function watch(name) {
  const spy = vi.spyOn(fs, name)
  syncBuiltinESMExports()
  onTestFinished(() => {
    spy.mockRestore()
    syncBuiltinESMExports()
  })
  return spy
}

const onLinux = test.runIf(process.platform === 'linux')
const onDisk = () => projectOf({ 'a.txt': toyText(20) }, { path: 'p.tagwright' })

function openFilesAt(path) {
  const targets = fs.readdirSync('/proc/self/fd').flatMap((handle) => {
    try {
      return fs.readlinkSync(`/proc/self/fd/${handle}`)
    } catch {
      return []
    }
  })
  return targets.filter((target) => target.startsWith(path))
}

onLinux('a scratch copy is closed before it is deleted, also if it is damaged', async () => {
  const { box } = await onDisk()
  const whole = box.bytes('p.tagwright')
  let scratch
  const read = (bytes) =>
    withScratchProject(
      'theirs',
      (path) => fs.writeFileSync((scratch = path), bytes),
      (project) => project.corpus.documents.length,
    )
  expect(read(whole)).toBe(1)
  expect([openFilesAt(scratch), fs.existsSync(scratch)]).toEqual([[], false])
  for (const damaged of [whole.subarray(0, -10), whole.subarray(0, 5000), Buffer.from(whole).fill(7, 200, 9000)]) {
    expect(await problemFrom(() => read(damaged))).toMatchObject({ code: 'damaged-project', file: 'theirs' })
    expect([openFilesAt(scratch), fs.existsSync(scratch)]).toEqual([[], false])
  }
})

onLinux('a project that was closed, left for another or only copied is not held open', async () => {
  const { box, workbench, label } = await onDisk()
  await label({ heron: 'NOUN' })
  await workbench.saveCopy({ path: box.path('q.tagwright') })
  await workbench.openProject({ path: box.path('q.tagwright') })
  expect(openFilesAt(box.folder)).toEqual([box.path('q.tagwright')])
  await workbench.closeProject()
  expect(openFilesAt(box.folder)).toEqual([])
  await workbench.openCopy({ path: box.path('p.tagwright') })
  expect(openFilesAt(box.folder)).toEqual([])
})

test('a commit is synced with its folder, and past the cache of the disk', () => {
  const database = Database.create(sandbox().path('p.tagwright'))
  onTestFinished(() => database.close())
  const EXTRA = 3
  expect(database.get('SELECT * FROM pragma_synchronous, pragma_fullfsync')).toEqual({
    synchronous: EXTRA,
    fullfsync: 1,
  })
})

onLinux('a saved file is synced, then named, and then its folder is synced', async () => {
  const { box, workbench } = await onDisk()
  const events = []
  const namings = [watch('renameSync'), watch('linkSync')]
  const sync = watch('fsyncSync').mockImplementation((handle) => {
    events.push(fs.fstatSync(handle).isDirectory() ? 'folder' : 'file')
  })
  await workbench.exportToFile({ format: 'inline', path: box.path('out') })
  await workbench.saveCopy({ path: box.path('copy') })
  expect(events).toEqual(['file', 'folder', 'file', 'folder'])
  const synced = sync.mock.invocationCallOrder
  const named = namings.map((call) => call.mock.invocationCallOrder[0])
  const order = [synced[0], named[0], synced[1], synced[2], named[1], synced[3]]
  expect(order).toEqual(order.toSorted((a, b) => a - b))
})

test.each(['EPERM', 'EBUSY'])('a file that another program holds (%s) is waited for, and then named', async (code) => {
  const { box, workbench } = await onDisk()
  const save = () => workbench.exportToFile({ format: 'inline', path: box.write('out', 'earlier') })
  const fail = () => {
    throw Object.assign(new Error(code), { code, syscall: 'rename' })
  }
  const rename = watch('renameSync').mockImplementationOnce(fail).mockImplementationOnce(fail)
  await save()
  expect(box.read('out')).not.toBe('earlier')
  rename.mockImplementation(fail)
  const { cause, remedy } = await problemFrom(save)
  expect([cause, remedy]).toEqual([expect.stringMatching(/Another program/), expect.stringMatching(/^Close it/)])
  expect([box.read('out'), box.list()]).toEqual(['earlier', ['a.txt', 'out', 'p.tagwright']])
})
