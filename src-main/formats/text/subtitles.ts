// SubRip and WebVTT: what is spoken, with its times and speakers.
import { onOneLine } from '../../corpus/tokenised-text'
import type { Format, RawText } from '../format'
import { decodeText, linesOf, malformed, type SourceFile } from '../io/decode'
import type { Reading } from '../reading'
import { checkMarks, checkSize, RunningText } from './running-text'
import { labelFinder, TURN_MARK } from './speaker-labels'

const MOST_BYTES = 10_000_000
const MOST_LINES = 200_000
const LONGEST_CUE = 10_000
/** If this many cues pass without the end of a sentence, the subtitles are assumed to have no punctuation. */
const MOST_CUES_IN_SENTENCE = 8
/** In milliseconds. No sentence runs over a pause this long. */
const LONG_PAUSE = 5000

const TIME = String.raw`(?:(\d{1,2}):)?(\d{1,2}):(\d{1,2})(?:[.,:](\d{1,3}))?`
const TIMES = new RegExp(String.raw`^\s*${TIME}\s*-{1,2}>\s*${TIME}`)
const VOICE = /<v(?:\.[^\s<>]*)?\s([^<>]*)>/
const MARKUP = /<rt>[^<]*|<\/?[a-z][^<>]*>|<[\d:.]+>|\{(?:\\|\/?[biu](?=\}))[^{}]*\}/gi
/** Marks of direction, except where they alone divide two words. */
const DIRECTION_MARK = /(?<![\p{L}\p{N}])\p{Bidi_Control}|\p{Bidi_Control}(?![\p{L}\p{N}])/gu
/** A Japanese reading, in brackets after its word. */
const READING = /(?<=\p{sc=Han}\p{sc=Hira}{0,3}|[\p{LC}\p{Nd}])[(（《][\p{scx=Hira}\p{scx=Kana}]+[)）》]/gu
/**
 * Anything in square brackets. Round ones count only if they fill a line, come before a sentence, or hold capitals.
 * Brackets before a colon are part of a speaker's label.
 */
const SOUND =
  /(?:\[[^[\]]*\]|(?<=^[-–—\p{Zs}]{0,3}|\p{L}\p{Zs}?:\p{Zs})[(（][^()（）]*[)）](?=\p{Zs}*$|\p{Zs}[\p{Lu}\p{Lo}])|\(\p{Lu}[\p{Lu}\s]+\))(?!\p{Zs}?[:：])/gmu
/** A dash after the end of a sentence is a second speaker on the same line. */
const SECOND_TURN = /(?<=\p{Sentence_Terminal})\p{Zs}(?=[-–—]\p{Zs}?\p{L})/gu
const SENTENCE_END = /\p{Sentence_Terminal}/u
/** The marks at the end of one cue and at the start of the next, which show that a sentence goes on. */
const CONTINUATIONS = [
  { closing: /\s[-‐–—]$/, opening: /^[-‐–—](?![-‐–—])\s?/ },
  // A dash that touches its word may instead show that the speaker was interrupted.
  { closing: /(?<![-‐–—])[-‐–—]$/, opening: /^[-‐–—](?=[\p{Ll}\p{Lo}\d])/u },
  { closing: /\s?(?:\.{2,4}|…)$/, opening: /^(?:[-‐–—]\s?)?(?:\.{2,4}|…)\s?/ },
  { closing: /[→➡]$/, opening: /^/ },
]
/** In milliseconds. A cue that is this short cannot be read, and only holds a line while the captions roll. */
const FLASH = 50
const MOST_ROLLING_LINES = 4

interface Cue {
  /** In milliseconds. */
  readonly start: number
  readonly end: number
  text: string
}

/** What one speaker says within one cue. */
interface Speech {
  readonly cue: Cue
  readonly speaker: string
  beginsTurn: boolean
  /** Whether its sentence is marked as going on in the next speech. */
  runsOn?: boolean
  text: string
}

const milliseconds = ([hours = '0', minutes, seconds, fraction = '']: (string | undefined)[]): number =>
  ((Number(hours) * 60 + Number(minutes)) * 60 + Number(seconds)) * 1000 + Number(fraction.padEnd(3, '0'))

export const clockTime = (time: number): string =>
  String(Math.floor(time / 3_600_000)).padStart(2, '0') + new Date(time).toISOString().slice(13, 23)

