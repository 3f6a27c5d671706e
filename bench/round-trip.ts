// Usage: npm run check:round-trip -- FOLDER
// Puts each CoNLL-U file of a folder into a project on disk, reopens it, and compares the export byte for byte.
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { outcomeOf, valueOf } from '../src-main/errors'
import { counted } from '../src-main/wording'
import { createWorkbench } from '../src-main/workbench/workbench'

const [folder = '.'] = process.argv.slice(2)
const names = readdirSync(folder).filter((name) => name.endsWith('.conllu'))
const [scratch, workbench] = [mkdtempSync(join(tmpdir(), 'tagwright-')), createWorkbench()]
let failures = 0
for (const name of names) {
  for (const tagColumn of ['upos', 'xpos'] as const) {
    const [file, path] = [join(folder, name), join(scratch, `${name}.${tagColumn}.tagwright`)]
    const created = await outcomeOf(() => workbench.createProject({ path, files: [file], reading: { tagColumn } }))
    // An XPOS column may hold whole morphological analyses, which are too many for a tag set.
    if (tagColumn === 'xpos' && 'problem' in created && created.problem.code === 'limit-exceeded') {
      console.log(`refused ${name}, ${tagColumn}: ${created.problem.cause}`)
      continue
    }
    const { words } = valueOf(created)
    await workbench.openProject({ path })
    const isSame = readFileSync(file).equals((await workbench.exportBytes({ format: 'conllu' })).bytes)
    if (!isSame) failures++
    console.log(`${isSame ? 'same   ' : 'DIFFERS'} ${name}, ${tagColumn}, ${counted(words, 'word')}`)
  }
}
await workbench.dispose()
rmSync(scratch, { recursive: true })
console.log(`${counted(names.length, 'file')}, ${counted(failures, 'difference')}.`)
process.exitCode = Number(failures > 0 || names.length === 0)
