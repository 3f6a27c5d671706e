import { histogram } from '../arrays'
import { namesOf, type Tag, unknownTags } from '../corpus/tag-set'
import type { Project } from '../project/project'
import { nothing, useCase } from './bench'
import { situationOf } from './evidence'

export function requireTag({ tags }: Project, id: number): Tag {
  const tag = tags.find((candidate) => candidate.id === id)
  if (!tag) throw unknownTags([`number ${id}`], namesOf(tags), {})
  return tag
}

export const tagUseCases = {
  /** How many words have each tag now. */
  countTags: useCase(nothing, async (bench) => {
    const { project, tagging } = await situationOf(bench)
    const counts = histogram(tagging.tagOf, project.tags.length)
    return project.tags.map(({ id }, position) => ({ tag: id, words: counts[position] }))
  }),
}
