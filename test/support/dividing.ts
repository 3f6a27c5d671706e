import type { Workbench } from '../../src-main/workbench/types'

/** Retypes a word's token, with that word cut in two. @returns The id of the token's first word. */
export async function cutWord(
  workbench: Workbench,
  { word, offset }: { word: number; offset: number },
): Promise<number> {
  const { words } = await workbench.describeToken({ word })
  const [{ form, token }] = await workbench.listLines({ words: [word] })
  const halves = [form.slice(0, offset), form.slice(offset)].map((half) => half.trim()).filter(Boolean)
  return (await workbench.retypeToken({ word, words: words.toSpliced(token?.position ?? 0, 1, ...halves) })).word
}
