import { histogram, Numbering, picked } from '../arrays'
import { folded, lowerCased, normalised, SHAPES, spellingOf, type Words } from '../corpus/forms'
import { type Extension, isEntry, type Matcher, type Rule } from './pack'
import { compilePattern } from './patterns'

/** Which rules match each word. Few combinations occur, so a word holds only the number of its own. */
export interface Matches {
  /** Each an ascending list of positions in the rules. */
  readonly combinations: readonly (readonly number[])[]
  /** [words] */
  readonly combinationOf: Int32Array
  /** [combinations]: how many words have each. */
  readonly counts: Int32Array
}

/** @returns For a matcher, the forms of these words that it matches, by number. */
export function formMatcher({ forms, language }: Pick<Words, 'forms' | 'language'>): (matcher: Matcher) => number[] {
  const exactKeys = forms.map(spellingOf)
  const foldedKeys = forms.map((form) => folded(form, language))
  const everyForm = forms.map((_, form) => form)
  const formsOfKey = new Map<string, number[]>()
  foldedKeys.forEach((key, form) => formsOfKey.get(key)?.push(form) ?? formsOfKey.set(key, [form]))

  return ({ forms: listed, prefix, suffix, shape, pattern, matchCase }) => {
    const keys = matchCase ? exactKeys : foldedKeys
    const keysOf = (texts: readonly string[]): string[] =>
      texts.map((text) => (matchCase ? spellingOf(text) : folded(text, language)))
    let found = everyForm
    if (listed) {
      const wanted = new Set(keysOf(listed))
      const anyCase = new Set(listed.flatMap((form) => formsOfKey.get(folded(form, language)) ?? []))
      found = [...anyCase].filter((form) => wanted.has(keys[form]))
    }
    // An affix needs a stem: "ing" alone does not end in -ing.
    const keepAffixed = (affixes: string[], method: 'startsWith' | 'endsWith'): number[] =>
      found.filter((form) => affixes.some((affix) => keys[form].length > affix.length && keys[form][method](affix)))
    if (prefix) found = keepAffixed(keysOf(prefix), 'startsWith')
    if (suffix) found = keepAffixed(keysOf(suffix), 'endsWith')
    if (shape) found = found.filter((form) => shape.some((name) => SHAPES[name].test(exactKeys[form])))
    if (pattern === undefined) return found
    const matches = compilePattern(pattern)
    return found.filter(
      (form) => matches(exactKeys[form]) || (exactKeys[form] !== forms[form] && matches(normalised(forms[form]))),
    )
  }
}

/** Reports the words that are in a rule's runs without matching it themselves. Runs stay inside a sentence. */
function extendRuns(
  { formOf, sentenceStarts }: Words,
  opens: Uint8Array,
  continues: Uint8Array,
  { between }: Extension,
  found: (word: number) => void,
): void {
  for (let sentence = 1; sentence < sentenceStarts.length; sentence++) {
    const end = sentenceStarts[sentence]
    for (let word = sentenceStarts[sentence - 1]; word < end;) {
      if (!opens[formOf[word++]]) continue
      const first = word
      while (word < end && continues[formOf[word]] && !opens[formOf[word]]) word++
      if (between && !(word < end && opens[formOf[word]])) continue
      for (let inRun = first; inRun < word; inRun++) found(inRun)
    }
  }
}

/** Where the rules list a form in two typesettings, such as "ﬁeld" and "field", each keeps to its own words. */
function keptApart({ forms, language }: Words, rules: readonly Pick<Rule, 'match'>[], matched: number[][]): number[][] {
  const isTypeset = (form: string): boolean => spellingOf(form) !== normalised(form)
  if (!rules.some(({ match }) => match.forms?.some(isTypeset))) return matched
  const listed = rules.map(({ match }) => match.forms && new Set(match.forms.map((form) => lowerCased(form, language))))
  const everyListed = new Set(listed.flatMap((own) => [...(own ?? [])]))
  const keys = forms.map((form) => lowerCased(form, language))
  return matched.map((found, rule) =>
    found.filter((form) => listed[rule]?.has(keys[form]) !== false || !everyListed.has(keys[form])),
  )
}

export function matchRules(words: Words, rules: readonly Pick<Rule, 'kind' | 'match' | 'extend'>[]): Matches {
  const formsMatching = formMatcher(words)
  const matched = keptApart(
    words,
    rules,
    rules.map((rule) => formsMatching(rule.match)),
  )
  const rulesOfForm = words.forms.map((): number[] => [])
  matched.forEach((forms, rule) => forms.forEach((form) => rulesOfForm[form].push(rule)))

  const keys = new Numbering<string>()
  const combinations: number[][] = []
  const numberOf = (combination: number[]): number => {
    const number = keys.add(combination.join())
    combinations[number] ??= combination
    return number
  }
  const combinationOfForm = rulesOfForm.map(numberOf)
  const combinationOf = picked(combinationOfForm, words.formOf)

  const { stems } = words
  if (stems) {
    const stemsMatching = formMatcher({ forms: stems.values, language: words.language })
    const entriesOfStem = stems.values.map((): number[] => [])
    rules.forEach(
      (rule, at) => isEntry(rule) && stemsMatching(rule.match).forEach((stem) => entriesOfStem[stem].push(at)),
    )
    const withEntries = new Map<number, number>()
    stems.valueOf.forEach((stem, word) => {
      if (stem < 0 || entriesOfStem[stem].length === 0) return
      const key = combinationOf[word] * stems.values.length + stem
      const both = (): number[] => [...new Set([...combinations[combinationOf[word]], ...entriesOfStem[stem]])]
      combinationOf[word] = withEntries.get(key) ?? numberOf(both().sort((a, b) => a - b))
      withEntries.set(key, combinationOf[word])
    })
  }

  const flags = (forms: readonly number[]): Uint8Array => {
    const isListed = new Uint8Array(words.forms.length)
    for (const form of forms) isListed[form] = 1
    return isListed
  }
  rules.forEach(({ extend }, rule) => {
    if (!extend) return
    const withRule: number[] = []
    extendRuns(words, flags(matched[rule]), flags(formsMatching(extend)), extend, (word) => {
      const before = combinationOf[word]
      combinationOf[word] = withRule[before] ??= numberOf([...combinations[before], rule].sort((a, b) => a - b))
    })
  })
  return { combinations, combinationOf, counts: histogram(combinationOf, combinations.length) }
}
