import { joinInto } from '../arrays'
import { type Corpus, corpusOf, wordFinder } from '../corpus/corpus'
import { UNKNOWN_LANGUAGE, type Vocabulary, vocabularyOf } from '../corpus/forms'
import type { Labels } from '../corpus/labels'
import { isUpos, namesOf, type Tag, type TagDefinition } from '../corpus/tag-set'
import type { WordStates } from '../hmm/model'
import type { Database } from './database'
import { loadDocument, type StoredDocument } from './documents'
import { applyEdit, type Assignment, type Direction, type Row, rowsOf, stepHistory, type Table, TABLES } from './edits'
import { goldOf } from './gold'
import { loadRun, loadWordStates, runIds, type StoredRun } from './runs'

export interface Settings {
  readonly language: string
  readonly activeRun: number | null
  /** The ids of the plans that are listed. */
  readonly experiments: readonly number[]
  /** Whether a model, and no person, gave any of the gold tags. */
  readonly goldKind: 'gold' | 'model-labelled'
}

const DEFAULT_SETTINGS: Settings = { language: UNKNOWN_LANGUAGE, activeRun: null, experiments: [], goldKind: 'gold' }

export function setting<Name extends keyof Settings>(name: Name, value: Settings[Name]): Assignment {
  return { table: 'settings', key: { name }, values: { value: JSON.stringify(value) } }
}

export function tagRow(id: number, { name, description, upos, hue }: TagDefinition): Assignment {
  return { table: 'tags', key: { id }, values: { name, description, upos: upos.join(' '), hue } }
}

export interface StoredCorpus extends Corpus {
  readonly documents: readonly StoredDocument[]
}

/** An open project file. The file is the truth; what is read from it is kept until an edit outdates it. */
export class Project {
  readonly database: Database
  readonly #onChange: (tables: readonly Table[]) => void
  readonly #rows = new Map<Table, unknown[]>()
  readonly #memos = new Map<string, { readonly inputs: readonly unknown[]; readonly value: unknown }>()
  #dataVersion: number

  constructor(database: Database, onChange: (tables: readonly Table[]) => void) {
    this.database = database
    this.#onChange = onChange
    this.#dataVersion = database.pragma('data_version')
  }

  /** Notices edits by other processes. */
  refresh(): void {
    const version = this.database.pragma('data_version')
    if (version === this.#dataVersion) return
    this.#dataVersion = version
    this.#changed(TABLES)
  }

  /** One transaction and one undo step. `assign` runs inside it, so what it reads cannot be out of date. */
  edit(description: string, assign: () => Iterable<Assignment>): void {
    const tables = this.database.write(() => {
      this.refresh()
      return applyEdit(this.database, description, [...assign()])
    })
    this.#changed(tables)
  }

  /** @returns What was undone or redone, or null if there was nothing. */
  step(direction: Direction): string | null {
    const step = stepHistory(this.database, direction)
    this.#changed(step?.tables ?? [])
    return step?.description ?? null
  }

  /** Keeps the last value of `make` for as long as the inputs are the very same. */
  memo<Value>(name: string, inputs: readonly unknown[], make: () => Value): Value {
    const kept = this.#memos.get(name)
    const isCurrent = kept?.inputs.length === inputs.length && inputs.every((input, at) => input === kept.inputs[at])
    if (kept && isCurrent) return kept.value as Value
    const value = make()
    this.#memos.set(name, { inputs, value })
    // Work that was cancelled must be tried again.
    if (value instanceof Promise) value.catch(() => this.#memos.get(name)?.value === value && this.#memos.delete(name))
    return value
  }

  rows<T extends Table>(table: T): readonly Row<T>[] {
    if (!this.#rows.has(table)) this.#rows.set(table, rowsOf(this.database, table))
    return this.#rows.get(table) as Row<T>[]
  }

  get settings(): Settings {
    const stored = this.rows('settings').map(({ name, value }) => [name, JSON.parse(value) as unknown])
    return { ...DEFAULT_SETTINGS, ...(Object.fromEntries(stored) as Partial<Settings>) }
  }

  get tags(): readonly Tag[] {
    const rows = this.rows('tags')
    return this.memo('tags', [JSON.stringify(rows)], () =>
      rows.map((row) => ({ ...row, upos: row.upos.split(' ').filter(isUpos) })),
    )
  }

  /** A tag's position in `tags`, or −1. */
  tagPosition(id: number | null): number {
    const { tags } = this
    return tags.findIndex((tag) => tag.id === id)
  }

  get corpus(): StoredCorpus {
    const ids = this.rows('corpus').map(({ document }) => document)
    return this.memo('corpus', [ids.join(), this.settings.language], () => this.corpusOf(ids))
  }

  /** Of any stored documents, whether or not they are still in the project's corpus. */
  corpusOf(ids: readonly number[]): StoredCorpus {
    const documents = ids.map((id) => this.memo(`document ${id}`, [], () => loadDocument(this.database, id)))
    return { ...corpusOf(documents, this.settings.language), documents }
  }

  /** [words]: a position in `tags`, or −1. For scoring, and for top-N. */
  get gold(): Int16Array {
    const { corpus, tags } = this
    return this.memo('gold', [corpus, tags], () => goldOf(this.database, corpus, namesOf(tags)))
  }

  /** The project file and those that were imported, which nothing may be saved over. */
  get ownFiles(): string[] {
    return [this.database.path, ...this.corpus.documents.flatMap(({ path }) => path ?? [])]
  }

  /** Case-folded. */
  get vocabulary(): Vocabulary {
    const { corpus } = this
    return this.memo('vocabulary', [corpus], () => vocabularyOf(corpus))
  }

  /** From a word's id to its number in the corpus, or −1. */
  get findWord(): (id: number) => number {
    const { corpus } = this
    return this.memo('findWord', [corpus], () => wordFinder(corpus))
  }

  get labels(): Labels {
    const { tags, findWord } = this
    const [words, forms] = [this.rows('word_labels'), this.rows('form_labels')]
    return this.memo('labels', [tags, findWord, words, forms], () => {
      const positions = new Map(tags.map(({ id }, position) => [id, position]))
      const ofWord = new Map(words.map(({ word, tag }) => [findWord(word), positions.get(tag) ?? -1]))
      ofWord.delete(-1)
      return { ofWord, ofForm: new Map(forms.map(({ form, tag }) => [form, positions.get(tag) ?? -1])) }
    })
  }

  get runs(): StoredRun[] {
    return runIds(this.database).map((id) => this.#run(id))
  }

  get activeRun(): StoredRun | undefined {
    const { activeRun } = this.settings
    return activeRun === null ? undefined : this.#run(activeRun)
  }

  /** The run's states for the whole corpus, or undefined if there is a document that it has not decoded. */
  storedStates(run: StoredRun, corpus: Corpus): WordStates | undefined {
    const parts = corpus.documents.flatMap(({ id }) => loadWordStates(this.database, run.id, id) ?? [])
    if (parts.length < corpus.documents.length) return undefined
    const wordCount = corpus.formOf.length
    const [states, confidence] = [parts.map((part) => part.states), parts.map((part) => part.confidence)]
    return {
      states: joinInto(new Uint8Array(wordCount), states),
      confidence: joinInto(new Float32Array(wordCount), confidence),
    }
  }

  #run(id: number): StoredRun {
    return this.memo(`run ${id}`, [], () => loadRun(this.database, id))
  }

  #changed(tables: readonly Table[]): void {
    for (const table of tables) this.#rows.delete(table)
    if (tables.length > 0) this.#onChange(tables)
  }
}
