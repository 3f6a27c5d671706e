// A saved tagger that has learned from the first half of a treebank, on the raw text of the second half.
import { execFileSync } from 'node:child_process'
import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { wordF1 } from '../../src-main/evaluation/alignment'
import { createProject, loadTagger } from '../../src-main/index'
import { installedPath } from '../../src-main/installation'
import { asFile, goldOf, textLineOf, type Treebank } from './treebanks'

function halvesOf(treebank: Treebank, folder: string): { taught: string; unseen: Treebank } {
  const middle = Math.floor(treebank.sentences.length / 2)
  const taught = join(folder, 'taught.conllu')
  writeFileSync(taught, asFile(treebank.sentences.slice(0, middle)))
  return { taught, unseen: { ...treebank, sentences: treebank.sentences.slice(middle) } }
}

/** @returns The path of the tagger. */
export async function teachTagger(treebank: Treebank, folder: string): Promise<string> {
  const path = join(folder, `${treebank.name}.tagger`)
  const project = await createProject([halvesOf(treebank, folder).taught], { language: treebank.language })
  await project.train()
  await project.saveTagger(path)
  await project.close()
  return path
}

export async function ownScores(
  treebank: Treebank,
  folder: string,
): Promise<{ words: number; tags: number; givenWords: number }> {
  const tagger = await loadTagger(await teachTagger(treebank, folder))
  const gold = join(folder, 'unseen.conllu')
  writeFileSync(gold, asFile(halvesOf(treebank, folder).unseen.sentences))
  const { raw, accuracy } = await tagger.evaluate([gold])
  return { words: raw.words ?? 0, tags: raw.tags ?? 0, givenWords: accuracy }
}

/** The word F1 of UDPipe 1, which is given the sentences too. */
export function peerScore(treebank: Treebank, folder: string, rscript: string): number {
  const { taught, unseen } = halvesOf(treebank, folder)
  const lines = join(folder, 'lines.txt')
  const output = join(folder, 'peer.conllu')
  writeFileSync(lines, `${unseen.sentences.map(textLineOf).join('\n')}\n`)
  execFileSync(rscript, [installedPath('bench', 'words', 'udpipe.R'), taught, lines, output], { stdio: 'pipe' })
  return wordF1([goldOf(unseen)], [goldOf({ ...unseen, sentences: [readFileSync(output, 'utf8').trim()] })])
}
