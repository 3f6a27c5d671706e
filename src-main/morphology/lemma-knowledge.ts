// What the answers and the dictionaries say about lemmas, indexed for finding and weighing candidates.
import { histogram, Numbering, topIndices } from '../arrays'
import { textKey } from '../classifier/ranker'
import { type Edges, edgesOf, EditShares, type Vote } from './edit-shares'
import { addTo, LEAST_KEPT, likestRewriting, NO_EDIT, type Rewriting, withoutMarks } from './edits'
import { Tally } from './tally'

const ANSWERS_BACK_OFF = 2
const MOST_USUAL_ENDINGS = 10
/** Known lemmas are found by this many first letters. */
export const INDEXED_LETTERS = 3
/** For each cut. */
const MOST_FRONT_EDITS = 6
const MOST_BACK_EDITS = 10

/** Words that are alike in all that their lemma depends on. The texts are case-folded. */
export interface Use {
  readonly form: string
  /** A position in the tag set, or −1. */
  readonly tag: number
  /** From the interlinear. */
  readonly stem?: string
}

export interface LemmaAnswer extends Use {
  readonly lemma: string
  /** That another word of the use has this lemma too. */
  readonly probability: number
}

/** An answer with its edits. */
export interface Lesson extends LemmaAnswer {
  readonly edges: Edges
  readonly rewriting: Rewriting
  /** Empty if the lemma is too unlike the form to show a pattern. */
  readonly votes: readonly Vote[]
}

/** An edit that answers have shown. */
interface KnownEdit {
  readonly added: string
  readonly key: number
}

function lessonOf({ form, tag, stem, lemma, probability }: LemmaAnswer): Lesson {
  const rewriting = likestRewriting(form, lemma)
  const isRegular = rewriting.kept >= LEAST_KEPT || rewriting.lemma === form
  const votes = isRegular ? [{ rewriting, probability: 1 }] : []
  return { form, tag, stem, lemma, probability, edges: edgesOf(form, tag), rewriting, votes }
}

function commonestEndings(endings: readonly string[]): string[] {
  const distinct = new Numbering([''])
  const counts = histogram(
    endings.map((ending) => distinct.add(ending)),
    distinct.items.length,
  )
  counts[0] = endings.length + 1
  return topIndices(counts, MOST_USUAL_ENDINGS).map((at) => distinct.items[at])
}

function keepCommonest(edits: Map<string, KnownEdit[]>, counts: Tally, most: number): void {
  for (const own of edits.values()) own.sort((a, b) => counts.of(b.key) - counts.of(a.key)).splice(most)
}

export class LemmaKnowledge {
  readonly lessons: readonly Lesson[]
  readonly byForm = new Map<string, Lesson[]>()
  readonly byStem = new Map<string, Lesson[]>()
  /** By the `textKey` of the lemma. */
  readonly byLemma = new Map<number, Lesson[]>()
  readonly headwords = new Tally()
  /** The answers' lemmas and the headwords, with and without their marks. It spares most looks at the slower maps. */
  readonly known = new Tally()
  /** The answers' lemmas and the headwords: by their first letters, and by the `textKey` that they have without marks. */
  readonly byBeginning = new Map<string, string[]>()
  readonly marked = new Map<number, string[]>()
  /** By the letters that they cut. */
  readonly frontEdits = new Map<string, KnownEdit[]>()
  readonly backEdits = new Map<string, KnownEdit[]>()
  /** How many answers have each edit. */
  readonly frontCounts = new Tally()
  readonly backCounts = new Tally()
  readonly shares = new EditShares(ANSWERS_BACK_OFF)
  /** What back edits most often add, with the empty ending first. */
  readonly usualEndings: readonly string[]
  /** Likewise what lemmas add to the stems of an interlinear. */
  readonly stemEndings: readonly string[]

  constructor(answers: readonly LemmaAnswer[], headwords: readonly string[]) {
    this.lessons = answers.map(lessonOf)
    for (const lesson of this.lessons) this.#addLesson(lesson)
    // The rarest edits of a whole treebank are mostly accidents, and would only slow the search.
    keepCommonest(this.frontEdits, this.frontCounts, MOST_FRONT_EDITS)
    keepCommonest(this.backEdits, this.backCounts, MOST_BACK_EDITS)
    for (const headword of headwords) this.headwords.add(textKey(headword))
    for (const lemma of new Set([...answers.map((answer) => answer.lemma), ...headwords])) {
      addTo(this.byBeginning, lemma.slice(0, INDEXED_LETTERS), lemma)
      const unmarked = withoutMarks(lemma)
      for (const own of [lemma, unmarked]) this.known.add(textKey(own))
      if (unmarked !== lemma) addTo(this.marked, textKey(unmarked), lemma)
    }
    this.usualEndings = commonestEndings([...this.backEdits.values()].flat().map(({ added }) => added))
    this.stemEndings = commonestEndings(
      answers.flatMap(({ stem, lemma }) => (stem && lemma.startsWith(stem) ? lemma.slice(stem.length) : [])),
    )
  }

  /** Whether a dictionary, or an answer about another form, has the lemma with this key. */
  isKnown(key: number, form: string): boolean {
    if (this.known.of(key) === 0) return false
    return this.headwords.of(key) > 0 || (this.byLemma.get(key)?.some((lesson) => lesson.form !== form) ?? false)
  }

  #addLesson(lesson: Lesson): void {
    const { form, stem, rewriting, votes } = lesson
    addTo(this.byForm, form, lesson)
    addTo(this.byLemma, textKey(lesson.lemma), lesson)
    if (stem) addTo(this.byStem, stem, lesson)
    if (votes.length === 0) return
    const { lemma, frontCut, frontAdded, kept, frontEdit, backEdit } = rewriting
    this.shares.add(lesson.edges, votes)
    if (frontEdit !== NO_EDIT && this.frontCounts.of(frontEdit) === 0)
      addTo(this.frontEdits, form.slice(0, frontCut), { added: lemma.slice(0, frontAdded), key: frontEdit })
    if (backEdit !== NO_EDIT && this.backCounts.of(backEdit) === 0)
      addTo(this.backEdits, form.slice(frontCut + kept), { added: lemma.slice(frontAdded + kept), key: backEdit })
    this.frontCounts.add(frontEdit)
    this.backCounts.add(backEdit)
  }
}
