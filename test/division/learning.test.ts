import { describe, expect, test } from 'vitest'
import { range, sum } from '../../src-main/arrays'
import { evidenceKey, rank, textKey } from '../../src-main/classifier/ranker'
import { Speller } from '../../src-main/corpus/speller'
import { tokenise } from '../../src-main/corpus/tokenise'
import { DivisionBuilder, formIn } from '../../src-main/corpus/tokenised-text'
import { COUNT } from '../../src-main/division/counts'
import { dividerOf, guesserFrom } from '../../src-main/division/divider'
import { dividedTexts, wordsBy } from '../../src-main/division/dividing'
import { choiceOf, scorerOf } from '../../src-main/division/evidence'
import { guesser, learnDivision, suggester } from '../../src-main/division/learn'
import { countTokens, divisionsIn, NO_LESSONS, withMoreLessons } from '../../src-main/division/lessons'
import { formsOf, lettersOf } from '../../src-main/division/letters'
import { analysisOf, wordsOf } from '../../src-main/division/pieces'
import { chooseTokens } from '../../src-main/division/questions'
import { Tally } from '../../src-main/division/tally'
import { alignedWords, wordF1 } from '../../src-main/evaluation/alignment'
import { simulateDivision } from '../../src-main/evaluation/division-simulation'
import { conllu } from '../../src-main/formats/text/conllu'
import { seededRandom } from '../../src-main/random'
import { rawTextOf, sentencesOf, treebankOf } from './language'

const language = 'und'
const read = (text: string) => conllu.read({ name: 'a.conllu', bytes: Buffer.from(text) }, { language })

function learned(text: string, answers: Record<string, string>) {
  const tokens = countTokens([tokenise(`${text} ${Object.keys(answers).join(' ')}`, { language })])
  const examples = new Map(
    Object.entries(answers).map(([token, words]) => [
      lettersOf(token, language),
      words.split(' ').map((word) => lettersOf(word, language)),
    ]),
  )
  return learnDivision({ ...withMoreLessons(NO_LESSONS, { tokens }, language), examples })
}

const divider = (text: string, answers: Record<string, string>) => (token: string) =>
  (wordsBy(guesser(learned(text, answers)), language)(token) ?? [token]).join(' ')

describe('a few answers', () => {
  test.each([
    ['an elided word teaches others', 'uomo acqua', { "l'uomo": "l' uomo" }, 'd’Acqua', 'd’ Acqua'],
    ['words need not spell the token', 'uomo Italia', { "dell'uomo": "di l' uomo" }, "Dell'Italia", "Di l' Italia"],
    ['an inner mark is a word', 'nord est sud ovest', { 'nord-est': 'nord - est' }, 'sud-ovest', 'sud - ovest'],
    ['a mark goes with the word after it', 'gyda rhoi', { "gyda'r": "gyda 'r" }, "rhoi'r", "rhoi 'r"],
    ['an unwritten article is added', 'בית ספר גדול', { בבית: 'ב ה_ בית', בספר: 'ב ה_ ספר' }, 'בגדול', 'ב ה_ גדול'],
    ['several pieces follow the host', 'andar portar dar', { andarsene: 'andar se ne' }, 'portarsene', 'portar se ne'],
    ['a piece changes the host', 'வீடு மரம் பழம்', { மரமும்: 'மரம் உம்' }, 'பழமும்', 'பழம் உம்'],
    ['a word ends inside a syllable sign', 'ልብስ ሰልፍ ልጅ', { ልብሱ: 'ልብስ ኡ', ልጁ: 'ልጅ ኡ' }, 'ሰልፉ', 'ሰልፍ ኡ'],
    ['a contraction keeps its case', 'il', { del: 'di il' }, 'DEL', 'DI IL'],
    ['a final sigma comes back', 'τους', { στους: 'σε τους' }, 'Στους', 'Σε τους'],
    ['an address stays whole', 'a b', { 'a-b': 'a - b' }, 'a-b@c-d.org', 'a-b@c-d.org'],
  ])('%s', (_, text, answers, token, words) => {
    expect(divider(`${text} ${token}`, answers)(token)).toBe(words)
  })

  test('one answer licenses neither another mark nor an ending that only the text suggests', () => {
    const stems = ['walk', 'talk', 'jump', 'pull', 'look', 'kick']
    const divide = divider(`${stems.join(' ')} ${stems.join('ed ')}ed of the walk-talk`, { ofthe: 'of the' })
    expect(['walked', 'walk-talk'].map(divide)).toEqual(['walked', 'walk-talk'])
  })

  test('"one word" alone divides nothing, though the text suggests divisions', () => {
    const text = rawTextOf(sentencesOf(200))
    const model = learned(text, { zum: 'zum' })
    const tokens = [...model.studied.keys()]
    expect(tokens.filter((token) => guesser(model)(token).length > 1)).toEqual([])
    expect(tokens.some((token) => suggester(model)(token).some(({ words }) => words[0] === 'wa'))).toBe(true)
  })
})