function cuesOf(file: string, source: string): Cue[] {
  const isWebVtt = /^\s*WEBVTT/.test(source)
  const cues: Cue[] = []
  let cue: Cue | undefined
  for (const [content, line] of linesOf(source)) {
    const times = TIMES.exec(content)
    if (times) {
      // The line before the times is the cue's number.
      if (cue) cue.text = cue.text.replace(/\n[\uFEFF ]?\d+ *$/, '')
      cues.push((cue = { start: milliseconds(times.slice(1, 5)), end: milliseconds(times.slice(5)), text: '' }))
    } else if (/^[\d\s:.,-]{1,40}-->/.test(content)) {
      throw malformed(
        file,
        line,
        'The times of this cue cannot be read.',
        'Write them as 00:01:02,500 --> 00:01:04,000.',
      )
    } else if (isWebVtt && (content === '' || (!content.trim() && cue?.text))) {
      // Notes, styles and the names of cues lie between an empty line and the next times.
      cue = undefined
    } else if (cue && content.trim()) {
      cue.text += `\n${content.replace(/\\N|<br ?\/?>/g, '\n')}`
      if (cue.text.length > LONGEST_CUE)
        throw malformed(file, line, 'This cue is longer than 10,000 characters.', 'Check the format of the file.')
    }
  }
  if (cues.length === 0)
    throw malformed(
      file,
      undefined,
      'No line gives times such as 00:01:02,500 --> 00:01:04,000.',
      'Check the format of the file.',
    )
  // Styled captions may have a cue twice, to draw its outline.
  return cues.filter(({ start, text }, at) => start !== cues[at - 1]?.start || text !== cues[at - 1].text)
}

const linesIn = (text: string): string[] => text.match(/\S(?:.*\S)?/g) ?? []

const wordsOfLines = ({ text }: Cue): string[] => linesIn(text.replace(MARKUP, '').replace(/\p{Zs}+/gu, ' '))

/** Rolling captions begin each cue with the end of the last one. A song's repeated lines add nothing, and are kept. */
function withoutRepeatedLines(cues: readonly Cue[], text: RunningText): readonly Cue[] {
  const overlaps = cues.map((cue, at) => {
    const last = cues[at - 1] as Cue | undefined
    const own = wordsOfLines(cue).join('\n')
    // Words that have their own times are being spoken now.
    const isNew = !last || cue.start - last.end > 1000 || /^.*<[\d:.]+>/.test(cue.text.trim())
    const lines = isNew ? [] : wordsOfLines(last).slice(-MOST_ROLLING_LINES)
    const endings = lines.map((_, from) => lines.slice(from).join('\n'))
    const repeated = endings.find((ending) => own.startsWith(ending) && !own[ending.length]?.trim()) ?? ''
    const rolls = !!repeated && (cue.text !== last?.text || cue.end - cue.start <= FLASH)
    return { repeated, rolls, rest: own.slice(repeated.length) }
  })
  const rolling = overlaps.filter(({ rolls }) => rolls).length
  const hasWordTimes = cues.some((cue) => /<[\d:.]{9,13}><c/.test(cue.text))
  if (!hasWordTimes && (rolling < 2 || 3 * rolling < cues.length)) return cues
  return cues.map((cue, at) => {
    const { repeated, rest } = overlaps[at]
    if (repeated) text.leaveOut('repeated line')
    return repeated ? { ...cue, text: (VOICE.exec(cue.text)?.[0] ?? '') + rest } : cue
  })
}

const RIGHT_TO_LEFT = /[\p{sc=Hebrew}\p{sc=Arabic}\p{sc=Syriac}\p{sc=Thaana}\p{sc=Nko}]/u
const CLOSING_MARK = '[.,!?:;…،؛؟۔]'
const STORED_FIRST = new RegExp(`^(- ?)?(${CLOSING_MARK}+) ?("(?!.*"$))?(.+?)( ?-|\\.{3})?$`)
const OPENS_WITH_MARK = new RegExp(`^(?:- ?)?(?!\\.\\.|…)${CLOSING_MARK}`)
const ENDS_WITH_MARK = new RegExp(`${CLOSING_MARK}(?<!\\.\\.|…)$`)

/** For players that lay out all text from the left, the marks at the two ends of a right-to-left line are swapped. */
function markRestorer(lines: readonly string[]): (line: string) => string {
  const count = (mark: RegExp): number => lines.filter((line) => RIGHT_TO_LEFT.test(line) && mark.test(line)).length
  if (count(OPENS_WITH_MARK) <= count(ENDS_WITH_MARK)) return (line) => line
  return (line) => {
    if (!RIGHT_TO_LEFT.test(line) || ENDS_WITH_MARK.test(line)) return line
    const [, dash = '', marks = '', quote = '', words, opening = ''] = STORED_FIRST.exec(line) ?? []
    return words ? dash + opening.trim() + words + quote + marks : line.replace(/^([^-].*?) ?-$/, '- $1')
  }
}

/** The lines that each voice has in a cue, without markup. */
function voicesOf(
  cues: readonly Cue[],
  decode: (text: string) => string,
  text: RunningText,
): { cue: Cue; voice: string; lines: string[] }[] {
  const withoutReading = (): string => (text.leaveOut('ruby reading'), '')
  const withoutSound = (): string => (text.leaveOut('sound description'), ' ')
  const voices = cues.flatMap((cue) =>
    cue.text.split(/(?=<v[\s.])/).map((voiced) => {
      const spoken = decode(voiced.replace(MARKUP, '')).replace(DIRECTION_MARK, '').replace(READING, withoutReading)
      const lines = linesIn(spoken.replace(SOUND, withoutSound).replace(/[♪♫]/g, ' '))
      return { cue, voice: decode(VOICE.exec(voiced)?.[1] ?? '').trim(), lines }
    }),
  )
  const restored = markRestorer(voices.flatMap(({ lines }) => lines))
  return voices
    .filter(({ lines }) => lines.length > 0)
    .map((own) => ({ ...own, lines: own.lines.map(restored).join('\n').replace(SECOND_TURN, '\n').split('\n') }))
}

