// The paper's Table 1, for the terminal.
import { counted, describeDifference, describeSpread, formatCount, inPoints } from '../wording'
import type { CellSummary, ExperimentSummary } from '../workbench/types'
import { tableOf } from './table'

const UNKNOWN = '–'

type Column = readonly [heading: string, cellText: (cell: CellSummary) => string]

function columnsOf({ sets, baseline, reference, restarts }: ExperimentSummary): Column[] {
  const withReference: Column[] = [
    ['Many-to-one', ({ scores }) => describeSpread(scores?.manyToOne)],
    ['One-to-one', ({ scores }) => describeSpread(scores?.oneToOne)],
    ['Gold excluded', ({ exclusion }) => (exclusion ? `${inPoints(exclusion.excluded)}%` : UNKNOWN)],
    [`Against ${sets[baseline].name}`, ({ difference }) => describeDifference(difference?.manyToOne)],
  ]
  const withoutReference: Column[] = [
    ['Agreement', ({ agreement }) => describeSpread(agreement)],
    ['Log-likelihood', ({ logLikelihood }) => describeSpread(logLikelihood, (value) => formatCount(Math.round(value)))],
  ]
  return [
    ['Set', ({ set }) => sets[set].name],
    ['Entropy', ({ labelEntropy }) => labelEntropy.toFixed(2)],
    ...(reference ? withReference : withoutReference),
    ['Runs', ({ counts: { done, failed } }) => `${done}/${restarts}${failed > 0 ? `, ${failed} failed` : ''}`],
  ]
}

export function describeExperiment(summary: ExperimentSummary): string {
  const columns = columnsOf(summary)
  const tables = summary.sizes.map(({ words }, size) => {
    const rows = summary.cells.filter((cell) => cell.size === size).map((cell) => columns.map(([, text]) => text(cell)))
    const headings = columns.map(([heading]) => heading)
    return `${summary.name}: ${counted(words, 'word')}, mean (sd) over restarts\n\n${tableOf(headings, rows)}`
  })
  return [...tables, ...summary.caveats.map((caveat) => `${caveat}\n`)].join('\n')
}
