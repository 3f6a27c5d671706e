// A first tagging of the whole text shows patterns that a few labels cannot. The second pass starts from them.
import { normalise, range } from '../arrays'
import { cached } from '../cached'
import { type ClassTables, withClassTables } from './class-tables'
import { type Entries, studiedRowOf } from './entries'
import type { DescribedText, LearnerText } from './evidence'
import { layerOf } from '../classifier/layer'
import { FAMILY_NAMES, familyOf, type Grouping } from './relatives'
import type { PassInputs } from './pass'
import { type Ranking, SUGGESTIONS } from './ranking'
import type { HeadStart } from '../classifier/regression'
import type { Study } from './study'

/** How far each pattern is trusted: the power to which its odds are raised. */
const TRUST = { neighbours: 0.25, relatives: 0.3 }
/** Each narrow pattern is smoothed with a wider one, which counts as this many words or forms. */
const BACK_OFF = {
  neighbour: 20,
  form: 3,
  ending: 5,
  beginning: 5,
  stem: 1,
}
/** The least odds that relatives can give a class, because a form may differ from all of them. */
const ODD_ONE_OUT = 0.05
const NEIGHBOUR_TAG_VALUE = 0.6

/** How often the first pass found each of its c classes in the studied text, of v forms. */
export interface Patterns {
  /** [v × c] */
  readonly ofForms: Float32Array
  /** [(v + 1) × c] twice: by the form before the word, and by the form after it. The last row is the boundary's. */
  readonly byNearForm: readonly Float32Array[]
  /** [(c + 1) × c] twice: likewise by the neighbour's likeliest class. */
  readonly byNearClass: readonly Float32Array[]
}

/** What the first pass made of a text, in the classifier's classes and not in tags. */
export interface FirstTagging extends Ranking {
  readonly classCount: number
  /** [n] twice: the likeliest classes of the words before and after each, or c where there is none. */
  readonly nearClasses: readonly Int32Array[]
}

export function firstTaggingOf({ beside, firstWords }: Entries, ranking: Ranking, classCount: number): FirstTagging {
  const { tags } = ranking
  const nearClasses = beside.map((near, side) => {
    const classOf = new Int32Array(near.length)
    for (let word = 0, cell = (2 * side - 1) * SUGGESTIONS; word < near.length; word++, cell += SUGGESTIONS)
      classOf[word] = near[word] < firstWords.length && tags[cell] >= 0 ? tags[cell] : classCount
    return classOf
  })
  return { ...ranking, classCount, nearClasses }
}

export function patternsOf({ lexicon }: LearnerText, first: FirstTagging): Patterns {
  const [{ forms, formOf, formBefore, formAfter }, { tags, probabilities, classCount }] = [lexicon, first]
  const [classBefore, classAfter] = first.nearClasses
  const [ofForms, byBefore, byAfter, byClassBefore, byClassAfter] = [
    forms.length,
    forms.length + 1,
    forms.length + 1,
    classCount + 1,
    classCount + 1,
  ].map((rowCount) => new Float32Array(rowCount * classCount))
  for (let word = 0, cell = 0; word < formOf.length; word++) {
    for (const end = cell + SUGGESTIONS; cell < end; cell++) {
      const home = tags[cell]
      const probability = probabilities[cell]
      if (home < 0) continue
      ofForms[formOf[word] * classCount + home] += probability
      byBefore[formBefore[word] * classCount + home] += probability
      byAfter[formAfter[word] * classCount + home] += probability
      byClassBefore[classBefore[word] * classCount + home] += probability
      byClassAfter[classAfter[word] * classCount + home] += probability
    }
  }
  return { ofForms, byNearForm: [byBefore, byAfter], byNearClass: [byClassBefore, byClassAfter] }
}

const familiesOf = cached(({ forms, kinds }: Study) => FAMILY_NAMES.map((name) => familyOf(name, forms, kinds)))

const everyRow = (count: number): Int32Array => Int32Array.from(range(count))

/** What follows from the patterns, whatever text is tagged. Its rows are padded. */
interface Summary extends Patterns {
  /** One row each: the shares among all words, and among all forms. */
  readonly overall: Float32Array
  readonly amongForms: Float32Array
  /** [v] rows. */
  readonly shares: Float32Array
  /** [v + 1]: each form's commonest class, and c for the boundary. */
  readonly likeliest: Int32Array
  /** For each family and each of its groupings, the sum of each group's shares. */
  readonly familySums: readonly (readonly Float32Array[])[]
}

