// The figures behind each of the paper's claims, as Markdown. docs/paper.md quotes them.
import { describeSpread, inPoints } from '../src-main/wording'
import { tableOf } from '../src-main/cli/table'
import { PAPER_MAPPINGS } from '../src-main/evaluation/scores'
import { fitOf } from '../src-main/experiments/statistics'
import { formatCount } from '../src-main/wording'
import type { CellSummary, ExperimentSummary } from '../src-main/workbench/types'
import { LADDER, PAPER_TABLE, type PaperCell } from './reproduce-paper'

const UNKNOWN = '–'

const points = (share: number | undefined): string => (share === undefined ? UNKNOWN : inPoints(share))
const withSd = (mean: number, sd: number): string => `${mean.toFixed(1)} (${sd.toFixed(1)})`

function nearestPaperSize(words: number): [number, readonly PaperCell[]] {
  return [...PAPER_TABLE].sort(([a], [b]) => Math.abs(a - words) - Math.abs(b - words))[0]
}

function besideThePaper(ladder: readonly CellSummary[], paper: readonly PaperCell[]): string {
  const rows = ladder.map(({ labelEntropy, scores, exclusion, counts }, step) => {
    const [entropy, many, manySd, one, oneSd] = paper[step]
    return [
      ...[LADDER[step], labelEntropy.toFixed(2), entropy.toFixed(2)],
      ...[
        describeSpread(scores?.manyToOne),
        withSd(many, manySd),
        describeSpread(scores?.oneToOne),
        withSd(one, oneSd),
      ],
      ...[`${points(exclusion?.excluded)}%`, String(counts.done)],
    ]
  })
  return tableOf(['Set', 'Entropy', 'Paper', 'Many-to-one', 'Paper', 'One-to-one', 'Paper', 'Excluded', 'Runs'], rows)
}

function otherClaims(ladder: readonly CellSummary[]): string {
  const rows = ladder.map(({ scores, difference, iterationsToConverge, mappingCurve }, step) => [
    LADDER[step],
    describeSpread(difference?.manyToOne),
    points(scores ? scores.manyToOne.mean - scores.oneToOne.mean : undefined),
    describeSpread(iterationsToConverge, (iterations) => iterations.toFixed(0)),
    ...[0.02, 0.1].map(
      (wanted) => mappingCurve.find(({ share }) => share === wanted)?.relative.manyToOne.mean.toFixed(2) ?? UNKNOWN,
    ),
  ])
  return tableOf(
    ['Set', 'Gain over Base', 'Gap of mappings', 'Iterations to settle', '2% of labels', '10% of labels'],
    rows,
  )
}

/** Over the ladder alone, as in the paper's Figure 1. */
function correlations({ runs }: ExperimentSummary, ladder: readonly CellSummary[]): string {
  const own = runs.filter((run) => ladder.some(({ set, size }) => run.set === set && run.size === size))
  const [many, one] = PAPER_MAPPINGS.map((kind) => {
    const fit = fitOf(own.flatMap(({ labelEntropy, scores }) => (scores ? [[labelEntropy, scores[kind]]] : [])))
    return fit?.rSquared.toFixed(2) ?? UNKNOWN
  })
  return `Entropy against accuracy over the ladder's runs: r² is ${many} for many-to-one and ${one} for one-to-one.\n`
}

function sweepTables({ sweeps, cells }: ExperimentSummary, size: number): string[] {
  return sweeps
    .filter((sweep) => sweep.size === size)
    .map(({ packs, steps }) => {
      const rows = steps.map(({ cell, label }) => {
        const { labelEntropy, scores, counts } = cells[cell]
        const accuracies = PAPER_MAPPINGS.map((kind) => describeSpread(scores?.[kind]))
        return [label, labelEntropy.toFixed(2), ...accuracies, String(counts.done)]
      })
      return tableOf([packs.join(' '), 'Entropy', 'Many-to-one', 'One-to-one', 'Runs'], rows)
    })
}

export function describeReproduction(corpus: string, summary: ExperimentSummary): string {
  const sections = summary.sizes.flatMap(({ words }, size) => {
    const ladder = LADDER.flatMap((name) =>
      summary.cells.filter((cell) => cell.size === size && summary.sets[cell.set].name === name),
    )
    const [paperWords, paper] = nearestPaperSize(words)
    return [
      `### ${corpus}, ${formatCount(words)} words, beside the paper's ${formatCount(paperWords)}\n`,
      ...[besideThePaper(ladder, paper), otherClaims(ladder), correlations(summary, ladder)],
      ...sweepTables(summary, size),
    ]
  })
  return `${sections.join('\n')}\n`
}
