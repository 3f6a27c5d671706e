// Divides text that is added to a project, or read by a tagger, or tokenised again.
import type { Tokenising } from '../corpus/tokenise'
import type { TokenisedText } from '../corpus/tokenised-text'
import { type Divider, dividerOf, guesserFrom, guesserWith } from './divider'
import { dividedTexts, type Guesser, type SplittableText, type Splitting } from './dividing'
import { learnDivision, teachesDivision } from './learn'
import { lettersOf } from './letters'
import { canGuess, heldDivisions, lessonsOf, type Material, type MaterialText } from './material'

/** How a project or a tagger divides text. */
export interface Dividing extends Omit<Splitting, 'held'> {
  /** What a tagger has learned. Nothing is then learned from the text itself. */
  readonly divider?: Divider
  /** What a project knows. Without it, only divided files among the new texts can teach. */
  readonly material?: Material
}

/** It learns only when it is first asked, so a text that needs no guess costs nothing. */
export function lazyGuesser(material: Material): Guesser | undefined {
  if (!canGuess(material)) return undefined
  const { start } = material
  function learn(): Guesser {
    const lessons = lessonsOf(material)
    if (teachesDivision(lessons)) return guesserWith(learnDivision(lessons), start) ?? (() => undefined)
    return (letters) => lessons.examples.get(letters) ?? (start && guesserFrom(start)(letters))
  }
  let guess: Guesser | undefined
  return (letters) => (guess ??= learn())(letters)
}

export type NewText = Pick<MaterialText, 'text' | 'kind' | 'guessedWords'> & { readonly takesSplitRules: boolean }

export function dividedNewTexts(
  texts: readonly NewText[],
  dividing: Dividing,
  tokenising: Tokenising,
): TokenisedText[] {
  const { rules, divider, material, knowsOnlyOthers } = dividing
  const splittable = texts.map(({ text, kind, takesSplitRules }): SplittableText => ({
    text,
    fixed: takesSplitRules ? undefined : 'all',
    isDivided: kind !== 'raw',
  }))
  if (divider || knowsOnlyOthers) return dividedTexts(splittable, dividing, divider && guesserFrom(divider))
  const earlier = material ?? { tokenising, rules, texts: [], answers: [], checked: [], skipped: [] }
  const added = texts.map((text) => ({ ...text, protectedTokens: new Set<number>(), isBackground: false }))
  const guess = lazyGuesser({ ...earlier, texts: [...earlier.texts, ...added] })
  const held = material && texts.some(({ kind }) => kind === 'raw') ? heldDivisions(material) : undefined
  return dividedTexts(splittable, { ...dividing, held }, guess)
}

/** @param openForms The words that a saved tagger may have. */
export function makeDivider({
  material,
  openForms,
}: {
  material: Material
  openForms: readonly string[]
}): Divider | undefined {
  const { answers, start, tokenising } = material
  const lessons = lessonsOf(material)
  if (!start && !teachesDivision(lessons)) return undefined
  const inLetters = (forms: readonly string[]): Set<string> =>
    new Set(forms.map((form) => lettersOf(form, tokenising.language)))
  const openness = { answered: inLetters(answers.map(({ token }) => token)), forms: inLetters(openForms) }
  return dividerOf(learnDivision(lessons), openness, start)
}
