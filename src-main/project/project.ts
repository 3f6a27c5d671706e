import { histogram, joinInto } from '../arrays'
import { type Corpus, corpusOf, sentenceCount, wordFinder } from '../corpus/corpus'
import { NO_FIELDS, type TextFields } from '../corpus/fields'
import { type Vocabulary, vocabularyOf } from '../corpus/forms'
import { type Interlinear, interlinearOf, translationIn } from '../corpus/interlinear'
import { isUpos, type Tag, type TagDefinition } from '../corpus/tag-set'
import type { Cells } from './changes'
import type { Database } from './database'
import { byContents, derived } from './derived'
import { loadDocument, loadFields, sourcesWhoseFieldsMention, type StoredDocument } from './documents'
import { type Direction, Edit, type Step, stepHistory } from './edits'
import type { MorphologyAttribute } from '../morphology/guesses'
import { goldOf, goldValuesOf } from './gold'
import { LabelCache } from './labels/label-cache'
import type { Label, Subject } from './labels/rows'
import { headerOf, loadRun, type RunHeader, runIds, type StoredRun } from './runs'
import { type Settings, settingsIn } from './settings'
import type { StartingTagger } from './starting-tagger'
import { parseStored, STORED } from './stored'
import { type Assignment, type Row, rowsOf, type Table, TABLES } from './tables'

export function tagRow(
  id: number,
  { name, description, upos, hue, formerly = [], examples }: TagDefinition,
): Assignment {
  return {
    table: 'tags',
    key: { id },
    values: {
      name,
      description,
      upos: upos.join(' '),
      hue,
      formerly: JSON.stringify(formerly),
      examples: examples || null,
    },
  }
}

export interface StoredCorpus extends Corpus {
  readonly documents: readonly StoredDocument[]
  /** [sentences] */
  readonly sentenceIds: Int32Array
  readonly interlinear: Interlinear
}

/** Gives a tag's position in the tag set from its id, or from the id of a tag that was merged into it. */
export type TagOrder = ReadonlyMap<number | null, number>

/** A split or a join leaves them the same. */
const sourcesOf = (documents: readonly StoredDocument[]): number[] =>
  byContents(documents.map(({ sourceId }) => sourceId))

export interface ProjectListener {
  /** Called just before each edit. The function that it returns is called once the edit is on disk. */
  readonly watchEdit?: (project: Project) => () => void
  /** Called inside the transaction of each edit, to store related data that Undo does not remove. */
  readonly onEdit?: (database: Database) => void
  readonly onChange?: (tables: readonly Table[]) => void
}

/** An open project file. Data read from the file is cached until an edit changes it. */
export class Project {
  readonly database: Database
  readonly startingTagger: StartingTagger | undefined
  readonly #listener: ProjectListener
  readonly #rows = new Map<Table, unknown[]>()
  /** The documents of the current corpus, so that a change to one does not load the others again. */
  readonly #documents = new Map<number, StoredDocument>()
  readonly #labels: LabelCache
  readonly #runRevisions = new Map<number | null, string | undefined>()
  /** The tables that the edit or the undoing under way has changed. */
  readonly #changed = new Set<Table>()
  #edit: Edit | undefined
  #dataVersion: number

  constructor(database: Database, listener: ProjectListener = {}, startingTagger?: StartingTagger) {
    this.startingTagger = startingTagger
    this.database = database
    this.#listener = listener
    this.#labels = new LabelCache(database)
    this.#dataVersion = database.pragma('data_version')
  }

