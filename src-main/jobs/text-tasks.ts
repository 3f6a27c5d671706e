// Reading, dividing, tagging and writing text, as tasks for the pool.
import { type Corrections, withCorrections } from '../corpus/keep-corrections'
import type { SplitRule } from '../corpus/split-rules'
import { checkWordCount, tokenise, type Tokenising } from '../corpus/tokenise'
import { divisionOf, type TokenisedText } from '../corpus/tokenised-text'
import { dividedTexts } from '../division/dividing'
import { dividedNewTexts, type Dividing, lazyGuesser } from '../division/new-text'
import { type FileWrittenBack, writeBackAll } from '../formats/fieldwork/placing'
import { withAgreedRoles } from '../formats/fieldwork/agreed-roles'
import { wordsInSpans } from '../division/material'
import { type ReadFile, readFile, type ReadFormat, textKindOf } from '../formats/formats'
import { type WriteBackFormat, writeFile, type WriteFormat, WRITERS_BACK } from '../formats/formats'
import { type Original, unpacked } from '../formats/io/original'
import type { Reading } from '../formats/reading'
import type { TaggedText } from '../formats/tagged-text'

type ReportProgress = (message: { kind: 'progress'; done: number; total: number }) => void

/** Split rules apply only to files without tags, so no tags need to be moved to the new words. */
function dividedAs(read: ReadFile, division: TokenisedText): ReadFile {
  if (division === read) return read
  const tags = { names: [], tagOf: new Int16Array(division.starts.length).fill(-1) }
  return { ...read, ...divisionOf(division), tags, provenance: undefined }
}

function checkWordsOf(texts: readonly TokenisedText[]): void {
  checkWordCount(texts.reduce((count, { starts }) => count + starts.length, 0))
}

interface TextToRedivide {
  readonly old: TokenisedText
  readonly corrections: Corrections
  /** Whether its file has divided it, so that only split rules may change it. */
  readonly isDivided: boolean
  /** If this is missing, the tokens are kept and only the split rules are applied again. */
  readonly tokenising?: Tokenising
}

interface Redividing {
  readonly texts: readonly TextToRedivide[]
  readonly splitting: Dividing
  /** If they are given, a token that no rule concerns keeps the words that it has. */
  readonly earlierRules?: readonly SplitRule[]
}

export const TEXT_TASKS = {
  /** @returns The documents of each file. */
  async read(
    input: { files: readonly Original[]; reading: Reading & { format?: ReadFormat }; splitting: Dividing },
    report: ReportProgress,
  ): Promise<ReadFile[][]> {
    const separate: ReadFile[][] = []
    let wordCount = 0
    for (const file of input.files) {
      report({ kind: 'progress', done: separate.length, total: input.files.length })
      const documents = await readFile(unpacked(file), input.reading)
      for (const { starts } of documents) checkWordCount((wordCount += starts.length))
      separate.push(documents)
    }
    const reads = await withAgreedRoles(separate, (at, roles) =>
      readFile(unpacked(input.files[at]), { ...input.reading, roles }),
    )
    const divisions = dividedNewTexts(
      reads.flat().map((text) => ({
        text,
        kind: textKindOf(text.reading),
        guessedWords: text.reading.guessedSpans && wordsInSpans(text, text.reading.guessedSpans),
        takesSplitRules: !!text.reading.takesSplitRules,
      })),
      input.splitting,
      input.reading,
    )
    checkWordsOf(divisions)
    let next = 0
    return reads.map((documents) => documents.map((read) => dividedAs(read, divisions[next++])))
  },

  /** @returns Each text's new division, or null if it is known to be unchanged. */
  redivide({ texts, splitting, earlierRules }: Redividing, report: ReportProgress): (TokenisedText | null)[] {
    const tokenised = texts.map(({ old, corrections, isDivided, tokenising }, done) => {
      if (done % Math.ceil(texts.length / 100) === 0) report({ kind: 'progress', done, total: texts.length })
      const text = tokenising ? withCorrections(tokenise(old.text, tokenising), old, corrections) : old
      const earlier = earlierRules && { text: old, rules: earlierRules }
      return { text, isDivided, earlier, fixed: new Set(corrections.words.map((word) => old.starts[word])) }
    })
    const guess = splitting.material && lazyGuesser(splitting.material)
    return dividedTexts(tokenised, splitting, guess).map((text, at) => (text === texts[at].old ? null : text))
  },

  writeBack(
    { tagged, format, withGuesses }: { tagged: TaggedText; format: WriteBackFormat; withGuesses: boolean },
    report: ReportProgress,
  ): FileWrittenBack[] {
    const onProgress = (done: number, total: number): void => report({ kind: 'progress', done, total })
    return writeBackAll(tagged, WRITERS_BACK[format], { withGuesses }, onProgress)
  },

  write({ tagged, format }: { tagged: TaggedText; format: WriteFormat }, report: ReportProgress): Uint8Array {
    return writeFile(tagged, format, (done, total) => report({ kind: 'progress', done, total }))
  },
}
