import type { TagDefinition } from '../../corpus/tag-set'
import { readTagSetFile } from '../../formats/definitions/tag-set-file'
import { exists } from '../files/reading'
import type { Session } from '../session'
import { badOption } from '../use-case'
import { builtInTagSet, TAG_SETS } from './built-in'

/** A built-in tag set by name, or a file. */
export async function loadTagSet({ inputFiles }: Session, name: string): Promise<readonly TagDefinition[]> {
  const builtIn = TAG_SETS.find((set) => set === name.toLowerCase())
  if (builtIn) return builtInTagSet(builtIn)
  if (await exists(name)) return readTagSetFile(await inputFiles.load(name))
  throw badOption(
    `"${name}" is neither a built-in tag set nor a file.`,
    `Use ${TAG_SETS.join(', ')} or a file of tags.`,
  )
}
