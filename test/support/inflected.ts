// A toy language in which articles, adjectives and nouns agree in number, and verbs show tense.
import { seededRandom } from '../../src-main/random'

const STEMS = {
  NOUN: 'kalam torin beshk mirad 𐐨𐐩𐐪𐐫 dovan pilur gesot rumak nefil zabor hulen',
  VERB: 'sarv tolm brek vand gurs plim',
  ADJ: 'lum fres gorn',
}

/** Each word is [form, lemma, tag, features]. The adjective shows no number, so only its noun can tell. */
export function inflectedSentences(count, seed = 1) {
  const random = seededRandom(seed)
  const pick = (items) => items[Math.floor(random() * items.length)]
  const stem = (tag) => pick(STEMS[tag].split(' '))
  const phrase = () => {
    if (random() < 0.15) return [pick(['Oslava', 'Brenik', 'Tamuz'].map((name) => [name, name, 'PROPN', '_']))]
    const [article, ending, number] = pick([
      ['te', 'o', 'Number=Sing'],
      ['tes', 'ami', 'Number=Plur'],
    ])
    const noun = stem('NOUN')
    const adjective = stem('ADJ')
    return [
      [article, 'te', 'DET', number],
      [noun + ending, `${noun}o`, 'NOUN', number],
      ...(random() < 0.4 ? [[`${adjective}y`, `${adjective}y`, 'ADJ', number]] : []),
    ]
  }
  return Array.from({ length: count }, () => {
    const verb = stem('VERB')
    const [ending, tense] = pick([
      ['et', 'Tense=Pres'],
      ['ila', 'Tense=Past'],
    ])
    const [[form, ...first], ...rest] = [
      ...phrase(),
      [verb + ending, `${verb}are`, 'VERB', tense],
      ...phrase(),
      ['.', '.', 'PUNCT', '_'],
    ]
    return [[form[0].toUpperCase() + form.slice(1), ...first], ...rest]
  })
}

export const inflectedText = (count, seed = 1) =>
  inflectedSentences(count, seed)
    .map((words) => words.map(([form]) => form).join(' '))
    .join('\n')

export const inflectedConllu = (count, seed = 1) =>
  inflectedSentences(count, seed)
    .map(
      (words) =>
        `${words.map(([form, lemma, tag, features], at) => [at + 1, form, lemma, tag, '_', features, '_', '_', '_', '_'].join('\t')).join('\n')}\n\n`,
    )
    .join('')
