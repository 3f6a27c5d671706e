// Slow, obvious twins of the kernel, in f64. They share none of its logic.
import { range, sum } from '../../src-main/arrays'

function tablesOf({ stateCount: k, formOf, profileOf, weights }, { transitions, emissions }) {
  return {
    move: (from, to) => transitions[(from ?? k) * k + to],
    emit: (word, state) => emissions[formOf[word] * k + state] * weights[profileOf[word] * k + state],
  }
}

function emptyResult({ stateCount: k, formCount, formOf }) {
  return {
    logLikelihood: 0,
    posteriors: Array.from(formOf, () => new Array(k).fill(0)),
    transitionCounts: new Array((k + 1) * k).fill(0),
    emissionCounts: new Array(formCount * k).fill(0),
  }
}

const sentencesOf = ({ sentenceStarts: starts }) =>
  range(starts.length - 1).map((at) => range(starts[at + 1] - starts[at]).map((position) => starts[at] + position))

const everyPath = (length, k) =>
  length === 0 ? [[]] : everyPath(length - 1, k).flatMap((path) => range(k).map((state) => [...path, state]))

/** Sums over every path of every sentence. */
export function enumerate(observations, parameters) {
  const k = observations.stateCount
  const { move, emit } = tablesOf(observations, parameters)
  const result = { ...emptyResult(observations), bestPath: [] as number[] }
  for (const words of sentencesOf(observations)) {
    const paths = everyPath(words.length, k).map((states) => ({
      states,
      weight: states.reduce((product, state, at) => product * move(states[at - 1], state) * emit(words[at], state), 1),
    }))
    const total = sum(paths.map(({ weight }) => weight))
    result.logLikelihood += Math.log(total)
    result.bestPath.push(...paths.reduce((best, path) => (path.weight > best.weight ? path : best)).states)
    for (const { states, weight } of paths) {
      states.forEach((state, at) => {
        result.posteriors[words[at]][state] += weight / total
        result.emissionCounts[observations.formOf[words[at]] * k + state] += weight / total
        result.transitionCounts[(states[at - 1] ?? k) * k + state] += weight / total
      })
    }
  }
  return result
}

/** The textbook's scaled forward-backward. */
export function forwardBackward(observations, parameters) {
  const k = observations.stateCount
  const states = range(k)
  const { move, emit } = tablesOf(observations, parameters)
  const result = emptyResult(observations)
  for (const words of sentencesOf(observations)) {
    const alphas: number[][] = []
    const scales = words.map((word, at) => {
      const arriving = (to) =>
        at === 0 ? move(undefined, to) : sum(states.map((from) => alphas[at - 1][from] * move(from, to)))
      const raw = states.map((to) => arriving(to) * emit(word, to))
      const scale = sum(raw)
      alphas.push(raw.map((value) => value / scale))
      result.logLikelihood += Math.log(scale)
      return scale
    })
    let beta = states.map(() => 1)
    for (let at = words.length - 1; at >= 0; at--) {
      const onward = states.map((to) => (emit(words[at], to) * beta[to]) / scales[at])
      for (const to of states) {
        const posterior = alphas[at][to] * beta[to]
        result.posteriors[words[at]][to] = posterior
        result.emissionCounts[observations.formOf[words[at]] * k + to] += posterior
        if (at === 0) result.transitionCounts[k * k + to] += posterior
        else
          for (const from of states)
            result.transitionCounts[from * k + to] += alphas[at - 1][from] * move(from, to) * onward[to]
      }
      beta = states.map((from) => sum(states.map((to) => move(from, to) * onward[to])))
    }
  }
  return result
}
