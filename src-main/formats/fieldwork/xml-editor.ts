// Changes to an XML file that leave all its other bytes as they are.
import { encodingOf, type SourceFile } from '../io/decode'
import { editedBytes, type TextEdit } from '../io/text-edits'
import type { XmlElement } from '../io/xml'

export interface NewElement {
  readonly name: string
  /** Attributes without a value are left out. */
  readonly attributes?: Readonly<Record<string, string | undefined>>
  readonly content?: string | readonly NewElement[]
}

const ENTITIES: Readonly<Record<string, string>> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' }
const NOT_IN_XML = /[^\t\n\r\x20-\uD7FF\uE000-\uFFFD\u{10000}-\u{10FFFF}]/gu
const ATTRIBUTE = /\s+([^\s=]+)\s*=\s*(?:"[^"]*"|'[^']*')/g

const escaped = (text: string): string => text.replace(NOT_IN_XML, '\uFFFD').replace(/[&<>"]/g, (c) => ENTITIES[c])

const attributeText = (name: string, value: string | undefined): string =>
  value === undefined ? '' : ` ${name}="${escaped(value)}"`

/** @param margin The line break and the indentation before the element. @param step What each level adds to it. */
function written({ name, attributes = {}, content }: NewElement, margin: string, step: string): string {
  const opening = `<${name}${Object.entries(attributes)
    .map(([key, value]) => attributeText(key, value))
    .join('')}`
  if (content === undefined) return `${opening}/>`
  if (typeof content === 'string') return `${opening}>${escaped(content)}</${name}>`
  return `${opening}>${allWritten(content, margin + step, step)}${margin}</${name}>`
}

const allWritten = (elements: readonly NewElement[], margin: string, step: string): string =>
  elements.map((element) => margin + written(element, margin, step)).join('')

export class XmlEditor {
  readonly #file: SourceFile
  readonly #text: string
  readonly #encoding: string
  /** One level of indentation. */
  readonly #step: string
  readonly #edits: TextEdit[] = []

  /** @param text The file as it was decoded. */
  constructor(file: SourceFile, text: string, encoding?: string) {
    this.#file = file
    this.#text = text
    this.#encoding = encodingOf(file.bytes, encoding)
    this.#step = /[\r\n]([ \t]+)<\w/.exec(text)?.[1] ?? ''
  }

  #startOf({ contentStart }: XmlElement): number {
    return this.#text.lastIndexOf('<', contentStart - 1)
  }

  #spaceBefore(offset: number): string {
    let start = offset
    while (/\s/.test(this.#text.charAt(start - 1))) start--
    return this.#text.slice(start, offset)
  }

  /** The line break and the indentation before an element, if it begins a line. */
  #marginOf(element: XmlElement): string {
    return /(?:\r\n|\r|\n)[ \t]*$/.exec(this.#spaceBefore(this.#startOf(element)))?.[0] ?? ''
  }

  #setContent(element: XmlElement, text: string): void {
    const { contentStart, end, name } = element
    if (contentStart === end) this.#edits.push({ start: end - '/>'.length, end: end, text: `>${text}</${name}>` })
    else this.#edits.push({ start: contentStart, end: this.#text.lastIndexOf('<', end - 1), text })
  }

  setText(element: XmlElement, text: string): void {
    this.#setContent(element, escaped(text))
  }

  /** Sets an attribute, or removes it if no value is given. */
  setAttribute(element: XmlElement, name: string, value?: string): void {
    if (element.attributes[name] === value) return
    const start = this.#startOf(element)
    const tag = this.#text.slice(start, element.contentStart)
    const old = [...tag.matchAll(ATTRIBUTE)].find((match) => match[1] === name)
    const from = start + (old?.index ?? tag.replace(/\/?>$/, '').trimEnd().length)
    this.#edits.push({ start: from, end: from + (old?.[0].length ?? 0), text: attributeText(name, value) })
  }

  /** Replaces the comment that directly follows the element's start tag. */
  setOpeningComment({ contentStart: start }: XmlElement, old = '', comment = ''): void {
    if (comment !== old) this.#edits.push({ start, end: start + old.length, text: comment })
  }

  remove(element: XmlElement): void {
    this.#edits.push({ start: this.#startOf(element) - this.#marginOf(element).length, end: element.end, text: '' })
  }

  addAfter(sibling: XmlElement, elements: readonly NewElement[]): void {
    const margin = this.#marginOf(sibling)
    this.#edits.push({ start: sibling.end, end: sibling.end, text: allWritten(elements, margin, margin && this.#step) })
  }

  /** Adds elements as the last children. For a parent without children, call it only once. */
  append(parent: XmlElement, elements: readonly NewElement[]): void {
    const last = parent.children.at(-1)
    if (last) return this.addAfter(last, elements)
    const margin = this.#marginOf(parent)
    const step = margin && this.#step
    this.#setContent(parent, allWritten(elements, margin + step, step) + margin)
  }

  bytes(): Uint8Array {
    // An ASCII file reads as UTF-8 whatever encoding it declares, but other programs follow the declaration.
    const declaresOther = /^\s*<\?xml[^>]*encoding\s*=\s*["'](?!utf)/i.test(this.#text)
    const isUnicode = !declaresOther && /^utf/i.test(this.#encoding)
    const spelled = (text: string): string => text.replace(/\P{ASCII}/gu, (letter) => `&#${letter.codePointAt(0)};`)
    const edits = isUnicode ? this.#edits : this.#edits.map((edit) => ({ ...edit, text: spelled(edit.text) }))
    return editedBytes(this.#file, this.#text, edits, this.#encoding)
  }
}
