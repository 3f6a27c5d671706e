// From examples to a few likely tags for every word.
import { range } from '../arrays'
import { profileRow } from '../knowledge/weights'
import type { LearnerText } from './features'
import { type Example, fit, softmax } from './regression'
import { lessonsOf, type Teaching } from './teaching'

/** How many tags are kept for each word. */
export const SUGGESTIONS = 3
/** The learner is silent until it has been told something about the states that hold this much of the text. */
export const REACH_TO_SPEAK = 0.5

/** What the learner makes of n words. */
export interface Prediction {
  /** While it is silent its tags guide the questions, but are neither shown nor exported. */
  readonly isSilent: boolean
  /** The share of the text in states that a name, a label or the knowledge has touched. */
  readonly reach: number
  /** [n × SUGGESTIONS], the likeliest first, and −1 where there are no more. None breaks a hard rule. */
  readonly tags: Int16Array
  /** [n × SUGGESTIONS] */
  readonly probabilities: Float32Array
}

export interface Suggestion {
  readonly tag: number
  readonly probability: number
}

/** The likeliest first; none while the learner is silent. */
export function suggestionsAt({ isSilent, tags, probabilities }: Prediction, word: number): Suggestion[] {
  return range(isSilent ? 0 : SUGGESTIONS)
    .map((rank) => ({ tag: tags[word * SUGGESTIONS + rank], probability: probabilities[word * SUGGESTIONS + rank] }))
    .filter(({ tag }) => tag >= 0)
}

/** How far the likeliest tag is ahead of the next. */
export const marginAt = ({ probabilities }: Prediction, word: number): number =>
  probabilities[word * SUGGESTIONS] - probabilities[word * SUGGESTIONS + 1]

/** Tags for some of the words: the caller must use a word's probabilities before it asks for the next. */
export interface Classifier {
  /** The tags that have an example. */
  readonly tags: readonly number[]
  /** In the order of `tags`. What they leave belongs to the tags without an example. */
  readonly probabilitiesAt: (word: number) => Float64Array
}

export function train({ layers }: LearnerText, examples: readonly Example[], { run, seed }: Teaching): Classifier {
  const { weights } = run
  const taught = new Set(examples.map(({ answer }) => answer))
  const tags = range(weights.tagCount).filter((tag) => taught.has(tag))
  // The tags without an example share one last class, so that one label does not make the learner sure of everything.
  const classCount = tags.length + 1
  const logWeights = range(weights.counts.length).map((profile) => {
    const row = profileRow(weights, profile)
    const untaught = Math.max(0, ...row.filter((_, tag) => !taught.has(tag)))
    return Float64Array.from([...tags.map((tag) => row[tag]), untaught], Math.log)
  })
  const score = fit(
    layers,
    examples.map((example) => ({ ...example, answer: tags.indexOf(example.answer) })),
    classCount,
    seed,
  )
  const scores = new Float64Array(classCount)
  const probabilitiesAt = (word: number): Float64Array => {
    scores.set(logWeights[weights.profileOf[word]])
    score(word, scores)
    softmax(scores)
    return scores
  }
  return { tags, probabilitiesAt }
}

function rank(
  { tags: taught, probabilitiesAt }: Classifier,
  wordCount: number,
): Pick<Prediction, 'tags' | 'probabilities'> {
  const tags = new Int16Array(wordCount * SUGGESTIONS).fill(-1)
  const probabilities = new Float32Array(tags.length)
  for (let word = 0; word < wordCount; word++) {
    const first = word * SUGGESTIONS
    const own = probabilitiesAt(word)
    for (let at = 0; at < taught.length; at++) {
      let place = first + SUGGESTIONS - 1
      if (own[at] <= probabilities[place]) continue
      for (; place > first && own[at] > probabilities[place - 1]; place--) {
        tags[place] = tags[place - 1]
        probabilities[place] = probabilities[place - 1]
      }
      tags[place] = taught[at]
      probabilities[place] = own[at]
    }
  }
  return { tags, probabilities }
}

export function learn(text: LearnerText, teaching: Teaching): Prediction {
  const { examples, reach } = lessonsOf(text.lexicon, teaching)
  return {
    isSilent: !(reach > REACH_TO_SPEAK),
    reach,
    ...rank(train(text, examples, teaching), text.lexicon.formOf.length),
  }
}
