import fc from 'fast-check'
import { expect, test } from 'vitest'
import { range } from '../../src-main/arrays'
import { matchQuery } from '../../src-main/tagging/query-matching'
import { parseQuery } from '../../src-main/tagging/query-parser'
import { problemFrom, wordsFrom } from '../support/toys'

function matchesIn(text: string, query: string, language = 'und') {
  const words = wordsFrom(text)
  const attributes = {
    form: { values: words.forms, valueOf: words.formOf },
    tag: { values: ['X', 'Y'], valueOf: words.formOf.map((_, word) => (word % 3) - 1) },
  }
  const confidence = Float32Array.from(words.formOf, (_, word) => word / 10)
  const known = { language, confidence, find: (name) => attributes[name], names: () => ['form', 'tag'] }
  const { firsts, lengths, targets } = matchQuery(parseQuery(query), words.sentenceStarts, known)
  return Array.from(firsts, (first, at) => [first, lengths[at], targets[at]])
}

const found = (text, query, language?) =>
  matchesIn(text, query, language).map(([first, length]) =>
    text
      .split(/\s/)
      .slice(first, first + length)
      .join(' '),
  )

// prettier-ignore
test.each([
  ['"the" [] [form=".*s"]', 'the old herons the young heron', ['the old herons']],
  ['[form="the"%c]', 'The the then', ['The', 'the']],
  ['[form="\\p{Lu}.+"]', 'The a A', ['The']],
  ['"cafe" %cd', 'Café cafe\u0301 cafes', ['Café', 'cafe\u0301']],
  ['"café"', 'cafe\u0301 cafe', ['cafe\u0301']],
  ['"." %l | [form=="a+"] | "\\"" | \'\\?\'', 'a . a+ " ?', ['.', 'a+', '"', '?']],
  ['"a" []* "b"', 'a x b b\na\nb', ['a x b']],
  ['<s> [] | "c" </s> within s;', 'a c\nb', ['b']],
  ['[confidence<0.2 | confidence >= 0.3]', 'a b c d', ['a', 'b', 'd']],
  ['[tag=""] [!(tag="Y")]', 'a b c', ['a b']],
  ['“a”', 'a b', ['a']],
  ['"\\w+"', 'café ŋɔ кошка किताब می‌روم ọ̀rẹ́ a_1 , a-b', ['café', 'ŋɔ', 'кошка', 'किताब', 'می‌روم', 'ọ̀rẹ́', 'a_1']],
  ['"\\W+"', 'é « — 字', ['«', '—']],
  ['"[^\\W\\d]+"', 'é ٣ a1 «', ['é']],
  ['"[\\w-]+"%cd', 'É-ŋ a.b', ['É-ŋ']],
  ['"\\d+"', '12 ١٢ १२ ² a', ['12', '١٢', '१२']],
  ['"[[:upper:]][[:lower:]]+"', 'Ölçü Кот кот ÖL', ['Ölçü', 'Кот']],
  ['"[[:^alpha:]]"', 'я 1 ।', ['1', '।']],
  ['".*\\bкот\\b.*"', 'кот кот-баюн скот котёл', ['кот', 'кот-баюн']],
  ['".*\\Bt"', 'ét é-t t', ['ét']],
  ['"[가-힣]+"%d', '한국 abc', ['한국']],
  ['".."%d', '한국 한 é', ['한국']],
  ['"\\pL+"%c', 'Кот 12', ['Кот']],
  ['"\\PL\\S\\x{41}"%c', '1ba aba', ['1ba']],
  ['"[à-å]t[é]"%d', 'ate âtè bte', ['ate', 'âtè']],
  ['"[Z-a]+"%c', 'z_ b', ['z_']],
  ['"ọ̀?r"%d', 'or ọ̀r r', ['or', 'ọ̀r']],
  ['"\\QÉ.\\E."%cd', 'e.a eaa', ['e.a']],
  ["'it''s' | \"a''\" | \"\"\"\"", "it's its a'' \"", ["it's", "a''", '"']],
  ['"the"? "big|old"* "cats"', 'the big old cats cats', ['the big old cats', 'cats']],
  ['"big|old"+', 'big old', ['big', 'old']],
])('%s', (query, text, matches) => {
  expect(found(text, query)).toEqual(matches)
})

test("%c ignores letter case as the text's language does", () => {
  expect(found('Irmak İnek irmak', '"IRMAK|inek"%c', 'tr')).toEqual(['Irmak', 'İnek'])
  expect(found('ırmak İnek', '"[I].+k"%c', 'tr')).toContain('ırmak')
})

test.each([
  ['[tag="X"', 9],
  ['[tag=X]', 6],
  ['[tag="X]', 6],
  ['[tga="X"]', 2],
  ['[] heron', 4],
  ['[form="(a"]', 7],
  ['[]{3,1}', 3],
  ['[]{x}', 3],
  ['@[] @[]', 5],
  ['"a"%z', 4],
  ['("a" "b"', 9],
  ['[tag "X"]', 6],
  ['', 1],
  ['[]{1000}', 1],
  ['"(.?){1000}(.?){1000}(.?){1000}"', 1],
  ['('.repeat(100), 32],
])('the mistake in %s is pointed at', async (query, character) => {
  expect(await problemFrom(() => matchesIn('a', query))).toMatchObject({
    code: 'bad-query',
    cause: expect.stringContaining(`At character ${character} `),
  })
})

test('a pattern that would make a backtracking matcher hang is answered', () => {
  expect(matchesIn(`${'a '.repeat(20_000)}${'a'.repeat(5000)}`, '([]*)* ([]+)+ "(a*)*b"')).toEqual([])
})

