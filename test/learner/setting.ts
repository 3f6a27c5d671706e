import { vocabularyOf } from '../../src-main/corpus/forms'
import { defaultRun } from '../../src-main/evaluation/simulation'
import { analyse } from '../../src-main/learner/analysis'
import { prepareText } from '../../src-main/learner/evidence'
import { TOY_LEXICON, toySentences, wordsFrom } from '../support/toys'

export const TAGS = Object.keys(TOY_LEXICON)

export const toyGold = (count) => Int16Array.from(toySentences(count).flat(), ([, tag]) => TAGS.indexOf(tag))

/** All that the learner needs for a text, but for the labels. */
export function settingOf(source, packs = [], tags = TAGS, interlinear = {}) {
  const words = wordsFrom(source)
  const knowledge = { tags, packs }
  const analysis = analyse(words, 1)
  const run = defaultRun({ words, knowledge, seed: 1 }, 'guided')
  const teach = (ofWord = [], ofForm = [], mapping = run.mapping) => ({
    labels: { ofWord: new Map(ofWord), ofForm: new Map(ofForm) },
    run: { ...run, mapping },
    seed: 1,
  })
  return {
    words,
    knowledge,
    analysis,
    run,
    teach,
    text: prepareText(words, analysis, interlinear),
    vocabulary: vocabularyOf(words),
  }
}
