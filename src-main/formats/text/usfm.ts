// Scripture in Unified Standard Format Markers, versions 2 and 3: the text of the verses.
import type { Format, RawText } from '../format'
import { decodeText, malformed, type SourceFile } from '../io/decode'
import { passagesOf } from '../io/passages'
import type { Reading } from '../reading'
import { checkMarks, checkSize, RunningText } from './running-text'

/** A marker and the text up to the next. The space after an opening marker is part of the marker. */
const MARKED_TEXT = /\\\+?([a-z]*)\d*(-[se]|-\d+)?(?:(\*)|\r\n|\s)?([^\\]*)/gi

// Markers are listed without their level: q stands for \q, \q1 and \q2. Any other marks words within a line.
const PARAGRAPHS = new Set('p m po pr cls pmo pm pmc pmr pi mi pc ph b tr lh lf'.split(' '))
const LINES = new Set('q qr qc qm li lim nb tc tcr tcc th thr thc'.split(' '))

const byMarker = (kinds: Record<string, string>): Map<string, string> =>
  new Map(Object.entries(kinds).flatMap(([kind, markers]) => markers.split(' ').map((name) => [name, kind] as const)))

/** Paragraphs that are not part of a verse, with the names to use for them in notes to the user. */
const OTHER_PARAGRAPHS = byMarker({
  heading: 'mt mte ms mr s sr r d sp sd qa qd cl cd lit',
  'introduction paragraph': 'imt is ip ipi im imi ipq imq ipr ipc iq ib ili iot io iex imte ie',
  remark: 'rem',
  '': 'id ide usfm sts h toc toca cp periph restore',
})

/** Each runs up to its closing marker. If that is missing, it ends with its verse or paragraph. */
const NOTES = byMarker({ footnote: 'f fe ef', 'cross-reference': 'x ex rq', figure: 'fig' })
/** Each holds a number, a sign or a word that is not text. Without its closing marker, it takes no word with it. */
const MARKS = new Set('va vp ca fm cat pro'.split(' '))
const UNCLOSED_MARK = /^\s*(?:\p{N}\S*|[*†‡+])/u

/** In these a bar begins the attributes. Elsewhere it may be punctuation, unless a name and a value follow it. */
const WITH_ATTRIBUTES = new Set('w wg wh wa rb jmp xt ref k tl wl'.split(' '))
const NAMED_ATTRIBUTES = /\|(?:\s?[\w-]{1,50} ?= ?"[^"]*"\s?){1,50}/
const CLOSING_MARKER = /\\\+?([a-z]*)\d*\*/iy

/** Whether the marker at this offset is closed within its verse, before it is opened again. */
function isClosedSoon(source: string, offset: number, marker: string): boolean {
  const [verse] = source.slice(offset, offset + 200).split(/\\v\s/)
  return !!verse.replaceAll('\\+', '\\').split(`\\${marker}`).at(2)?.startsWith('*')
}

/** What Paratext puts in a verse that is not yet translated. */
const ONLY_DOTS = /^\s*(?:…|\.\s*\.)[\s.…]*$/

/**
 * @param isInWord Whether the content follows a marker that takes attributes, or one that is nested in such a marker.
 * @param closedBy The closing marker after the content, if there is one.
 */
function withoutAttributes(content: string, isInWord: boolean, closedBy: string | undefined): string {
  if (closedBy === '' || WITH_ATTRIBUTES.has(closedBy ?? '')) return content.split('|', 1)[0]
  // Without a closing marker, only the attributes themselves show where they end.
  const bare = content.replace(NAMED_ATTRIBUTES, (named) => (named.endsWith('"') || closedBy ? '' : ' '))
  return isInWord ? bare.replace(/\|[\p{L}\p{N}][\p{L}\p{M}\p{N}-]*/u, '') : bare
}

/** Such as 7, 7a or 7-9, in any digits. Right-to-left text has direction marks within a range. */
const NUMBER = /^\s*(\p{Nd}+[a-z]?(?:\p{Cf}?[-–,]\p{Cf}?\p{Nd}+[a-z]?){0,20}(?=\s|$)|\p{Nd}+)\s?/u

