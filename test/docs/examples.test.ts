// Runs the docs' examples as they are written, on toy files with the names that they use.
import { spawnSync } from 'node:child_process'
import { chmodSync, mkdirSync, symlinkSync } from 'node:fs'
import { delimiter } from 'node:path'
import { expect, test } from 'vitest'
import { installedPath } from '../../src-main/installation'
import { toyEaf } from '../support/elan'
import { CLI, sandbox } from '../support/sandbox'
import { toyConllu, toyText } from '../support/toys'
import { PAGES } from './pages'

const FILES = {
  'story.txt': toyText(60),
  'treebank.conllu': toyConllu(60),
  'texts/river.txt': toyText(1300),
  'recordings/river.eaf': toyEaf(60, 1),
  'words.csv': 'form,tag\nheron,NOUN\nthe,DET\n',
  'e.yaml': 'corpus: story.txt\nsizes: all\nrestarts: 8\niterations: 2\nsets:\n  - name: Nothing\n',
}

/** references.test.ts still checks the scripts, commands and flags that these name. */
const NOT_RUN = [
  { lines: /^npm /, because: 'they install, build or test the checkout' },
  { lines: /sbatch|--sshlogin/, because: 'they need a cluster' },
  { lines: /--corpus wsj/, because: 'they need a licensed corpus' },
  ...(spawnSync('parallel', ['--version']).stdout?.includes('GNU')
    ? []
    : [{ lines: /^parallel /, because: 'GNU Parallel is not installed' }]),
]

/** The whole grid would take half a minute. */
const shortened = (command: string) => command.replace('experiment sample', '$& --sizes 8k --restarts 1 --iterations 5')

const examplesIn = (language: string) =>
  PAGES.flatMap((page) =>
    page
      .nodesOf('code')
      .filter(({ lang }) => lang === language)
      .map(({ value, position }) => ({ page: page.name, line: position.start.line, text: value as string })),
  )

const isExperiment = ({ text }) => /^sets:/m.test(text)

function run(box, program, programArguments, env = {}) {
  const { status, stderr } = spawnSync(program, programArguments, {
    cwd: box.folder,
    encoding: 'utf8',
    env: { ...process.env, ...env },
  })
  expect(status, `${programArguments.at(-1)}\n${stderr}`).toBe(0)
}

const commandsOn = (name: string) =>
  examplesIn('sh')
    .filter(({ page }) => page === name)
    .flatMap(({ text }) => text.replaceAll('\\\n', '').split('\n'))
    .filter((line) => line && !NOT_RUN.some(({ lines }) => lines.test(line)))

/** .ci/run installs them all. Elsewhere, programs in a language that is missing are not run. */
const LANGUAGES = [
  { language: 'js', program: process.execPath, file: 'example.mjs' },
  { language: 'python', program: 'python3', file: 'example.py' },
  { language: 'r', program: 'Rscript', file: 'example.R' },
].filter(({ program }) => spawnSync(program, ['--version']).status === 0)

const programsOn = (name: string) =>
  LANGUAGES.flatMap((own) =>
    examplesIn(own.language).flatMap(({ page, text }) => (page === name ? { ...own, text } : [])),
  )

const pages = PAGES.map(({ name }) => ({ name, commands: commandsOn(name), programs: programsOn(name) }))

test
  .skipIf(process.platform === 'win32')
  .each(pages.filter(({ commands, programs }) => commands.length + programs.length))(
  'the commands of $name run, in order, and then its programs',
  ({ commands, programs }) => {
    const box = sandbox({ ...FILES, 'wolof.yaml': examplesIn('yaml').find(isExperiment)!.text })
    chmodSync(box.write('bin/tagwright', `#!/bin/sh\nexec "${process.execPath}" "${CLI}" "$@"\n`), 0o755)
    const env = { PATH: `${box.path('bin')}${delimiter}${process.env.PATH}`, PARALLEL_HOME: box.folder }
    for (const command of commands) run(box, 'sh', ['-c', shortened(command).replace(/^npx /, '')], env)
    mkdirSync(box.path('node_modules'))
    symlinkSync(installedPath(), box.path('node_modules/tagwright'), 'junction')
    for (const { program, file, text } of programs) run(box, program, [box.write(file, text)])
  },
  300_000,
)

test.each(examplesIn('yaml'))('the experiment or pack at $page:$line is accepted', (example) => {
  const box = sandbox({ ...FILES, 'example.yaml': example.text })
  if (isExperiment(example)) box.succeed('experiment example.yaml --shard 1/100')
  else box.succeed('tag story.txt --knowledge example.yaml --method plain --iterations 1 --to inline')
})

test.each(examplesIn('csv'))('the tag map or label file at $page:$line is accepted', ({ text }) => {
  const box = sandbox({ ...FILES, 'example.csv': text })
  const isTagMap = text.startsWith('from,to')
  box.succeed(`new story.tagwright story.txt${isTagMap ? ' --map example.csv' : ''}`)
  if (!isTagMap) box.succeed('label story.tagwright example.csv')
})
