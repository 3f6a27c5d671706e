// Finds each of the project's words in the file that it came from, and the file's own name for its tag.
import { carryOver } from '../../corpus/carry-over'
import { type Tag, type TagDefinition, tagFinder } from '../../corpus/tag-set'
import { formIn, type TokenisedText } from '../../corpus/tokenised-text'
import type { Format, ReadText } from '../format'
import { unpacked } from '../io/original'
import { needsMark } from '../provenance'
import { type ExportedDocument, sentencesOf, type TaggedText, type TaggedWord } from '../tagged-text'
import type { PlacedWord, WriteBackOptions, WrittenBack } from './writing-back'

/** For each word of the file, the numbers of the project's words in its place. */
function wordsInPlace(file: TokenisedText, own: TokenisedText): number[][] {
  const numbered = { ...file, id: 0, name: '', wordIds: file.starts.map((_, word) => word + 1) }
  // An earlier version of Tagwright may have divided the file differently. Then the words are aligned by their forms.
  const { wordIds } = carryOver(numbered, own, () => file.starts.length + 1)
  const places = Array.from(file.starts, (): number[] => [])
  let holder = 0
  wordIds.forEach((id, word) => {
    if (id <= file.starts.length) return void places[id - 1].push(word)
    while (file.ends[holder] <= own.starts[word]) holder++
    const isInside = file.starts[holder] <= own.starts[word] && own.ends[word] <= file.ends[holder]
    if (file.text === own.text && isInside) places[holder].push(word)
  })
  // If part of the file's word has been joined to a neighbour, the remaining part must not give the word its tag.
  const covers = (words: number[], at: number): boolean =>
    file.text !== own.text ||
    (own.starts[words[0]] === file.starts[at] && own.ends[words[words.length - 1]] === file.ends[at])
  return places.map((words, at) => (covers(words, at) ? words : []))
}

/**
 * @returns A function from a tag name in the file to the tag that it was imported as, or else the tag that has or had
 * that name.
 */
function meaningIn({ reading }: ExportedDocument, tags: readonly (TagDefinition | Tag)[]): (name: string) => number {
  const ids = new Map(reading.tagIds)
  const names = tags.flatMap((tag, at) => [tag, ...(tag.formerly ?? [])].map(({ name }) => ({ name, at })))
  const findName = tagFinder(names.map(({ name }) => name))
  const hasId = (tag: TagDefinition | Tag, id: number): boolean =>
    ('id' in tag && tag.id === id) || !!tag.formerly?.some((former) => former.id === id)
  return (name) => {
    const id = ids.get(name)
    return id === undefined ? (names[findName(name)]?.at ?? -1) : tags.findIndex((tag) => hasId(tag, id))
  }
}

interface ReadAgain {
  readonly document: ExportedDocument
  readonly read: ReadText
  /** The project's tag for each of the file's tag names. */
  readonly meanings: readonly (TagDefinition | undefined)[]
}

/** For each tag, the commonest name that stands for it in these files. */
function ownNames(files: readonly ReadAgain[]): Map<TagDefinition | undefined, string> {
  const counts = new Map<TagDefinition | undefined, Map<string, number>>()
  for (const { read, meanings } of files) {
    for (const tag of read.tags.tagOf.filter((own) => own >= 0)) {
      const own = counts.get(meanings[tag]) ?? new Map<string, number>()
      counts.set(meanings[tag], own.set(read.tags.names[tag], (own.get(read.tags.names[tag]) ?? 0) + 1))
    }
  }
  return new Map(Array.from(counts, ([tag, own]) => [tag, [...own].sort((a, b) => b[1] - a[1])[0][0]]))
}

export interface FileWrittenBack extends Omit<WrittenBack, 'placedSplits'> {
  /** Its position among the documents. */
  readonly document: number
  /** The tags that the files have no name for, which are written under the project's names. */
  readonly newNames: readonly string[]
}

/** Writes back the documents that come with their originals. */
export function writeBackAll(
  tagged: TaggedText,
  { read: readFile, writeBack }: Required<Pick<Format, 'read' | 'writeBack'>>,
  options: WriteBackOptions,
  onProgress: (done: number, total: number) => void,
): FileWrittenBack[] {
  const wordsOf = new Map<ExportedDocument, TaggedWord[]>()
  for (const { document, words } of sentencesOf(tagged)) {
    if (!document.original) continue
    const own = wordsOf.get(document) ?? []
    wordsOf.set(document, own)
    for (const word of words) own.push(word)
  }
  const files = tagged.documents.flatMap((document, position) => {
    if (!document.original) return []
    const source = unpacked(document.original)
    const read = readFile(source, document.reading)
    const meaningOf = meaningIn(document, tagged.tags)
    const meanings = read.tags.names.map((name): TagDefinition | undefined => tagged.tags[meaningOf(name)])
    return { document, position, source, read, meanings }
  })
  const usualNames = ownNames(files)

  return files.map((file, done) => {
    onProgress(done, files.length)
    const { document, source, read, meanings } = file
    const words = wordsOf.get(document) ?? []
    const names = ownNames([file])
    const places = wordsInPlace(read, document)
    const newNames = new Set<string>()
    const placed = (word: number, at: number): PlacedWord => {
      const { form, tag, source } = words[word]
      if (!tag) return { form }
      const present = read.tags.tagOf[at]
      const name = meanings[present] === tag ? read.tags.names[present] : (names.get(tag) ?? usualNames.get(tag))
      if (name === undefined && usualNames.size > 0) newNames.add(tag.name)
      return { form, tag: { name: name ?? tag.name, isAutomatic: needsMark(source), isOfForm: source === 'form' } }
    }
    const placement = places.map((own, at) => own.map((word) => placed(word, at)))
    const { placedSplits, remarks, ...written } = writeBack(source, document.reading, placement, options)
    const splits = new Set(placedSplits)
    const hasPlace = new Set(places.flatMap((own, at) => (own.length === 1 || splits.has(at) ? own : [])))
    const forms = words.flatMap((_, word) => (hasPlace.has(word) ? [] : formIn(document, word)))
    const about = 'Words that were split or joined here have no place in the original, so their tags are not written'
    return {
      ...written,
      document: file.position,
      remarks: [...remarks, { about, forms }].filter((remark) => remark.forms.length > 0),
      newNames: written.labels + written.automaticTags > 0 ? [...newNames] : [],
    }
  })
}
