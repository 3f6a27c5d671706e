import { execFileSync } from 'node:child_process'
import { copyFileSync, mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { flipFuses, FuseV1Options, FuseVersion } from '@electron/fuses'
import { ARCHIVE } from '../../scripts/package/linux'

/**
 * Unpacks the archive far from the checkout's node_modules. Playwright reaches the main process through Node's
 * inspector, which a fuse forbids, so the desktop tests get a copy of the program with that one fuse changed.
 */
export default async function unpack() {
  const folder = mkdtempSync(join(tmpdir(), 'tagwright-'))
  execFileSync('tar', ['-xzf', ARCHIVE, '-C', folder])
  const [shipped, inspectable] = ['tagwright', 'tagwright-inspectable'].map((name) => join(folder, 'tagwright', name))
  copyFileSync(shipped, inspectable)
  await flipFuses(inspectable, { version: FuseVersion.V1, [FuseV1Options.EnableNodeCliInspectArguments]: true })
  Object.assign(process.env, { TAGWRIGHT_SHIPPED_APP: shipped, TAGWRIGHT_PACKAGED_APP: inspectable })
  return () => rmSync(folder, { recursive: true, force: true })
}
