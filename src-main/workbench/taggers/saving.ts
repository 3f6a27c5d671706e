// The open project's tagger as a file.
import { z } from 'zod'
import { writeTaggerFile } from '../../formats/definitions/tagger-file'
import { saveFile } from '../files/saving'
import { path, useCase } from '../use-case'
import { summaryOf } from './loading'
import { taggerToSave } from './withholding'

export const taggerSavingUseCases = {
  /** @returns The file's bytes too, for a caller that gives no path. */
  saveTagger: useCase(z.object({ path: path.optional() }), async (session, { path }) => {
    const tagger = await taggerToSave(session)
    const bytes = await writeTaggerFile(tagger)
    if (path) await saveFile(session, path, bytes)
    return { summary: summaryOf(tagger), bytes }
  }),
}
