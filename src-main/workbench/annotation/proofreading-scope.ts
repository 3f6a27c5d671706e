// The part of the text that is being proofread: all of it, a document, the sentences with one value of a field, or a share.
import { z } from 'zod'
import { range, rangeHolding } from '../../arrays'
import { sentenceCount } from '../../corpus/corpus'
import { sentenceFields } from '../../corpus/fields'
import { listed } from '../../errors'
import { derived } from '../../project/derived'
import type { Project, StoredCorpus } from '../../project/project'
import { badOption, id } from '../use-case'
import { itemsOfShare } from './shares'

/** A document is named by its position, from 0, because a split or join gives it another id. */
export const scope = z.object({
  document: id.optional(),
  field: z.object({ name: z.string(), value: z.string() }).optional(),
})
export type Scope = z.output<typeof scope>

/** The position in the corpus of the document that holds a sentence. */
export const documentOfSentence = ({ corpus }: Project, sentence: number): number =>
  rangeHolding(corpus.documentStarts, corpus.sentenceStarts[sentence])

/** A field with more values than this, such as a translation or an id, is not offered for choosing a part of the text. */
const MOST_VALUES = 200

/** From a field's name and value to the numbers of its sentences. */
const sentencesByField = derived(
  (project: Project) => ({ project, corpus: project.corpus }),
  ({ project, corpus }: { project: Project; corpus: StoredCorpus }) => {
    const fields = new Map<string, Map<string, number[]>>()
    let sentence = 0
    for (const document of corpus.documents) {
      const [own, starts] = [project.fieldsOf(document), document.sentenceStarts]
      for (let at = 0; at < sentenceCount(document); at++, sentence++) {
        const all = { ...own.document, ...sentenceFields(own, document, starts[at], starts[at + 1]) }
        for (const [name, value] of Object.entries(all)) {
          const values = fields.get(name) ?? new Map<string, number[]>()
          fields.set(name, values)
          if (!values.get(value)?.push(sentence)) values.set(value, [sentence])
        }
      }
    }
    return fields
  },
)

function sentencesWith(project: Project, { name, value }: NonNullable<Scope['field']>): number[] {
  const fields = sentencesByField(project)
  const values = fields.get(name)
  if (!values)
    throw badOption(`The text has no field "${name}".`, `Its fields are: ${listed([...fields.keys()]) || 'none'}.`)
  const sentences = values.get(value)
  if (!sentences)
    throw badOption(`No sentence has ${name} "${value}".`, `Choose one of: ${listed([...values.keys()])}.`)
  return sentences
}

/** In the order of the text. In an annotator's file, only the sentences of their share are included. */
export function sentencesInScope(project: Project, { document, field }: Scope): number[] {
  const { ownShare } = project.settings
  const shared = ownShare?.unit === 'sentences' ? new Set(itemsOfShare(project, ownShare)) : undefined
  return (field ? sentencesWith(project, field) : range(sentenceCount(project.corpus))).filter(
    (sentence) =>
      (!shared || shared.has(sentence)) &&
      (document === undefined || documentOfSentence(project, sentence) === document),
  )
}

export function listScopes(project: Project): { documents: string[]; fields: { name: string; values: string[] }[] } {
  const { corpus } = project
  const fields = Array.from(sentencesByField(project), ([name, values]) => ({ name, values }))
  const isShared = (sentences: number[]): boolean => sentences.length > 1
  return {
    documents: corpus.documents.length > 1 ? corpus.documents.slice(0, 10 * MOST_VALUES).map(({ name }) => name) : [],
    fields: fields
      .filter(
        ({ values }) => values.size <= MOST_VALUES && [...values.values()].filter(isShared).length * 2 >= values.size,
      )
      .map(({ name, values }) => ({ name, values: [...values.keys()] })),
  }
}
