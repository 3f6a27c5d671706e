import { z } from 'zod'
import { sum } from '../../arrays'
import { ATTRIBUTES } from '../../corpus/attributes'
import { folded } from '../../corpus/forms'
import { namesOf, type Tag } from '../../corpus/tag-set'
import { InputError, listed, type Place } from '../../errors'
import type { LabelRow } from '../../formats/tables/label-table'
import { onForm, onWord } from '../../project/labels/rows'
import { waitingWork } from '../../project/labels/waiting'
import { giveLabel } from '../../project/labels/writing'
import type { Project } from '../../project/project'
import { counted } from '../../wording'
import type { Session } from '../session'
import { path, useCase } from '../use-case'
import { currentTaggingOf, notTrained, taggingNow, updatedTaggingOf } from '../model/current-tagging'
import { readingOptions } from '../text/reading-files'
import { applyWordAnswers } from '../text/word-answers'
import { type ColleaguesWork, readColleaguesWork } from './colleagues-work'
import { commonTags, describeMerge, MergeAccount, mergeColleaguesProject, mergeTable } from './label-merging'
import type { ResolvedRow } from './label-merging'
import { resolveTagNames, tagPlaces, valueInRow, wordAt } from './label-rows'
import { annotatorName, nameSpeller, signature } from './signing'
import { stateNameRow } from '../model/states'
import { loadTagMap } from '../knowledge/tag-resolver'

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
  const counts = { word: new Set<number>(), form: new Set<number>(), state: new Set<number>() }
  const absent = new Set<string>()
  const waitingBefore = areAnswers ? waitingWork(project).length : 0
  for (const { row, about, label } of rows) {
    const { line, target } = row
    const place = { file, line }
    const arrival = { how: areAnswers ? 'dictated' : 'by hand' } as const
    counts[target.kind].add(line)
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
  const done = `Labelled ${counted(counts.word.size, 'word')} and ${counted(counts.form.size, 'form')}, and named ${counted(counts.state.size, 'state')}.`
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
  const works = sources.map((work) => {
    const rows = work.rows.map((row) => (row.isGuess ? { ...row, tag: '' } : row))
    return { ...work, rows: rows.filter((row) => ATTRIBUTES.some((about) => row[about])) }
  })
  const unsigned = works.find((work) => !isSigned(work) && (works.length === 1 || work.rows.length > 0))
  if (unsigned && works.length > 1) {
    const cause = 'The table does not say whose labels it holds, so it cannot be merged with other files.'
    const remedy = 'Import it by itself, or give it a column named "annotator".'
    throw new InputError({ code: 'malformed-file', file: unsigned.file, cause, remedy })
  }
  const { project } = session
  const places = new Map<string, Place>()
  for (const work of works) {
    tagPlaces(work.rows, work.file, places)
    for (const { name } of ownTagsOf(project, work)) if (!places.has(name)) places.set(name, { file: work.file })
  }
  // An annotator may have made a tag in their share, or used one that has been deleted here.
  const ofShares = works.flatMap((work) => (work.project?.settings.ownShare ? namesOf(ownTagsOf(project, work)) : []))
  const additions = (addsTags ? [...places.keys()] : ofShares).map((name) => [name, 'add'] as const)
  const mapped = await loadTagMap(session, map)
  const tagMap = [...mapped, ...additions.filter(([name]) => !mapped.some(([from]) => from === name))]
  const [count, withGuesses] = [works, sources].map((all) => sum(all.map(({ rows }) => rows.length)))
  const files = works.filter((work) => work.project).length
  // Features remember the tag that their word has.
  const lacksTags = works.some(({ rows }) => rows.some(({ tag, features }) => features && !tag))
  await (lacksTags ? updatedTaggingOf(session, { awaits: [] }) : currentTaggingOf(session))
  let notice = ''
  project.edit(files > 0 ? `Merge ${counted(works.length, 'file')}` : `Import ${counted(count, 'label')}`, () => {
    const earlierTags = project.tags
    const { tagOf } = taggingNow(session).tagging
    const idOf = resolveTagNames(project, places, tagMap)
    const signed = signature(project, annotator)
    const spelled = nameSpeller(project)
    const nameFor = (name: string): string => spelled(name || (annotator ?? ''))
    let decision = project.database.takeIds('decision', count) - 1
    const tagAt = ({ target }: LabelRow): number | null =>
      (target.kind === 'word' &&
        earlierTags[tagOf[project.corpus.sentenceStarts[target.sentence - 1] + target.position - 1]]?.id) ||
      null
    const resolved = ({ rows, file }: ColleaguesWork): ResolvedRow[] =>
      rows.flatMap((row) => {
        const name = row.annotator === undefined ? signed.annotator : nameFor(row.annotator)
        const at = row.time ?? signed.at
        const kind = row.kind ?? 'answer'
        decision++
        const values: ResolvedRow[] = []
        for (const about of ATTRIBUTES) {
          const value = about === 'tag' || row.target.kind !== 'state' ? valueInRow(row, about, idOf, file) : undefined
          if (value === undefined) continue
          // A colleague's text may be numbered differently.
          const for_tag = about === 'features' ? (idOf.get(row.tag) ?? (unsigned ? tagAt(row) : null)) : null
          values.push({ row, about, label: { annotator: name, at, kind, decision, value, for_tag } })
        }
        return values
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
    notice = describeMerge(project, account, {
      hasLines: works.length === 1 && files === 0,
      isInWindow: session.serves === 'window',
    })
  })
  if (count < withGuesses)
    session.notice(
      `Left out ${counted(withGuesses - count, 'row that only repeats', 'rows that only repeat')} a guess. To import such a row, correct it, or change its source to "label".`,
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
      const aboutWords = works.find(({ divisions }) => divisions)
      if (!aboutWords?.divisions) return applyLabels(session, works, options)
      if (works.length > 1) {
        const cause = 'A table of answers about words changes the words, so it cannot be merged with other files.'
        throw new InputError({ code: 'malformed-file', file: aboutWords.file, cause, remedy: 'Import it by itself.' })
      }
      await applyWordAnswers(session, aboutWords.divisions, { file: aboutWords.file, annotator: options.annotator })
    },
  ),
}