  /** Notices edits by other processes. */
  refresh(): void {
    const version = this.database.pragma('data_version')
    if (version === this.#dataVersion) return
    this.#dataVersion = version
    this.reload()
  }

  /** Drops the cached rows. Call it when the file has changed other than through this object's edits. */
  reload(): void {
    this.#rows.clear()
    this.#labels.clear()
    this.#runRevisions.clear()
    this.#listener.onChange?.(TABLES)
  }

  /**
   * One transaction and one undo step. `work` runs inside it, so what it reads cannot be out of date. It may call `write`,
   * and return more rows to write.
   * @returns Null if nothing changed.
   */
  edit(description: string, work: (() => Iterable<Assignment> | undefined) | (() => void)): Step | null {
    let afterwards: (() => void) | undefined
    const made = this.#changing(() =>
      this.database.write(() => {
        this.refresh()
        afterwards = this.#listener.watchEdit?.(this)
        const edit = (this.#edit = new Edit(this.database, this.#outdate))
        this.write(work() ?? [])
        const step = edit.finish(description)
        this.#listener.onEdit?.(this.database)
        return step
      }),
    )
    if (made) afterwards?.()
    return made
  }

  /** Inside an edit. The rest of the edit sees the project with these rows. */
  write(assignments: Iterable<Assignment>): void {
    if (!this.#edit) throw new Error('Rows can be written only inside an edit.')
    for (const assignment of [...assignments]) this.#edit.write(assignment)
  }

  /** As `write`, for many rows whose keys are certainly free. */
  add(assignments: readonly Assignment[]): void {
    if (!this.#edit) throw new Error('Rows can be written only inside an edit.')
    this.#edit.add(assignments)
  }

  /** @returns What was undone or redone, or null if there was nothing. */
  step(direction: Direction): Step | null {
    return this.#changing(() => stepHistory(this.database, direction, this.#outdate))
  }

  rows<T extends Exclude<Table, 'labels'>>(table: T): readonly Row<T>[] {
    if (!this.#rows.has(table)) this.#rows.set(table, rowsOf(this.database, table))
    return this.#rows.get(table) as Row<T>[]
  }

  /** Whether in use or not. Those on forms come first, and then those on words by the words' ids. */
  labelsAbout(about: Subject): readonly Label[] {
    return this.#labels.about(about)
  }

  /** An input for a derived value that reads only a few labels, straight from the file. */
  get labelRevision(): number {
    return this.#labels.revision
  }

  readonly #settings = derived(
    (project: Project) => ({ database: project.database, rows: project.rows('settings') }),
    ({ database, rows }) => settingsIn(database, rows),
  )

  get settings(): Settings {
    return this.#settings(this)
  }

  readonly #tags = derived(
    (project: Project) => ({ database: project.database, rows: project.rows('tags') }),
    ({ database, rows }): Tag[] =>
      rows.map((row) => ({
        ...row,
        examples: row.examples ?? undefined,
        upos: row.upos.split(' ').filter(isUpos),
        formerly: parseStored(database, STORED.formerTags, row.formerly),
      })),
  )

  get tags(): readonly Tag[] {
    return this.#tags(this)
  }

  readonly #tagIds = derived(
    ({ tags }: Project) => ({ tags }),
    ({ tags }) => tags.map(({ id, formerly = [] }) => [...new Set([id, ...formerly.map((former) => former.id)])]),
  )

  readonly #tagOrder = derived(
    (project: Project) => ({ ids: byContents(this.#tagIds(project)) }),
    ({ ids }): TagOrder => new Map(ids.flatMap((own, position) => own.map((id) => [id, position]))),
  )

  /** Renaming or recolouring a tag leaves this the same object, so that nothing is learned again. */
  get tagOrder(): TagOrder {
    return this.#tagOrder(this)
  }

  /** A tag's position in `tags`, or −1. */
  tagPosition(id: number | null): number {
    return this.tagOrder.get(id) ?? -1
  }

  /**
   * The lists of document ids. They are compared by contents, so that an edit that leaves them the same reloads
   * nothing.
   */
  readonly #listed = derived(
    (project: Project) => ({ rows: project.rows('corpus') }),
    ({ rows }) =>
      [0, 1].map((kind) =>
        JSON.stringify(
          rows.flatMap(({ document, name, background }) => (background === kind ? [[document, name]] : [])),
        ),
      ),
  )

  #named(listed: string): StoredCorpus {
    const rows = JSON.parse(listed) as [id: number, name: string | null][]
    const corpus = this.corpusOf(rows.map(([id]) => id))
    const kept = new Set(this.rows('corpus').map(({ document }) => document))
    for (const id of this.#documents.keys()) if (!kept.has(id)) this.#documents.delete(id)
    for (const document of corpus.documents) this.#documents.set(document.id, document)
    return { ...corpus, documents: corpus.documents.map((own, at) => ({ ...own, name: rows[at][1] ?? own.name })) }
  }

  readonly #corpus = derived(
    (project: Project) => ({ listed: this.#listed(project)[0], language: project.settings.language }),
    ({ listed }) => this.#named(listed),
  )

  /** The text that is to be tagged. */
  get corpus(): StoredCorpus {
    return this.#corpus(this)
  }

  readonly #wholeText = derived(
    (project: Project) => {
      const [own, background] = this.#listed(project)
      return { corpus: project.corpus, own, background }
    },
    ({ corpus, own, background }) =>
      background === '[]' ? corpus : this.#named(`${own.slice(0, -1)},${background.slice(1)}`),
  )

  /** The corpus, and after it the background text. So the corpus's words have the same numbers in both. */
  get wholeText(): StoredCorpus {
    return this.#wholeText(this)
  }

  /** Any stored document, whether or not it is still in the corpus. */
  document(id: number): StoredDocument {
    return this.#documents.get(id) ?? loadDocument(this.database, id)
  }

  corpusOf(ids: readonly number[]): StoredCorpus {
    const nextId = this.database.nextId('word')
    const documents = ids.map(
      (id) => this.#documents.get(id) ?? loadDocument(this.database, id, nextId, this.#documents),
    )
    const withColumns = this.#sourcesWithColumns(this, documents)
    const interlinear = interlinearOf(documents, (own) =>
      withColumns.has(own.sourceId) ? this.fieldsOf(own) : NO_FIELDS,
    )
    const corpus = corpusOf(documents, this.settings.language)
    const sentenceIds = joinInto(
      new Int32Array(sentenceCount(corpus)),
      documents.map((own) => own.sentenceIds),
    )
    return { ...corpus, documents, sentenceIds, interlinear, stems: interlinear.stem }
  }

  readonly #sourcesWithColumns = derived(
    ({ database }: Project, documents: readonly StoredDocument[]) => ({ database, sources: sourcesOf(documents) }),
    ({ database, sources }) => new Set(sourcesWhoseFieldsMention(database, sources, ['"columns":'])),
  )

  readonly #fields = derived(
    ({ database }: Project, sourceId: number) => ({ database, sourceId }),
    ({ database, sourceId }) => loadFields(database, sourceId),
    { keep: 16 },
  )

