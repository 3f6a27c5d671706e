// The dashboard's charts, as plots. A chart that the summary cannot fill is left out.
import { formatCount, formatShare, inPoints } from '../../src-main/wording'
import type { ByMapping, CellSummary, ExperimentSummary, Figure, Spread } from '../../src-main/workbench/types'
import { seriesHue } from '../charts/hues'
import type { Axis, Plot, Point, Series } from '../charts/plot'

export type MappingName = keyof ByMapping<unknown>
export const MAPPING_NAMES: Record<MappingName, string> = { manyToOne: 'Many-to-one', oneToOne: 'One-to-one' }

export interface Focus {
  readonly summary: ExperimentSummary
  /** A position in the summary's sizes. */
  readonly size: number
  readonly mapping: MappingName
}

export interface Chart {
  readonly title: string
  readonly caption: string
  readonly plot: Plot
  /** The table that holds its numbers. */
  readonly figure: Figure
}

const percent = (share: number): string => `${Number((100 * share).toFixed(2))}%`
const accuracyAxis = ({ mapping }: Focus): Axis => ({ title: `${MAPPING_NAMES[mapping]} accuracy`, format: percent })
const ENTROPY_AXIS: Axis = { title: 'Label entropy (bits)', format: (bits) => String(Number(bits.toFixed(2))) }
const ITERATION_AXIS: Axis = { title: 'Iteration', min: 0, isWhole: true }
const RANGE = 'The band spans the restarts.'

const cellsOf = ({ summary, size }: Focus): CellSummary[] => summary.cells.filter((cell) => cell.size === size)
const banded = (x: number, { mean, min, max }: Spread, note?: string): Point => ({
  x,
  y: mean,
  low: min,
  high: max,
  note,
})

/** A series for each set that has points. */
function bySet(focus: Focus, style: Series['style'], pointsOf: (cell: CellSummary) => Point[]): Series[] {
  return cellsOf(focus)
    .map((cell) => ({
      name: focus.summary.sets[cell.set].name,
      hue: seriesHue(cell.set),
      marker: cell.set,
      style,
      points: pointsOf(cell),
    }))
    .filter(({ points }) => points.length > 0)
}

const scoredRuns = ({ summary, mapping }: Focus, cell: CellSummary): { seed: number; accuracy: number }[] =>
  summary.runs.flatMap(({ set, size, seed, scores }) =>
    scores && set === cell.set && size === cell.size ? { seed, accuracy: scores[mapping] } : [],
  )

function entropyAndAccuracy(focus: Focus): Chart {
  const series = bySet(focus, 'points', (cell) =>
    scoredRuns(focus, cell).map(({ seed, accuracy }) => ({ x: cell.labelEntropy, y: accuracy, note: `Seed ${seed}` })),
  )
  const fit = focus.summary.sizes[focus.size].fits[focus.mapping]
  const entropies = series.map(({ points }) => points[0].x)
  if (fit) {
    const points = [Math.min(...entropies), Math.max(...entropies)].map((x) => ({
      x,
      y: fit.intercept + fit.slope * x,
    }))
    series.push({ name: `Fitted line, r² = ${fit.rSquared.toFixed(2)}`, hue: null, style: 'dashed', points })
  }
  const slope = fit
    ? ` Each bit removed ${fit.slope < 0 ? 'gains' : 'loses'} ${inPoints(Math.abs(fit.slope))} points (r² = ${fit.rSquared.toFixed(2)}).`
    : ''
  return {
    title: 'Figure 1. Entropy and accuracy',
    caption: `Every run.${slope}`,
    figure: 'figure-1',
    plot: { x: ENTROPY_AXIS, y: accuracyAxis(focus), series },
  }
}

function convergence(focus: Focus): Chart {
  const series = bySet(focus, 'line', (cell) =>
    cell.convergence.flatMap(({ iteration, accuracy }) => (accuracy ? banded(iteration, accuracy[focus.mapping]) : [])),
  )
  return {
    title: 'Figure 2. Accuracy over iterations',
    caption: `The mean. ${RANGE}`,
    figure: 'figure-2',
    plot: { x: ITERATION_AXIS, y: accuracyAxis(focus), series },
  }
}