/** @returns The next cue's lines without their opening mark, if they go on with the last speech's sentence. */
function continued(last: Speech | undefined, [first, ...others]: readonly string[]): string[] | undefined {
  const marks = last && CONTINUATIONS.find(({ closing, opening }) => closing.test(last.text) && opening.test(first))
  // After an interruption, the dashes of a dialogue are those of its speakers.
  const isDialogue = TURN_MARK.test(first) && others.some((line) => TURN_MARK.test(line))
  if (!marks || (isDialogue && !/^\P{L}*\p{Ll}/u.test(first))) return undefined
  last.text = last.text.replace(marks.closing, '')
  last.runsOn = true
  return [first.replace(marks.opening, ''), ...others]
}

function speechesOf(cues: readonly Cue[], decode: (text: string) => string, text: RunningText): Speech[] {
  const voices = voicesOf(cues, decode, text)
  const labelIn = labelFinder(voices.flatMap(({ voice, lines }) => (voice ? [] : [lines])))
  const speeches: Speech[] = []
  let lastSpeaker = ''
  for (const { cue, voice, lines } of voices) {
    const turns: Speech[] = [{ cue, speaker: voice, beginsTurn: false, text: '' }]
    const isOtherVoice = !!voice && voice !== lastSpeaker
    for (const line of continued(isOtherVoice ? undefined : speeches.at(-1), lines) ?? lines) {
      const words = line.replace(TURN_MARK, '')
      const label = voice ? undefined : labelIn(words)
      if (label) text.leaveOut('speaker label')
      if (label || words !== line)
        turns.push({ cue, speaker: label?.name ?? voice, beginsTurn: words !== line, text: '' })
      turns[turns.length - 1].text += `\n${words.slice(label?.length)}`
    }
    for (const turn of turns) {
      turn.text = turn.text.trim()
      if (!turn.text) continue
      turn.beginsTurn ||= !!turn.speaker && turn.speaker !== lastSpeaker
      if (turn.beginsTurn) lastSpeaker = turn.speaker
      speeches.push(turn)
    }
  }
  return speeches
}

/** Groups the speeches that one sentence may span. A group ends at final punctuation, a new turn or a long pause. */
function* groupsOf(speeches: readonly Speech[]): Generator<{ group: Speech[]; endsParagraph: boolean }> {
  let group: Speech[] = []
  for (const [at, speech] of speeches.entries()) {
    group.push(speech)
    const next = speeches.at(at + 1)
    const endsParagraph = !next || next.beginsTurn || (!speech.runsOn && next.cue.start - speech.cue.end >= LONG_PAUSE)
    if (!endsParagraph && !SENTENCE_END.test(speech.text)) continue
    yield { group, endsParagraph }
    group = []
  }
}

async function extract(file: SourceFile, { encoding }: Reading): Promise<RawText[]> {
  checkSize(file.name, file.bytes.length, MOST_BYTES)
  const source = decodeText(file, encoding)
  checkMarks(file.name, source, /\r\n?|\n/, 'lines', MOST_LINES)
  checkMarks(file.name, source, /[<&[(\\]/, 'tags and brackets', MOST_LINES * 2)
  const { DomUtils, parseDocument } = await import('htmlparser2')
  const decode = (marked: string): string =>
    marked.includes('&') ? DomUtils.textContent(parseDocument(marked.replaceAll('<', '&lt;'))) : marked

  const text = new RunningText()
  const speeches = speechesOf(withoutRepeatedLines(cuesOf(file.name, source), text), decode, text)
  const sentenceEnds = speeches.filter((speech) => SENTENCE_END.test(speech.text)).length
  const hasPunctuation = sentenceEnds * MOST_CUES_IN_SENTENCE >= speeches.length
  for (const { group, endsParagraph } of groupsOf(speeches)) {
    for (const { cue, speaker, runsOn, text: words } of group) {
      text.beginStretch({ start: clockTime(cue.start), end: clockTime(cue.end), speaker })
      text.add(onOneLine(words))
      if (runsOn || (hasPunctuation && group.length <= MOST_CUES_IN_SENTENCE)) text.endLine()
      else text.endParagraph()
    }
    if (endsParagraph) text.endParagraph()
  }
  return [text.build()]
}

export const subtitles = { label: 'Subtitles (SRT, WebVTT)', extensions: ['srt', 'vtt'], extract } satisfies Format
