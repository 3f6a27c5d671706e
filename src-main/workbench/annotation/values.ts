// The values of a word's attributes, as people type them and see them. A tag is stored by its id.
import { z } from 'zod'
import { type Attribute, ATTRIBUTES, type Value } from '../../corpus/attributes'
import { normalisedFeatures } from '../../corpus/features'
import { normalised } from '../../corpus/forms'
import { InputError, LIMITS, type Place } from '../../errors'
import type { Subject } from '../../project/labels/rows'
import type { Project } from '../../project/project'
import { requireTag } from '../knowledge/tags'
import { id } from '../use-case'

export const attribute = z.enum(ATTRIBUTES).default('tag')
export const value = z.union([id, z.string()])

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

/** The value as it is written in a file or a message. */
export const nameOfValue = (project: Project, about: Subject, own: Value): string =>
  about === 'tag' ? (project.tags[project.tagPosition(Number(own))]?.name ?? '') : String(own)
