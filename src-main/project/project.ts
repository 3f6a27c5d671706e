import { existsSync, realpathSync } from 'node:fs'
import { histogram, joinInto } from '../arrays'
import { type Corpus, corpusOf, wordFinder } from '../corpus/corpus'
import { UNKNOWN_LANGUAGE, type Vocabulary, vocabularyOf } from '../corpus/forms'
import type { Labels } from '../corpus/labels'
import { isUpos, type Tag, type TagDefinition } from '../corpus/tag-set'
import type { AuditAnswer } from '../evaluation/audit'
import type { LearningCurve, Scenario } from '../evaluation/simulation'
import type { WordStates } from '../hmm/model'
import type { Voting } from '../mapping/naming'
import type { Database } from './database'
import { loadDocument, sourcePaths, type StoredDocument } from './documents'
import {
  applyEdit,
  type Assignment,
  type Changed,
  type Direction,
  type Row,
  rowsOf,
  stepHistory,
  type Table,
  TABLES,
} from './edits'
import { goldOf } from './gold'
import { loadRun, loadWordStates, runIds, type StoredRun } from './runs'
import { parseStored, STORED, STORED_SETTINGS } from './stored'
import { loadWordLabels, reloadWordLabels } from './word-labels'

export interface Settings {
  readonly language: string
  /** These two are for tokenising any plain text that is added. */
  readonly letters: string
  readonly abbreviations: readonly string[]
  readonly activeRun: number | null
  /** The ids of the plans that are listed. */
  readonly experiments: readonly number[]
  /** Whether a model, and no person, gave any of the gold tags. */
  readonly goldKind: 'gold' | 'model-labelled'
  /** In decisions. */
  readonly budget: number
  readonly learner: boolean
  readonly voting: Voting
  readonly simulation: Simulation | null
}

/** What happened when gold last played the user. */
export interface Simulation extends Required<Pick<Scenario, 'budget' | 'seed' | 'errorRate'>> {
  readonly packs: readonly string[]
  readonly words: number
  readonly goldWords: number
  readonly goldKind: Settings['goldKind']
  readonly curves: readonly LearningCurve[]
}

const DEFAULT_SETTINGS: Settings = {
  language: UNKNOWN_LANGUAGE,
  letters: '',
  abbreviations: [],
  activeRun: null,
  experiments: [],
  goldKind: 'gold',
  budget: 500,
  learner: true,
  voting: 'many-to-one',
  simulation: null,
}

export function setting<Name extends keyof Settings>(name: Name, value: Settings[Name]): Assignment {
  return { table: 'settings', key: { name }, values: { value: JSON.stringify(value) } }
}

