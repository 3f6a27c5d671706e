// What can happen to people's work. Each kind of work says once how it survives each of these.
import type { Value } from '../../corpus/attributes'
import type { Succession } from '../../corpus/carry-over'
import type { StoredDocument } from '../documents'
import type { Project } from '../project'
import type { Share } from '../shares'
import type { Assignment, Row } from '../tables'
import type { Label, Subject, Target } from './rows'
import type { Outcome } from './settling'

/** Two versions of a document: before and after an edit, or a colleague's and ours. */
export interface Versions extends Succession {
  readonly old: StoredDocument
  readonly next: StoredDocument
}

export interface Loss {
  readonly versions: Versions
  /** Its number in the old version. */
  readonly word: number
  /** The id of the word in its place. */
  readonly successor: number | null
}

export interface TextChange {
  readonly documents: readonly Versions[]
  /** The words that are gone, by id. */
  readonly losses: ReadonlyMap<number, Loss>
  /** Records where a lost word was, so that the work on it can wait in Review. */
  remember(word: number): void
}

/** By id. They include the lost words of the documents. */
interface Removal {
  readonly words: ReadonlySet<number>
  readonly sentences: ReadonlySet<number>
}

/** All that merging needs of a colleague's project. */
export interface ColleaguesProject extends Pick<Project, 'tags' | 'settings' | 'wholeText'> {
  readonly labels: readonly Label[]
  readonly marks: readonly Row<'marks'>[]
  readonly checks: readonly Row<'checks'>[]
  readonly audits: readonly Row<'audits'>[]
  readonly lostWords: readonly Row<'lost_words'>[]
}

export interface Merge {
  readonly theirs: ColleaguesProject
  /** Their documents with ours. */
  readonly documents: readonly Versions[]
  readonly overwrites: boolean
  /** The id of our word for theirs. If the text does not have it, it becomes a lost word. */
  wordFor(id: number): number
  /** The id of our word for theirs, or else of the word in its place. */
  successorFor(id: number): number | null
  /** Undefined for a tag that the user has chosen to ignore. */
  valueFor(about: Subject, value: Value): Value | undefined
  /** Their name as this project spells it. */
  nameFor(annotator: string): string
  report(outcome: Outcome | 'unmatched', target: Target, value: Value): void
}

/** Each is called inside an edit. A kind that lacks one is not affected by that event. */
export interface KindOfWork {
  whenWordsChange?(project: Project, change: TextChange): void
  whenRemoved?(project: Project, removal: Removal): void
  whenTagsMerge?(project: Project, from: number, into: number): void
  /** The user has chosen their first name. */
  whenNamed?(project: Project, annotator: string): void
  /** The rows that an annotator needs. @param own The ids of the words that they are to label. */
  inShare?(project: Project, share: Share, own: ReadonlySet<number>): Assignment[]
  whenMerged?(project: Project, merge: Merge): void
}
