// The concordance's search form, and the query that it stands for.
import { z } from 'zod'
import { bareAffixes } from '../../formats/definitions/pack-file'
import { itemsOfField } from '../../knowledge/typed-lists'
import { escapedPattern } from '../../knowledge/patterns'
import type { Project } from '../../project/project'
import { QUERY_LIMITS } from '../../tagging/query-parser'
import { SOURCES } from '../../tagging/tagging'
import { id } from '../use-case'

/** Tags are ids, with null for untagged words, and states count from 1. If `by` is "query", only `text` is used. */
export const search = z.object({
  by: z.enum(['form', 'prefix', 'suffix', 'pattern', 'gloss', 'morpheme', 'translation', 'query']).default('form'),
  text: z.string().max(QUERY_LIMITS.length).default(''),
  tag: id.nullable().optional(),
  sources: z.array(z.enum(SOURCES)).optional(),
  state: id.optional(),
  nextState: id.optional(),
  confidenceBelow: z.number().min(0).max(1).optional(),
})
export type Search = z.input<typeof search>

const anyOf = (items: readonly string[], before = '', after = ''): string =>
  [...new Set(items)].map((item) => before + escapedPattern(item) + after).join('|')

function conditionOnText({ corpus }: Project, { by, text }: z.output<typeof search>): string[] {
  const typed = text.trim()
  if (typed === '') return []
  const items = itemsOfField(typed)
  if (by === 'pattern')
    return [`form="${typed.replace(/\\[^]|["\\]/g, (sign) => (sign.length > 1 ? sign : `\\${sign}`))}"`]
  if (by === 'prefix') return [`form="${anyOf(bareAffixes({ prefix: items }).prefix ?? [], '', '.+')}"%c`]
  if (by === 'suffix') return [`form="${anyOf(bareAffixes({ suffix: items }).suffix ?? [], '.+')}"%c`]
  if (by === 'translation') return [`translation="${anyOf([typed], '.*', '.*')}"%c`]
  // The whole text is searched for too, because a form may contain a space.
  const whole = `"${anyOf([typed, ...items])}"%c`
  if (by === 'form')
    return [corpus.documents.some(({ parts }) => parts) ? `(form=${whole} | token=${whole})` : `form=${whole}`]
  const parts = anyOf(items.map((item) => item.replace(/^[-=]|[-=]$/g, '')))
  return [`${by === 'gloss' ? by : 'morphemes'}="(.*[-=.:~<>_ ])?(${parts})([-=.:~<>_ ].*)?"%c`]
}

export function queryFor(project: Project, wanted: z.output<typeof search>): string {
  const { by, text, tag, sources, state, nextState, confidenceBelow } = wanted
  if (by === 'query') return text.trim() ? text : '[]'
  const conditions = [
    ...conditionOnText(project, wanted),
    tag !== undefined && `tag="${escapedPattern(project.tags[project.tagPosition(tag)]?.name ?? '')}"`,
    sources && `source="${sources.join('|')}"`,
    state !== undefined && `state="${state}"`,
    confidenceBelow !== undefined && `confidence<${confidenceBelow}`,
  ]
  const word = `[${conditions.filter(Boolean).join(' & ')}]`
  return nextState === undefined ? word : `@${word} [state="${nextState}"]`
}
