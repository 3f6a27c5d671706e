// Web pages: the text that a reader sees, without the menus around it.
import { onOneLine } from '../../corpus/tokenised-text'
import type { Format, RawText } from '../format'
import { decodeText, type SourceFile } from '../io/decode'
import type { Reading } from '../reading'
import { shownIn } from './fonts'
import { checkAttributes, checkDepth, checkSize, checkTags, raised, RunningText } from './running-text'

type Attributes = Readonly<Partial<Record<string, string>>>

const namesIn = (list: string): string[] => list.split(/\s+/)

/** Unless its style says otherwise, any other element lies within a line, and may lie within a word. */
const BLOCKS = new Set(
  namesIn(`address article aside blockquote body caption center dd details dialog dir div dl dt fieldset figcaption figure
  footer form h1 h2 h3 h4 h5 h6 header hgroup hr legend li main menu nav ol p pre section summary table td th tr ul`),
)

const byName = (kinds: Record<string, string>): Map<string, string> =>
  new Map(Object.entries(kinds).flatMap(([kind, names]) => namesIn(names).map((name) => [name, kind] as const)))

const LEFT_OUT_ELEMENTS = byName({
  script: 'script noscript',
  'style sheet': 'style',
  menu: 'nav menu',
  'form control': 'button select textarea datalist',
  'deleted change': 'del',
  'ruby reading': 'rt rtc',
  'embedded object': 'svg math iframe object canvas audio video noembed noframes',
  '': 'title template rp xml',
})

/** Roles, and the classes and ids that wikis, word processors and Markdown converters give. */
const LEFT_OUT_ROLES = byName({
  menu: 'navigation menu menubar nav navbar breadcrumb breadcrumbs toc doc-toc mw-editsection mw-jump-link navbox catlinks',
  'footnote mark': 'doc-noteref noteref footnote-ref msofootnotereference msoendnotereference',
  footnote: 'doc-footnote doc-endnotes footnote footnotes msofootnotetext msoendnotetext reference-text',
  'footnote list': 'reflist mw-references-wrap mw-references',
  'editorial remark': 'inline-template template-fact',
  'page footer': 'contentinfo printfooter',
})

/** These elements are never left out because of their class, since the class only describes their content. */
const CONTENT = /^(?:html|body|main|article|h[1-6])$/
const OWNS_FOOTER = /^(?:article|section|main|blockquote|figure)$/
const HIDING_STYLE = /display\s*:\s*none|visibility\s*:\s*hidden/i

/** @returns The name to use for the element in a note to the user, or undefined if it is not left out. */
function kindLeftOut(name: string, attributes: Attributes, isInArticle: boolean): string | undefined {
  if (LEFT_OUT_ELEMENTS.has(name)) return LEFT_OUT_ELEMENTS.get(name)
  // A page may hide itself until its scripts have run.
  if (name === 'html' || name === 'body') return undefined
  const { role = '', class: classes = '', id = '', style = '', hidden, 'epub:type': type = '' } = attributes
  if ((hidden !== undefined && hidden !== 'until-found') || HIDING_STYLE.test(style)) return 'hidden passage'
  if (name === 'footer' && !isInArticle) return 'page footer'
  if (name === 'ol' && namesIn(classes).includes('references')) return 'footnote list'
  if (name === 'sup' && namesIn(classes).includes('reference')) return 'footnote mark'
  if (CONTENT.test(name) || !(role || type || classes || id)) return undefined
  const roles = namesIn(`${role} ${type} ${name === 'section' ? '' : id} ${classes}`.slice(0, 1000).toLowerCase())
  return LEFT_OUT_ROLES.get(roles.find((one) => LEFT_OUT_ROLES.has(one)) ?? '')
}

const styleReader = (property: string): ((attributes: Attributes) => string) => {
  const declaration = new RegExp(String.raw`(?:^|;)\s*${property}\s*:\s*([^;]*)`, 'i')
  return ({ style }) => (style && declaration.exec(style)?.[1].trim()) ?? ''
}
const displayOf = styleReader('display')
const alignmentOf = styleReader('vertical-align')
const fontsOf = styleReader('font-family')
const BLOCK_DISPLAY = /^(?:block|flex|grid|flow-root|list-item|table)/i

/** A superscript or a link within the page, which may be a footnote mark. */
interface PossibleMark {
  isRaised: boolean
  isLink: boolean
  text: string
}

const LONGEST_NOTE_MARK = 20
/** Such as [source wanted]. */
const REMARK = /^\s*\[(?=.*\p{L}\p{M}*\p{L})[^[\]]{1,80}\]\s*$/su

function kindOfMark({ isRaised, isLink, text }: PossibleMark): string | undefined {
  if (isRaised && isLink && text.trim().length <= LONGEST_NOTE_MARK) return 'footnote mark'
  return isRaised && REMARK.test(text) ? 'editorial remark' : undefined
}

interface OpenElement {
  readonly name: string
  readonly isBlock?: boolean
  /** The elements inside it inherit these, down to `possibleMark`. */
  readonly isLeftOut?: boolean
  readonly isPreformatted?: boolean
  readonly isInArticle?: boolean
  readonly isInLink?: boolean
  readonly isRaised?: boolean
  readonly font?: string
  readonly possibleMark?: PossibleMark
  /** The state before the element, so that its text can be removed if it turns out to be a menu or a footnote mark. */
  readonly before?: { length: number; links: number; plainPieces: number; restore: () => void }
}