test('the pieces of any answer give its words back', () => {
  const random = seededRandom(5)
  const word = () =>
    range(1 + Math.floor(4 * random()))
      .map(() => "aab-'c"[Math.floor(6 * random())])
      .join('')
  for (let round = 0; round < 2000; round++) {
    const words = range(2 + Math.floor(3 * random())).map(word)
    const token = words.map((own) => (random() < 0.2 ? word() : own)).join('')
    const analysis = analysisOf(token, words, () => 0)
    expect(wordsOf(analysis)).toEqual(words)
    const written = (pieces: typeof analysis.fronts) => pieces.map((piece) => piece.written).join('')
    expect(token.startsWith(written(analysis.fronts)) && token.endsWith(written(analysis.backs.toReversed()))).toBe(
      true,
    )
  }
})

test('every Ethiopic sign is put together as it was, wherever it stands', () => {
  const signs = range(0x158)
    .map((at) => String.fromCharCode(0x1200 + at))
    .filter((sign) => /\p{L}/u.test(sign))
  for (const word of signs.flatMap((sign) => [sign, `ል${sign}`, `${sign}ኡ`]))
    expect(formsOf([lettersOf(word, language), 'x'], '?', new Speller(language))[0]).toBe(word)
})

test('a tally agrees with a map', () => {
  const random = seededRandom(2)
  const tally = new Tally()
  const map = new Map<number, number>()
  for (let round = 0; round < 5000; round++) {
    const key = evidenceKey(1, Math.floor(3000 * random()))
    tally.add(key, round)
    map.set(key, (map.get(key) ?? 0) + round)
  }
  expect(new Map(tally)).toEqual(map)
  expect(tally.get(7)).toBe(0)
})

