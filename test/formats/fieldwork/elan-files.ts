import { fileOf } from '../../support/toys'

const escaped = (text) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;')
const CONSTRAINTS = { parts: 'Symbolic_Subdivision', one: 'Symbolic_Association' }

/**
 * An ELAN file from a line for each tier: "id < parent : values" has one remark on each of the parent's annotations,
 * "id << parent : values" divides them at spaces, and "id : values" has no parent. Values are divided by "|". Each
 * annotation without a parent has the second of its place to itself. An empty value gives no annotation.
 */
export function elanFile(...lines) {
  const idsOf = new Map()
  let [lastId, seconds] = [0, 0]
  const tiers = lines.map((line) => {
    const [, id, sign, parent, list] = /^(.+?)(?: (<<?) (.+?))? : (.*)$/.exec(line)
    const type = { '<': 'one', '<<': 'parts' }[sign] ?? 'top'
    const ids = []
    idsOf.set(id, ids)
    const annotations = list.split('|').flatMap((values, at) =>
      (type === 'parts' ? values.split(' ') : [values]).filter(Boolean).map((value, place) => {
        const previous = place > 0 ? ` PREVIOUS_ANNOTATION="${ids.at(-1)}"` : ''
        ids.push(`a${++lastId}`)
        seconds = Math.max(seconds, parent ? 0 : at + 1)
        const [name, link] = parent
          ? ['REF_ANNOTATION', `ANNOTATION_REF="${idsOf.get(parent)[at]}"${previous}`]
          : ['ALIGNABLE_ANNOTATION', `TIME_SLOT_REF1="t${at}" TIME_SLOT_REF2="t${at + 1}"`]
        return `<ANNOTATION><${name} ANNOTATION_ID="a${lastId}" ${link}><ANNOTATION_VALUE>${escaped(value)}</ANNOTATION_VALUE></${name}></ANNOTATION>`
      }),
    )
    return `<TIER TIER_ID="${id}" LINGUISTIC_TYPE_REF="${type}"${parent ? ` PARENT_REF="${parent}"` : ''}>${annotations.join('')}</TIER>`
  })
  const slots = Array.from(
    { length: seconds + 1 },
    (_, at) => `<TIME_SLOT TIME_SLOT_ID="t${at}" TIME_VALUE="${at}000"/>`,
  )
  const parts = [
    `<ANNOTATION_DOCUMENT AUTHOR="" DATE="2024-03-01T09:00:00" VERSION="3.0"><HEADER/><TIME_ORDER>${slots.join('')}</TIME_ORDER>`,
    ...tiers,
    '<LINGUISTIC_TYPE LINGUISTIC_TYPE_ID="top"/>',
    ...Object.entries(CONSTRAINTS).map(
      ([id, name]) => `<LINGUISTIC_TYPE LINGUISTIC_TYPE_ID="${id}" CONSTRAINTS="${name}"/>`,
    ),
    ...Object.values(CONSTRAINTS).map((name) => `<CONSTRAINT STEREOTYPE="${name}"/>`),
  ]
  return fileOf('t.eaf', `${parts.join('\n')}\n</ANNOTATION_DOCUMENT>\n`)
}

