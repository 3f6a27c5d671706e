// What a query can ask about a word.
import { Numbering, range } from '../../arrays'
import { featuresOf } from '../../corpus/features'
import { columnValues, NO_FIELDS, sentenceFields } from '../../corpus/fields'
import { translationIn } from '../../corpus/interlinear'
import { namesOf } from '../../corpus/tag-set'
import { tokenIn } from '../../corpus/tokenised-text'
import { BLANK } from '../../formats/text/conllu-blocks'
import { conlluCells } from '../../formats/text/conllu-columns'
import { columnsIn } from '../../formats/text/conllu-original'
import { derived } from '../../project/derived'
import { loadOriginal, type StoredDocument } from '../../project/documents'
import type { Project } from '../../project/project'
import type { Attribute, Attributes } from '../../tagging/query-conditions'
import { SOURCES } from '../../tagging/tagging'
import type { CurrentTagging } from '../model/current-tagging'
import { valuesIn } from '../model/current-values'
import { attributesInUse } from './attributes'

const OWN_NAMES = ['form', 'token', 'tag', 'source', 'confidence', 'state', 'gloss', 'morphemes', 'stem', 'document']

/** The name by which a query refers to a field. Spaces and most symbols become "_". */
const keyOf = (name: string): string => name.toLowerCase().replace(/[^\p{L}\p{M}\p{N}.:-]+/gu, '_')

/** The columns of a document's CoNLL-U file, by the names that a query gives them. */
function conlluColumnsOf({ reading }: StoredDocument): Map<string, string> {
  const columns =
    reading.format === 'conllu' ? columnsIn(reading).filter((name) => name !== 'ID' && name !== 'FORM') : []
  return new Map(columns.map((name) => [name === 'FEATS' ? 'features' : keyOf(name), name]))
}

/** The keys of the fields and word columns. */
const namesInFiles = derived(
  (project: Project) => ({ project, corpus: project.corpus }),
  ({ project, corpus }) => {
    const names = new Set<string>()
    for (const own of corpus.documents) {
      const { document, stretches, columns } = project.fieldsOf(own)
      for (const fields of [document, ...stretches.fields]) for (const name of Object.keys(fields)) names.add(name)
      for (const name of columns?.names ?? []) names.add(name)
      for (const name of conlluColumnsOf(own).keys()) names.add(name)
    }
    return new Set([...names].map(keyOf))
  },
)

export const fieldNamesOf = (project: Project): string[] =>
  [...new Set([...attributesInUse(project), ...namesInFiles(project)])].filter((key) => !OWN_NAMES.includes(key))

/** @param key That of a word column or a field, or "document" or "token". Each file may spell its name differently. */
const attributeInFiles = derived(
  (project: Project, key: string) => ({ project, corpus: project.corpus, key }),
  ({ project, corpus, key }): Attribute => {
    const values = new Numbering<string>()
    const valueOf = new Int32Array(corpus.formOf.length).fill(-1)
    const keys = new Map<string, string>()
    const isWanted = (name: string): boolean => (keys.get(name) ?? keys.set(name, keyOf(name)).get(name)) === key
    let isOfSentences = true
    corpus.documents.forEach((document, at) => {
      const own = valueOf.subarray(corpus.documentStarts[at], corpus.documentStarts[at + 1])
      const fillWords = (valueAt: (word: number) => string): void => {
        isOfSentences = false
        own.forEach((_, word) => (own[word] = values.add(valueAt(word))))
      }
      if (key === 'document') return void own.fill(values.add(document.name))
      if (key === 'token') return fillWords((word) => tokenIn(document, word))
      const conlluColumn = conlluColumnsOf(document).get(key)
      if (conlluColumn) {
        const original = loadOriginal(project.database, document)
        const cells = [...conlluCells({ ...document, fields: NO_FIELDS }, original, conlluColumn)]
        return fillWords((word) => cells[word] ?? BLANK)
      }
      const fields = project.fieldsOf(document)
      const column = fields.columns?.names.findIndex(isWanted) ?? -1
      if (fields.columns && column >= 0) {
        const single = { ...fields.columns, values: [fields.columns.values[column]] }
        return fillWords((word) => columnValues(single, document, word)[0])
      }
      document.sentenceStarts.subarray(1).forEach((end, sentence) => {
        const first = document.sentenceStarts[sentence]
        const all = { ...fields.document, ...sentenceFields(fields, document, first, end) }
        const name = Object.keys(all).findLast(isWanted)
        const value = key === 'translation' ? translationIn(all) : name && all[name]
        if (value !== undefined) own.fill(values.add(value), first, end)
      })
    })
    return { values: values.items, valueOf, isOfSentences }
  },
  { keep: 4 },
)

/** One feature, such as Case, of the words' features. Undefined if no word has it. */
function featureAttribute(bundles: Attribute, key: string): Attribute | undefined {
  const values = bundles.values.map((bundle) => featuresOf(bundle).find(({ name }) => keyOf(name) === key)?.value ?? '')
  return values.some(Boolean) ? { values, valueOf: bundles.valueOf } : undefined
}

export function attributesOf(current: CurrentTagging): Attributes {
  const { project, run, tagging } = current
  const { corpus, vocabulary, interlinear } = project
  const nothing = (): Attribute => ({ values: [], valueOf: new Int8Array(corpus.formOf.length).fill(-1) })
  function find(name: string): Attribute | undefined {
    const key = keyOf(name)
    if (key === 'form' || key === 'word') {
      const lowerCase = { values: vocabulary.forms.items, valueOf: vocabulary.formOf }
      return { values: corpus.forms, valueOf: corpus.formOf, lowerCase }
    }
    if (key === 'tag' || key === 'pos') return { values: namesOf(project.tags), valueOf: tagging.tagOf, isClosed: true }
    if (key === 'source') return { values: SOURCES, valueOf: tagging.sourceOf, isClosed: true }
    if (key === 'state')
      return run
        ? { values: range(run.mapping.length).map((at) => String(at + 1)), valueOf: run.words.states }
        : nothing()
    if (key === 'gloss' || key === 'morphemes' || key === 'stem') return interlinear[key] ?? nothing()
    const guessed = key === 'lemma' || key === 'features' ? valuesIn(current, key) : undefined
    if (guessed) return { values: guessed.names, valueOf: guessed.valueOf }
    if (['document', 'token', 'translation'].includes(key) || namesInFiles(project).has(key))
      return attributeInFiles(project, key)
    if (key === 'features') return undefined
    const bundles = find('features')
    return bundles && (key === 'feats' ? bundles : featureAttribute(bundles, key))
  }
  return {
    language: corpus.language,
    confidence: tagging.confidence,
    find,
    names: () => [...OWN_NAMES, ...fieldNamesOf(project)],
  }
}
