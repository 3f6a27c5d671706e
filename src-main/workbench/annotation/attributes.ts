// One way to read any attribute of the words, so that asking, proofreading and auditing need know no particular one.
import { type Attribute, ATTRIBUTES, type Value } from '../../corpus/attributes'
import { labelsInUse } from '../../project/labels/in-use'
import type { Project } from '../../project/project'
import type { Tagging } from '../../tagging/tagging'
import type { CurrentTagging } from '../model/current-tagging'
import { valuesIn } from '../model/current-values'
import { isTaught } from '../model/value-training'

export interface AttributeValues extends Pick<Tagging, 'sourceOf' | 'confidence'> {
  /** A tag is an id. */
  valueAt(word: number): Value | null
}

/** Tags, and those of the others that the project has anything for. */
export const attributesInUse = (project: Project): Attribute[] =>
  ATTRIBUTES.filter(
    (about) => about === 'tag' || isTaught(project, about) || labelsInUse(project, about).audited.length > 0,
  )

export function attributeIn(current: CurrentTagging, about: Attribute): AttributeValues {
  const { project, tagging } = current
  if (about === 'tag') {
    const { tags } = project
    return {
      sourceOf: tagging.sourceOf,
      confidence: tagging.confidence,
      valueAt: (word) => tags[tagging.tagOf[word]]?.id ?? null,
    }
  }
  const values = valuesIn(current, about)
  if (values)
    return {
      sourceOf: values.sourceOf,
      confidence: values.confidence,
      valueAt: (word) => values.names[values.valueOf[word]] ?? null,
    }
  const { length } = tagging.tagOf
  return { sourceOf: new Int8Array(length).fill(-1), confidence: new Float32Array(length), valueAt: () => null }
}
