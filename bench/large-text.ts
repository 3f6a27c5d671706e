// Large files that are made from a treebank.
import { appendFileSync, readFileSync, writeFileSync } from 'node:fs'
import { basename } from 'node:path'
import { range } from '../src-main/arrays'
import { corpusOf } from '../src-main/corpus/corpus'
import { UNKNOWN_LANGUAGE } from '../src-main/corpus/forms'
import { placeOf } from '../src-main/corpus/places'
import { csvLines } from '../src-main/formats/io/delimited'
import { labelRows } from '../src-main/formats/tables/label-table'
import { conllu } from '../src-main/formats/text/conllu'

const FORM = /^(\d+\t)([^\t]+)/gm

/** In each copy after the first, the forms that occur once get a letter of its own, so the vocabulary grows. */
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

/** A colleague's exported labels on the first words, with their contexts. The gold tags play the colleague. */
export function writeLabels(treebank: string, target: string, count: number): void {
  const name = basename(treebank)
  const text = conllu.read({ name, bytes: readFileSync(treebank) }, { language: UNKNOWN_LANGUAGE })
  const corpus = corpusOf([{ ...text, id: 1, name, wordIds: text.starts.map((_, word) => word + 1) }], UNKNOWN_LANGUAGE)
  const { names, tagOf } = text.tags
  const labels = range(count).map((word) => ({
    annotator: 'Colleague',
    time: new Date(Date.UTC(2020, 0, 1, 0, 0, word)).toISOString(),
    tag: names[tagOf[word]],
    ...placeOf(corpus, word),
  }))
  writeFileSync(target, csvLines(labelRows(labels)))
}