function mappingCost(focus: Focus, mapping: MappingName): Chart {
  const series = bySet(focus, 'line and points', (cell) =>
    cell.mappingCurve.map(({ share, labels, relative, accuracy }) => ({
      ...{ x: share, y: relative[mapping].mean },
      note: `${formatCount(labels)} labels give ${formatShare(accuracy[mapping].mean, 1)}`,
    })),
  )
  const steps = cellsOf(focus).find(({ mappingCurve }) => mappingCurve.length > 0)?.mappingCurve ?? []
  const ticks = steps
    .filter((_, at) => (steps.length - 1 - at) % Math.ceil(steps.length / 6) === 0)
    .map(({ share }) => share)
  const format = (share: number): string =>
    `${percent(share)} (${formatCount(steps.find((step) => step.share === share)?.labels ?? 0)})`
  return {
    title: `Figure 3. Labels for a ${MAPPING_NAMES[mapping].toLowerCase()} mapping`,
    caption: 'Accuracy when only some of the labels name the states.',
    figure: 'figure-3',
    plot: {
      x: {
        title: 'Share (and number) of labels used',
        isLogarithmic: true,
        min: steps.at(0)?.share,
        max: 1,
        ticks,
        format,
      },
      y: { title: 'Relative to using all', format: (share) => share.toFixed(2) },
      series,
    },
  }
}

/** Whole numbers stand for named things, with room on either side. */
function namedAxis(title: string, names: readonly string[]): Axis {
  return {
    title,
    min: -0.5,
    max: names.length - 0.5,
    ticks: names.map((_, at) => at),
    format: (at) => names[Math.round(at)] ?? '',
  }
}

function hardAgainstSoft(focus: Focus): Chart[] {
  const { summary, size } = focus
  return summary.sweeps
    .filter((sweep) => sweep.size === size)
    .map(({ packs, steps }) => {
      const placeOf = (cell: CellSummary): number => steps.findIndex((step) => summary.cells[step.cell] === cell)
      const means = steps.flatMap(({ cell }, x) =>
        summary.cells[cell].scores?.[focus.mapping].mean === undefined
          ? []
          : { x, y: summary.cells[cell].scores[focus.mapping].mean },
      )
      const runs = bySet(focus, 'points', (cell) =>
        placeOf(cell) < 0
          ? []
          : scoredRuns(focus, cell).map(({ seed, accuracy }) => ({
              x: placeOf(cell),
              y: accuracy,
              note: `Seed ${seed}`,
            })),
      )
      const series: Series[] =
        runs.length > 0 ? [...runs, { name: 'Mean', hue: null, style: 'dashed', points: means }] : []
      const x = namedAxis(
        `Strength of ${packs.join(' and ')}`,
        steps.map(({ label }) => label),
      )
      return {
        title: 'Hard against soft constraints',
        caption: 'Every run of the sets that differ only in strength.',
        figure: 'hard-against-soft',
        plot: { x, y: accuracyAxis(focus), series },
      }
    })
}

function variance(focus: Focus): Chart {
  const series = bySet(focus, 'points', ({ labelEntropy, scores }) => {
    const spread = scores?.[focus.mapping]
    return typeof spread?.sd === 'number'
      ? [{ x: labelEntropy, y: spread.sd, note: `From ${percent(spread.min)} to ${percent(spread.max)}` }]
      : []
  })
  const y = { title: 'Standard deviation (points)', min: 0, format: inPoints }
  return {
    title: 'Variance across restarts',
    caption: 'How much accuracy depends on the luck of the start.',
    figure: 'table-1',
    plot: { x: ENTROPY_AXIS, y, series },
  }
}

function agreement(focus: Focus): Chart {
  const series = bySet(focus, 'points', (cell) =>
    cell.agreement ? [{ x: cell.labelEntropy, y: cell.agreement.mean }] : [],
  )
  const y = { title: 'Agreement (V-measure)', max: 1, format: percent }
  return {
    title: 'Agreement between restarts',
    caption: 'Whether other starts find the same states. It needs no reference, and is no accuracy.',
    figure: 'table-1',
    plot: { x: ENTROPY_AXIS, y, series },
  }
}

/** A chart for each set, because likelihoods under different knowledge do not compare. */
function likelihoods(focus: Focus): Chart[] {
  const y = { title: 'Log-likelihood', format: (value: number) => formatCount(Math.round(value)) }
  const pointsOf = (cell: CellSummary): Point[] =>
    cell.convergence
      .filter(({ iteration }) => iteration > 0)
      .map(({ iteration, logLikelihood }) => banded(iteration, logLikelihood))
  return bySet(focus, 'line', pointsOf).map((series) => ({
    title: `Likelihood under ${series.name}`,
    caption: `It compares only within this set. ${RANGE}`,
    figure: 'figure-2',
    plot: { x: ITERATION_AXIS, y, series: [series] },
  }))
}

export function chartsOf(focus: Focus): Chart[] {
  const charts = focus.summary.reference
    ? [
        entropyAndAccuracy(focus),
        convergence(focus),
        mappingCost(focus, 'manyToOne'),
        mappingCost(focus, 'oneToOne'),
        ...hardAgainstSoft(focus),
        variance(focus),
        agreement(focus),
      ]
    : [agreement(focus), ...likelihoods(focus)]
  return charts.filter(({ plot }) => plot.series.length > 0)
}
