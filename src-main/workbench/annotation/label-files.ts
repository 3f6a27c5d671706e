import { z } from 'zod'
import { sum } from '../../arrays'
import { formAt, sentenceCount } from '../../corpus/corpus'
import { folded } from '../../corpus/forms'
import { namesOf, type Tag } from '../../corpus/tag-set'
import { InputError, listed, type Place } from '../../errors'
import type { LabelTarget } from '../../formats/tables/label-table'
import { onForm, onWord } from '../../project/labels/rows'
import { waitingWork } from '../../project/labels/waiting'
import { giveLabel } from '../../project/labels/writing'
import type { Project, StoredCorpus } from '../../project/project'
import { counted } from '../../wording'
import type { Session } from '../session'
import { path, useCase } from '../use-case'
import { notTrained } from '../model/current-tagging'
import { readingOptions } from '../text/reading-files'
import { type ColleaguesWork, readColleaguesWork } from './colleagues-work'
import { commonTags, describeMerge, MergeAccount, mergeColleaguesProject, mergeTable } from './label-merging'
import type { ResolvedRow } from './label-merging'
import { annotatorName, nameSpeller, signature } from './signing'
import { stateNameRow } from '../model/states'
import { loadTagMap, TagResolver } from '../knowledge/tag-resolver'

/** The id of the word that a row means. */
export function wordAt(
  corpus: StoredCorpus,
  { sentence, position, form }: LabelTarget & { kind: 'word' },
  place: Place,
): number {
  const missing = (cause: string, remedy: string): InputError =>
    new InputError({ ...place, code: 'unknown-word', cause, remedy })
  if (sentence < 1 || sentence > sentenceCount(corpus)) {
    throw missing(`There is no sentence ${sentence}.`, `Sentences count from 1 to ${sentenceCount(corpus)}.`)
  }
  const [first, end] = corpus.sentenceStarts.subarray(sentence - 1, sentence + 1)
  if (position < 1 || position > end - first) {
    throw missing(`Sentence ${sentence} has no position ${position}.`, `Its words count from 1 to ${end - first}.`)
  }
  const actual = formAt(corpus, first + position - 1)
  if (form !== undefined && folded(form, corpus.language) !== folded(actual, corpus.language)) {
    const cause = `Word ${position} of sentence ${sentence} is "${actual}", not "${form}".`
    throw new InputError({
      ...place,
      code: 'form-mismatch',
      cause,
      remedy: 'Correct the row, or check that the file is for this text.',
    })
  }
  return corpus.wordIds[first + position - 1]
}

/**
 * Inside an edit: applies the rows without merging. If one row is bad, none is applied. A later row replaces an earlier one.
 * @param areAnswers Whether the rows are a named annotator's. Another annotator's different label is then set aside.
 * @returns What to tell the user.
 */
function applyPlainly(
  project: Project,
  rows: readonly ResolvedRow[],
  file: string | undefined,
  areAnswers: boolean,
): string {
  const { corpus, vocabulary, activeRun } = project
  const counts = { word: 0, form: 0, state: 0 }
  const absent = new Set<string>()
  const waitingBefore = areAnswers ? waitingWork(project).length : 0
  for (const { line, target, about, label } of rows) {
    const place = { file, line }
    const arrival = { how: areAnswers ? 'dictated' : 'by hand' } as const
    counts[target.kind]++
    if (target.kind === 'word') giveLabel(project, onWord(about, wordAt(corpus, target, place)), label, arrival)
    else if (target.kind === 'state') {
      if (!activeRun) throw notTrained(place)
      project.write([
        stateNameRow(activeRun, target.state, { tag: Number(label.value), decision: label.decision }, place),
      ])
    } else {
      const form = folded(target.form, corpus.language)
      if (vocabulary.forms.numberOf(form) < 0) absent.add(form)
      giveLabel(project, onForm(about, form), label, arrival)
    }
  }
  const setAside = areAnswers ? waitingWork(project).length - waitingBefore : 0
  const kept = absent.size > 0 ? `Kept for later documents, though not in the text: ${listed([...absent])}. ` : ''
  const done = `Labelled ${counted(counts.word, 'word')} and ${counted(counts.form, 'form')}, and named ${counted(counts.state, 'state')}.`
  return kept + done + (setAside > 0 ? ` Set aside ${counted(setAside, 'other label')} for review.` : '')
}

const isSigned = ({ rows, project }: ColleaguesWork): boolean =>
  !!project ||
  (rows.length > 0 && rows.every(({ annotator, target }) => annotator !== undefined && target.kind !== 'state'))

/** The tags of a colleague's labels that this project has never had. They are found by name, as those of a table are. */
function ownTagsOf({ tags }: Project, { project: theirs }: ColleaguesWork): Tag[] {
  if (!theirs) return []
  const common = commonTags(tags, theirs.tags)
  const used = new Set(
    theirs.labels.flatMap(({ about, kind, value }) =>
      about === 'tag' && kind !== 'imported' && kind !== 'hidden' ? value : [],
    ),
  )
  return theirs.tags.filter(({ id }) => used.has(id) && !common.has(id))
}

