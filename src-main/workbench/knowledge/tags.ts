// The tag set is the user's. Labels, rules and names follow its changes.
import { z } from 'zod'
import { histogram } from '../../arrays'
import { normalised } from '../../corpus/forms'
import { checkTagCount, hueAt, namesOf, type Tag, tagFinder, unknownTags, UPOS_TAGS } from '../../corpus/tag-set'
import { retagged } from '../../knowledge/fitting'
import type { Pack } from '../../knowledge/pack'
import { retagWork } from '../../project/labels/kinds'
import type { Assignment, Row } from '../../project/tables'
import { type Project, tagRow } from '../../project/project'
import { counted } from '../../wording'
import { badOption, id, nothing, path, query, useCase } from '../use-case'
import { formSchema } from '../form'
import { loadTagSet } from './loading-tag-sets'
import { currentTaggingOf } from '../model/current-tagging'

export function requireTag({ tags }: Project, id: number): Tag {
  const tag = tags.find((candidate) => candidate.id === id)
  if (!tag) throw unknownTags([`number ${id}`], namesOf(tags), {})
  return tag
}

/** The project's own packs, with one tag's name replaced or, without a new one, taken out. */
function packsRetagged(project: Project, from: string, to?: string): Assignment[] {
  return project.rows('packs').flatMap(({ name, enabled, body }): Assignment | [] => {
    if (body === null) return []
    const pack = retagged(JSON.parse(body) as Pack, (tag) => (tag === from ? (to ? [to] : []) : [tag]))
    return { table: 'packs', key: { name }, values: { enabled, body: JSON.stringify(pack) } }
  })
}

const namesWith = (project: Project, tag: number): Row<'state_names'>[] =>
  project.rows('state_names').filter((row) => row.tag === tag)

const removed = ({ id }: Tag): Assignment => ({ table: 'tags', key: { id }, values: null })

const tagDraft = z.object({
  /** Without one, it is a new tag. */
  id: id.optional(),
  name: z
    .string()
    .trim()
    .max(60)
    .regex(/^(?!_$)\S+$/, 'A tag needs a name without spaces. The name cannot be _, which means "no tag".'),
  description: z.string().trim().max(500).default(''),
  examples: z.string().trim().max(500).optional(),
  upos: z.array(z.enum(UPOS_TAGS)).default([]),
  hue: z.int().min(0).max(359).optional(),
})

const TAG_FIELDS = { name: 'Name', description: 'Description', examples: 'Examples', hue: 'Colour' }

export const tagUseCases = {
  /** How many words have each tag now. */
  countTags: query(nothing, async (session) => {
    const { project, tagging } = await currentTaggingOf(session)
    const counts = histogram(tagging.tagOf, project.tags.length)
    return project.tags.map(({ id }, position) => ({ tag: id, words: counts[position] }))
  }),

  listUposTags: query(nothing, () => UPOS_TAGS),

  saveTag: useCase(formSchema(tagDraft, TAG_FIELDS), ({ project }, { id, hue, ...draft }) =>
    project.edit(`${id === undefined ? 'Add' : 'Change'} the tag ${draft.name}`, () => {
      const { tags } = project
      if (tags.some((tag) => tag.id !== id && normalised(tag.name) === normalised(draft.name))) {
        throw badOption(`There is a tag ${draft.name} already.`, 'Choose another name, or merge the two.')
      }
      if (id === undefined) {
        checkTagCount(tags.length + 1)
        return [tagRow(project.database.takeIds('tag', 1), { ...draft, hue: hue ?? hueAt(tags.length) })]
      }
      const old = requireTag(project, id)
      if (old.name === draft.name) return [tagRow(id, { ...old, ...draft, hue: hue ?? old.hue })]
      const formerly = [...(old.formerly ?? []), { id, name: old.name }]
      return [
        tagRow(id, { ...old, ...draft, hue: hue ?? old.hue, formerly }),
        ...packsRetagged(project, old.name, draft.name),
      ]
    }),
  ),

  mergeTags: useCase(
    z.object({ from: id, into: id }).refine(({ from, into }) => from !== into, 'Choose two different tags'),
    (session, ids) => {
      const { project } = session
      const both = (): Tag[] => [ids.from, ids.into].map((tag) => requireTag(project, tag))
      const what = namesOf(both()).join(' into ')
      const step = project.edit(`Merge ${what}`, () => {
        const [from, into] = both()
        const formerly = [...(into.formerly ?? []), ...(from.formerly ?? []), { id: from.id, name: from.name }]
        retagWork(project, from.id, into.id)
        return [
          ...namesWith(project, from.id).map((key): Assignment => ({
            table: 'state_names',
            key,
            values: { ...key, tag: into.id },
          })),
          ...packsRetagged(project, from.name, into.name),
          tagRow(into.id, { ...into, upos: [...new Set([...into.upos, ...from.upos])], formerly }),
          removed(from),
        ]
      })
      session.noticeDeletion(step, `Merged ${what}.`)
    },
  ),

  /** Only a tag that none of the user's decisions has, so that no work is lost. */
  deleteTag: useCase(z.object({ tag: id }), (session, input) => {
    const { project } = session
    const { name } = requireTag(project, input.tag)
    const step = project.edit(`Delete the tag ${name}`, () => {
      const tag = requireTag(project, input.tag)
      const uses =
        project.labelsAbout('tag').filter(({ value }) => value === tag.id).length + namesWith(project, tag.id).length
      if (uses > 0)
        throw badOption(
          `${tag.name} is in ${counted(uses, 'label or name', 'labels or names')}.`,
          'Merge it into another tag instead.',
        )
      if (project.tags.length === 1) throw badOption('This is the only tag.', 'Add another first.')
      return [...packsRetagged(project, tag.name), removed(tag)]
    })
    session.noticeDeletion(step, `Deleted the tag ${name}.`)
  }),
}

export const tagFileUseCases = {
  /** Adds the tags of a built-in set or a file that the project lacks. @returns How many. */
  importTags: useCase(z.object({ tagSet: path }), async (session, { tagSet }) => {
    const { project } = session
    const imported = await loadTagSet(session, tagSet)
    const before = project.tags.length
    project.edit('Import tags', () => {
      const inProject = tagFinder(namesOf(project.tags))
      const lacking = imported.filter(({ name }) => inProject(name) < 0)
      checkTagCount(project.tags.length + lacking.length, { file: tagSet })
      return lacking.map((tag) => tagRow(project.database.takeIds('tag', 1), tag))
    })
    return project.tags.length - before
  }),
}
