// A person's features stay in the project when the word's tag changes, and Review lists them. An export leaves out those
// that contradict the new tag.
import { featuresOf } from '../../corpus/features'
import { labelsInUse } from '../../project/labels/in-use'
import type { WordValues } from '../../tagging/values'
import type { CurrentTagging } from '../model/current-tagging'

/** Fewer labels than this do not show which features a tag can have. */
const LEAST_EXAMPLES = 10

/** The numbers of the retagged words that have a feature which no other labelled word with their new tag has. */
export function contradictedFeatures({ project, tagging }: CurrentTagging): number[] {
  const kept = new Set(
    project.rows('marks').flatMap(({ about, mark, word }) => (about === 'features' && mark === 'checked' ? word : [])),
  )
  const bundlesOfTag = project.tags.map(() => new Set<string>())
  const examples = project.tags.map(() => 0)
  const retagged: { word: number; tag: number; bundle: string }[] = []
  const { findWord, tagOrder } = project
  for (const { word: id, value, for_tag } of labelsInUse(project, 'features').words) {
    const word = findWord(id)
    const tag = tagging.tagOf[word]
    if (!(tag >= 0)) continue
    if (for_tag && tagOrder.get(for_tag) !== tag && !kept.has(id)) {
      retagged.push({ word, tag, bundle: String(value) })
    } else {
      bundlesOfTag[tag].add(String(value))
      examples[tag]++
    }
  }
  const namesOfTag = bundlesOfTag.map((bundles) => new Set([...bundles].flatMap(featuresOf).map(({ name }) => name)))
  return retagged
    .filter(({ tag }) => examples[tag] >= LEAST_EXAMPLES)
    .filter(({ tag, bundle }) => featuresOf(bundle).some(({ name }) => !namesOfTag[tag].has(name)))
    .map(({ word }) => word)
}

/** The values from one word on, with those of some words made unknown. */
export function valuesFrom(
  values: WordValues | undefined,
  first: number,
  blank: readonly number[] = [],
): WordValues | undefined {
  if (!values) return undefined
  const valueOf = values.valueOf.slice(first)
  const sourceOf = values.sourceOf.slice(first)
  for (const word of blank.filter((own) => own >= first)) {
    valueOf[word - first] = -1
    sourceOf[word - first] = -1
  }
  return { names: values.names, valueOf, sourceOf, confidence: values.confidence.subarray(first) }
}
