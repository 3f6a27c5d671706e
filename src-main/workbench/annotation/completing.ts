// What the window offers while a lemma or features are typed.
import { z } from 'zod'
import { pairsOf, UNIVERSAL_FEATURES } from '../../corpus/features'
import { derived } from '../../project/derived'
import { labelsInUse } from '../../project/labels/in-use'
import type { Project } from '../../project/project'
import { currentTaggingOf } from '../model/current-tagging'
import { id, query, useCase } from '../use-case'
import { requireWord } from './labelling'
import { valueSuggestions } from './suggestions'

/** By the position of a tag, or −1 for any: how often each `Name=Value` has been given. */
const pairCounts = derived(
  (project: Project, tagOf: Int16Array) => ({
    inUse: labelsInUse(project, 'features'),
    findWord: project.findWord,
    tagOf,
  }),
  ({ inUse: { words, forms, hidden, audited }, findWord, tagOf }) => {
    const counts = new Map<number, Map<string, number>>()
    for (const { word, value } of [words, forms, hidden, audited].flat())
      for (const tag of new Set([-1, tagOf[findWord(word)] ?? -1])) {
        const own = counts.get(tag) ?? new Map<string, number>()
        counts.set(tag, own)
        for (const pair of pairsOf(String(value))) own.set(pair, (own.get(pair) ?? 0) + 1)
      }
    return counts
  },
)

export const completingUseCases = {
  /** Each `Name=Value` once: those used with this tag, then the project's others, then those of Universal Dependencies. */
  listFeatures: query(z.object({ tag: id.nullable() }), async (session, { tag }) => {
    const { project, tagging } = await currentTaggingOf(session)
    const counts = pairCounts(project, tagging.tagOf)
    const used = [project.tagPosition(tag), -1].flatMap((own) =>
      [...(counts.get(own) ?? [])].sort((a, b) => b[1] - a[1]).map(([pair]) => pair),
    )
    return [...new Set([...used, ...UNIVERSAL_FEATURES.map(({ name, value }) => `${name}=${value}`)])]
  }),

  /** The likeliest values of a word, if it had this tag. */
  suggestValues: useCase(
    z.object({ about: z.enum(['lemma', 'features']), word: id, tag: id }),
    async (session, input) => {
      const current = await currentTaggingOf(session)
      const { project } = current
      const word = { word: requireWord(project, input.word), tag: project.tagPosition(input.tag) }
      return (await valueSuggestions(current, input.about, [word]))[0]
    },
  ),
}
