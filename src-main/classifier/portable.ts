// A regression is fitted on one text. To be used on others, it must know its features by their keys.
import { rowOf } from '../arrays'
import { paddedWidth, withWidth } from '../kernel-memory'
import { eachCell } from '../sparse'
import type { EvidenceKey, Layer, Layers } from './layer'
import type { AppliedRegression } from './regression'

export interface Regression {
  /** By layer and feature: its row of `weights`. */
  readonly rows: ReadonlyMap<string, ReadonlyMap<EvidenceKey, number>>
  /** [rows × classes] */
  readonly weights: Float32Array
}

export function portable({ places, weights }: AppliedRegression, layers: Layers, classCount: number): Regression {
  const width = paddedWidth(classCount)
  const rows = Object.entries(places).map(([name, placeOf]) => {
    const [{ keys }, byKey] = [layers[name], new Map<EvidenceKey, number>()]
    placeOf.forEach((place, feature) => place < 0 || byKey.set(keys ? keys[feature] : feature, place / (4 * width)))
    return [name, byKey] as const
  })
  return { rows: new Map(rows), weights: withWidth(weights, width, classCount) }
}

function placesOf({ keys, columnCount }: Layer, rowBytes: number, rows?: ReadonlyMap<EvidenceKey, number>): Int32Array {
  const places = new Int32Array(columnCount)
  for (let feature = 0; feature < columnCount; feature++) {
    const row = rows?.get(keys ? keys[feature] : feature)
    places[feature] = row === undefined ? -1 : row * rowBytes
  }
  return places
}

const paddedWeights = new WeakMap<Regression, Float32Array>()

export function appliedTo(layers: Layers, regression: Regression, classCount: number): AppliedRegression {
  const width = paddedWidth(classCount)
  const places = Object.entries(layers).map(
    ([name, layer]) => [name, placesOf(layer, 4 * width, regression.rows.get(name))] as const,
  )
  const weights = paddedWeights.get(regression) ?? withWidth(regression.weights, classCount, width)
  paddedWeights.set(regression, weights)
  return { places: Object.fromEntries(places), weights }
}

/** The keys of the evidence that some words have. @param isChosen [words] */
export function keysOfWords(layer: Layer, isChosen: ArrayLike<number>): Set<EvidenceKey> {
  const keys = new Set<EvidenceKey>()
  for (const row of new Set(layer.rowOf.filter((_, word) => isChosen[word])))
    eachCell(layer, row, (column) => keys.add(layer.keys?.[column] ?? column))
  return keys
}

/** @param newKey Returns undefined for evidence that is to be forgotten, with its weights. */
export function withKeys(
  { rows, weights }: Regression,
  classCount: number,
  newKey: (layer: string, key: EvidenceKey) => EvidenceKey | undefined,
): Regression {
  const oldRows: number[] = []
  const layers = Array.from(rows, ([name, ofLayer]) => {
    const kept = new Map<EvidenceKey, number>()
    for (const [key, row] of ofLayer) {
      const own = newKey(name, key)
      if (own !== undefined) kept.set(own, oldRows.push(row) - 1)
    }
    return [name, kept] as const
  })
  const keptWeights = new Float32Array(oldRows.length * classCount)
  oldRows.forEach((row, at) => keptWeights.set(rowOf(weights, row, classCount), at * classCount))
  return { rows: new Map(layers), weights: keptWeights }
}
