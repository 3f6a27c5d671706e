// Rebuilds CoNLL-U sentences that have been split or joined, keeping the file's other annotation.
import { separated, type TaggedSentence, textOf, tokensOf, type WrittenToken } from '../tagged-text'
import { BLANK, type Block, type BlockToken, COLUMN, commentsOf, formOf, isEmptyNode, type Row } from './conllu-blocks'
import { comment, holdsForParts, parseComment } from './conllu-comments'
import { itemsOf, miscOf, NO_SPACE_AFTER } from './conllu-misc'
import { carryDependencies, type TreeNode } from './conllu-tree'

/** Two divisions of a text have the same letters, so counting letters aligns them. */
export const lettersIn = (text: string): number => text.replace(/[\s\u200B]/g, '').length

export const writtenIn = ({ range, words }: BlockToken): string => formOf(range ?? words[0])

const withSingleSpaces = (text: string): string => text.replace(/\s{2,}/g, ' ')

/** The validator allows only white space between tokens, none in a range, and no run of it in a form. */
export function newTokensOf(sentence: TaggedSentence): WrittenToken[] {
  const tokens = tokensOf(sentence)
  if (tokens.every(({ forms, written, gap }) => forms.length === 1 && (gap === ' ' || !gap) && !/\s/.test(written)))
    return tokens
  return tokens
    .flatMap((token) => (token.forms.length > 1 && /\s/.test(token.written) ? separated(token) : token))
    .map(({ first, forms, written, gap }) => ({
      first,
      forms: forms.map(withSingleSpaces),
      written: forms.length > 1 ? written.replace(/\s/g, '') : withSingleSpaces(written),
      gap: gap === ' ' ? gap : gap && (gap.replace(/[\S\uFEFF]/g, '') || ' '),
    }))
}

function blankRow(form: string, width: number): Row {
  const cells = new Array<string>(width)
  for (let column = 0; column < width; column++) cells[column] = column === COLUMN.form ? form : BLANK
  return { line: 0, cells }
}

/** Numbered rows that hold only forms and spacing. */
export function blankTokens(tokens: readonly WrittenToken[], width: number): BlockToken[] {
  let count = 0
  return tokens.map(({ written, gap, forms }) => {
    const words = forms.map((form) => blankRow(form, width))
    for (const { cells } of words) cells[COLUMN.id] = String(++count)
    const range = words.length > 1 ? blankRow(written, width) : undefined
    if (range) range.cells[COLUMN.id] = `${count - words.length + 1}-${count}`
    if (gap === '') (range ?? words[0]).cells[COLUMN.misc] = NO_SPACE_AFTER
    return { range, words }
  })
}

type Placed<Token> = Token & { readonly start: number; readonly end: number }

/** @returns A function that gives each token, in order, its start and end counted in letters. */
function placer(): <Token>(token: Token, written: string) => Placed<Token> {
  let end = 0
  return (token, written) => ({ ...token, start: end, end: (end += lettersIn(written)) })
}

/** Copies an old row's cells to a new row, except for its id, form and spacing. */
function copyCells({ cells: old }: Row, { cells }: Row): void {
  const [wasGlued, isGlued] = [old, cells].map((own) => itemsOf(own[COLUMN.misc]).includes(NO_SPACE_AFTER))
  const items = itemsOf(old[COLUMN.misc]).filter((item) => !/^Spaces?After=/.test(item))
  cells.splice(COLUMN.lemma, Infinity, ...old.slice(COLUMN.lemma))
  if (wasGlued !== isGlued) cells[COLUMN.misc] = miscOf(isGlued ? [...items, NO_SPACE_AFTER] : items)
}

/** Within one stretch of text, matches the unchanged words, and chooses a new word to replace each changed one. */
function matchWords(olds: readonly Row[], nodes: readonly TreeNode[]): void {
  const isSame = (old: Row | undefined, node: TreeNode | undefined): boolean =>
    !!old && !!node && formOf(old) === formOf(node.row)
  let [before, after] = [0, 0]
  while (isSame(olds[before], nodes[before])) before++
  const most = Math.min(olds.length, nodes.length) - before
  while (after < most && isSame(olds.at(-1 - after), nodes.at(-1 - after))) after++
  let next = 0
  olds.forEach((old, at) => {
    const same =
      at >= olds.length - after
        ? at + nodes.length - olds.length
        : nodes.findIndex((node, place) => place >= next && place < nodes.length - after && isSame(old, node))
    if (same >= 0) copyCells(old, nodes[same].row)
    nodes[same >= 0 ? same : Math.min(next, nodes.length - 1)].olds.push(old)
    if (same >= 0) next = same + 1
  })
  let heir = nodes.find((node) => node.olds.length > 0)
  for (const node of nodes) {
    if (node.olds.length > 0) heir = node
    else node.pieceOf = heir
  }
}

