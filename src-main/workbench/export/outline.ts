// An output that is written in batches must have the same columns throughout, and no sentence id twice.
import { preparedFor, type WriteFormat } from '../../formats/formats'
import { NO_VALUES } from '../../formats/provenance'
import { columnNamesIn, type ExportedDocument, fieldNamesIn, type TaggedText } from '../../formats/tagged-text'
import { sentenceIdsIn } from '../../formats/text/conllu-ids'
import { MORPHOLOGY } from '../../morphology/guesses'

/** What all the batches have. */
export class Outline {
  readonly #fields = new Set<string>()
  readonly #columns = new Set<string>()
  readonly #attributes = new Set<string>()
  readonly #ids = new Set<string>()
  readonly #sharedIds = new Set<string>()
  #hasParts = false
  #isEmpty = true

  add(documents: readonly ExportedDocument[], values: TaggedText['values'], format: WriteFormat): void {
    const prepared = preparedFor(format, { documents }, 0)
    for (const name of fieldNamesIn(prepared)) this.#fields.add(name)
    for (const name of columnNamesIn(prepared)) this.#columns.add(name)
    for (const attribute of MORPHOLOGY) if (values?.[attribute]) this.#attributes.add(attribute)
    for (const document of format === 'conllu' ? documents : [])
      for (const id of new Set(sentenceIdsIn(document))) (this.#ids.has(id) ? this.#sharedIds : this.#ids).add(id)
    this.#hasParts ||= documents.some(({ parts }) => parts)
    this.#isEmpty = false
  }

  /** Adds a document without words to a batch, which has all of those fields, columns and shared ids. */
  around(text: TaggedText): TaggedText {
    if (this.#isEmpty) return text
    const none = new Int32Array()
    const document: ExportedDocument = {
      name: '',
      text: '',
      starts: none,
      ends: none,
      sentenceStarts: Int32Array.of(0),
      reading: { language: '' },
      parts: this.#hasParts ? { forms: [], formOf: none } : undefined,
      fields: {
        document: Object.fromEntries(Array.from(this.#fields, (name) => [name, ''])),
        stretches: { starts: [], fields: Array.from(this.#sharedIds, (id) => ({ sent_id: id })) },
        columns: this.#columns.size > 0 ? { names: [...this.#columns], starts: [], values: [] } : undefined,
      },
    }
    const [lemma, features] = MORPHOLOGY.map(
      (attribute) => text.values?.[attribute] ?? (this.#attributes.has(attribute) ? NO_VALUES : undefined),
    )
    return { ...text, documents: [document, ...text.documents], values: { lemma, features } }
  }
}
