/** Gives the value at `point`, and overwrites `gradient` with the gradient there. */
export type Objective = (point: Float64Array, gradient: Float64Array) => number

const REMEMBERED_STEPS = 8
const LEAST_RELATIVE_GAIN = 1e-7
const SUFFICIENT_DECREASE = 1e-4
const MOST_HALVINGS = 30

type Step = Readonly<{ moved: Float64Array; gradientChange: Float64Array; curvature: number }>

function dot(a: Float64Array, b: Float64Array): number {
  let total = 0
  for (let at = 0; at < a.length; at++) total += a[at] * b[at]
  return total
}

function addScaled(target: Float64Array, values: Float64Array, factor: number): Float64Array {
  for (let at = 0; at < target.length; at++) target[at] += factor * values[at]
  return target
}

/** The gradient, corrected for the curvature that the last steps met. It points uphill. */
function uphillOf(gradient: Float64Array, steps: readonly Step[]): Float64Array {
  const direction = gradient.slice()
  const shares = new Float64Array(steps.length)
  for (let at = steps.length - 1; at >= 0; at--) {
    shares[at] = dot(steps[at].moved, direction) / steps[at].curvature
    addScaled(direction, steps[at].gradientChange, -shares[at])
  }
  const last = steps.at(-1)
  const scale = last
    ? last.curvature / dot(last.gradientChange, last.gradientChange)
    : 1 / Math.max(1, Math.sqrt(dot(gradient, gradient)))
  for (let at = 0; at < direction.length; at++) direction[at] *= scale
  steps.forEach(({ moved, gradientChange, curvature }, at) =>
    addScaled(direction, moved, shares[at] - dot(gradientChange, direction) / curvature),
  )
  return direction
}

/** The lowest point that L-BFGS reaches from `start` in at most `mostSteps` steps. */
export function minimise(objective: Objective, start: Float64Array, mostSteps: number): Float64Array {
  let point = start
  let gradient = new Float64Array(start.length)
  let value = objective(point, gradient)
  const steps: Step[] = []
  for (let taken = 0; taken < mostSteps; taken++) {
    const uphill = uphillOf(gradient, steps)
    const slope = dot(uphill, gradient)
    if (!(slope > 0)) break
    const nextGradient = new Float64Array(start.length)
    let next = point
    let nextValue = Infinity
    for (let halvings = 0; halvings < MOST_HALVINGS; halvings++) {
      const length = 2 ** -halvings
      next = addScaled(point.slice(), uphill, -length)
      nextValue = objective(next, nextGradient)
      if (nextValue <= value - SUFFICIENT_DECREASE * length * slope) break
    }
    if (!(nextValue < value)) break
    const moved = addScaled(next.slice(), point, -1)
    const gradientChange = addScaled(nextGradient.slice(), gradient, -1)
    const curvature = dot(moved, gradientChange)
    if (curvature > 0) steps.push({ moved, gradientChange, curvature })
    if (steps.length > REMEMBERED_STEPS) steps.shift()
    const gain = value - nextValue
    point = next
    gradient = nextGradient
    value = nextValue
    if (gain < LEAST_RELATIVE_GAIN * Math.max(1, value)) break
  }
  return point
}
