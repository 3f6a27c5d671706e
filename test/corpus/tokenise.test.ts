import fc from 'fast-check'
import { expect, test } from 'vitest'
import { tokenise } from '../../src-main/corpus/tokenise'
import { pairsOf, shown } from '../formats/support'

// prettier-ignore
test.each<[string, string, string[]]>([
  ['hi', 'लड़की घर गई। क्या तुम आओगे? हाँ॥', ['लड़की घर गई ।', 'क्या तुम आओगे ?', 'हाँ ॥']],
  ['hi', 'डॉ॰ राम आए। वे बैठे।', ['डॉ॰ राम आए ।', 'वे बैठे ।']],
  ['zh', '我们喝茶。他说：“好！”你呢？', ['我们 喝茶 。', '他 说 ： “ 好 ！ ”', '你 呢 ？']],
  ['th', 'แมวกินปลา\nเด็กอ่านหนังสือ', ['แมว กิน ปลา', 'เด็ก อ่าน หนังสือ']],
  ['ar', 'ذَهَبَ الولدُ، ثم عاد. هل دفع ٣٫٥؟', ['ذَهَبَ الولدُ ، ثم عاد .', 'هل دفع ٣٫٥ ؟']],
  ['am', 'ልጁ፡መጣ። ውሃ ጠጣ፡፡ ደህና ነህ፧', ['ልጁ ፡ መጣ ።', 'ውሃ ጠጣ ፡፡', 'ደህና ነህ ፧']],
  ['en', 'Dr. Vale can\'t pay 3.50. "Why?" she asked. See www.example.org.', ["Dr. Vale ca n't pay 3.50 .", '" Why ? " she asked .', 'See www.example.org .']],
  ['fr', 'Il dit : « Viens ! » Elle part.', ['Il dit : « Viens ! »', 'Elle part .']],
  ['de', 'Er rief: „Komm!“ Sie ging.', ['Er rief : „ Komm ! “', 'Sie ging .']],
  ['und', 'nami suru. wen mo.', ['nami suru .', 'wen mo .']],
])('%s: %s', (language, text, sentences) => {
  expect(shown(tokenise(text, { language }))).toEqual(sentences)
})

test("the user's abbreviations and letters stay in their words", () => {
  const options = { language: 'und', letters: '!=', abbreviations: ['bzw.', 'd.h', 'डॉ'] }
  expect(shown(tokenise('!Xoo bzw. =ka d.h. डॉ. Ama', options))).toEqual(['!Xoo bzw. =ka d.h. डॉ. Ama'])
})

test('tokenising loses no character', () => {
  const piece = fc.oneof(
    fc.string({ unit: 'grapheme', maxLength: 3 }),
    fc.constantFrom(' ', '\n', '\r\n\r\n', '.', '"', "n't", 'Dr', '字', 'แมว', '\u0301', '\u200D', '👍🏽', 'www.', '፡'),
  )
  const options = fc.record({
    language: fc.constantFrom('und', 'en', 'th'),
    tokenised: fc.boolean(),
    sentencePerLine: fc.boolean(),
    letters: fc.constantFrom('', "'", '.]^\\-'),
  })
  const visible = (text) => text.replace(/[\s\p{Cc}\u200B\p{Bidi_Control}]/gu, '')
  const property = fc.property(fc.array(piece, { maxLength: 30, size: 'max' }), options, (pieces, tokenising) => {
    const sentences = pairsOf(tokenise(pieces.join(''), tokenising)).map((words) => words.map(([form]) => form))
    expect(visible(sentences.flat().join(''))).toBe(visible(pieces.join('')))
    expect(sentences.every((forms) => forms.length > 0 && forms.every((form) => /^\S+$/.test(form)))).toBe(true)
  })
  fc.assert(property, { seed: 1, numRuns: 200 })
})
