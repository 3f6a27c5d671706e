// Gives a case-folded lemma its capitals: "Paris", but "the" for "The". Answers show the project's own convention.
import { grouped } from '../arrays'
import { type Choice, fitRanker, rank, type Ranker } from '../classifier/ranker'
import { folded, SHAPES, spellingOf } from '../corpus/forms'

const CAPITAL = /[\p{Lu}\p{Lt}]/u
const PENALTY = 0.2
const MOST_EXAMPLES = 3000
const PRIOR: Ranker<string> = new Map([
  ['capital', -2.5],
  ['inside', 1.5],
  ['usual', 2.5],
  ['small form', -4],
  ['tag', 3.5],
  ['copy', 1],
  ['shouted', -2],
  ['listed', 1.5],
  ['known', 3],
  ['known with tag', 3],
])
/** A longer word in capitals is more often a heading than an abbreviation. */
const LONGEST_ABBREVIATION = 4

/** All about a word that its lemma's capitals depend on. */
export interface Writing {
  /** As it is typed. */
  readonly typed: string
  readonly tag: number
  /** Whether it begins its sentence. */
  readonly opens: boolean
  /** Whether its form mostly has a capital inside a sentence. */
  readonly isUsuallyCapitalised: boolean
}

/** A lemma as an answer or a dictionary spells it. A headword has the tag −1. */
interface KnownSpelling {
  readonly lemma: string
  readonly tag: number
}

/** What has been learned about capitals, as plain data. */
export interface CapitalsModel {
  readonly ranker: Ranker<string>
  /** By position in the tag set: the share of its words that have a capital inside a sentence. */
  readonly shares: readonly number[]
}

/** The lemma with the form's capitals, as far as the two begin alike. */
function withCapitalsOf(typed: string, lemma: string, language: string): string {
  if (folded(typed, language) === lemma) return typed
  let copied = ''
  let matched = 0
  for (const letter of typed) {
    const small = folded(letter, language)
    if (!lemma.startsWith(small, matched)) break
    copied += letter
    matched += small.length
  }
  return copied + lemma.slice(matched)
}

/** Asking for a language's own rules is slow, and they differ only for this letter. */
const capitalOf = (letter: string, language: string): string =>
  letter === 'i' ? letter.toLocaleUpperCase(language) : letter.toUpperCase()

export class Capitaliser {
  readonly #language: string
  readonly #known: Map<string, KnownSpelling[]>
  readonly #shares: readonly number[]

  constructor(language: string, known: readonly KnownSpelling[], shares: readonly number[]) {
    this.#language = language
    this.#known = grouped(known, ({ lemma }) => folded(lemma, language))
    this.#shares = shares
  }

  /** @param answers Each with the spelling of its lemma, which must be one of the known ones. */
  fit(answers: readonly { readonly writing: Writing; readonly spelling: KnownSpelling }[]): CapitalsModel {
    const examples = answers.flatMap(({ writing, spelling }) => {
      const lemma = folded(spelling.lemma, this.#language)
      const others = this.#known.get(lemma)?.filter((other) => other !== spelling) ?? []
      const variants = this.#variantsOf(writing, lemma, others)
      if (variants.length === 1) return []
      return { ...this.#choiceOf(writing, variants, others), isRight: (at: number) => variants[at] === spelling.lemma }
    })
    return {
      ranker: fitRanker(examples.slice(0, MOST_EXAMPLES), { prior: PRIOR, penalty: PENALTY }),
      shares: this.#shares,
    }
  }

  /** The likeliest first. */
  spellingsOf(ranker: Ranker<string>, writing: Writing, lemma: string): { lemma: string; probability: number }[] {
    const known = this.#known.get(lemma) ?? []
    if (known.length === 0 && !CAPITAL.test(writing.typed)) return [{ lemma, probability: 1 }]
    const variants = this.#variantsOf(writing, lemma, known)
    if (variants.length === 1) return [{ lemma, probability: 1 }]
    const probabilities = rank(ranker, this.#choiceOf(writing, variants, known))
    return variants
      .map((variant, at) => ({ lemma: variant, probability: probabilities[at] }))
      .sort((a, b) => b.probability - a.probability)
  }

  /** The first is the case-folded one. */
  #variantsOf({ typed }: Writing, lemma: string, known: readonly KnownSpelling[]): string[] {
    const variants = new Set([lemma])
    if (CAPITAL.test(typed)) {
      variants.add(withCapitalsOf(spellingOf(typed), lemma, this.#language))
      variants.add(lemma.replace(/^./u, (letter) => capitalOf(letter, this.#language)))
    }
    for (const other of known) variants.add(other.lemma)
    return [...variants]
  }

  #choiceOf(
    { typed, tag, opens, isUsuallyCapitalised }: Writing,
    variants: readonly string[],
    known: readonly KnownSpelling[],
  ): Choice<string> {
    const hasCapital = SHAPES.capital.test(typed)
    const share = this.#shares[tag] ?? 0.5
    return {
      count: variants.length,
      describe(at, note) {
        const same = known.filter(({ lemma }) => lemma === variants[at])
        note('listed', Number(same.length > 0))
        note('known', Number(same.some((other) => other.tag >= 0)))
        note('known with tag', Number(same.some((other) => other.tag === tag)))
        if (at === 0) return
        note('capital', 1)
        note('inside', Number(hasCapital && !opens))
        note('usual', Number(isUsuallyCapitalised))
        note('small form', Number(!hasCapital))
        note('tag', share)
        note(`tag ${tag}`, 1)
        if (!/.\p{Lu}/u.test(variants[at])) return
        note('copy', 1)
        note('shouted', Number(variants[at].length > LONGEST_ABBREVIATION && !/\p{Ll}/u.test(variants[at])))
      },
    }
  }
}
