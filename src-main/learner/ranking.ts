/** How many tags are kept for each word. */
export const SUGGESTIONS = 3

/** The likeliest tags of n words. */
export interface Ranking {
  /** [n × SUGGESTIONS], the likeliest first, and −1 where there are no more. None breaks a hard rule. */
  readonly tags: Int16Array
  /** [n × SUGGESTIONS] */
  readonly probabilities: Float32Array
}

/** Ranks the first `choiceCount` of each word's probabilities, by their positions. */
export function rank(wordCount: number, choiceCount: number, probabilitiesAt: (word: number) => Float64Array): Ranking {
  const tags = new Int16Array(wordCount * SUGGESTIONS).fill(-1)
  const probabilities = new Float32Array(tags.length)
  for (let word = 0; word < wordCount; word++) {
    const first = word * SUGGESTIONS
    const own = probabilitiesAt(word)
    for (let at = 0; at < choiceCount; at++) {
      let place = first + SUGGESTIONS - 1
      if (own[at] <= probabilities[place]) continue
      for (; place > first && own[at] > probabilities[place - 1]; place--) {
        tags[place] = tags[place - 1]
        probabilities[place] = probabilities[place - 1]
      }
      tags[place] = at
      probabilities[place] = own[at]
    }
  }
  return { tags, probabilities }
}
