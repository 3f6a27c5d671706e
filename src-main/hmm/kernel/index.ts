// The kernel keeps no state and allocates nothing, so any number of threads can run it on one shared memory.
export { decode } from './decode'
export { expect } from './expect'
export { gatherCounts, maximiseEmissions, spreadEmissions, spreadTransitions } from './parameters'
