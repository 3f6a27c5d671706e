import fc from 'fast-check'
import { expect, test } from 'vitest'
import { dividedTexts } from '../../src-main/division/dividing'
import { faultOf, mergedRules } from '../../src-main/corpus/split-rules'
import { tokenise } from '../../src-main/corpus/tokenise'
import { formsOfToken, tokenIn } from '../../src-main/corpus/tokenised-text'
import { readSplitRuleFile, splitRuleRows } from '../../src-main/formats/definitions/split-rule-file'
import { csvLines } from '../../src-main/formats/io/delimited'
import { shown } from '../formats/support'
import { fileOf, problemFrom } from '../support/toys'

const rulesOf = (table, language = 'und') => readSplitRuleFile(fileOf('rules.csv', table), language)
const divided = (text, rules, language = 'und', otherTokens: string[] = []) =>
  dividedTexts([{ text: tokenise(text, { language, tokenised: true }) }], { rules, language, otherTokens })[0]

// prettier-ignore
test.each([
  ['a prefix', 'il-*,il- *', 'il-kelb Il-Belt IL-KELB il- il‑kelb', 'il- kelb Il- Belt IL- KELB il- il‑ kelb'],
  ['a suffix, with an exception', '*nya,* nya\nhanya,hanya', 'bukunya Hanya nya', 'buku nya Hanya nya'],
  ['a rewrite', 'del,de el', 'del Del DEL delta', 'de el De el DE EL delta'],
  ['both at once', "dell'*,di l' *", "dell'uomo Dell’Italia DELL'ONU", "di l' uomo Di l’ Italia DI L' ONU"],
  ['a known rest', 'ו*,ו *,known', 'ובית בית ורד', 'ו בית בית ורד'],
  ['the longer affix', '*a,* a\n*nya,* nya', 'bukunya kita', 'buku nya kit a'],
  ['the earlier of two as long', '*b,* b\na*,a *\nxb,xb', 'axb', 'a x b'],
  ['a rest that is divided again', 'wa*,wa *\nbi*,bi *\nbint,bint\nlil,li al', 'wabibayt wabint walil', 'wa bi bayt wa bint wa li al'],
  ['a shorter affix, where the longer leaves no known rest', 'ab*,ab *,known\na*,a *,known', 'abc bc', 'a bc bc'],
  ['affixes on both sides', 'ke*an,ke * an', 'kerajaan kean', 'ke raja an kean'],
  ['a pattern as an exception', '*nya,* nya\n*anya,*anya', 'bukunya bertanya', 'buku nya bertanya'],
  ['letters that go back to the rest', '*rlo,*re lo', 'farlo', 'fare lo'],
  ['either encoding of an accent', 'é*,é *', 'e\u0301ta e\u0301\u0323ta', 'e\u0301 ta e\u0301\u0323ta'],
  ['a final sigma', '*σου,* σου\nας*,ας *', 'φίλοΣΟΥ ασπούμε', 'φίλο ΣΟΥ ασ πούμε'],
])('%s', (_, table, text, words) => {
  expect(shown(divided(text, rulesOf(table))).join(' ')).toBe(words)
})

test("letter case is the language's own, and a rest may be known from the project", () => {
  expect(shown(divided('İLEV ılev', rulesOf('il*,il *', 'tr'), 'tr'))).toEqual(['İL EV ılev'])
  expect(shown(divided('wabayt', rulesOf('wa*,wa *,known'), 'und', ['Bayt']))).toEqual(['wa bayt'])
})

test.each([
  'token,words,rest\n-*,- *,known\ndel,de el,\n',
  '\uFEFFMy rules;;\r\n\r\nWords;TOKEN;Rest;Note\r\n- *;-*;Known;a dash\r\n;;;only a note\r\nde  el; del ;\r\nde el;del\r\n',
  '-*\t- *\tknown\ndel\tde el',
])('a table as people save it gives the same rules, and is written back (%#)', (table) => {
  const rules = [
    { token: '-*', words: '- *', rest: 'known' as const },
    { token: 'del', words: 'de el' },
  ]
  expect(rulesOf(table)).toEqual(rules)
  expect(rulesOf(csvLines(splitRuleRows(rules)))).toEqual(rules)
})