test('a pattern matches other scripts as JavaScript matches the same text in ASCII', () => {
  const inCyrillic = (text) => text.replace(/[xyX1]/g, (sign) => ({ x: 'ж', y: 'ю', X: 'Ж', 1: '٣' })[sign])
  const atoms = [
    'x',
    'y',
    'X',
    '1',
    '-',
    '.',
    '\\w',
    '\\W',
    '\\d',
    '\\D',
    '[x1]',
    '[^\\W\\d]',
    '[-\\d]',
    '[^y]',
    '(x|-y)',
  ]
  const piece = fc.oneof(
    fc.constantFrom('\\b', '\\B', '|'),
    fc.tuple(fc.constantFrom(...atoms), fc.constantFrom('', '', '?', '*', '+', '{2}')).map((parts) => parts.join('')),
    fc.constantFrom('.*', 'x', 'y'),
  )
  const forms = fc.array(fc.string({ unit: fc.constantFrom(...'xyX1-'), minLength: 1, maxLength: 4 }), {
    minLength: 20,
  })
  const property = fc.property(fc.array(piece, { maxLength: 5 }), forms, fc.boolean(), (pieces, words, anyCase) => {
    const slow = new RegExp(`^(?:${pieces.join('')})$`, anyCase ? 'i' : '')
    const query = `"${inCyrillic(pieces.join(''))}"${anyCase ? '%c' : ''}`
    expect(found(inCyrillic(words.join(' ')), query), query).toEqual(
      words.filter((word) => slow.test(word)).map(inCyrillic),
    )
  })
  fc.assert(property, { seed: 1, numRuns: 300 })
})

// Each random part of a query has its text, and its meaning written in the most obvious way.
const PATTERNS = ['a', 'b|ab', 'a.*', '.+b', '.*a.*', '[ab]', 'X', '', '.', 'A|']
const { phrase } = fc.letrec<any>((tie) => ({
  condition: fc.oneof(
    { maxDepth: 2 },
    fc
      .tuple(fc.constantFrom('form', 'tag'), fc.boolean(), fc.constantFrom(...PATTERNS), fc.boolean())
      .map(([name, isNot, pattern, anyCase]) => ({
        text: `${name}${isNot ? '!=' : '='}"${pattern}"${anyCase ? '%c' : ''}`,
        holds: (word) => new RegExp(`^(?:${pattern})$`, anyCase ? 'i' : '').test(word[name]) !== isNot,
      })),
    fc.tuple(tie('condition'), tie('condition'), tie('condition')).map(([a, b, c]) => ({
      text: `(${a.text} | ${b.text} & !(${c.text}))`,
      holds: (word) => a.holds(word) || (b.holds(word) && !c.holds(word)),
    })),
  ),
  phrase: fc.oneof(
    { maxDepth: 3 },
    fc.option(tie('condition')).map((own) => ({
      text: `[${own?.text ?? ''}]`,
      ends: (words, at) => (at < words.length && (own?.holds(words[at]) ?? true) ? [at + 1] : []),
    })),
    fc.tuple(tie('phrase'), tie('phrase'), fc.boolean()).map(([a, b, isChoice]) => ({
      text: isChoice ? `(${a.text} | ${b.text})` : `${a.text} ${b.text}`,
      ends: (words, at) =>
        isChoice
          ? [...a.ends(words, at), ...b.ends(words, at)]
          : a.ends(words, at).flatMap((end) => b.ends(words, end)),
    })),
    fc
      .tuple(
        tie('phrase'),
        fc.constantFrom(
          ['?', 0, 1],
          ['*', 0, 7],
          ['+', 1, 7],
          ['{2}', 2, 2],
          ['{0,2}', 0, 2],
          ['{1,3}', 1, 3],
          ['{2,}', 2, 8],
        ),
      )
      .map(([own, [sign, least, most]]: any) => ({
        text: `(${own.text})${sign}`,
        ends(words, at) {
          const reached = [[at]]
          while (reached.length <= most)
            reached.push([...new Set<number>(reached.at(-1)!.flatMap((end) => own.ends(words, end)))])
          return reached.slice(least).flat()
        },
      })),
  ),
}))

test('random queries find what trying every way finds', () => {
  const sentences = fc.array(fc.array(fc.constantFrom('a', 'b', 'ab', 'A', 'ba'), { minLength: 1, maxLength: 6 }), {
    minLength: 1,
    maxLength: 3,
  })
  const property = fc.property(sentences, phrase, fc.option(phrase), (forms, before: any, after: any) => {
    let count = 0
    const shortest = forms.flatMap((sentence) => {
      const offset = count
      const words = sentence.map((form) => ({ form, tag: ['', 'X', 'Y'][count++ % 3] }))
      return range(words.length).flatMap((first) => {
        const ways = before
          .ends(words, first)
          .flatMap((at) =>
            !after ? [[at, first]] : at < words.length ? after.ends(words, at + 1).map((end) => [end, at]) : [],
          )
        const [best] = ways.filter(([end]) => end > first).sort((a, b) => a[0] - b[0] || a[1] - b[1])
        return best ? [[offset + first, best[0] - first, offset + best[1]]] : []
      })
    })
    const expected = shortest.filter(
      ([first, length]) => !shortest.some((other) => other[0] + other[1] === first + length && other[1] > length),
    )
    const query = after ? `${before.text} @[] ${after.text}` : before.text
    expect(matchesIn(forms.map((sentence) => sentence.join(' ')).join('\n'), query), query).toEqual(expected)
  })
  fc.assert(property, { seed: 1, numRuns: 1000 })
})