function extract(file: SourceFile, { encoding }: Reading): RawText[] {
  checkSize(file.name, file.bytes.length)
  const source = decodeText(file, encoding)
  checkMarks(file.name, source, /[\\~]|[\t\r\n]+/, 'markers and line breaks')
  const text = new RunningText()
  const place = { book: '', chapter: '', verse: '' }
  let isVerseText = false
  let isSidebar = false
  let hasVerses = false
  /** The note or mark that is being left out. */
  let insertion: string | undefined
  /** The text since the last verse number, line or paragraph. */
  let passage = ''
  const leaveOut = (kind: string | undefined): void => void (kind && text.leaveOut(kind))
  function reportUnclosed(): void {
    const verse = `${place.book} ${place.chapter}:${place.verse}`
    text.note(`A note in ${verse} is never closed, so the text after it was left out. Close it with \\${insertion}*.`)
  }
  function endPassage(): void {
    if (insertion) reportUnclosed()
    if (ONLY_DOTS.test(passage)) leaveOut('untranslated passage')
    else text.add(passage)
    insertion = undefined
    passage = ''
  }

  for (const match of source.matchAll(MARKED_TEXT)) {
    const [whole, written, suffix, closes] = match
    const marker = written.toLowerCase()
    let content = match[4]
    CLOSING_MARKER.lastIndex = match.index + whole.length
    const closedBy = CLOSING_MARKER.exec(source)?.[1].toLowerCase()
    const isNumbered = marker === 'c' || marker === 'v'
    if (isNumbered || PARAGRAPHS.has(marker) || LINES.has(marker) || OTHER_PARAGRAPHS.has(marker)) endPassage()
    // A footnote may be closed by mistake as a cross-reference. But \rq and \fig may lie inside one.
    if (closes && (marker === insertion || /^(?:f|x)$/.test(marker))) insertion = undefined
    if (marker === insertion) reportUnclosed()
    if (insertion) continue

    if (isNumbered) {
      const [numbered = '', number = ''] = NUMBER.exec(content) ?? []
      content = content.slice(numbered.length)
      Object.assign(place, marker === 'c' ? { chapter: number, verse: '' } : { verse: number.replace(/\p{Cf}/gu, '') })
      if (marker === 'c') text.endParagraph()
      else text.endLine()
      text.beginStretch({ ...place })
      isSidebar = false
      isVerseText = marker === 'v'
      hasVerses ||= isVerseText
    } else if (PARAGRAPHS.has(marker) || LINES.has(marker)) {
      if (PARAGRAPHS.has(marker)) text.endParagraph()
      else text.add(' ')
      isVerseText = !!(place.chapter || place.verse)
      if (!isVerseText && content.trim()) leaveOut('introduction paragraph')
    } else if (OTHER_PARAGRAPHS.has(marker)) {
      if (marker === 'id')
        Object.assign(place, { book: content.trim().slice(0, 3).toUpperCase(), chapter: '', verse: '' })
      // Some editors put an empty heading between any two verses, even within a sentence.
      if (!content.trim() && marker === 's' && source[match.index + 2] === '5') continue
      if (marker !== 'rem') text.endParagraph()
      leaveOut(OTHER_PARAGRAPHS.get(marker))
      isVerseText = false
    } else if (marker === 'esb' || marker === 'esbe') {
      isSidebar = marker === 'esb'
      if (isSidebar) leaveOut('sidebar')
    } else if (!closes && (NOTES.has(marker) || (MARKS.has(marker) && isClosedSoon(source, match.index, written)))) {
      leaveOut(NOTES.get(marker))
      insertion = marker
      continue
    } else if (MARKS.has(marker) && !closes) content = ` ${content.replace(UNCLOSED_MARK, '')}`

    const isInWord = whole[1] === '+' || (!closes && WITH_ATTRIBUTES.has(marker))
    content = withoutAttributes(content, isInWord, closedBy)
    // In drafts of USFM 3, a milestone ends with its line.
    if (/^-[se]/.test(suffix ?? '') && !closes) content = content.trimStart()
    if (isVerseText && !isSidebar) passage += content.replace(/~|(?<!:)\/\//g, ' ')
  }
  endPassage()
  if (!hasVerses)
    throw malformed(
      file.name,
      undefined,
      'The file has no verses, which begin with \\v.',
      'Check the format of the file.',
    )
  return [text.build()]
}

/**
 * Tells scripture from Toolbox files, which have the same extension and also use \id. A Toolbox text of scripture has
 * verses too, but is recognised by its interlinear markers.
 */
export function isScripture({ bytes }: SourceFile, encoding?: string): boolean {
  const head = [...passagesOf([bytes.subarray(0, 500_000)], encoding)].join('')
  const signs = [/\\id\s+[A-Z\d]{3}(?![^\s\\-])/i, /\\c\s+\p{Nd}/u, /\\v\s+\p{Nd}/u]
  return signs.every((sign) => sign.test(head)) && !/^\\(?:_sh|tx?|txt|text|mb|ge|ps)\s/m.test(head)
}

export const usfm = { label: 'Scripture (USFM)', extensions: ['usfm'], extract } satisfies Format
