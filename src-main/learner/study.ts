// All that is kept of the raw text: facts about its forms, in an order that says nothing about its sentences.
import { Numbering, picked, range } from '../arrays'
import { type Lexicon, lexiconOf } from '../classes/lexicon'
import { type CountedClustering, withPairs } from '../classes/placing'
import { RowSum, type SparseRows, sparseRowsOf } from '../sparse'
import type { Words } from '../corpus/forms'
import type { Interlinear } from '../corpus/interlinear'
import { CLUSTERINGS } from '../classes/clusterings'
import { type Analysis, type FormTables, tablesOver } from './analysis'
import { type UsualGlosses, usualGlossesOf } from './glosses'

/** A form's "company" is the classes that stand beside it. Rarer ones are left out, to save time. */
const LEAST_COMPANY_SHARE = 0.03
/** The clusterings in which a form's company is counted, and where each one's columns begin. */
const COMPANY_PARTS = range(CLUSTERINGS.length).filter((part) => CLUSTERINGS[part].restart === 0)
const PART_COLUMNS = Math.max(...CLUSTERINGS.map(({ classCount }) => classCount)) + 1
export const COMPANY_COLUMNS = 2 * COMPANY_PARTS.length * PART_COLUMNS

/** Its forms are case-folded, and each table has a row for each. */
export interface Study extends FormTables, Pick<Lexicon, 'forms' | 'counts' | 'kinds'> {
  readonly clusterings: readonly CountedClustering[]
  /** The share of a form's words that have each class before them, and after them. */
  readonly company: SparseRows
  readonly glosses: UsualGlosses
}

/** Visits the columns of `company` that one word counts in. @param classOf For a side, 0 or 1, and a clustering. */
export function eachCompanion(classOf: (side: number, part: number) => number, visit: (column: number) => void): void {
  for (let at = 0; at < 2 * COMPANY_PARTS.length; at++)
    visit(at * PART_COLUMNS + classOf(at & 1, COMPANY_PARTS[at >> 1]))
}

function companyOf(lexicon: Lexicon, { clusterings }: FormTables): SparseRows {
  const { forms, counts, occurrences, formBefore, formAfter } = lexicon
  const sum = new RowSum(COMPANY_COLUMNS)
  let word = 0
  const classOf = (side: number, part: number): number => {
    const near = (side ? formAfter : formBefore)[word]
    return near === forms.length ? clusterings[part].classCount : clusterings[part].classOf[near]
  }
  const count = (column: number): void => sum.add(column, 1)
  return sparseRowsOf(forms.length, (form, add) => {
    for (word of occurrences.of(form)) eachCompanion(classOf, count)
    sum.flush((column, words) => {
      const share = words / (counts[form] + 1)
      if (share >= LEAST_COMPANY_SHARE) add(column, share)
    })
  })
}

/** A saved tagger must not reveal the text. Unsorted, its forms would be in the order of the first sentences. */
function withSortedForms(words: Words): Words {
  const forms = new Numbering(words.forms.toSorted())
  const numbers = words.forms.map((form) => forms.numberOf(form))
  return { ...words, forms: forms.items, formOf: picked(numbers, words.formOf) }
}

/** @returns With the lexicon, whose forms are the study's. */
export function studyOf(
  words: Words,
  analysis: Analysis,
  interlinear: Interlinear,
): { study: Study; lexicon: Lexicon } {
  const lexicon = lexiconOf(withSortedForms(words))
  const { forms, counts, kinds } = lexicon
  const tables = tablesOver(analysis, lexicon)
  const study = {
    ...{ forms, counts, kinds, ...tables },
    clusterings: tables.clusterings.map((clustering) => withPairs(lexicon, clustering)),
    company: companyOf(lexicon, tables),
    glosses: usualGlossesOf(lexicon, interlinear),
  }
  return { study, lexicon }
}
