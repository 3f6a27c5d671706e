// The body of a Word file, as it reads with every change accepted. It is parsed as a stream, since it may be large.
import { SaxesParser } from 'saxes'
import { shownIn } from './fonts'
import { checkAttributes, checkDepth, raised, type RunningText } from './running-text'

/** Elements whose contents are not read, and what the user is told of them. */
const LEFT_OUT = new Map([
  ['del', 'deleted change'],
  ['footnoteReference', 'footnote'],
  ['endnoteReference', 'endnote'],
  ['commentReference', 'comment'],
  ['rt', 'ruby reading'],
  ['oMath', 'equation'],
  ['altChunk', 'embedded file'],
  ['relIds', 'SmartArt diagram'],
  ['chart', 'chart'],
  ['OLEObject', 'embedded file'],
  ['moveFrom', ''],
  ['rPrChange', ''],
  ['pPrChange', ''],
  ['tabs', ''],
])

const CHARACTERS = new Map([
  ['tab', ' '],
  ['ptab', ' '],
  ['br', '\n'],
  ['cr', '\n'],
  ['noBreakHyphen', '-'],
])

/** Fields whose results repeat headings and page numbers, or a footnote's mark. */
const GENERATED_FIELDS = new Map([
  ['TOC', 'contents list'],
  ['INDEX', 'index list'],
  ['NOTEREF', 'footnote mark'],
])

export const isOn = (value: string | undefined): boolean => !['0', 'false', 'off'].includes(value ?? '')

const localName = (name: string): string => name.slice(name.indexOf(':') + 1)

type Attribute = (name: string) => string | undefined

/** The formatting that changes what a text says. */
export interface Look {
  isHidden?: boolean
  isRaised?: boolean
  /** Word has one font for ASCII, and one for the other Latin letters. */
  asciiFont?: string
  otherFont?: string
}

/** What one property of a run or a style sets. */
export function lookFrom(name: string, attribute: Attribute): Look {
  if (name === 'vanish') return { isHidden: isOn(attribute('val')) }
  if (name === 'vertAlign') return { isRaised: attribute('val') === 'superscript' }
  if (name !== 'rFonts') return {}
  const asciiFont = attribute('asciiTheme') ?? attribute('ascii')
  const otherFont = attribute('hAnsiTheme') ?? attribute('hAnsi') ?? asciiFont
  return { ...(asciiFont && { asciiFont }), ...(otherFont && { otherFont }) }
}

interface Paragraph {
  text: string
  look: Look
  /** True if the paragraph continues in the next one, because its end was deleted or it is only a drop capital. */
  runsOn: boolean
}

/** A field is a code and then its result. The result of one inside another's code is not shown. */
interface Field {
  code: string
  isShown: boolean
  /** How much text came before it. */
  readonly start: number
  /** A drop-down list has no result, but only its entries and the number of the chosen one. */
  readonly entries: string[]
  chosen?: number
}

const SYMBOL_FIELD = /^\s*SYMBOL\s+(\w+)(?:.*\\f\s*"?([^"\\]+))?/i

