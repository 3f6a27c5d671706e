// What the learners of lemmas and features are given: a project's labels, its dictionaries and its present tags.
import { isDeepStrictEqual } from 'node:util'
import { joinInto } from '../../arrays'
import type { Labels } from '../../corpus/labels'
import { namesOf } from '../../corpus/tag-set'
import type { Pack } from '../../knowledge/pack'
import { type Prediction, SUGGESTIONS } from '../../learner/learn'
import { dictionaryOf } from '../../morphology/dictionary'
import type { MorphologyAttribute, MorphologyData } from '../../morphology/guesses'
import { byContents, derived } from '../../project/derived'
import { forEachSubject, labelsByNumber, labelsInUse } from '../../project/labels/in-use'
import type { Project } from '../../project/project'
import type { Tagging } from '../../tagging/tagging'
import { PACK_NAMES } from '../knowledge/built-in'
import type { RunInUse } from './run-in-use'

/** From the user's own packs that are switched on. Unlike their rules, it needs no new run. */
const usersDictionary = derived(
  (project: Project) => ({ rows: project.rows('packs'), tags: byContents(namesOf(project.tags)) }),
  ({ rows, tags }) => {
    const own = rows.filter(({ enabled, name }) => enabled && !PACK_NAMES.includes(name))
    return dictionaryOf(
      own.flatMap(({ body }) => (body ? (JSON.parse(body) as Pack) : [])),
      tags,
    )
  },
)

/** Hidden labels are learned from too. Audit answers are not. */
const trainingValuesOf = forEachSubject((about: MorphologyAttribute) =>
  derived(
    (project: Project) => {
      const { words, forms, hidden } = labelsInUse(project, about)
      return { words, forms, hidden, findWord: project.findWord }
    },
    ({ words, forms, hidden, findWord }, last): Labels<string> => {
      const labels = labelsByNumber(findWord, { words: hidden.concat(words), forms }, String)
      return last && isDeepStrictEqual(labels, last.value) ? last.value : labels
    },
  ),
)

/** The packs' text is searched first, so that a large dictionary without lemmas is not even read. */
const listsLemmas = derived(
  (project: Project) => ({ project, rows: project.rows('packs') }),
  ({ project, rows }) =>
    rows.some(({ body }) => body?.includes('"lemmas":')) && usersDictionary(project).listed.length > 0,
)

/** Without anything to learn from, nothing is guessed, and no time is spent. */
export function isTaught(project: Project, about: MorphologyAttribute): boolean {
  const { words, forms, hidden } = labelsInUse(project, about)
  return words.length + forms.length + hidden.length > 0 || (about === 'lemma' && listsLemmas(project))
}

export interface PresentTags {
  readonly run: RunInUse
  readonly prediction: Prediction | undefined
  readonly tagging: Tagging
}

/** The corpus's tags, and after them the learner's for the background text. */
const tagsOfWholeText = derived(
  ({ wholeText }: Project, { prediction, tagging }: PresentTags) => ({
    wordCount: wholeText.formOf.length,
    prediction,
    tagging,
  }),
  ({ wordCount, prediction, tagging }) => {
    const { length } = tagging.tagOf
    if (length === wordCount) return { tagOf: tagging.tagOf, tagConfidence: tagging.confidence }
    const tagOf = joinInto(new Int16Array(wordCount).fill(-1), [tagging.tagOf])
    if (prediction && !prediction.isSilent)
      for (let word = length; word < wordCount; word++) tagOf[word] = prediction.tags[word * SUGGESTIONS]
    return { tagOf, tagConfidence: joinInto(new Float32Array(wordCount), [tagging.confidence]) }
  },
)

/** It stays the same object until there is something new to learn. */
export const morphologyDataOf = forEachSubject((about: MorphologyAttribute) =>
  derived(
    (project: Project, present: PresentTags) => ({
      labels: trainingValuesOf(project, about),
      tags: byContents(tagsOfWholeText(project, present)),
      dictionary: byContents(about === 'lemma' ? usersDictionary(project) : undefined),
      seed: present.run.settings.seed,
      isAskable: present.run.trainingData.isAskable,
    }),
    ({ labels, tags, dictionary, seed, isAskable }): MorphologyData => ({
      ...tags,
      ...dictionary,
      labels,
      seed,
      isAskable,
    }),
  ),
)
