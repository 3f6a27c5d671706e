// Turns the nine tables in which version 2 kept people's work into the five of version 3.
import { z } from 'zod'
import { range } from '../../../arrays'
import { lowerCased, spellingOf } from '../../../corpus/forms'
import { formIn } from '../../../corpus/tokenised-text'
import type { Cells } from '../../changes'
import type { Sql } from '../../sql'
import { unlessDamaged } from '../version-2'
import { rewrite, rowsEver, type TableRow } from './rewriting'
import { addSentenceIds, divisionsIn, type OldDocument } from './sentence-ids'

const OLD_KEYS = {
  word_labels: ['word'],
  form_labels: ['form'],
  answers: ['word', 'annotator'],
  hidden_labels: ['word'],
  held_labels: ['id'],
  audit: ['word'],
  marks: ['word'],
  checked_sentences: ['word', 'annotator'],
  corrections: ['word'],
  settings: ['name'],
}

const NEW_KEYS = {
  labels: ['about', 'word', 'form', 'turn'],
  marks: ['about', 'word', 'annotator'],
  checks: ['about', 'sentence', 'annotator'],
  lost_words: ['word'],
  audits: ['about', 'began', 'turn'],
  settings: ['name'],
}

const STANDING = "TEXT NOT NULL CHECK (standing IN ('used', 'waiting', 'kept'))"

/** project/labels/rows.ts describes these. */
const NEW_TABLES = `
  CREATE TABLE labels (
    about TEXT NOT NULL, word INTEGER NOT NULL, form TEXT NOT NULL, turn INTEGER NOT NULL,
    value ANY NOT NULL, for_tag INTEGER, annotator TEXT NOT NULL, at TEXT NOT NULL, decision INTEGER,
    kind TEXT NOT NULL, standing ${STANDING}, PRIMARY KEY (about, word, form, turn)
  ) STRICT, WITHOUT ROWID;
  CREATE TABLE marks (
    about TEXT NOT NULL, word INTEGER NOT NULL, annotator TEXT NOT NULL,
    mark TEXT NOT NULL, note TEXT NOT NULL, at TEXT NOT NULL, PRIMARY KEY (about, word, annotator)
  ) STRICT;
  CREATE TABLE checks (
    about TEXT NOT NULL, sentence INTEGER NOT NULL, annotator TEXT NOT NULL,
    at TEXT NOT NULL, standing ${STANDING}, lost_word INTEGER, PRIMARY KEY (about, sentence, annotator)
  ) STRICT;
  CREATE TABLE lost_words (
    word INTEGER PRIMARY KEY, reason TEXT NOT NULL CHECK (reason IN ('displaced', 'unmatched')),
    source INTEGER, successor INTEGER, form TEXT NOT NULL, left_context TEXT NOT NULL, right_context TEXT NOT NULL
  ) STRICT;
  CREATE INDEX lost_words_by_successor ON lost_words (successor);
  CREATE TABLE audits (
    about TEXT NOT NULL, began TEXT NOT NULL, turn INTEGER NOT NULL,
    word INTEGER NOT NULL, guess ANY, answer ANY, outcome TEXT NOT NULL, annotator TEXT NOT NULL,
    decisions INTEGER NOT NULL, basis TEXT NOT NULL, revision TEXT NOT NULL, sources TEXT NOT NULL,
    PRIMARY KEY (about, began, turn)
  ) STRICT;
`

/** What the rows of any point of the history need to be converted. */
interface Facts {
  readonly annotator: string
  /** By the id of a sentence's first word. */
  readonly sentenceIds: ReadonlyMap<number, number>
  /** By the id of a word that was split or joined by hand. Null if an earlier word stands for its token. */
  readonly divisions: ReadonlyMap<number, string | null>
  /** The ids of the words that begin a sentence, in the last document that has them. */
  readonly openings: ReadonlySet<number>
  /** The first release let "ﬁeld" and "field" have different labels. By such a key: the words that have no label of their own. */
  readonly typesetWords: ReadonlyMap<string, ReadonlySet<number>>
  /** Each sample of the audit, with its first turn. */
  readonly samples: readonly { readonly start: number; readonly began: string }[]
  /** The numbers of the present decisions. */
  readonly decisions: readonly number[]
}