/** @param looks Those of the styles, by their ids. */
export function readBody(
  xml: string,
  looks: ReadonlyMap<string | undefined, Look>,
  text: RunningText,
  file: string,
): void {
  const open: string[] = []
  /** The open paragraphs. There are several inside a text box. */
  const paragraphs: Paragraph[] = []
  /** Text boxes are written after the paragraph that holds them, so that they do not interrupt it. */
  const textBoxes: string[] = []
  const runs: (Look & { isNoteMark?: boolean })[] = []
  const fields: Field[] = []
  /** Word may store two versions of the same content. For each open choice, this is the amount of text before it. */
  const choices: number[] = []
  let skippedDepth = Infinity
  let written = 0
  let attributeCount = 0
  /** Whether the content control that is being opened was never filled in. */
  let showsPrompt = false

  /** @param font For a sign that names its own font. */
  const write = (characters: string, font?: string): void => {
    const paragraph = paragraphs.at(-1)
    const { isNoteMark, isHidden, isRaised, asciiFont, otherFont } = runs.at(-1) ?? {}
    if (!paragraph || isNoteMark || fields.some(({ isShown }) => !isShown)) return
    if (isHidden) return text.leaveOut('hidden passage')
    const shown = characters.replace(/[ -~]+|[\xA1-\xFF\uF020-\uF0FF\p{sc=Myanmar}]+/gu, (part) =>
      shownIn(font ?? (part[0] <= '~' ? asciiFont : otherFont), part, text),
    )
    // A symbol font keeps its signs in the private use area, where they stand for no character.
    if (font !== undefined && /\p{C}/u.test(shown)) return text.leaveOut('symbol-font sign')
    paragraph.text += isRaised ? raised(shown) : shown
    written += shown.length
  }

  const endField = ({ code, entries, chosen = 0, start }: Field): void => {
    if (written > start) return
    const [, sign, font = ''] = SYMBOL_FIELD.exec(code) ?? []
    if (sign) write(String.fromCharCode(Number(sign)), font.trim())
    else if (entries[chosen]) write(entries[chosen])
  }

  const markField = (type: string | undefined): void => {
    const field = type === 'end' ? fields.pop() : fields.at(-1)
    const generated = GENERATED_FIELDS.get(field?.code.trim().split(' ')[0].toUpperCase() ?? '')
    if (type === 'begin') checkDepth(file, fields.push({ code: '', isShown: false, start: written, entries: [] }))
    else if (type === 'end') return field && endField(field)
    else if (generated) text.leaveOut(generated)
    else if (field) field.isShown = true
  }

  const kindLeftOut = (name: string): string | undefined => {
    if (name === 'Fallback' && written > (choices.at(-1) ?? written)) return ''
    return name === 'sdtContent' && showsPrompt ? 'unanswered prompt' : LEFT_OUT.get(name)
  }

  const begin = (name: string, attribute: Attribute): void => {
    const paragraph = paragraphs.at(-1)
    const run = runs.at(-1)
    const field = fields.at(-1)
    const owner = open.at(-3)
    if (paragraph && owner === 'pPr' && (name === 'del' || name === 'moveFrom')) paragraph.runsOn = true
    if (run && isOn(attribute('customMarkFollows') ?? 'off')) run.isNoteMark = true
    const leftOut = kindLeftOut(name)
    if (leftOut !== undefined) {
      if (leftOut) text.leaveOut(leftOut)
      skippedDepth = open.length
    } else if (name === 'p') paragraphs.push({ text: '', look: { ...looks.get('') }, runsOn: false })
    else if (name === 'r') runs.push({ ...paragraph?.look })
    else if (name === 'AlternateContent') choices.push(written)
    else if (name === 'fldChar') markField(attribute('fldCharType'))
    else if (name === 'sym') write(String.fromCharCode(parseInt(attribute('char') ?? '', 16)), attribute('font') ?? '')
    else if (name === 'sdt' || name === 'showingPlcHdr') showsPrompt = name !== 'sdt' && isOn(attribute('val'))
    else if (name === 'textpath' && attribute('string')) text.leaveOut('WordArt shape')
    else if (field && open.at(-2) === 'ddList') {
      // The choice comes before the default in the file.
      if (name === 'listEntry') field.entries.push(attribute('val') ?? '')
      else field.chosen ??= Number(attribute('val'))
    } else if (run && owner === 'r' && open.at(-2) === 'rPr')
      Object.assign(run, name === 'rStyle' ? looks.get(attribute('val')) : lookFrom(name, attribute))
    else if (paragraph && name === 'pStyle') Object.assign(paragraph.look, looks.get(attribute('val')))
    else if (paragraph && name === 'framePr') paragraph.runsOn = (attribute('dropCap') ?? 'none') !== 'none'
    else if (CHARACTERS.has(name)) write(CHARACTERS.get(name) ?? '')
  }

  const endParagraph = ({ text: content, runsOn }: Paragraph): void => {
    if (paragraphs.length > 0) return void textBoxes.push(content)
    text.addLines(content)
    if (runsOn && textBoxes.length === 0) return
    text.endParagraph()
    for (const box of textBoxes.splice(0)) {
      text.addLines(box)
      text.endParagraph()
    }
  }

  const parser = new SaxesParser({ position: false, xmlns: false })
  parser.on('attribute', () => checkAttributes(file, ++attributeCount))
  parser.on('opentag', ({ name, attributes }) => {
    attributeCount = 0
    checkDepth(file, open.push(localName(name)))
    if (open[0] !== 'document') throw new Error('This part is not a text.')
    const prefix = name.slice(0, name.indexOf(':') + 1)
    if (open.length < skippedDepth) begin(localName(name), (key) => attributes[prefix + key] ?? attributes[key])
  })
  const readCharacters = (characters: string): void => {
    if (open.length >= skippedDepth) return
    const field = fields.at(-1)
    if (open.at(-1) === 't') write(characters.replace(/\n+/g, ' '))
    else if (field && open.at(-1) === 'instrText') field.code = (field.code + characters).slice(0, 100)
  }
  parser.on('text', readCharacters)
  parser.on('cdata', readCharacters)
  parser.on('closetag', () => {
    const isSkipped = open.length >= skippedDepth
    const name = open.pop()
    if (open.length < skippedDepth) skippedDepth = Infinity
    if (isSkipped) return
    const paragraph = name === 'p' && paragraphs.pop()
    if (paragraph) endParagraph(paragraph)
    else if (name === 'r') runs.pop()
    else if (name === 'AlternateContent') choices.pop()
  })
  parser.write(xml).close()
  if (fields.some(({ isShown }) => !isShown)) throw new Error('A field that never ends hides the rest of the text.')
}
