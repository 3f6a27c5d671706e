// The phrases of a FLEx text, with what the file says of each word.
import type { Fields } from '../../corpus/fields'
import { tokenise } from '../../corpus/tokenise'
import { formIn } from '../../corpus/tokenised-text'
import { escapedName } from '../field-names'
import { notInFile } from '../format'
import { childOf, elementsOf, textOf, under, type XmlElement } from '../io/xml'
import type { Reading } from '../reading'
import { clockTime } from '../text/subtitles'
import { categoryIn, type Morpheme, spelledBy, stemsOf, stemTag } from './morphemes'

export interface FlexWord {
  readonly form: string
  /** Missing if the file does not divide the phrase into words. */
  readonly element?: XmlElement
  /** Whether it is in a `punct` item, where FLEx keeps all that it does not analyse, such as numbers. */
  readonly isPunct?: boolean
  /** For one of several in a `punct` item: whether a space follows it there. */
  readonly spaceAfter?: boolean
  readonly morphemes?: readonly Morpheme[]
  readonly gloss?: string
  readonly tag?: string
  readonly isGuess?: boolean
  /** The comment that names the automatic tag which Tagwright wrote. */
  readonly record?: string
}

export interface FlexPhrase {
  readonly element: XmlElement
  /** The item that holds the phrase's written text, if there is one. */
  readonly text: XmlElement | undefined
  readonly words: readonly FlexWord[]
  readonly fields: Fields
}

const TEXT_FIELDS = ['title', 'title-abbreviation', 'source', 'comment', 'genre']

export const itemsOf = (element: XmlElement, type: string): XmlElement[] =>
  element.children.filter(({ name, attributes }) => name === 'item' && attributes.type === type)

export const filledItemsOf = (element: XmlElement, type: string): XmlElement[] => itemsOf(element, type).filter(textOf)

export const statusOf = (element: XmlElement | undefined): string | undefined => element?.attributes.analysisStatus

export const isApproved = (status: string | undefined): boolean => status === undefined || status === 'humanApproved'

/** A later reader compares this comment with the category, to see whether a person has changed it. */
export const guessRecord = (tag: string): string => `<!--Tagwright guessed ${escapedName(tag, /[^\w .]/gu)}-->`

/** Picks among an element's items, which differ in writing system, and remembers the systems that it has seen. */
class WritingSystems {
  readonly seen = new Set<string>()
  chosen: string | undefined

  constructor(chosen?: string) {
    this.chosen = chosen
  }

  pick(element: XmlElement, type: string): XmlElement | undefined {
    const items = filledItemsOf(element, type)
    for (const { attributes } of items) this.seen.add(attributes.lang ?? '')
    if (items.length > 0) this.chosen ??= items[0].attributes.lang ?? ''
    return items.find(({ attributes }) => attributes.lang === this.chosen) ?? items.at(0)
  }

  check(file: string): void {
    const { chosen, seen } = this
    if (chosen && seen.size > 0 && !seen.has(chosen)) throw notInFile(file, 'writing system', chosen, [...seen])
  }
}

const timeOf = (offset = ''): string => (/^\d{1,12}$/.test(offset) ? clockTime(Number(offset)) : '')

export class FlexReader {
  readonly forms: WritingSystems
  readonly tags: WritingSystems
  readonly glosses = new WritingSystems()
  /** The languages that the file declares, other than the vernacular. */
  readonly analysisLanguages: string[] = []
  /** Fields such as the title. In a file of several texts, they are stored with each phrase instead. */
  documentFields: Fields = {}
  readonly #reading: Reading
  #translationLanguage: string | undefined

  constructor(reading: Reading) {
    this.#reading = reading
    this.forms = new WritingSystems(reading.writingSystem)
    this.tags = new WritingSystems(reading.tagWritingSystem)
  }

