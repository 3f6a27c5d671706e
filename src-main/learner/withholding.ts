// Takes the withheld forms out of a model. A word with such a form is then tagged as if it had never been seen.
import { indexOfMax, Numbering, range, rowOf } from '../arrays'
import { piecesOf } from '../classes/vectors'
import type { EvidenceKey } from '../classifier/layer'
import { keysOfWords, type Regression, withKeys } from '../classifier/portable'
import type { Labels } from '../corpus/labels'
import { isAddress, withheldForms } from '../corpus/withheld'
import { eachCell, sparseRowsOf } from '../sparse'
import { type LearnerText, withFormRenumbered } from './evidence'
import type { UsualValues } from './glosses'
import type { Model } from './learn'
import type { Pass } from './pass'
import { commonParts, standInsFor } from './stand-ins'
import type { Study } from './study'

/** For each row of the new study, a row of the old. */
interface Rows {
  readonly forms: readonly string[]
  readonly all: readonly number[]
  /** The same, with −1 for the stand-ins, which come last. */
  readonly open: readonly number[]
}

type Table = Uint8Array | Int32Array | Float32Array

/** A row of −1 is filled with zeros. */
function rowsOf<Own extends Table>(table: Own, rowCount: number, rows: readonly number[]): Own {
  const width = table.length / rowCount
  const chosen = new (table.constructor as new (length: number) => Own)(rows.length * width)
  rows.forEach((row, at) => row >= 0 && chosen.set(table.subarray(row * width, (row + 1) * width), at * width))
  return chosen
}

function rowsFor({ study, patterns, tags }: Model, isWithheld: Uint8Array): Rows {
  const { forms, kinds, clusterings } = study
  const open = range(forms.length).filter((row) => !isWithheld[row])
  const withheld = range(forms.length)
    .filter((row) => isWithheld[row] && !isAddress(forms[row]))
    .map((row) => {
      const shares = rowOf(patterns.ofForms, row, tags.length + 1)
      const shown = [...clusterings.map(({ classOf }) => classOf[row]), ...shares].join()
      return { row, form: forms[row], group: `${kinds[row]} ${indexOfMax(shares)}`, shown }
    })
  const standIns = standInsFor(
    withheld,
    forms.filter((form) => !isAddress(form)),
  )
  return {
    forms: [...open.map((row) => forms[row]), ...standIns.map(({ form }) => form)],
    all: [...open, ...standIns.map(({ row }) => row)],
    open: [...open, ...standIns.map(() => -1)],
  }
}

function vectorsOver({ forms, vectors }: Study, rows: Rows, isWithheld: Uint8Array): Study['vectors'] {
  const ofOpenForms = new Set(forms.flatMap((form, row) => (isWithheld[row] ? [] : piecesOf(form))))
  const common = commonParts(
    forms.filter((form) => !isAddress(form)),
    piecesOf,
  )
  const withheld = new Set(forms.filter((_, row) => isWithheld[row]))
  const isKept = (piece: string): boolean =>
    ofOpenForms.has(piece) || (common.has(piece) && !withheld.has(piece.replace(/^<|>$/g, '')))
  const kept = range(vectors.pieces.length).filter((row) => isKept(vectors.pieces[row]))
  return {
    pieces: kept.map((row) => vectors.pieces[row]),
    ofPieces: rowsOf(vectors.ofPieces, vectors.pieces.length, kept),
    ofForms: rowsOf(vectors.ofForms, forms.length, rows.open),
  }
}

function usualValuesOver({ values, shares }: UsualValues, rows: Rows): UsualValues {
  const used = new Set<string>()
  for (const row of rows.open) if (row >= 0) eachCell(shares, row, (value) => used.add(values[value]))
  const kept = new Numbering(values.filter((value) => used.has(value) && !isAddress(value)))
  const keptShares = sparseRowsOf(rows.open.length, (at, add) => {
    if (rows.open[at] < 0) return
    eachCell(shares, rows.open[at], (value, share) => {
      if (kept.numberOf(values[value]) >= 0) add(kept.numberOf(values[value]), share)
    })
  })
  return { values: kept.items, shares: keptShares }
}

function studyOver(study: Study, rows: Rows, isWithheld: Uint8Array): Study {
  const { length } = study.forms
  const glosses = Object.entries(study.glosses).map(([line, usual]) => [line, usualValuesOver(usual, rows)])
  return {
    forms: rows.forms,
    counts: rowsOf(study.counts, length, rows.all),
    kinds: rowsOf(study.kinds, length, rows.all),
    clusterings: study.clusterings.map((own) => ({ ...own, classOf: rowsOf(own.classOf, length, rows.all) })),
    states: rowsOf(study.states, length, rows.open),
    vectors: vectorsOver(study, rows, isWithheld),
    company: sparseRowsOf(
      rows.open.length,
      (at, add) => rows.open[at] >= 0 && eachCell(study.company, rows.open[at], add),
    ),
    glosses: Object.fromEntries(glosses) as Study['glosses'],
  }
}

/** @param labels Those that the model learned from. */
export function withoutWithheldForms(model: Model, text: LearnerText, labels: Labels): Model {
  const isWithheld = withheldForms(text.lexicon, labels.ofWord.keys(), labels.ofForm.keys())
  const { study, tags, patterns } = model
  const { length } = study.forms
  const rows = rowsFor(model, isWithheld)
  const newRows = new Numbering(rows.open)
  const isOpen = text.lexicon.formOf.map((form) => 1 - isWithheld[form])
  const layers = Object.entries({ ...text.layers, ...text.glosses?.layers })
  const openKeys = new Map(layers.map(([name, layer]) => [name, layer.keys && keysOfWords(layer, isOpen)]))

  function newKey(layer: string, key: EvidenceKey): EvidenceKey | undefined {
    if (openKeys.get(layer)?.has(key) === false) return undefined
    if (typeof key === 'string') return isAddress(key) ? undefined : key
    return withFormRenumbered(layer, key, (row) => newRows.numberOf(row))
  }
  const regressionOf = (regression: Regression): Regression => withKeys(regression, tags.length + 1, newKey)
  const passOf = ({ plain, glossed }: Pass): Pass => ({
    plain: regressionOf(plain),
    glossed: glossed && regressionOf(glossed),
  })
  return {
    study: studyOver(study, rows, isWithheld),
    tags,
    first: passOf(model.first),
    second: passOf(model.second),
    patterns: {
      ofForms: rowsOf(patterns.ofForms, length, rows.all),
      // The last row is the sentence boundary's.
      byNearForm: patterns.byNearForm.map((table) => rowsOf(table, length + 1, [...rows.open, length])),
      byNearClass: patterns.byNearClass,
    },
  }
}
