// The annotated corpora that speed and accuracy are measured on. They are not part of the project.
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { joinInto, Numbering, range } from '../src-main/arrays'
import { formAt, sentenceCount, wordsOf } from '../src-main/corpus/corpus'
import { NO_FIELDS } from '../src-main/corpus/fields'
import { UNKNOWN_LANGUAGE, type Words } from '../src-main/corpus/forms'
import { type Interlinear, interlinearOf } from '../src-main/corpus/interlinear'
import { namesOf, type TagDefinition } from '../src-main/corpus/tag-set'
import { valuesOf } from '../src-main/formats/formats'
import type { TagColumn } from '../src-main/formats/reading'
import { conllu } from '../src-main/formats/text/conllu'
import { penn } from '../src-main/formats/text/penn'
import type { Morphology } from '../src-main/morphology/guesses'
import type { Values } from '../src-main/tagging/values'
import { tagSetHolding } from '../src-main/workbench/knowledge/built-in'

export interface Treebank {
  readonly name: string
  readonly files: RegExp
  readonly tagColumn?: TagColumn
}

/** The first three played no part in choosing any setting. */
export const TREEBANKS: readonly Treebank[] = [
  { name: 'Italian', files: /^it_pud-/ },
  { name: 'Vietnamese', files: /^vi_vtb-ud-test/ },
  { name: 'Chinese', files: /^zh_gsd-ud-test/ },
  { name: 'Finnish', files: /^fi_ftb-ud-(dev|test)/ },
  { name: 'Erzya', files: /^myv_jr-/ },
  { name: 'North Sami', files: /^sme_giella-/ },
  { name: 'Uyghur', files: /^ug_udt-/ },
  { name: 'Wolof', files: /^wo_wtb-/ },
  { name: 'Welsh', files: /^cy_ccg-/ },
  { name: 'Afrikaans', files: /^af_afribooms-/ },
  { name: 'English', files: /^en_ewt-ud-(dev|test)/ },
  { name: 'English-Penn', files: /^en_ewt-ud-(dev|test)/, tagColumn: 'xpos' },
]
const named = (...names: string[]): Treebank[] => names.flatMap((own) => TREEBANKS.filter(({ name }) => name === own))

/** The settings for lemmas and features were chosen on these. */
export const MORPHOLOGY_TREEBANKS: readonly Treebank[] = [
  ...named('Finnish', 'North Sami', 'Erzya'),
  { name: 'Polish', files: /^pl_pud-/ },
  ...named('Welsh', 'Italian', 'Wolof'),
]
export const UNTUNED_MORPHOLOGY_TREEBANKS: readonly Treebank[] = [
  ...named('English', 'Afrikaans', 'Uyghur'),
  { name: 'Arabic', files: /^ar_pud-/ },
  { name: 'Coptic', files: /^cop_scriptorium-/ },
]
export const GLOSSED_TREEBANK: Treebank = { name: 'Bambara', files: /^bm_crb-/ }
export const LARGE_TREEBANK: Treebank = { name: 'EWT train', files: /^en_ewt-ud-train/, tagColumn: 'xpos' }
export const WSJ: Treebank = { name: 'WSJ', files: /\.mrg$/ }

export interface GoldCorpus {
  readonly words: Words
  readonly tags: readonly TagDefinition[]
  readonly gold: Int16Array
  readonly values: Morphology<Values>
  readonly interlinear: Interlinear
}

export function loadTreebank(folder: string, { name, files, tagColumn }: Treebank): GoldCorpus {
  const texts = readdirSync(folder)
    .filter((file) => files.test(file))
    .sort()
    .map((file) =>
      (file.endsWith('.mrg') ? penn : conllu).read(
        { name: file, bytes: readFileSync(join(folder, file)) },
        { language: UNKNOWN_LANGUAGE, tagColumn },
      ),
    )
  if (texts.length === 0) throw new Error(`${folder} has no files for ${name}, whose names match ${files}.`)
  const words = wordsOf(texts, UNKNOWN_LANGUAGE)
  const tags = tagSetHolding([...new Set(texts.flatMap((text) => text.tags.names))])
  const positions = new Numbering(namesOf(tags))
  const parts = texts.map(({ tags: { names, tagOf } }) => tagOf.map((tag) => positions.numberOf(names[tag])))
  const interlinear = interlinearOf(texts, ({ fields }) => fields ?? NO_FIELDS)
  return {
    words,
    tags,
    interlinear,
    values: valuesOf(texts),
    gold: joinInto(new Int16Array(words.formOf.length), parts),
  }
}

/** Some of its sentences, without the interlinear. */
export function partOf({ words, tags, gold, values }: GoldCorpus, isKept: (sentence: number) => boolean): GoldCorpus {
  const forms = new Numbering<string>()
  const kept: number[] = []
  const sentenceStarts = [0]
  for (const sentence of range(sentenceCount(words)).filter(isKept)) {
    for (let word = words.sentenceStarts[sentence]; word < words.sentenceStarts[sentence + 1]; word++) kept.push(word)
    sentenceStarts.push(kept.length)
  }
  const keptOf = (own?: Values): Values | undefined =>
    own && { names: own.names, valueOf: Int32Array.from(kept, (word) => own.valueOf[word]) }
  const formOf = Int32Array.from(kept, (word) => forms.add(formAt(words, word)))
  return {
    words: { language: words.language, forms: forms.items, formOf, sentenceStarts: Int32Array.from(sentenceStarts) },
    tags,
    gold: Int16Array.from(kept, (word) => gold[word]),
    values: { lemma: keptOf(values.lemma), features: keptOf(values.features) },
    interlinear: {},
  }
}