/** Layouts that corpora have: the tiers, their right roles, and the sentences that they give. */
export const LAYOUTS = {
  'no name says anything': [
    [
      'k1 : s.1|s.2',
      'k2 < k1 : The child saw the fish|They swam and left',
      'k3 < k1 : nami kisuru tolaka|mo pelika',
      'k4 << k3 : nami kisuru tolaka|mo pelika',
      'k5 << k4 : nami|ki- suru|tola -ka|mo|peli -ka',
      'k6 < k5 : child|PL|fish|see|PST|then|swim|PST',
      'k7 < k5 : n|pfx|n|v|sfx|adv|v|sfx',
    ],
    'ignore translation text words morphemes glosses categories',
    ['nami/n kisuru/n tolaka/v', 'mo/adv pelika/v'],
  ],
  'words directly under references': [
    ['ref : s.1|s.2', 'tx << ref : nami tolaka|mo', 'mr << tx : nami|tola -ka|mo', 'xx < ref : anak lihat|lalu'],
    'ignore words morphemes ignore',
    ['nami tolaka', 'mo'],
  ],
  'two tiers of words, of which the second has tags': [
    ['tx : nami tolaka', 'word << tx : nami tolaka', 'ipa << tx : ɲæmɪ tʰɔɫəgə', 'class < ipa : n|v'],
    'text ignore words categories',
    ['ɲæmɪ/n tʰɔɫəgə/v'],
  ],
  'a tier that marks only some words': [
    ['tx : nami kisuru tolaka mo|wen pelika kisuru', 'loans << tx : nami|wen'],
    'text ignore',
    ['nami kisuru tolaka mo', 'wen pelika kisuru'],
  ],
  'tone numbers, and hyphens as morphemes of their own': [
    [
      'ref : 2018.001|2018.002',
      'po < ref : na4 su3ru2, to1|mo6 to1',
      'mb << po : na4 su3 - ru2 to1|mo6 to1',
      'ge < mb : child|water|-|animal|see|then|see',
      'ps < mb : n|n|-|n|v|adv|v',
    ],
    'ignore text morphemes glosses categories',
    ['na4/n su3ru2/n , to1/v', 'mo6/adv to1/v'],
  ],
  'a language code that looks like the name of a role': [
    [
      'A_phrase-txt-gn : nami tolaka',
      'A_word-txt-gn << A_phrase-txt-gn : nami tolaka',
      'A_word-pos-fr < A_word-txt-gn : nom',
    ],
    'text words categories',
    ['nami/nom tolaka'],
  ],
  'whole lines of morphemes and glosses': [
    [
      'speech : nami kisuru tolaka.|mo pelika',
      'phonemic < speech : nami\tki–suru\ttola–ka|mo\tpeli–ka',
      'phonemicTranslation < speech : child\tPL-fish\tsee-PST|then\tswim-PST',
      'englishGloss < speech : The child saw some fish.|Then they swam away.',
    ],
    'text morphemes glosses translation',
    ['nami kisuru tolaka .', 'mo pelika'],
  ],
  "an analyser's lemmas, with categories and features under them": [
    [
      'orth : kisuru mo',
      'word << orth : kisuru mo',
      'lemma << word : suru|mo moo',
      'pos << lemma : N|Adv|Pron',
      'morph << pos : Pl+Nom|_|Sg+Nom',
    ],
    'text words ignore categories ignore',
    ['kisuru/N mo'],
  ],
  'markers and comments beside the speech': [
    ['marker : talk begins|talk ends', 'comments : the door is shut', 'Ama : nami tolaka', 'Kofi : |mo pelika'],
    'ignore ignore text text',
    ['nami tolaka', 'mo pelika'],
  ],
  'a translation that only shares the times': [
    ['two : The child saw the fish|And they swam', 'one : nami kisuru tolaka|mo pelika'],
    'translation text',
    ['nami kisuru tolaka', 'mo pelika'],
  ],
  'paragraphs, and phrases that are only numbered': [
    [
      'interlinear-text-title-en : The river',
      'A_paragraph : 1',
      'A_phrase-segnum-en << A_paragraph : 1.1 1.2',
      'A_phrase-gls-en < A_phrase-segnum-en : A child saw.|It swam.',
      'A_word-txt-qaa << A_phrase-segnum-en : nami tolaka .|pelika',
      'A_word-pos-en < A_word-txt-qaa : n|v||v',
      'A_morph-txt-qaa << A_word-txt-qaa : nami|tola -ka||peli -ka',
      'A_morph-type < A_morph-txt-qaa : stem|stem|suffix|stem|suffix',
    ],
    'ignore ignore ignore translation words categories morphemes morpheme-types',
    ['nami/n tolaka/v .', 'pelika/v'],
  ],
  'a speaker whose speech is on a tier of another name': [
    [
      'ref@A : s.1',
      'tx@A < ref@A : su mo',
      'ft@A < ref@A : A fish',
      'ref@B : |s.2',
      'po@B < ref@B : eya la',
      'ft@B < ref@B : Yes',
    ],
    'ignore text translation text',
    ['su mo', 'eya la'],
  ],
  'a name that holds words for one speaker and utterances for another': [
    ['ref@A : s.1', 'tx@A << ref@A : su mo wen la', 'ref@B : |s.2', 'tx@B < ref@B : eya la'],
    'ignore words text',
    ['su mo wen la', 'eya la'],
  ],
  'numbered speakers, whose text is in another script than their words': [
    ['ev1 : нами толака|су мо', 'w1 << ev1 : nami tolaka', 'ev2 : ||эя ла', 'w2 << ev2 : '],
    'text words',
    ['nami tolaka', 'су мо', 'эя ла'],
  ],
  'a normalised text that is missing for one utterance': [
    ['said : eh tolka mo|wen su', 'norm < said : tolaka mo', 'mb << norm : tola -ka mo'],
    'text text morphemes',
    ['tolaka mo', 'wen su'],
  ],
  "a speaker's initials that look like the name of a role": [
    ['GM : su mo', 'NT : |la su'],
    'text text',
    ['su mo', 'la su'],
  ],
  'unnamed comments in the pauses of an analysed text': [
    ['tx : su mo', 'w << tx : su mo', 'Jo : |door slams|check this later'],
    'text words ignore',
    ['su mo'],
  ],
  'discourse codes under the words': [
    ['tx : su mo la', 'w << tx : su mo la', 'x < w : np.h:s|other|v:pred'],
    'text words ignore',
    ['su mo la'],
  ],
  'sounds beside speech in English': [
    ['intervals : ð|e', 'sentence : this is the river|and that is a fish'],
    'ignore text',
    ['this is the river', 'and that is a fish'],
  ],
  'one speaker has words in only some utterances': [
    [
      'tx@A : su mo||la wen.',
      'w@A << tx@A : su mo',
      'pos@A < w@A : n',
      'tx@B : |eya',
      'w@B << tx@B : ',
      'pos@B < w@B : ',
    ],
    'text words categories',
    ['su/n mo', 'eya', 'la wen .'],
  ],
}