function factsOf(database: Sql): Facts {
  const setting = (name: string): string =>
    unlessDamaged(() =>
      z
        .string()
        .parse(JSON.parse(database.one<{ value: string }>('SELECT value FROM settings WHERE name = ?', name).value)),
    ) ?? ''
  const corrected = new Set<number>()
  const opened = new Set<number>()
  const labelled = new Set<number>()
  const typesetWords = new Map<string, Set<number>>()
  const starts = new Set([0])
  const times = new Map<number, string>()
  for (const { table, row } of rowsEver(database, ['corrections', 'word_labels', 'form_labels', 'audit', 'settings'])) {
    const word = Number(row.word)
    if (row.division) corrected.add(word)
    if (row.opening) opened.add(word)
    if (table === 'word_labels' || table === 'audit') labelled.add(word)
    if (table === 'form_labels' && spellingOf(String(row.form)) !== row.form)
      typesetWords.set(String(row.form), new Set())
    if (row.name === 'auditStart') starts.add(Number(row.value))
    if (table === 'audit' && row.turn && row.at) times.set(Number(row.turn), String(row.at))
  }
  const language = setting('language')
  const divisions = new Map<number, string | null>()
  const openings = new Set<number>()
  function visit(document: OldDocument): void {
    const { wordIds, sentenceStarts } = document
    for (const [word, words] of divisionsIn(document, corrected)) divisions.set(word, words)
    for (const word of opened.size > 0 ? wordIds : []) openings.delete(word)
    for (const word of sentenceStarts) if (opened.has(wordIds[word])) openings.add(wordIds[word])
    for (const word of range(typesetWords.size > 0 ? wordIds.length : 0))
      if (!labelled.has(wordIds[word]))
        typesetWords.get(lowerCased(formIn(document, word), language))?.add(wordIds[word])
  }
  const sentenceIds = addSentenceIds(database, visit)
  const turns = [...times.keys()].sort((a, b) => a - b)
  const samples = [...starts]
    .sort((a, b) => a - b)
    .map((start) => ({ start, began: times.get(turns.find((turn) => turn >= start) ?? 0) ?? '' }))
  const decisions = database.all<{ decision: number }>(
    `SELECT decision FROM word_labels WHERE kind IS NOT 'accepted' UNION SELECT decision FROM form_labels
     UNION SELECT decision FROM state_names WHERE run = (SELECT value FROM settings WHERE name = 'activeRun')`,
  )
  const numbers = decisions.flatMap(({ decision }) => decision ?? [])
  return {
    annotator: setting('annotator'),
    sentenceIds,
    divisions,
    openings,
    typesetWords,
    samples,
    decisions: numbers,
  }
}

function groupOf({ table, row }: TableRow): string {
  if (table === 'settings') return `setting ${row.name}`
  if (table === 'held_labels' && row.reason !== 'disagrees') return `held ${row.id}`
  return (row.word ?? null) === null ? `form ${spellingOf(String(row.form))}` : `word ${row.word}`
}

const statement = (
  { tag, annotator = '', at = '', decision = null }: Cells,
  kind: string,
  standing: string,
): Cells => ({
  value: tag,
  for_tag: null,
  annotator,
  at,
  decision,
  kind,
  standing,
})

const labelRows = (about: string, word: number, form: string, labels: readonly Cells[]): TableRow[] =>
  labels.map((label, turn) => ({ table: 'labels', row: { about, word, form, turn, ...label } }))

type RowsOf = (table: keyof typeof OLD_KEYS) => Cells[]

function tagsOfWord(rowsOf: RowsOf): Cells[] {
  const labels = rowsOf('answers').map((row) => statement(row, row.kind === 'accepted' ? 'accepted' : 'answer', 'kept'))
  /** If the same answer was stored twice, it becomes one label. */
  function add(label: Cells, mayBeAnswer: boolean): void {
    const at = labels.findIndex(
      (own) => own.standing === 'kept' && own.annotator === label.annotator && own.value === label.value,
    )
    if (mayBeAnswer && at >= 0)
      labels[at] = { ...labels[at], standing: label.standing, decision: label.decision, at: label.at }
    else labels.push(label)
  }
  for (const row of rowsOf('word_labels')) {
    const kind = row.decision === null ? 'imported' : String(row.kind ?? 'answer')
    add(statement(row, kind, 'used'), kind === 'answer' || kind === 'accepted')
  }
  for (const row of rowsOf('held_labels')) add(statement(row, row.annotator ? 'ruling' : 'imported', 'waiting'), true)
  for (const row of rowsOf('audit').filter(({ tag }) => tag !== null))
    labels.push(statement(row, 'audit', rowsOf('word_labels').length > 0 ? 'kept' : 'used'))
  for (const row of rowsOf('hidden_labels'))
    labels.push(statement({ ...row, decision: row.kind === 'accepted' ? null : 0 }, 'hidden', 'kept'))
  return labels
}

function auditRow({ samples, decisions }: Facts, row: Cells): TableRow {
  const { word, tag: answer, guess = null, annotator, turn, next_decision: next } = row
  const isScored = (row.sample_size ?? null) !== null
  const outcome = answer === null ? 'skipped' : !isScored ? 'unscored' : guess === answer ? 'right' : 'wrong'
  const began = samples.findLast(({ start }) => start <= Number(turn))?.began ?? ''
  const count = decisions.filter((decision) => decision < Number(next)).length
  const circumstances = { decisions: count, basis: '', revision: '', sources: '' }
  return {
    table: 'audits',
    row: { about: 'tag', began, turn, word, guess, answer, outcome, annotator, ...circumstances },
  }
}

