// A treebank many times as long, whose vocabulary grows as that of a real text would.
import { appendFileSync, readFileSync } from 'node:fs'

const FORM = /^(\d+\t)([^\t]+)/gm

/** In each copy after the first, the forms that occur once get a letter of that copy's own. */
export function writeCopies(treebank: string, target: string, copies: number): void {
  const text = readFileSync(treebank, 'utf8')
  const counts = new Map<string, number>()
  for (const [, , form] of text.matchAll(FORM)) counts.set(form, (counts.get(form) ?? 0) + 1)
  for (let copy = 0; copy < copies; copy++) {
    const mark = copy === 0 ? '' : String.fromCharCode('a'.charCodeAt(0) + copy)
    const varied = (form: string): string => (counts.get(form) === 1 ? form.replace(/^\p{L}/u, `$&${mark}`) : form)
    appendFileSync(
      target,
      text.replace(FORM, (_, id: string, form: string) => id + varied(form)),
    )
  }
}
