// How flags, skips and kept labels survive.
import type { Project } from '../project'
import type { Key, Row } from '../tables'
import type { KindOfWork } from './kind-of-work'
import { setMark } from './writing'

type Mark = Row<'marks'>

const markAt = ({ database }: Project, { about, word, annotator }: Key<'marks'>): Mark | undefined =>
  database.get<Mark>('SELECT * FROM marks WHERE about = ? AND word = ? AND annotator = ?', about, word, annotator)

const notesIn = ({ note }: Mark): string[] => note.split(' / ').filter(Boolean)

/** If its author has a flag there already, the notes are joined. */
function addMark(project: Project, mark: Mark): void {
  const there = markAt(project, mark)
  if (there?.mark !== 'unsure') setMark(project, mark, mark)
  else if (mark.mark === 'unsure')
    setMark(project, there, { ...there, note: [...new Set([...notesIn(there), ...notesIn(mark)])].join(' / ') })
}

export function moveMark(project: Project, mark: Mark, changes: Partial<Key<'marks'>>): void {
  setMark(project, mark, null)
  addMark(project, { ...mark, ...changes })
}

export const MARKS: KindOfWork = {
  /** A flag moves to the word in its place. The other marks say nothing about a new word. */
  whenWordsChange(project, { losses, remember }) {
    for (const mark of project.rows('marks')) {
      const loss = losses.get(mark.word)
      if (!loss) continue
      const isFlag = mark.mark === 'unsure' || mark.mark === 'resolved'
      if (isFlag && loss.successor) moveMark(project, markAt(project, mark) ?? mark, { word: loss.successor })
      else if (mark.mark === 'unsure') remember(mark.word)
      else setMark(project, mark, null)
    }
  },

  whenRemoved(project, { words }) {
    for (const mark of project.rows('marks')) if (words.has(mark.word)) setMark(project, mark, null)
  },

  whenNamed(project, annotator) {
    for (const mark of project.rows('marks')) if (mark.annotator === '') moveMark(project, mark, { annotator })
  },

  /** Each person has their own marks. Skips come too, because they show that a share is finished. */
  whenMerged(project, merge) {
    for (const theirs of merge.theirs.marks) {
      const isFlag = theirs.mark === 'unsure'
      if (!isFlag && theirs.mark !== 'skipped') continue
      const word = merge.successorFor(theirs.word) ?? (isFlag ? merge.wordFor(theirs.word) : null)
      if (word === null) continue
      const mark = { ...theirs, word, annotator: merge.nameFor(theirs.annotator) }
      const there = markAt(project, mark)
      const isDealtWith = there?.mark === 'resolved' && notesIn(mark).every((note) => there.note.includes(note))
      if (!there || (isFlag && !isDealtWith)) addMark(project, mark)
    }
  },
}
