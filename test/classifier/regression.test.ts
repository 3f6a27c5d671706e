import fc from 'fast-check'
import { expect, test } from 'vitest'
import { greatestFirst, range, sum, topIndices } from '../../src-main/arrays'
import { eachCell } from '../../src-main/sparse'
import { paddedWidth } from '../../src-main/kernel-memory'
import { keyedLayerOf, layerOf } from '../../src-main/classifier/layer'
import { probabilitiesOf, rankClasses } from '../../src-main/learner/pass'
import { portable } from '../../src-main/classifier/portable'
import { fit } from '../../src-main/classifier/regression'
import { seededRandom } from '../../src-main/random'

const thirdsOf = (wordCount) => Int32Array.from(range(wordCount), (word) => word % 3)

function sharedLayers(wordCount) {
  const thirds = thirdsOf(wordCount)
  return {
    third: layerOf(thirds, 3, (row, add) => add(row, 0.5)),
    size: layerOf(thirds, 3, (row, add) => add(0, row)),
    key: keyedLayerOf(wordCount, 24, (word) => word % 24, 1),
  }
}

/** The textbook formula, for one word. */
function slowProbabilities({ layers, headStarts }, { rows, weights }, priors, word) {
  const classCount = priors.length
  const odds = priors.map((prior, at) => {
    let score = 0
    for (const [name, layer] of Object.entries(layers)) {
      eachCell(layer, layer.rowOf[word], (feature, value) => {
        const row = rows.get(name).get(layer.keys?.[feature] ?? feature)
        if (row !== undefined) score += value * weights[row * classCount + at]
      })
    }
    for (const { rowOf, scores } of headStarts) score += scores[rowOf[word] * paddedWidth(classCount) + at]
    return prior * Math.exp(score)
  })
  return odds.map((own) => own / sum(odds))
}

test('sharing rows between words gives the probabilities that a row for each word does', () => {
  const wordCount = 60
  const flat = layerOf(Int32Array.from(range(wordCount)), wordCount, (word, add) => {
    add(word % 3, 0.5)
    add(3, word % 3)
    add(4 + (word % 24), 1)
  })
  const examples = range(20).map((word) => ({ word, answer: (word * word) % 4, weight: 1 }))
  const weights = {
    tagCount: 4,
    profileOf: new Int32Array(wordCount),
    weights: Float32Array.of(1, 1, 1, 1),
    counts: [1],
  }
  const [quick, slow] = [sharedLayers(wordCount), { flat }].map((layers) => {
    const pass = { plain: fit({ layers }, examples, 4, 1) }
    const classifier = { inputs: { layers }, pass, tags: [0, 1, 2], weights }
    return probabilitiesOf(classifier, range(wordCount)).flatMap((row) => [...row])
  })
  expect(Math.max(...slow)).toBeGreaterThan(0.7)
  expect(quick).toEqual(slow.map((probability) => expect.closeTo(probability, 4)))
})

// The kernel has its own code for each width up to 24 classes, and works through 2,048 words at a time.
test.each([2, 4, 5, 11, 16, 19, 24, 30, 51])(
  'the kernel ranks %i classes as the textbook formula does',
  (classCount) => {
    const [wordCount, random] = [2100, seededRandom(classCount)]
    const scores = Float32Array.from(range(3 * paddedWidth(classCount)), () => random() - 0.5)
    const inputs = {
      layers: sharedLayers(wordCount),
      headStarts: [{ rowOf: thirdsOf(wordCount), scores }],
    }
    const examples = range(80).map((word) => ({ word, answer: (word * 7) % (classCount - 1), weight: 1 }))
    const regression = fit(inputs, examples, classCount, 1)
    const priors = [
      range(classCount).map(() => 1),
      range(classCount).map((at) => (at % 3 === 1 ? 0 : 1 / 2 ** (at % 4))),
    ]
    const profileOf = Int32Array.from(range(wordCount), (word) => Number(word % 5 === 0))
    const weights = { tagCount: classCount, profileOf, weights: Float32Array.from(priors.flat()), counts: [1, 1] }
    const [tags, byKeys] = [range(classCount - 1), portable(regression, inputs.layers, classCount)]
    const ranking = rankClasses({ inputs, pass: { plain: regression }, tags, weights })
    for (let word = 0; word < wordCount; word += 13) {
      const slow = slowProbabilities(inputs, byKeys, priors[profileOf[word]], word).slice(0, -1)
      const best = topIndices(slow, 3)
      for (const rank of range(3)) {
        const [tag, probability] = [ranking.tags[3 * word + rank], ranking.probabilities[3 * word + rank]]
        expect(tag >= 0).toBe(rank < best.length)
        expect(probability).toBeCloseTo(slow[best[rank]] ?? 0, 5)
        expect(probability).toBeCloseTo(slow[tag] ?? 0, 5)
      }
    }
  },
)

test('sorting in bands gives the order that a full sort does', () => {
  const value = fc.oneof(fc.float({ noNaN: true, noDefaultInfinity: true }), fc.constantFrom(0, 1, 1.001, 1.002))
  fc.assert(
    fc.property(fc.array(value, { maxLength: 60 }), (values) => {
      const floats = Float32Array.from(values)
      expect([...greatestFirst(floats)]).toEqual(topIndices(floats))
    }),
    { seed: 1, numRuns: 60 },
  )
})