const OUTSIDE: OpenElement = { name: '' }

async function extract({ name: file, bytes }: SourceFile, { encoding }: Reading): Promise<RawText[]> {
  checkSize(file, bytes.length)
  const page = decodeText({ name: file, bytes }, encoding)
  checkTags(file, page)
  const { Parser } = await import('htmlparser2')
  class PageParser extends Parser {
    /** Old pages open a font in each paragraph and never close it, which would count as deep nesting. */
    protected override isVoidElement = (name: string): boolean => name === 'font' || super.isVoidElement(name)
  }

  const text = new RunningText()
  const fields = { title: '', language: '' }
  const open: OpenElement[] = []
  let links = 0
  let plainPieces = 0
  let attributeCount = 0

  /** A block that is styled to lie within a line still does not lie within a word. */
  const separate = ({ name, isBlock }: OpenElement): void => {
    if (isBlock) text.endParagraph()
    else if (BLOCKS.has(name)) text.add(' ')
  }

  const begin = (name: string, attributes: Attributes, outer: OpenElement): OpenElement => {
    if (name === 'html') fields.language ||= (attributes.lang ?? attributes['xml:lang'] ?? '').trim()
    const display = displayOf(attributes)
    const isBlock = BLOCKS.has(name) ? !/^inline$/i.test(display) : BLOCK_DISPLAY.test(display)
    separate({ name, isBlock })
    const kind = kindLeftOut(name, attributes, !!outer.isInArticle)
    if (kind) text.leaveOut(kind)
    if (kind !== undefined) return { name, isBlock, isLeftOut: true }
    if (name === 'br') text.addLines('\n')
    const target = name === 'a' ? attributes.href : undefined
    if (target !== undefined) links++
    const isRaised = name === 'sup' || /^super/i.test(alignmentOf(attributes))
    const mayBeMark = isRaised || !!target?.includes('#')
    const possibleMark = outer.possibleMark ?? (mayBeMark ? { isRaised: false, isLink: false, text: '' } : undefined)
    if (possibleMark && mayBeMark) possibleMark[isRaised ? 'isRaised' : 'isLink'] = true
    const isInDoubt = name === 'ul' || possibleMark !== outer.possibleMark
    const fonts = fontsOf(attributes) || attributes.face
    return {
      name,
      isBlock,
      isPreformatted: outer.isPreformatted || name === 'pre',
      isInArticle: outer.isInArticle || OWNS_FOOTER.test(name),
      isInLink: outer.isInLink || target !== undefined,
      isRaised: outer.isRaised || isRaised,
      font: fonts?.split(',')[0].replace(/["']/g, '').trim() ?? outer.font,
      possibleMark,
      before: isInDoubt ? { length: text.length, links, plainPieces, restore: text.checkpoint() } : undefined,
    }
  }

  const end = (element: OpenElement): void => {
    const { name, before, possibleMark } = element
    if (before && text.length > before.length) {
      const isMenu = name === 'ul' && links > before.links + 1 && plainPieces === before.plainPieces
      const kind = isMenu ? 'menu' : possibleMark && kindOfMark(possibleMark)
      if (kind) {
        before.restore()
        text.leaveOut(kind)
      }
    }
    separate(element)
  }

  const parser = new PageParser(
    {
      onattribute: () => checkAttributes(file, ++attributeCount),
      onopentag(name, attributes: Attributes) {
        attributeCount = 0
        const outer = open.at(-1) ?? OUTSIDE
        checkDepth(file, open.push(outer.isLeftOut ? { ...outer, name } : begin(name, attributes, outer)))
      },
      ontext(characters) {
        const { name, isLeftOut, isPreformatted, isInLink, isRaised, font, possibleMark } = open.at(-1) ?? OUTSIDE
        if (name === 'title' && !open.at(-2)?.isLeftOut) fields.title += characters
        if (isLeftOut) return
        if (!isInLink && /[\p{L}\p{N}]/u.test(characters)) plainPieces++
        if (possibleMark && possibleMark.text.length < 100) possibleMark.text += characters
        const shown = shownIn(font, characters, text)
        if (isPreformatted && !isRaised) text.addLines(shown)
        else text.add(isRaised ? raised(onOneLine(shown)) : onOneLine(shown))
      },
      onclosetag(name) {
        // At the end of a file that was cut short, the parser closes a tag that it never reported as open.
        const element = name === open.at(-1)?.name && open.pop()
        if (element && !open.at(-1)?.isLeftOut) end(element)
      },
    },
    // In XHTML, <script/> and <title/> are empty, and must not take in the rest of the page.
    { recognizeSelfClosing: true },
  )
  // A font that is closed around plain text does no harm, and its name may matter.
  parser.end(page.replace(/<font(\s[^<>]*>[^<]*)<\/font>/gi, '<span$1</span>'))
  return [text.build({ ...fields, title: fields.title.replace(/\s+/g, ' ').trim() })]
}

export const html = { label: 'Web page (HTML)', extensions: ['html', 'htm', 'xhtml'], extract } satisfies Format