function convertWord(facts: Facts, word: number, rowsOf: RowsOf): TableRow[] {
  const { annotator, sentenceIds, divisions, openings } = facts
  const byHand = (about: string, value: Cells[string] | undefined, isMade: boolean): TableRow[] =>
    labelRows(
      about,
      word,
      '',
      isMade && (value ?? null) !== null ? [statement({ tag: value ?? null, annotator }, 'answer', 'used')] : [],
    )
  return [
    ...labelRows('tag', word, '', tagsOfWord(rowsOf)),
    ...rowsOf('corrections').flatMap(({ division, opening }) => [
      ...byHand('words', divisions.get(word), !!division),
      ...byHand('opening', Number(openings.has(word)), !!opening),
    ]),
    ...rowsOf('audit').map((row) => auditRow(facts, row)),
    ...rowsOf('marks').map(({ mark, note }) => ({
      table: 'marks',
      row: { about: 'tag', word, annotator: '', mark, note, at: '' },
    })),
    ...rowsOf('checked_sentences').flatMap((row): TableRow | [] => {
      const sentence = sentenceIds.get(word)
      if (sentence === undefined) return []
      return {
        table: 'checks',
        row: { about: 'tag', sentence, annotator: row.annotator, at: row.at, standing: 'used', lost_word: null },
      }
    }),
  ]
}

/** Far past the turns of a word's own labels, which another group gives. */
const TURN_OF_TYPESET_LABEL = 1000

function convertForm({ typesetWords }: Facts, rowsOf: RowsOf): TableRow[] {
  const given = rowsOf('form_labels')
  const held = rowsOf('held_labels')
  const form = spellingOf(String([...given, ...held][0].form))
  const used = given.find((row) => row.form === form) ?? given.at(0)
  const labels = [
    ...(used ? [statement(used, 'answer', 'used')] : []),
    ...held.map((row) => statement(row, 'answer', 'waiting')),
  ]
  const ofWords = given
    .filter((row) => row !== used)
    .flatMap((row) =>
      Array.from(typesetWords.get(String(row.form)) ?? [], (word): TableRow => ({
        table: 'labels',
        row: { about: 'tag', word, form: '', turn: TURN_OF_TYPESET_LABEL, ...statement(row, 'answer', 'used') },
      })),
    )
  return [...labelRows('tag', 0, form, labels), ...ofWords]
}

/** The id of the word that it was on is not known, so it gets one that no word has. */
function convertHeld(row: Cells): TableRow[] {
  const { reason, word: successor, form, left_context, right_context } = row
  const word = -Number(row.id)
  return [
    { table: 'lost_words', row: { word, reason, source: null, successor, form, left_context, right_context } },
    ...labelRows('tag', word, '', [statement(row, 'answer', 'used')]),
  ]
}

function convertSetting({ sentenceIds, samples }: Facts, { name, value }: Cells): Cells {
  const share = ({ words, ...rest }: { unit: string; words: number[] }): object => ({
    ...rest,
    items: rest.unit === 'questions' ? words : words.flatMap((word) => sentenceIds.get(word) ?? []),
  })
  const converted = unlessDamaged((): Cells | undefined => {
    const old = JSON.parse(String(value))
    if (name === 'shares') return { name, value: JSON.stringify(old.map(share)) }
    if (name === 'ownShare') return { name, value: JSON.stringify(old && share(old)) }
    if (name !== 'auditStart') return undefined
    const present = samples.find(({ start }) => start === old)?.began
    const ended = samples.filter(({ start, began }) => start < old && began !== present).map(({ began }) => began)
    return { name: 'endedAudits', value: JSON.stringify(ended) }
  })
  return converted ?? { name, value }
}

export function migrateWork(database: Sql): void {
  const facts = factsOf(database)
  function convert(group: readonly TableRow[]): TableRow[] {
    const rowsOf: RowsOf = (wanted) => group.filter(({ table }) => table === wanted).map(({ row }) => row)
    const [{ row }] = group
    const [kind] = groupOf(group[0]).split(' ')
    if (kind === 'setting') return [{ table: 'settings', row: convertSetting(facts, row) }]
    if (kind === 'held') return convertHeld(row)
    return kind === 'form' ? convertForm(facts, rowsOf) : convertWord(facts, Number(row.word), rowsOf)
  }
  rewrite(database, { oldKeys: OLD_KEYS, newKeys: NEW_KEYS, groupOf, convert }, () => {
    for (const table of Object.keys(OLD_KEYS))
      database.execute(table === 'settings' ? 'DELETE FROM settings' : `DROP TABLE ${table}`)
    database.execute(`${NEW_TABLES} DELETE FROM counters WHERE name IN ('audit', 'held label')`)
  })
}
