// Whole commands on a treebank and on ten times as much. It prints the tables of docs/speed.md.
import { copyFileSync, existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import { Command, Option } from 'commander'
import { installedPath } from '../src-main/installation'
import { writeCopies, writeLabels } from './large-text'
import { measureCommand } from './measure-command'

const PARTS = ['questions', 'labels', 'tagger', 'training', 'window'] as const
const KNOWLEDGE = '--knowledge upos-lexical --knowledge upos-en'
const LABELS = 160_000

const program = new Command('npm run bench:scale --')
  .argument('<treebank>', 'en_ewt-ud-train.conllu')
  .addOption(new Option('--only <parts...>', 'measure only these').choices(PARTS).default(PARTS))
  .option('--cli <file>', 'the cli.js of another build', installedPath('out', 'main', 'cli.js'))
  .option('--tagger <file>', 'use this tagger, and do not make one')
  .parse(process.argv, { from: 'node' })
const { only, cli, tagger } = program.opts<{ only: string[]; cli: string; tagger?: string }>()
const folder = mkdtempSync(join(tmpdir(), 'tagwright-'))
const inFolder = (name: string): string => join(folder, name)
const treebank = inFolder('1.conllu')

function measure(step: string, command: string): void {
  const { seconds, processorSeconds, megabytes } = measureCommand(resolve(cli), command, folder)
  console.log(`| ${step} | ${processorSeconds.toFixed(1)} | ${seconds.toFixed(1)} | ${megabytes} |`)
}

function copyOfImport(name: string): void {
  if (!existsSync(inFolder('1.tagwright'))) measure('Import', 'new 1.tagwright 1.conllu --tags-are ignored')
  copyFileSync(inFolder('1.tagwright'), inFolder(name))
}

function labelOneWord(step: string, project: string, position: number): void {
  writeFileSync(inFolder('one.csv'), `sentence,position,tag\n1,${position},NOUN\n`)
  measure(step, `label ${project} one.csv`)
}

function askQuestions(): void {
  copyOfImport('asked.tagwright')
  measure('The first `next`, which trains and studies', 'next asked.tagwright')
  labelOneWord('One label', 'asked.tagwright', 1)
  measure('`next` after that label', 'next asked.tagwright')
}

function mergeLabels(): void {
  copyOfImport('merged.tagwright')
  writeLabels(treebank, inFolder('labels.csv'), LABELS)
  measure('Merging a table of 160,000 labels', 'label merged.tagwright labels.csv')
  labelOneWord('One more label', 'merged.tagwright', 2)
}

function useTagger(): void {
  if (tagger) copyFileSync(tagger, inFolder('own.tagger'))
  else {
    copyOfImport('tagger.tagwright')
    measure('Train, guided, with the UPOS packs', `train tagger.tagwright ${KNOWLEDGE}`)
    measure('Study the text, and save a tagger', 'export tagger.tagwright --to tagger --output own.tagger')
  }
  measure(
    'Ten times: `tag --tagger`',
    'tag 10.conllu --tags-are ignored --tagger own.tagger --to conllu --output out.conllu',
  )
}

function trainOnMuch(): void {
  measure('Ten times: import', 'new 10.tagwright 10.conllu --tags-are ignored')
  measure('Ten times: train, guided', `train 10.tagwright ${KNOWLEDGE}`)
  measure('Ten times: study the text, learn and export', 'export 10.tagwright --to conllu --output out.conllu')
}

try {
  copyFileSync(program.args[0], treebank)
  if (only.some((part) => part !== 'questions' && part !== 'labels')) writeCopies(treebank, inFolder('10.conllu'), 10)
  console.log('| Step | Processor, s | Clock, s | Peak, MB |\n| --- | --: | --: | --: |')
  if (only.includes('questions')) askQuestions()
  if (only.includes('labels')) mergeLabels()
  if (only.includes('tagger')) useTagger()
  if (only.includes('training') || only.includes('window')) trainOnMuch()
  if (only.includes('window')) await (await import('./large-window')).timeWindow(folder, inFolder('10.tagwright'))
} finally {
  rmSync(folder, { recursive: true })
}
