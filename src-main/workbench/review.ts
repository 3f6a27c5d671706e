// What deserves a second look.
import type { Project } from '../project/project'
import { nothing, useCase } from './bench'
import { situationOf, trainedSituationOf } from './evidence'
import { concordanceOf } from './words'

const MOST_SHOWN = 100

/** The ids of the tags that no label has yet. */
export function tagsWithoutExample({ labels, tags }: Project): number[] {
  const used = new Set(labels.ofWord.values())
  for (const tag of labels.ofForm.values()) used.add(tag)
  return tags.filter((_, position) => !used.has(position)).map(({ id }) => id)
}

export const reviewUseCases = {
  listFlagged: useCase(nothing, async (bench) => {
    const situation = await situationOf(bench)
    const { project } = situation
    const flags = project.rows('marks').filter(({ word, mark }) => mark === 'unsure' && project.findWord(word) >= 0)
    const lines = concordanceOf(
      situation,
      flags.map(({ word }) => project.findWord(word)),
    )
    return lines.map((line, at) => ({ ...line, note: flags[at].note }))
  }),

  /** Labels that look like slips, and likely words for the tags without an example. It takes some seconds. */
  review: useCase(nothing, async (bench) => {
    const situation = await trainedSituationOf(bench)
    const { project, run, tutor } = situation
    if (!tutor) return null
    const { corpus, tags } = project
    const { slips, missing } = await project.memo('review', [tutor, run.teaching], () =>
      tutor.perform('review', run.teaching, {}),
    )
    if (project.corpus !== corpus || project.tags !== tags) return { slips: [], missing: [] }
    const checked = new Set(project.rows('marks').map(({ word }) => project.findWord(word)))
    const doubted = slips.filter(({ word }) => !checked.has(word)).slice(0, MOST_SHOWN)
    return {
      slips: concordanceOf(
        situation,
        doubted.map(({ word }) => word),
      ).map((line, at) => ({ ...line, suggestion: tags[doubted[at].suggestion.tag].id })),
      missing: missing.map(({ tag, candidates, isGuess }) => ({
        tag: tags[tag].id,
        candidates: isGuess ? [] : concordanceOf(situation, candidates),
      })),
    }
  }),
}
