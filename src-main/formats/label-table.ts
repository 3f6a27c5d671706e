import { InputError } from '../errors'
import type { SourceFile } from './decode'
import { FORM_HEADINGS, readRows, TAG_HEADINGS, tableUnderHeader } from './table'

/** What a row of a label file gives its tag to. Numbers count from 1. */
export type LabelTarget =
  | { readonly kind: 'word'; readonly sentence: number; readonly position: number; readonly form?: string }
  | { readonly kind: 'form'; readonly form: string }
  | { readonly kind: 'state'; readonly state: number }

export interface LabelRow {
  readonly line: number
  readonly target: LabelTarget
  readonly tag: string
}

const HEADINGS = {
  sentence: ['sentence'],
  position: ['position'],
  form: FORM_HEADINGS,
  state: ['state'],
  tag: TAG_HEADINGS,
}

/** Rows without a tag are questions that were left open, and are passed over. */
export function readLabelTable(file: SourceFile, encoding?: string): LabelRow[] {
  const malformed = (line: number | undefined, cause: string, remedy: string): InputError =>
    new InputError({ code: 'malformed-file', file: file.name, line, cause, remedy })
  const table = tableUnderHeader(
    readRows(file, encoding),
    HEADINGS,
    (roles) =>
      roles.includes('tag') &&
      roles.length > 1 &&
      // Half a place must not pass for a table of forms, which would label every occurrence.
      roles.includes('sentence') === roles.includes('position'),
  )
  if (!table) {
    throw malformed(
      undefined,
      'The table has no header that says what it labels.',
      'Begin it with "sentence,position,tag", "form,tag" or "state,tag".',
    )
  }
  return table.records
    .filter(({ tag }) => tag !== '')
    .map(({ line, tag, ...cells }) => {
      const numberIn = (role: 'sentence' | 'position' | 'state'): number => {
        // Spreadsheets group thousands, and data frames add ".0".
        const digits = cells[role].replace(/\.0{1,2}$/, '').replace(/(?<=\d)[,.' \u00A0\u202F](?=\d{3}\b)/g, '')
        if (/^\d+$/.test(digits)) return Number(digits)
        throw malformed(line, `The ${role} is "${cells[role]}", which is not a whole number.`, 'Count from 1.')
      }
      const { form } = cells
      if (cells.sentence || cells.position) {
        const [sentence, position] = [numberIn('sentence'), numberIn('position')]
        return { line, tag, target: { kind: 'word', sentence, position, form: form || undefined } }
      }
      if (form && cells.state) {
        throw malformed(line, 'The row has both a form and a state.', 'Keep the one that the tag is meant for.')
      }
      if (form) return { line, tag, target: { kind: 'form', form } }
      if (cells.state) return { line, tag, target: { kind: 'state', state: numberIn('state') } }
      throw malformed(line, `Nothing says what the tag ${tag} is for.`, 'Fill in the row, or remove it.')
    })
}
