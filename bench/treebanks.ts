// The annotated corpora that speed and accuracy are measured on. They are not part of the project.
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { joinInto, Numbering, range } from '../src-main/arrays'
import { formAt, sentenceCount, wordsOf } from '../src-main/corpus/corpus'
import { NO_FIELDS } from '../src-main/corpus/fields'
import { UNKNOWN_LANGUAGE, type Words } from '../src-main/corpus/forms'
import { type Interlinear, interlinearOf } from '../src-main/corpus/interlinear'
import { namesOf, type TagDefinition } from '../src-main/corpus/tag-set'
import type { TagColumn } from '../src-main/formats/reading'
import { conllu } from '../src-main/formats/text/conllu'
import { penn } from '../src-main/formats/text/penn'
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
export const GLOSSED_TREEBANK: Treebank = { name: 'Bambara', files: /^bm_crb-/ }
export const LARGE_TREEBANK: Treebank = { name: 'EWT train', files: /^en_ewt-ud-train/, tagColumn: 'xpos' }
export const WSJ: Treebank = { name: 'WSJ', files: /\.mrg$/ }

export interface GoldCorpus {
  readonly words: Words
  readonly tags: readonly TagDefinition[]
  readonly gold: Int16Array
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
  return { words, tags, interlinear, gold: joinInto(new Int16Array(words.formOf.length), parts) }
}

/** Some of its sentences, without the interlinear. */
export function partOf({ words, tags, gold }: GoldCorpus, isKept: (sentence: number) => boolean): GoldCorpus {
  const forms = new Numbering<string>()
  const [kept, sentenceStarts] = [[] as number[], [0]]
  for (const sentence of range(sentenceCount(words)).filter(isKept)) {
    for (let word = words.sentenceStarts[sentence]; word < words.sentenceStarts[sentence + 1]; word++) kept.push(word)
    sentenceStarts.push(kept.length)
  }
  const formOf = Int32Array.from(kept, (word) => forms.add(formAt(words, word)))
  return {
    words: { language: words.language, forms: forms.items, formOf, sentenceStarts: Int32Array.from(sentenceStarts) },
    tags,
    gold: Int16Array.from(kept, (word) => gold[word]),
    interlinear: {},
  }
}
