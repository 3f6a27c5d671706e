// The names and the charts with which an experiment's results are shown. A chart that has no data is left out.
import { counted, formatCount, formatShare, inPoints } from '../../src-main/wording'
import type {
  ByMapping,
  CellSummary,
  ExperimentRun,
  ExperimentSummary,
  Figure,
  Spread,
} from '../../src-main/workbench/types'
import { seriesHue } from '../charts/hues'
import type { Axis, Plot, Point, Series } from '../charts/plot'
import { isolated } from '../ui/isolating'

export type MappingName = keyof ByMapping<unknown>
export const MAPPING_NAMES: Record<MappingName, string> = { manyToOne: 'Many-to-one', oneToOne: 'One-to-one' }
export const MAPPINGS = Object.keys(MAPPING_NAMES) as MappingName[]

export const RUN_LETTERS = ['A', 'B'] as const
export const ERROR_TABLES = ['Confusion', 'Precision and recall'] as const
export type ErrorTable = (typeof ERROR_TABLES)[number]

export const nameOfRun = ({ sets, sizes }: ExperimentSummary, { set, size, seed }: ExperimentRun): string =>
  `${isolated(sets[set].name)}, ${counted(sizes[size].words, 'word')}, seed ${seed}`

/** Which part of the results the charts show. */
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
const RANGE = 'A line is the mean of the restarts, and its band goes from the lowest to the highest.'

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
    ? ` With one bit less entropy, accuracy is about ${inPoints(Math.abs(fit.slope))} points ${fit.slope < 0 ? 'higher' : 'lower'} (r² = ${fit.rSquared.toFixed(2)}).`
    : ''
  return {
    title: 'Figure 1. Entropy and accuracy',
    caption: `Each point is one run.${slope}`,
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
    caption: RANGE,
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
    `${percent(share)}\n(${formatCount(steps.find((step) => step.share === share)?.labels ?? 0)})`
  return {
    title: `Figure 3. Labels for a ${MAPPING_NAMES[mapping].toLowerCase()} mapping`,
    caption: 'How much of the accuracy remains if only some of the correct tags are used to name the states.',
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
      y: { title: 'Share of the full accuracy', format: percent },
      series,
    },
  }
}

/** An axis of categories: the name at position n is drawn at x = n. */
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
        caption: 'These sets differ only in the strength of their packs. Each point is one run.',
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
    caption: 'How much the accuracy depends on the random starting values.',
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
    caption:
      'How similar the states of different restarts are. This needs no gold tags, and does not measure accuracy.',
    figure: 'table-1',
    plot: { x: ENTROPY_AXIS, y, series },
  }
}

/** A chart for each set, because likelihoods cannot be compared between different knowledge. */
function likelihoods(focus: Focus): Chart[] {
  const y = { title: 'Log-likelihood', format: (value: number) => formatCount(Math.round(value)) }
  const pointsOf = (cell: CellSummary): Point[] =>
    cell.convergence
      .filter(({ iteration }) => iteration > 0)
      .map(({ iteration, logLikelihood }) => banded(iteration, logLikelihood))
  return bySet(focus, 'line', pointsOf).map((series) => ({
    title: `Log-likelihood with ${series.name}`,
    caption: `Do not compare it with that of another set. ${RANGE}`,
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
