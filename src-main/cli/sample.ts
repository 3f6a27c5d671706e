import { resolve } from 'node:path'
import { InputError } from '../errors'
import { describeWritten, formatShare } from '../wording'
import type { Workbench } from '../workbench/types'
import { describeImport, train } from './steps'
import { print, say, withWorkbench } from './terminal'
import { openWindow } from './window'

const EXPORT = 'moby-dick.conllu'
/** With the English packs, a plain run takes only seconds and all its states get names without labels. */
const QUICK_RUN = { method: 'plain', iterations: 100 } as const
const PASSAGE_SENTENCES = 6

async function tourInTerminal(workbench: Workbench, overwrite?: boolean): Promise<void> {
  await workbench.openSample({})
  const overview = await workbench.overview()
  if (!overview) return
  say(`Moby Dick: ${describeImport(overview.counts)}.`)
  await train(workbench, QUICK_RUN)
  const path = resolve(EXPORT)
  const { words } = await workbench.exportUnderChosenName({ format: 'conllu', path, overwrite })
  say(describeWritten(words, path))
  const { states } = await workbench.listStates()
  const nameOf = (id: number | null): string => overview.tags.find((tag) => tag.id === id)?.name ?? '?'
  const rows = states.map(({ state, tag, words, topForms }) => {
    const share = formatShare(words / overview.counts.words, 1)
    return `${String(state).padStart(5)}  ${nameOf(tag).padEnd(6)} ${share.padStart(6)}  ${topForms.join(' ')}`
  })
  const passage = String(await workbench.previewExport({ format: 'inline' }))
    .split('\n')
    .slice(0, PASSAGE_SENTENCES)
  await print(['', 'State  Tag     Words  Most frequent', ...rows, '', ...passage, '', ''].join('\n'))
}

/** Opens the window on the sample; where none can open, says why and does the same job in the terminal. */
export async function showSample({ terminal, overwrite }: { terminal?: boolean; overwrite?: boolean }): Promise<void> {
  try {
    if (!terminal) return await openWindow(['--sample'])
  } catch (error) {
    if (!(error instanceof InputError)) throw error
    say(`No window can open. ${error.message}\nHere is the same job in the terminal.\n`)
  }
  await withWorkbench((workbench) => tourInTerminal(workbench, overwrite))
}