export const labelOptions = z.object({
  map: path.optional(),
  /** The annotator of the labels that do not name one. */
  annotator: annotatorName.optional(),
  overwrite: z.boolean().optional(),
  /** Whether unknown tags are added to the tag set. */
  addsTags: z.boolean().optional(),
})

/** Files that name their annotators are merged. Any other table counts as the user's own, and replaces earlier labels. */
export async function applyLabels(
  session: Session,
  sources: readonly ColleaguesWork[],
  { map, annotator, overwrite = false, addsTags }: z.output<typeof labelOptions>,
): Promise<void> {
  const works = sources.map((work) => ({ ...work, rows: work.rows.filter(({ isGuess }) => !isGuess) }))
  const unsigned = works.find((work) => !isSigned(work) && (works.length === 1 || work.rows.length > 0))
  if (unsigned && works.length > 1) {
    const cause = 'The table does not say whose labels it holds, so it cannot be merged with other files.'
    const remedy = 'Import it by itself, or give it a column named "annotator".'
    throw new InputError({ code: 'malformed-file', file: unsigned.file, cause, remedy })
  }
  const { project } = session
  const places = new Map<string, Place>()
  for (const work of works) {
    const { file, rows } = work
    for (const { tag, line } of rows) if (!places.has(tag)) places.set(tag, { file, line: line || undefined })
    for (const { name } of ownTagsOf(project, work)) if (!places.has(name)) places.set(name, { file })
  }
  const names = [...places.keys()]
  // An annotator may have made a tag in their share, or used one that has been deleted here.
  const ofShares = works.flatMap((work) => (work.project?.settings.ownShare ? namesOf(ownTagsOf(project, work)) : []))
  const additions = (addsTags ? names : ofShares).map((name) => [name, 'add'] as const)
  const mapped = await loadTagMap(session, map)
  const tagMap = [...mapped, ...additions.filter(([name]) => !mapped.some(([from]) => from === name))]
  const [count, withGuesses] = [works, sources].map((all) => sum(all.map(({ rows }) => rows.length)))
  const files = works.filter((work) => work.project).length
  let notice = ''
  project.edit(files > 0 ? `Merge ${counted(works.length, 'file')}` : `Import ${counted(count, 'label')}`, () => {
    const resolver = new TagResolver(project.tags, tagMap)
    const positions = resolver.resolve(names, (name) => places.get(name) ?? {})
    const earlierTags = project.tags
    const { ids, added } = resolver.commit(project.database)
    project.write(added)
    const idOf = new Map(names.flatMap((name, at) => (positions[at] < 0 ? [] : [[name, ids[positions[at]]] as const])))
    const signed = signature(project, annotator)
    const spelled = nameSpeller(project)
    const nameFor = (name: string): string => spelled(name || (annotator ?? ''))
    let decision = project.database.takeIds('decision', count)
    const resolved = ({ rows }: ColleaguesWork): ResolvedRow[] =>
      rows.flatMap((row) => {
        const value = idOf.get(row.tag)
        if (value === undefined) return []
        const name = row.annotator === undefined ? signed.annotator : nameFor(row.annotator)
        const label = {
          value,
          annotator: name,
          at: row.time ?? signed.at,
          kind: row.kind ?? 'answer',
          decision: decision++,
        } as const
        return { ...row, about: 'tag', label }
      })
    if (unsigned) {
      notice = applyPlainly(project, resolved(unsigned), unsigned.file, !!annotator)
      return
    }
    const account = new MergeAccount(project)
    for (const work of works) {
      const { file, project: theirs } = work
      if (!theirs) {
        mergeTable(project, { file, rows: resolved(work) }, overwrite, account)
        continue
      }
      const byName = theirs.tags.flatMap(({ id, name }) => (idOf.has(name) ? [[id, idOf.get(name) ?? 0] as const] : []))
      const tagIds = new Map([...byName, ...commonTags(earlierTags, theirs.tags)])
      mergeColleaguesProject(project, { file, theirs, tagIds }, { overwrites: overwrite, nameFor }, account)
    }
    notice = describeMerge(project, account, works.length === 1 && files === 0)
  })
  if (count < withGuesses)
    session.notice(
      `Left out ${counted(withGuesses - count, 'row')} whose source is a machine's guess. To import such a row, change its source to "label".`,
    )
  session.notice(notice)
}

export const labelFileUseCases = {
  /** @param file A table or a project, or several, which are merged in one step. */
  importLabels: useCase(
    labelOptions.extend({
      file: z.union([path, z.array(path).min(1).readonly()]),
      encoding: readingOptions.shape.encoding,
    }),
    async (session, { file, encoding, ...options }) => {
      const works: ColleaguesWork[] = []
      for (const own of [file].flat()) works.push(await readColleaguesWork(session, own, encoding))
      await applyLabels(session, works, options)
    },
  ),
}