  #tokenised(text: string): FlexWord[] {
    const tokens = tokenise(text, { ...this.#reading, sentencePerLine: true })
    const { starts, ends } = tokens
    return Array.from(starts, (_, at) => ({
      form: formIn(tokens, at),
      spaceAfter: at + 1 < starts.length ? starts[at + 1] > ends[at] : undefined,
    }))
  }

  #wordsIn(element: XmlElement, text: string): FlexWord[] {
    const analysis = childOf(element, 'morphemes')
    const pos = this.tags.pick(element, 'pos')
    const morphemes = (analysis ? under(analysis, 'morph') : []).map((morph) => {
      const form = textOf(this.forms.pick(morph, 'txt') ?? filledItemsOf(morph, 'cf').at(0))
      const msa = this.tags.pick(morph, 'msa')
      const gloss = textOf(this.glosses.pick(morph, 'gls'))
      return { form, tag: categoryIn(textOf(msa)), gloss, type: morph.attributes.type, msa }
    })
    const form = textOf(this.forms.pick(element, 'txt')) || spelledBy(morphemes)
    if (!form) {
      const marks = textOf(filledItemsOf(element, 'punct').at(0))
      const words = marks.length === 1 ? [{ form: marks }] : this.#tokenised(marks)
      return words.map((word) => ({ ...word, element, isPunct: true }))
    }
    const ownTag = categoryIn(textOf(pos))
    const status = statusOf(ownTag ? pos : stemsOf(morphemes).at(0)?.msa) ?? statusOf(analysis)
    const gloss = textOf(this.glosses.pick(element, 'gls'))
    const record = /^<!--Tagwright guessed .*?-->/.exec(text.slice(element.contentStart, element.end))?.[0]
    const isCorrected = !!ownTag && !!record && record !== guessRecord(ownTag)
    const isGuess = !isApproved(status) && !isCorrected
    return [{ form, element, morphemes, gloss, tag: ownTag || stemTag(morphemes), isGuess, record }]
  }

  #fieldsOf(phrase: XmlElement): Fields {
    const fields = new Map<string, string>()
    for (const item of [...filledItemsOf(phrase, 'gls'), ...filledItemsOf(phrase, 'lit')]) {
      const { lang = '', type } = item.attributes
      if (type === 'gls') this.#translationLanguage ??= lang
      const kind = type === 'lit' ? `literal ${lang}` : lang === this.#translationLanguage ? '' : lang
      const name = `translation ${kind}`.trim()
      fields.set(name, `${fields.get(name) ?? ''} ${textOf(item)}`.trim())
    }
    const { speaker = '', 'begin-time-offset': start, 'end-time-offset': end } = phrase.attributes
    const reference = textOf(filledItemsOf(phrase, 'segnum').at(0))
    const others = Object.entries({ speaker: speaker.trim(), start: timeOf(start), end: timeOf(end), reference })
    return Object.fromEntries([...fields, ...others.filter(([, value]) => value)])
  }

  *phrases(file: string, text: string): Generator<FlexPhrase> {
    const hasSeveralTexts = text.indexOf('<interlinear-text') !== text.lastIndexOf('<interlinear-text')
    const textFields = new Map<string, string>()
    let textEnd = -1
    for (const part of elementsOf(file, text, 'document', ['item', 'phrases', 'language', 'objects'])) {
      if (hasSeveralTexts && part.contentStart > textEnd) {
        textFields.clear()
        textEnd = text.indexOf('</interlinear-text', part.contentStart) >>> 0
      }
      const { type = '', lang, vernacular } = part.attributes
      if (part.name === 'language' && lang && vernacular !== 'true') this.analysisLanguages.push(lang)
      if (part.name === 'item' && TEXT_FIELDS.includes(type) && !textFields.has(type) && textOf(part))
        textFields.set(type, textOf(part))
      // Some versions call a phrase <word>, so any child of <phrases> is one.
      for (const element of part.name === 'phrases' ? part.children : []) {
        const divided = under(element, 'words', 'word').flatMap((word) => this.#wordsIn(word, text))
        const item = divided.length > 0 ? filledItemsOf(element, 'txt').at(0) : this.forms.pick(element, 'txt')
        const fields = { ...(hasSeveralTexts && Object.fromEntries(textFields)), ...this.#fieldsOf(element) }
        yield { element, text: item, words: divided.length > 0 ? divided : this.#tokenised(textOf(item)), fields }
      }
    }
    if (!hasSeveralTexts) this.documentFields = Object.fromEntries(textFields)
    for (const systems of [this.forms, this.tags]) systems.check(file)
  }
}