export function tagRow(id: number, { name, description, upos, hue, formerly = [] }: TagDefinition): Assignment {
  return {
    table: 'tags',
    key: { id },
    values: { name, description, upos: upos.join(' '), hue, formerly: JSON.stringify(formerly) },
  }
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
  readonly #documents = new Map<number, StoredDocument>()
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
    this.#rows.clear()
    this.#onChange(TABLES)
  }

  /** One transaction and one undo step. `assign` runs inside it, so what it reads cannot be out of date. */
  edit(description: string, assign: () => Iterable<Assignment>): void {
    const changed = this.database.write(() => {
      this.refresh()
      return applyEdit(this.database, description, [...assign()])
    })
    this.#changed(changed)
  }

  /** @returns What was undone or redone, or null if there was nothing. */
  step(direction: Direction): string | null {
    const step = stepHistory(this.database, direction)
    if (step) this.#changed(step)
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
    if (!this.#rows.has(table))
      this.#rows.set(table, table === 'word_labels' ? loadWordLabels(this.database) : rowsOf(this.database, table))
    return this.#rows.get(table) as Row<T>[]
  }

  get settings(): Settings {
    const rows = this.rows('settings')
    return this.memo('settings', [rows], () => {
      const stored = rows
        .filter(({ name }) => Object.hasOwn(STORED_SETTINGS, name))
        .map(({ name, value }) => [name, parseStored(this.database, STORED_SETTINGS[name as keyof Settings], value)])
      return { ...DEFAULT_SETTINGS, ...(Object.fromEntries(stored) as Partial<Settings>) }
    })
  }

  get tags(): readonly Tag[] {
    const rows = this.rows('tags')
    return this.memo('tags', [rows], () =>
      rows.map((row) => ({
        ...row,
        upos: row.upos.split(' ').filter(isUpos),
        formerly: parseStored(this.database, STORED.formerTags, row.formerly),
      })),
    )
  }

  /** From a tag's id, or that of one merged into it, to its position in `tags`. A new name or colour leaves it as it is. */
  get tagOrder(): ReadonlyMap<number | null, number> {
    const { tags } = this
    const order = new Map(
      tags.flatMap(({ id, formerly = [] }, position) => [{ id }, ...formerly].map((tag) => [tag.id, position])),
    )
    return this.memo('tag order', [[...order].join(' ')], () => order)
  }

  /** A tag's position in `tags`, or −1. */
  tagPosition(id: number | null): number {
    return this.tagOrder.get(id) ?? -1
  }

  get corpus(): StoredCorpus {
    const ids = this.rows('corpus').map(({ document }) => document)
    return this.memo('corpus', [ids.join(), this.settings.language], () => {
      // Each correction makes a new document, and the earlier ones must not pile up.
      const wanted = new Set(ids)
      for (const id of this.#documents.keys()) if (!wanted.has(id)) this.#documents.delete(id)
      return this.corpusOf(ids)
    })
  }

  /** Of any stored documents, whether or not they are still in the project's corpus. */
  corpusOf(ids: readonly number[]): StoredCorpus {
    const documents = ids.map((id) => this.#documents.get(id) ?? loadDocument(this.database, id))
    for (const document of documents) this.#documents.set(document.id, document)
    return { ...corpusOf(documents, this.settings.language), documents }
  }

  /** [words]: a position in `tags`, or −1. For scoring, and for top-N. */
  get gold(): Int16Array {
    const { corpus, tagOrder } = this
    return this.memo('gold', [corpus, tagOrder], () => goldOf(this.database, corpus, (id) => this.tagPosition(id)))
  }

  /** The real paths of the project file and of those that were imported, which nothing may be saved over. */
  get ownFiles(): string[] {
    const { path } = this.database
    return [...(existsSync(path) ? [realpathSync.native(path)] : []), ...sourcePaths(this.database)]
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

  /** [forms of the vocabulary] */
  get formCounts(): Int32Array {
    const { vocabulary } = this
    return this.memo('form counts', [vocabulary], () => histogram(vocabulary.formOf, vocabulary.forms.items.length))
  }

  /** Without the audit's answers. */
  get labels(): Labels {
    const [words, forms] = [this.rows('word_labels'), this.rows('form_labels')]
    return this.memo('labels', [this.tagOrder, this.findWord, words, forms], () => this.labelsOf(words, forms))
  }

  labelsOf(words: readonly Row<'word_labels'>[], forms: readonly Row<'form_labels'>[]): Labels {
    const { tagOrder, findWord } = this
    const ofWord = new Map<number, number>()
    for (const { word, tag } of words) ofWord.set(findWord(word), tagOrder.get(tag) ?? -1)
    ofWord.delete(-1)
    return { ofWord, ofForm: new Map(forms.map(({ form, tag }) => [form, tagOrder.get(tag) ?? -1])) }
  }

  /** In the order in which they were given. */
  get auditAnswers(): readonly AuditAnswer[] {
    const [rows, { tagOrder, findWord }] = [this.rows('audit'), this]
    return this.memo('audit', [rows, tagOrder, findWord], () =>
      rows
        .toSorted((a, b) => a.turn - b.turn)
        .map(({ word, tag }) => ({ word: findWord(word), tag: tagOrder.get(tag) ?? -1 }))
        .filter(({ word }) => word >= 0),
    )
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
    const parts = corpus.documents.flatMap((document) => loadWordStates(this.database, run, document) ?? [])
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

  #changed({ tables, labelledWords }: Changed): void {
    const labels = this.#rows.get('word_labels') as Row<'word_labels'>[] | undefined
    for (const table of tables) this.#rows.delete(table)
    if (labels && labelledWords.size > 0)
      this.#rows.set('word_labels', reloadWordLabels(this.database, labels, labelledWords))
    if (tables.length > 0) this.#onChange(tables)
  }
}
