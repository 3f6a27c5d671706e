// The kernel keeps no state and allocates nothing, so any number of threads can run it on one shared memory.
export { countClasses, sweep } from './classes/exchange'
export { dot, multiply, rootsOfSum, subtractScaled } from './classes/sparse'
export { decode } from './hmm/decode'
export { expect } from './hmm/expect'
export { gatherCounts, maximiseEmissions, spreadEmissions, spreadTransitions } from './hmm/parameters'
export { addLogOdds, backOff, pickRows, sumRows } from './learner/class-tables'
export { addLayer, addScores, appendLayer, classify, descend, mixRows, rankRows, roundWeights } from './classifier/regression'