function summarise(study: Study, patterns: Patterns): Summary {
  const formCount = study.forms.length
  const classCount = patterns.ofForms.length / formCount
  return withClassTables(classCount, (tables) => {
    const ofForms = tables.padded(patterns.ofForms)
    const overall = normalise(tables.sums(ofForms).map((tally, at) => tally + Number(at < classCount)))
    const shares = tables.repeated(overall, formCount)
    tables.backOff(shares, 0.01, { table: ofForms, rowOf: everyRow(formCount) })
    const likeliest = new Int32Array(formCount + 1).fill(classCount)
    for (let form = 0, first = 0; form < formCount; form++, first += tables.width) {
      let best = 0
      for (let at = 1; at < classCount; at++) if (shares[first + at] > shares[first + best]) best = at
      likeliest[form] = best
    }
    return {
      ...{ ofForms, overall, likeliest, shares: shares.slice() },
      byNearForm: patterns.byNearForm.map((table) => tables.padded(table)),
      byNearClass: patterns.byNearClass.map((table) => tables.padded(table)),
      amongForms: normalise(tables.sums(shares).slice()),
      familySums: familiesOf(study).map((family) =>
        family.map(({ groupOf, sizes }) => tables.sums(shares, sizes.length, groupOf).slice()),
      ),
    }
  })
}

const summariesOf = cached((study: Study) => cached((patterns: Patterns) => summarise(study, patterns)))

/** Where a text's forms and entries are found in the study's tables, or −1. */
const rowsOf = cached(({ study, entries }: DescribedText) => {
  const { forms, kinds, studied, firstWords } = entries
  const groupsIn = ({ groupOf, sizes, groupFor }: Grouping): Int32Array =>
    Int32Array.from(studied, (row, form) => {
      if (row < 0) return groupFor(forms[form], kinds[form])
      // A studied form is in its own group, but is not its own relative.
      return sizes[groupOf[row]] > 1 ? groupOf[row] : -1
    })
  return {
    ofForms: Int32Array.from(studied),
    ofEntries: Int32Array.from([...firstWords.map((_, entry) => studiedRowOf(entries, entry)), study.forms.length]),
    groups: familiesOf(study).map((family) => family.map(groupsIn)),
  }
})

/** From the shares among a form's own words, since most forms keep to one tag, and among its relatives in each family. */
function relativesHeadStart(tables: ClassTables, text: DescribedText, summary: Summary): HeadStart {
  const { ofForms: rowOf, groups } = rowsOf(text)
  const scores = tables.zeros(rowOf.length)
  const addOdds = (usual: Float32Array, narrow: (shares: Float32Array) => void): void =>
    tables.briefly(() => {
      const shares = tables.repeated(usual, rowOf.length)
      narrow(shares)
      tables.addLogOdds(scores, shares, usual, TRUST.relatives, ODD_ONE_OUT)
    })
  addOdds(summary.overall, (shares) => tables.backOff(shares, BACK_OFF.form, { table: summary.ofForms, rowOf }))
  const own = { table: tables.copy(summary.shares), rowOf }
  FAMILY_NAMES.forEach((name, family) =>
    addOdds(summary.amongForms, (shares) =>
      summary.familySums[family].forEach((table, level) =>
        tables.backOff(shares, BACK_OFF[name], { table, rowOf: groups[family][level] }, own),
      ),
    ),
  )
  return { rowOf: text.entries.formOf, scores: scores.slice() }
}

/** From the classes that stand beside each form. If the form is rare or unseen, those beside its class are used. */
function neighbourHeadStart(
  tables: ClassTables,
  text: DescribedText,
  { overall, likeliest, byNearForm, byNearClass }: Summary,
  { tags, classCount }: FirstTagging,
  side: number,
): HeadStart {
  const [{ firstWords, beside }, { ofEntries: rowOf }] = [text.entries, rowsOf(text)]
  const byClass = tables.repeated(overall, classCount + 1)
  tables.backOff(byClass, BACK_OFF.neighbour, { table: byNearClass[side], rowOf: everyRow(classCount + 1) })
  const classOf = rowOf.map((row, entry) => {
    const home = row < 0 ? tags[firstWords[entry] * SUGGESTIONS] : likeliest[row]
    return home < 0 ? classCount : home
  })
  const [shares, scores] = [tables.picked({ table: byClass, rowOf: classOf }), tables.zeros(rowOf.length)]
  tables.backOff(shares, BACK_OFF.neighbour, { table: byNearForm[side], rowOf })
  tables.addLogOdds(scores, shares, overall, TRUST.neighbours)
  return { rowOf: beside[side], scores: scores.slice() }
}

export function secondPassOf(text: DescribedText, patterns: Patterns, first: FirstTagging): PassInputs {
  const [{ classCount, nearClasses }, summary] = [first, summariesOf(text.study)(patterns)]
  const [before, after] = nearClasses.map((classOf) =>
    layerOf(classOf, classCount + 1, (row, add) => add(row, NEIGHBOUR_TAG_VALUE)),
  )
  return {
    glosses: text.glosses,
    layers: { ...text.layers, 'tag before': before, 'tag after': after },
    headStarts: [
      ...[0, 1].map((side) =>
        withClassTables(classCount, (tables) => neighbourHeadStart(tables, text, summary, first, side)),
      ),
      withClassTables(classCount, (tables) => relativesHeadStart(tables, text, summary)),
    ],
  }
}
