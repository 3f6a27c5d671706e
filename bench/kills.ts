// Usage: npm run check:kills -- [COUNT] [SEED]
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { killRepeatedly } from './kills/trial'

const [count = 200, seed = 1] = process.argv.slice(2).map(Number)
const folder = mkdtempSync(join(tmpdir(), 'tagwright-kills-'))
console.error(`Working in ${folder}, which is kept if the check fails.`)
const { kills, journalsLeft, confirmedEdits } = await killRepeatedly(folder, count, seed)
rmSync(folder, { recursive: true })
console.log(
  `${count} kills: ${kills.label} while labelling, ${kills.import} while importing and ${kills.train} while training; ` +
    `${journalsLeft} left a journal behind. The project opened each time, with all ${confirmedEdits} confirmed edits.`,
)