test.each(['del,', ',de el', '*,* a', 'a**,a * *', 'a*,a b', 'ab,a *', 'a b,a b', 'u,you', 'a*,a *,often', 'AL,al l'])(
  'the row "%s" is refused with its line',
  async (row) => {
    expect(await problemFrom(() => rulesOf(`token,words,rest\nal,a el\n${row}`))).toMatchObject({
      code: 'bad-rule',
      line: 3,
    })
  },
)

const stringOf = (letters, maxLength) =>
  fc.array(fc.constantFrom(...letters), { minLength: 1, maxLength }).map((items) => items.join(''))
const textOf = (letters) => fc.array(stringOf(letters, 6), { minLength: 1, maxLength: 12 }).map((all) => all.join(' '))
const cutsOf = (letters) => {
  const piece = stringOf(letters, 2)
  const words = fc.oneof(
    piece.map((affix) => [affix, '*']),
    piece.map((affix) => ['*', affix]),
    fc.array(piece, { minLength: 1, maxLength: 3 }),
  )
  const rule = fc
    .tuple(words, fc.boolean())
    .map(([own, isKnown]) => ({ token: own.join(''), words: own.join(' '), rest: isKnown ? 'known' : undefined }))
  return fc.array(rule, { maxLength: 8 }).map((rules: any) => mergedRules(rules, 'und'))
}

/** Tries every rule on the token, with none of the real code's indexes. */
function slowly(token, rules, tokens) {
  const whole = rules.find((rule) => rule.token === token)
  if (whole) return whole.words.split(' ')
  const fitting = rules.flatMap((rule) => {
    const rest = rule.token.includes('*') && new RegExp(`^${rule.token.replace('*', '(.+)')}$`).exec(token)?.[1]
    return rest && (!rule.rest || tokens.includes(rest)) ? { rule, rest } : []
  })
  const [best] = fitting.sort((a, b) => a.rest.length - b.rest.length)
  return best
    ? best.rule.words.split(' ').flatMap((word) => (word === '*' ? slowly(best.rest, rules, tokens) : word))
    : [token]
}

test('the words are those that trying every rule gives', () => {
  const property = fc.property(textOf('abc'), cutsOf('abc'), (text, rules) => {
    const tokens = text.split(' ')
    expect(shown(divided(text, rules))).toEqual([tokens.flatMap((token) => slowly(token, rules, tokens)).join(' ')])
  })
  fc.assert(property, { seed: 1, numRuns: 400 })
})

test('no rule loses or moves a character, and taking the rules away gives the tokens back', () => {
  const letters = [..."aAbßİΣςﬁ-’'𐐀.", 'e\u0301', 'é', '\u0301', '\u00AD', '\u200C']
  const rewrites = fc.array(
    fc.record({ token: stringOf([...letters, '*'], 3), words: stringOf([...letters, '*', ' ', ' '], 5) }),
  )
  const property = fc.property(textOf(letters), cutsOf(letters), rewrites, (text, cuts, others) => {
    const tokens = tokenise(text, { language: 'und' })
    for (const rules of [cuts, [...cuts, ...others]]) {
      const sound = rules.filter((rule) => !faultOf(rule, 'und'))
      const [result] = dividedTexts([{ text: tokens }], { rules: sound, language: 'und' })
      const firsts = [...result.starts.keys()].filter((word) => result.starts[word] !== result.starts[word - 1])
      expect([result.text, firsts.map((word) => [result.starts[word], result.ends[word]])]).toEqual([
        text,
        [...tokens.starts].map((start, word) => [start, tokens.ends[word]]),
      ])
      for (const word of firsts) {
        const forms = formsOfToken(result, word)
        expect(forms.every((form) => /^\S+$/.test(form))).toBe(true)
        if (rules === cuts) expect(forms.join('')).toBe(tokenIn(result, word))
      }
      expect(shown(dividedTexts([{ text: result }], { rules: [], language: 'und' })[0])).toEqual(shown(tokens))
    }
  })
  fc.assert(property, { seed: 2, numRuns: 400 })
})
