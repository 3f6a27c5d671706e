import { linearRegression, max, mean, min, sampleCorrelation, sampleStandardDeviation } from 'simple-statistics'

/** A figure over restarts. */
export interface Spread {
  readonly count: number
  readonly mean: number
  /** The sample standard deviation; null for a single value. */
  readonly sd: number | null
  readonly min: number
  readonly max: number
}

/** @param values At least one. */
export function spreadOf(values: number[]): Spread {
  const sd = values.length > 1 ? sampleStandardDeviation(values) : null
  return { count: values.length, mean: mean(values), sd, min: min(values), max: max(values) }
}

/** The least-squares line. */
export interface Fit {
  readonly slope: number
  readonly intercept: number
  readonly rSquared: number
}

const varies = (values: number[]): boolean => values.some((value) => Math.abs(value - values[0]) > 1e-9)

/** Null unless both coordinates vary. */
export function fitOf(points: [x: number, y: number][]): Fit | null {
  const [xs, ys] = [points.map(([x]) => x), points.map(([, y]) => y)]
  if (!varies(xs) || !varies(ys)) return null
  const { m: slope, b: intercept } = linearRegression(points)
  return { slope, intercept, rSquared: sampleCorrelation(xs, ys) ** 2 }
}
