// The open project's tagger as a file.
import { z } from 'zod'
import { writeTaggerFile } from '../../formats/definitions/tagger-file'
import { saveFile } from '../files/saving'
import type { Session } from '../session'
import { path, useCase } from '../use-case'
import { summaryOf, type TaggerSummary } from './loading'
import { taggerToSave } from './withholding'

export async function taggerFileOf(session: Session): Promise<{ summary: TaggerSummary; bytes: Uint8Array }> {
  const tagger = await taggerToSave(session)
  return { summary: summaryOf(tagger), bytes: await writeTaggerFile(tagger) }
}

export const taggerSavingUseCases = {
  /** @returns The file's bytes too, for a caller that gives no path. */
  saveTagger: useCase(z.object({ path: path.optional() }), async (session, { path }) => {
    const saved = await taggerFileOf(session)
    if (path) await saveFile(session, path, saved.bytes)
    return saved
  }),
}
