// A tagged corpus brings labels for every word, so these rows are kept small, and only changed ones are read again.
import { Numbering } from '../../arrays'
import type { Database } from '../database'
import type { Label, Subject } from './rows'

const PAGE_ROWS = 20_000
/** With more changed words than this, it is quicker to read all the labels. */
const MOST_OUTDATED = 5000

/** One text of JSON is read several times faster than its rows. */
const PAGE = `
  SELECT json_group_array(json_array(word, form, turn, value, for_tag, annotator, at, decision, kind, standing)) AS rows
  FROM (SELECT * FROM labels WHERE about = ? AND (word, form, turn) > (?, ?, ?) ORDER BY word, form, turn LIMIT ?)`
type PageRow = [
  number,
  string,
  number,
  Label['value'],
  number | null,
  string,
  string,
  number | null,
  Label['kind'],
  Label['standing'],
]

function loadLabels(database: Database, about: Subject): Label[] {
  const strings = new Numbering<string>()
  const shared = <Text extends string>(text: Text): Text => strings.items[strings.add(text)] as Text
  const labels: Label[] = []
  for (let isFull = true; isFull;) {
    const last = labels.at(-1) ?? { word: Number.MIN_SAFE_INTEGER, form: '', turn: 0 }
    const { rows } = database.one<{ rows: string }>(PAGE, about, last.word, last.form, last.turn, PAGE_ROWS)
    const page = JSON.parse(rows) as PageRow[]
    for (const [word, form, turn, value, for_tag, annotator, at, decision, kind, standing] of page)
      labels.push({
        about,
        word,
        form,
        turn,
        value: typeof value === 'string' ? shared(value) : value,
        for_tag,
        annotator: shared(annotator),
        at: shared(at),
        decision,
        kind: shared(kind),
        standing: shared(standing),
      })
    isFull = page.length === PAGE_ROWS
  }
  return labels
}

export class LabelCache {
  readonly #database: Database
  /** `outdated` has the ids of words whose labels have changed, and 0 if those of a form have. */
  readonly #cached = new Map<Subject, { readonly labels: Label[]; readonly outdated: Set<number> }>()

  /** It rises with every change of a label. */
  revision = 0

  constructor(database: Database) {
    this.#database = database
  }

  about(about: Subject): readonly Label[] {
    const cached = this.#cached.get(about)
    if (cached?.outdated.size === 0) return cached.labels
    const labels = cached ? this.#renewed(about, cached.labels, cached.outdated) : loadLabels(this.#database, about)
    this.#cached.set(about, { labels, outdated: new Set() })
    return labels
  }

  outdate(about: Subject, word: number): void {
    this.revision++
    const outdated = this.#cached.get(about)?.outdated.add(word)
    if (outdated && outdated.size > MOST_OUTDATED) this.#cached.delete(about)
  }

  clear(): void {
    this.revision++
    this.#cached.clear()
  }

  #renewed(about: Subject, labels: readonly Label[], outdated: ReadonlySet<number>): Label[] {
    const changed = [...outdated].flatMap((word) =>
      this.#database.all<Label>('SELECT * FROM labels WHERE about = ? AND word = ? ORDER BY form, turn', about, word),
    )
    return labels
      .filter(({ word }) => !outdated.has(word))
      .concat(changed)
      .sort((a, b) => a.word - b.word)
  }
}
