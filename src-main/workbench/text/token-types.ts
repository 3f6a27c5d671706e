// The distinct tokens of a project. The effect of split rules is computed from these, which is much faster than going
// through the text.
import { Numbering } from '../../arrays'
import { splitKeyOf } from '../../corpus/speller'
import type { SplitRule } from '../../corpus/split-rules'
import { formsOfToken, tokenIn, wordsOfToken } from '../../corpus/tokenised-text'
import { needsKnownTokens } from '../../division/dividing'
import type { Dividing } from '../../division/new-text'
import { byContents, derived } from '../../project/derived'
import { type StoredDocument, takesSplitRules } from '../../project/documents'
import type { Project } from '../../project/project'
import { correctionsAndExceptions } from './corrections'
import { materialOf, mayHaveLearned, withEverywhereRules } from './material'

/** A group of tokens that differ only in letter case, and that are currently divided into the same words. */
interface TokenType {
  readonly key: string
  /** The spelling of the first token in the group. */
  readonly token: string
  readonly words: readonly string[]
  count: number
}

export interface TokenTypes {
  /** `count` includes only the tokens that split rules are allowed to divide. */
  readonly types: readonly TokenType[]
  /** [words]: a position in `types`, or −1. */
  readonly typeOf: Int32Array
  /** The keys of all tokens in all documents. */
  readonly known: ReadonlySet<string>
}

export const tokenTypesOf = derived(
  (project: Project) => ({
    corpus: project.wholeText,
    kept: byContents(project.wholeText.documents.map((document) => correctionsAndExceptions(project, document).words)),
  }),
  ({ corpus, kept }): TokenTypes => {
    const { documents, documentStarts, forms, formOf, language } = corpus
    const [types, numbers, known] = [[] as TokenType[], new Numbering<string>(), new Set<string>()]
    const typeOf = new Int32Array(formOf.length).fill(-1)
    function typeNumber(token: string, words: readonly string[]): number {
      const key = splitKeyOf(token, language)
      known.add(key)
      const number = numbers.add(`${key}\n${splitKeyOf(words.join(' '), language)}`)
      types[number] ??= { key, token, words, count: 0 }
      return number
    }
    const typeOfForm = new Int32Array(forms.length).fill(-1)
    const typeOfDivided = new Map<string, number>()
    documents.forEach((document, at) => {
      const own = new Set(kept[at].map((word) => document.starts[word]))
      const isOpen = takesSplitRules(document)
      for (let word = 0, end = 1; word < document.starts.length; word = end++) {
        const form = formOf[documentStarts[at] + word]
        let type: number
        if (document.starts[word + 1] === document.starts[word]) {
          end = wordsOfToken(document, word)[1]
          const [token, words] = [tokenIn(document, word), formsOfToken(document, word)]
          const name = [token, ...words].join('\n')
          typeOfDivided.set(name, (type = typeOfDivided.get(name) ?? typeNumber(token, words)))
        } else {
          type = typeOfForm[form] = typeOfForm[form] < 0 ? typeNumber(forms[form], [forms[form]]) : typeOfForm[form]
        }
        if (!isOpen || own.has(document.starts[word])) continue
        types[type].count++
        typeOf.fill(type, documentStarts[at] + word, documentStarts[at] + end)
      }
    })
    return { types, typeOf, known }
  },
)

/**
 * How to split text that is added to the project, or that is divided again.
 * @param leaving The documents that are being replaced. Their tokens do not count as known.
 */
export function splittingIn(
  project: Project,
  rules: readonly SplitRule[],
  leaving: readonly StoredDocument[] = [],
): Dividing {
  const { documents, language } = project.wholeText
  const gone = new Set(leaving)
  const otherTokens = new Set<string>()
  for (const document of needsKnownTokens(rules) ? documents : [])
    if (!gone.has(document)) document.starts.forEach((_, word) => otherTokens.add(tokenIn(document, word)))
  return {
    rules: withEverywhereRules(project, rules),
    language,
    otherTokens: [...otherTokens],
    // Sending the whole text to another thread takes time, and without these it would change nothing.
    material: mayHaveLearned(project) || needsKnownTokens(rules) ? materialOf(project) : undefined,
  }
}
