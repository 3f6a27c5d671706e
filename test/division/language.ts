// A made-up language with clitics, so that the right words of every token are known.
import { range } from '../../src-main/arrays'
import { seededRandom } from '../../src-main/random'

export interface Token {
  written: string
  words: string[]
}

/** "wa" and then "bi" may stand before a stem, and "ha" after it. "zum" is "zu dem", and "l'" is elided. */
export function sentencesOf(count: number, seed = 1): Token[][] {
  const ofStems = seededRandom(99)
  const random = seededRandom(seed)
  const pick = <Item>(items: ArrayLike<Item>, draw: () => number) => items[Math.floor(draw() * items.length)]
  const stems = range(150).map(() =>
    range(2 + Math.floor(2 * ofStems()))
      .map(() => pick('kmnprstdg', ofStems) + pick('aeiou', ofStems))
      .join(''),
  )
  function token(): Token {
    if (random() < 0.06) return { written: 'zum', words: ['zu', 'dem'] }
    const stem = stems[Math.floor(random() ** 2 * stems.length)]
    const words =
      random() < 0.08
        ? ["l'", stem]
        : [random() < 0.2 && 'wa', random() < 0.2 && 'bi', stem, random() < 0.15 && 'ha'].filter((word) => !!word)
    return { written: words.join(''), words: words as string[] }
  }
  return range(count).map(() => [...range(5 + Math.floor(4 * random())).map(token), { written: '.', words: ['.'] }])
}

const lineOf = (tokens: Token[]) =>
  tokens
    .map(({ written }) => written)
    .join(' ')
    .replace(' .', '.')

export const rawTextOf = (sentences: Token[][]) => `${sentences.map(lineOf).join('\n\n')}\n`

const TAGS: Record<string, string> = {
  wa: 'CCONJ',
  bi: 'ADP',
  zu: 'ADP',
  dem: 'DET',
  "l'": 'DET',
  ha: 'PRON',
  '.': 'PUNCT',
}

export const tagOf = (word: string) => TAGS[word] ?? 'NOUN'

/** An elided article is a token with no space after it. Other clitics are in ranges. */
export function treebankOf(sentences: Token[][]): string {
  const blocks = sentences.map((tokens) => {
    let id = 0
    const lines = tokens.flatMap(({ written, words }, at) => {
      const isRange = words.length > 1 && words[0] !== "l'"
      const misc = at === tokens.length - 2 ? 'SpaceAfter=No' : '_'
      const row = (number: string, form: string, tag: string, own: string) =>
        `${number}\t${form}\t_\t${tag}\t_\t_\t_\t_\t_\t${own}`
      return [
        ...(isRange ? [row(`${id + 1}-${id + words.length}`, written, '_', misc)] : []),
        ...words.map((word) =>
          row(`${++id}`, word, tagOf(word), isRange ? '_' : word === "l'" ? 'SpaceAfter=No' : misc),
        ),
      ]
    })
    return `# text = ${lineOf(tokens)}\n${lines.join('\n')}\n`
  })
  return `${blocks.join('\n')}\n`
}