  fieldsOf({ sourceId }: StoredDocument): TextFields {
    return this.#fields(this, sourceId)
  }

  get interlinear(): Interlinear {
    return this.corpus.interlinear
  }

  readonly #hasTranslations = derived(
    ({ database, corpus }: Project) => ({ database, sources: sourcesOf(corpus.documents) }),
    ({ database, sources }) =>
      sourcesWhoseFieldsMention(database, sources, ['ranslation', '"text_', '"text[']).some((source) =>
        this.#fields(this, source).stretches.fields.some(translationIn),
      ),
  )

  get hasTranslations(): boolean {
    return this.#hasTranslations(this)
  }

  readonly #gold = derived(
    ({ database, corpus, tagOrder }: Project) => ({ database, corpus, tagOrder }),
    ({ database, corpus, tagOrder }) => goldOf(database, corpus, (id) => tagOrder.get(id) ?? -1),
  )

  /** [words]: a position in `tags`, or −1. For scoring, and for top-N. */
  get gold(): Int16Array {
    return this.#gold(this)
  }

  readonly #goldValues = derived(
    ({ database, corpus }: Project, about: MorphologyAttribute) => ({ database, corpus, about }),
    ({ database, corpus, about }) => goldValuesOf(database, corpus, about),
    { keep: 2 },
  )

  /** Undefined if the text has none. Only for scoring and simulating. */
  goldValues(about: MorphologyAttribute): ReturnType<typeof goldValuesOf> {
    return this.#goldValues(this, about)
  }

  readonly #vocabulary = derived(
    ({ corpus }: Project) => ({ corpus }),
    ({ corpus }) => vocabularyOf(corpus),
  )

  /** Case-folded. */
  get vocabulary(): Vocabulary {
    return this.#vocabulary(this)
  }

  readonly #findWord = derived(
    ({ corpus }: Project) => ({ corpus }),
    ({ corpus }) => wordFinder(corpus),
  )

  /** From a word's id to its number in the corpus, or −1. */
  get findWord(): (id: number) => number {
    return this.#findWord(this)
  }

  readonly #findSentence = derived(
    ({ corpus }: Project) => ({ corpus }),
    ({ corpus }) => wordFinder({ wordIds: corpus.sentenceIds }),
  )

  /** From a sentence's id to its number in the corpus, counted from 0, or −1. */
  get findSentence(): (id: number) => number {
    return this.#findSentence(this)
  }

  readonly #formCounts = derived(
    ({ vocabulary }: Project) => ({ vocabulary }),
    ({ vocabulary }) => histogram(vocabulary.formOf, vocabulary.forms.items.length),
  )

  /** [forms of the vocabulary] */
  get formCounts(): Int32Array {
    return this.#formCounts(this)
  }

  /** A run's row changes when it is cut down or renewed, and then so does this. */
  #revisionOfRun(id: number | null): string | undefined {
    if (!this.#runRevisions.has(id))
      this.#runRevisions.set(
        id,
        this.database.get<{ revision: string }>(
          "SELECT at || ' ' || revision || ' ' || coalesce(studied, '') AS revision FROM runs WHERE id = ?",
          id,
        )?.revision,
      )
    return this.#runRevisions.get(id)
  }

  readonly #runHeader = derived(
    ({ database }: Project, id: number) => ({ database, id, revision: this.#revisionOfRun(id) }),
    ({ database, id }) => headerOf(loadRun(database, id)),
    { keep: 200 },
  )

  /** The runs that have not been deleted, oldest first. */
  get runs(): RunHeader[] {
    const { deletedRuns } = this.settings
    return runIds(this.database).flatMap((id) => (deletedRuns.includes(id) ? [] : this.#runHeader(this, id)))
  }

  readonly #activeRun = derived(
    ({ database, settings }: Project) => ({
      database,
      id: settings.activeRun,
      revision: this.#revisionOfRun(settings.activeRun),
    }),
    ({ database, id }) => (id === null ? undefined : loadRun(database, id)),
  )

  get activeRun(): StoredRun | undefined {
    return this.#activeRun(this)
  }

  readonly #outdate = (table: Table, key: Cells): void => {
    this.#changed.add(table)
    this.#rows.delete(table)
    if (table === 'labels') this.#labels.outdate(key.about as Subject, Number(key.word))
  }

  #changing(change: () => Step | null): Step | null {
    let step: Step | null
    try {
      step = change()
    } catch (error) {
      this.#forgetFailedChange()
      throw error
    } finally {
      this.#edit = undefined
    }
    const tables = [...this.#changed]
    this.#changed.clear()
    if (step) this.#listener.onChange?.(tables)
    return step
  }

  /** The file has been rolled back, so the ids of the documents that the edit stored will be given out again. */
  #forgetFailedChange(): void {
    const changed = new Set(this.#changed)
    this.#changed.clear()
    for (const table of changed) this.#rows.delete(table)
    if (changed.has('labels')) this.#labels.clear()
    if (changed.has('corpus')) void this.wholeText
  }
}
