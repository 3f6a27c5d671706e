// The values of a word's attributes, as people type them and see them. A tag is stored by its id.
import { z } from 'zod'
import { type Attribute, ATTRIBUTES, type Value } from '../../corpus/attributes'
import { normalisedFeatures } from '../../corpus/features'
import { normalised } from '../../corpus/forms'
import { InputError, LIMITS, type Place } from '../../errors'
import type { Subject } from '../../project/labels/rows'
import type { Project } from '../../project/project'
import { requireTag } from '../knowledge/tags'
import { badOption, id } from '../use-case'

export const attribute = z.enum(ATTRIBUTES).default('tag')
/** For a request that needs nothing else, and so may be left out. */
export const ofAttribute = z
  .union([z.object({ about: attribute }), z.void()])
  .transform((own) => own ?? { about: 'tag' as const })

/** What a request says of a word's attributes. One that it leaves out is not concerned. */
export const someValues = {
  tag: id.nullable().optional(),
  lemma: z.string().nullable().optional(),
  features: z.string().nullable().optional(),
}
export type SomeValues = Readonly<Partial<Record<Attribute, Value | null>>>

export function checkedLemma(typed: string, place: Place = {}): string {
  const lemma = normalised(typed).trim().replace(/\s+/g, ' ')
  if (lemma !== '' && lemma.length <= LIMITS.wordLength && !/\p{Cc}/u.test(lemma)) return lemma
  const cause = 'A lemma cannot be empty, be longer than a word may be, or have control characters.'
  throw new InputError({ ...place, code: 'bad-option', cause, remedy: 'Type it again.' })
}

/** The value as it is stored. */
export function checkedValue(project: Project, about: Attribute, given: Value): Value {
  if (about === 'tag') return requireTag(project, Number(given)).id
  return about === 'lemma' ? checkedLemma(String(given)) : normalisedFeatures(String(given))
}

/** The attributes that a request concerns, with their values as they are stored. The tag comes first. */
export function checkedValues(project: Project, given: SomeValues): [about: Attribute, value: Value | null][] {
  const values = ATTRIBUTES.flatMap((about): [Attribute, Value | null][] => {
    const value = given[about]
    return value === undefined ? [] : [[about, value === null ? null : checkedValue(project, about, value)]]
  })
  if (values.length === 0) throw badOption('No tag, lemma or features were given.', 'Give one of them.')
  return values
}

/** The value as it is written in a file or a message. */
export const nameOfValue = (project: Project, about: Subject, own: Value): string =>
  about === 'tag' ? (project.tags[project.tagPosition(Number(own))]?.name ?? '') : String(own)
