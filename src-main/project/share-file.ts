// An annotator's file. It is built from the list of what they need, so that nothing else can be in it.
import { gzipSync } from 'node:zlib'
import { type Fields, hasFields, type TextFields } from '../corpus/fields'
import { isInterlinearColumn, translationIn } from '../corpus/interlinear'
import type { Reading } from '../formats/reading'
import { cutRunsDown, dropGoldFromRuns } from './cutting-runs'
import { Database, IN_MEMORY } from './database'
import { insertDocument, isPlainText, type StoredDocument } from './documents'
import { initialise } from './edits'
import { workInShare } from './labels/kinds'
import type { Project } from './project'
import { setting } from './settings'
import type { Share } from './shares'
import type { Cell } from './sql'

const NEEDED_SETTINGS = [
  'language',
  'letters',
  'abbreviations',
  'splitRules',
  'activeRun',
  'learner',
  'voting',
] as const

/** The translations and interlinear lines. Other fields may name a speaker, and other columns may give the tags away. */
function neededFields({ stretches, columns }: TextFields): TextFields {
  const translations = stretches.fields.map(translationIn)
  const fields = translations.map((translation): Fields => (translation ? { translation } : {}))
  const kept = columns?.names.flatMap((name, at) => (isInterlinearColumn(name) ? at : [])) ?? []
  return {
    document: {},
    stretches: translations.some(Boolean) ? { ...stretches, fields } : { starts: [], fields: [] },
    columns:
      columns && kept.length > 0
        ? { ...columns, names: kept.map((at) => columns.names[at]), values: kept.map((at) => columns.values[at]) }
        : undefined,
  }
}

/** The share has no copy of the imported file, so its documents have a format that needs none. */
function neededReading(document: StoredDocument): Reading {
  const { language, letters, abbreviations, sentencePerLine, tokenised, takesSplitRules } = document.reading
  const format = isPlainText(document) ? 'text' : 'jsonl'
  return { language, letters, abbreviations, sentencePerLine, tokenised, takesSplitRules, format }
}

function fill(target: Database, project: Project, share: Share, own: ReadonlySet<number>): void {
  const { database, wholeText, settings } = project
  function copy(table: string, condition = 'TRUE', ...parameters: Cell[]): void {
    for (const row of database.all<Record<string, Cell>>(`SELECT * FROM ${table} WHERE ${condition}`, ...parameters)) {
      const cells = Object.values(row)
      target.run(`REPLACE INTO ${table} VALUES (${cells.map(() => '?').join()})`, ...cells)
    }
  }
  const noFile = gzipSync('')
  for (const document of wholeText.documents) {
    const fields = neededFields(project.fieldsOf(document))
    target.run(
      'INSERT INTO sources (id, name, bytes, text, fields) VALUES (?, ?, ?, ?, ?)',
      document.sourceId,
      document.name,
      noFile,
      document.text,
      hasFields(fields) ? JSON.stringify(fields) : null,
    )
    insertDocument(target, document.id, document.sourceId, document, neededReading(document))
  }
  for (const table of ['counters', 'corpus', 'tags', 'starting_tagger', 'analyses']) copy(table)
  copy('packs', 'enabled')
  copy('runs', 'id = ?', settings.activeRun)
  copy('run_words', 'run = ? AND document IN (SELECT document FROM corpus)', settings.activeRun)
  copy('state_names', 'run = ?', settings.activeRun)
  target.run('UPDATE state_names SET decision = NULL')
  cutRunsDown(target, wholeText)
  dropGoldFromRuns(target)
  initialise(target, [
    ...NEEDED_SETTINGS.map((name) => setting(name, settings[name])),
    ...workInShare(project, share, own),
  ])
}

/** It never replaces a file. @param own The ids of the words that the annotator is to label. */
export function writeShare(project: Project, share: Share, own: ReadonlySet<number>, path: string): void {
  const target = Database.create(IN_MEMORY)
  try {
    target.write(() => fill(target, project, share, own))
    target.copyTo(path)
  } finally {
    target.close()
  }
}