describe('on a made-up language', () => {
  const gold = read(treebankOf(sentencesOf(250)))

  test('thirty answers to its own questions divide nearly all of it', () => {
    const { points } = simulateDivision({ gold: [gold], tokenising: { language }, budget: 30, seed: 1 })
    expect(points.map(({ labels }) => labels)).toEqual([0, 10, 20, 30])
    expect(points[0].accuracy).toBeLessThan(0.55)
    expect(points[3].accuracy).toBeGreaterThan(0.97)
  })

  test('questions are distinct, open, and the same every time', () => {
    const ask = (count: number) =>
      chooseTokens(learned(gold.text, { zum: 'zu dem' }), count, (token) => !token.startsWith('wa'))
    const asked = ask(40)
    expect(new Set(asked).size).toBe(40)
    expect(asked.filter((token) => token === 'zum' || token.startsWith('wa'))).toEqual([])
    expect(ask(10)).toEqual(asked.slice(0, 10))
  })

  test('suggestions have probabilities, the likeliest first', () => {
    const model = learned(gold.text, { zum: 'zu dem' })
    for (const token of model.studied.keys()) {
      const probabilities = suggester(model)(token).map(({ probability }) => probability)
      expect(probabilities).toEqual(probabilities.toSorted((a, b) => b - a))
      expect(sum(probabilities)).toSatisfy((total: number) => total > 0.5 && total < 1 + 1e-9)
    }
  })

  const secret =
    '1-2\twaqxzvul\t_\t_\t_\t_\t_\t_\t_\t_\n1\twa\t_\t_\t_\t_\t_\t_\t_\t_\n2\tqxzvul\t_\t_\t_\t_\t_\t_\t_\t_\n\n1\tjyfw-\t_\t_\t_\t_\t_\t_\t_\tSpaceAfter=No\n2\tkaka\t_\t_\t_\t_\t_\t_\t_\t_\n'
  const file = divisionsIn(read(treebankOf(sentencesOf(250)) + secret), { language }).votes
  const taught = learnDivision(withMoreLessons(NO_LESSONS, { files: [file] }, language))
  const saved = dividerOf(taught, { answered: new Set(), forms: new Set() })!

  test('scoring each host and chain once gives the probabilities of the plain ranker', () => {
    const { model, studied } = taught
    const score = scorerOf(model, model.ranker, true)
    for (const { letters, candidates } of studied.values()) {
      const token = { letters, candidates, occurrences: 0 }
      expect([...score(token)]).toEqual(
        Array.from(rank(model.ranker, choiceOf(model, token)), (own) => expect.closeTo(own, 9)),
      )
    }
  })

  test('a divided file teaches a divider for other text', () => {
    const other = sentencesOf(100, 2)
    const [found] = dividedTexts(
      [{ text: tokenise(rawTextOf(other), { language }) }],
      { rules: [], language },
      guesserFrom(saved),
    )
    expect(wordF1([read(treebankOf(other))], [found])).toBeGreaterThan(0.99)
    for (const [token, count] of taught.lessons.tokens)
      if (count > 1) expect(guesserFrom(saved)(token)).toEqual(guesser(taught)(token))
  })

  test('a divider has no trace of a token that occurs once, unless it is labelled', () => {
    const traces = ({ counts, guessed, known, shown, contractions }: typeof saved) => [
      counts.keys.includes(evidenceKey(COUNT.alone, textKey('waqxzvul'))),
      guessed.keys.includes(evidenceKey(COUNT.hosts, textKey('qxzvul'))),
      /qxzv|jyfw/.test(JSON.stringify([[...known], shown, [...contractions]])),
    ]
    expect(traces(saved)).toEqual([false, false, false])
    const answered = new Set(['waqxzvul', 'jyfw-kaka'])
    expect(traces(dividerOf(taught, { answered, forms: new Set() })!)).toEqual([true, true, true])
  })
})

test('a rule beats the learner, and a fixed token beats both', () => {
  const text = tokenise("l'uomo l'acqua d'acqua l'acqua", { language })
  const rules = [{ token: "l'acqua", words: 'la acqua' }]
  const [found] = dividedTexts([{ text, fixed: new Set([text.starts[3]]) }], { rules, language }, (letters) =>
    letters.split(/(?<=')/),
  )
  expect(range(found.starts.length).map((word) => formIn(found, word))).toEqual([
    "l'",
    'uomo',
    'la',
    'acqua',
    "d'",
    'acqua',
    "l'acqua",
  ])
})

test.each([
  ['a b c', 'a  b c', [0, 1, 2]],
  ['a bc', 'a b c', [0, -1]],
  ['del:de,el x', 'del x', [-1, -1, 1]],
  ['del:de,el x', 'del:DE,le x', [0, -1, 2]],
  ["l' uomo x", "l'uomo:l',uomo x", [0, 1, 2]],
  ['ab:a,b cd:c,d', 'abc:a,x,b,c d', [0, 2, 3, 4]],
])('the words of "%s" are aligned with those of "%s"', (gold, found, partners) => {
  function divided(line: string) {
    const builder = new DivisionBuilder()
    let text = ''
    for (const [written, words] of line.split(' ').map((token) => token.split(':'))) {
      if (written) builder.addToken(text.length, text.length + written.length, words?.split(','))
      text += `${written} `
    }
    return builder.build(text)
  }
  expect([...alignedWords(divided(gold), divided(found))]).toEqual(partners)
})