/**
 * The comments for a new sentence: those of the old sentences that begin in it, or else of the one that it is part of.
 */
function commentsFor(own: readonly Block[], whole: Block, text: string, partId: (id: string) => string): string[] {
  const inherited = (line: string): string[] => {
    const [name, value] = parseComment(line)
    if (name === 'sent_id' && value) return [comment(name, partId(value))]
    return value !== undefined && holdsForParts(name) ? [line] : []
  }
  const seen = new Set<string>()
  return (own.length > 0 ? own.flatMap(commentsOf) : commentsOf(whole).flatMap(inherited)).flatMap((line) => {
    const [name] = parseComment(line)
    const key = /^(?:(?:text|sent_id|parallel_id)$|new(?:doc|par)(?=$| id$))/.exec(name)?.[0] ?? line
    if (seen.has(key)) return []
    seen.add(key)
    return name === 'text' ? comment(name, text) : line
  })
}

/**
 * @param blocks The file's sentences, which together have the same letters as the new `sentences`.
 * @param partId Gives the id of a sentence that was split from the one with this id.
 */
export function redivided(
  blocks: readonly Block[],
  sentences: readonly TaggedSentence[],
  partId: (id: string, part: TaggedSentence) => string,
): Block[] {
  const [placeOld, placeNew] = [placer(), placer()]
  const olds = blocks.flatMap(({ tokens }) => tokens.map((token) => placeOld(token, writtenIn(token))))
  const divisions = sentences.map((sentence) => newTokensOf(sentence).map((token) => placeNew(token, token.written)))
  const tokens = divisions.map((own) => blankTokens(own, olds[0].words[0].cells.length))
  const news = tokens.flatMap((own, sentence) =>
    own.map(({ range, words }, at) => ({
      ...divisions[sentence][at],
      range,
      nodes: words.map((row): TreeNode => ({ row, sentence, olds: [] })),
    })),
  )
  for (let [old, fresh] = [0, 0]; old < olds.length && fresh < news.length; old++, fresh++) {
    const [firstOld, firstNew] = [old, fresh]
    for (;;) {
      const [isLastOld, isLastNew] = [old === olds.length - 1, fresh === news.length - 1]
      if (!isLastOld && (isLastNew || olds[old].end < news[fresh].end)) old++
      else if (!isLastNew && (isLastOld || news[fresh].end < olds[old].end)) fresh++
      else break
    }
    const [oldRange, newRange] = [olds[old].range, news[fresh].range]
    if (oldRange && newRange && formOf(oldRange) === formOf(newRange)) copyCells(oldRange, newRange)
    matchWords(
      olds.slice(firstOld, old + 1).flatMap(({ words }) => words),
      news.slice(firstNew, fresh + 1).flatMap(({ nodes }) => nodes),
    )
  }

  const words = news.flatMap(({ nodes }) => nodes)
  const heirs = new Map(words.flatMap((node) => node.olds.map((old) => [old, node] as const)))
  const heirOfFirst = (block: Block): TreeNode => heirs.get(block.tokens[0].words[0]) ?? words[0]
  const trees = sentences.map((_, sentence) => words.filter((node) => node.sentence === sentence))
  /** By sentence, and by the id of the word that they follow. */
  const emptyNodes = sentences.map(() => new Map<number, Row[]>())
  for (const block of blocks) {
    let { sentence, row } = heirOfFirst(block)
    let follows = Number(row.cells[COLUMN.id]) - 1
    for (const old of block.lines.filter((line) => typeof line !== 'string')) {
      const heir = heirs.get(old)
      if (heir) [sentence, follows] = [heir.sentence, Number(heir.row.cells[COLUMN.id])]
      if (!isEmptyNode(old)) continue
      const earlier = emptyNodes[sentence].get(follows) ?? []
      row = { ...old, cells: old.cells.with(COLUMN.id, `${follows}.${earlier.length + 1}`) }
      emptyNodes[sentence].set(follows, [...earlier, row])
      trees[sentence].push({ row, sentence, olds: [old] })
    }
  }
  carryDependencies(blocks, trees)

  return tokens.map((own, sentence) => {
    const after = (id: number): Row[] => emptyNodes[sentence].get(id) ?? []
    const rows = own.flatMap(({ range, words }) => [
      ...(range ? [range] : []),
      ...words.flatMap((row) => [row, ...after(Number(row.cells[COLUMN.id]))]),
    ])
    const comments = commentsFor(
      blocks.filter((block) => heirOfFirst(block).sentence === sentence),
      blocks.findLast((block) => heirOfFirst(block).sentence < sentence) ?? blocks[0],
      textOf(divisions[sentence]),
      (id) => partId(id, sentences[sentence]),
    )
    return { tokens: own, lines: [...comments, ...after(0), ...rows, ''] }
  })
}
