import { parse } from 'node:path'
import { type Command, InvalidArgumentError, Option } from 'commander'
import { describeProblem, LIMITS } from '../errors'
import { counted } from '../wording'
import { MOST, parseSize, PRESETS } from '../workbench/choices'
import type { InputOf, Shard, Size } from '../workbench/types'
import { describeExperiment } from './experiment-table'
import { overwriteOption, threadsOption, wholeNumber, withOptions } from './options'
import { print, say, withWorkbench } from './terminal'

type ExperimentFlags = Partial<InputOf<'runExperimentFile'>> & { readonly json?: boolean }

function shardOf(text: string): Shard {
  const [index, count] = /^(\d+)\/(\d+)$/.exec(text)?.slice(1).map(Number) ?? [0, 0]
  if (index >= 1 && index <= count) return { index, count }
  throw new InvalidArgumentError('It must be I/N, with I from 1 to N.')
}

function sizesOf(text: string): Size[] {
  return text.split(/[\s,]+/).map((word) => {
    const size = parseSize(word)
    if (size === undefined) throw new InvalidArgumentError('Each must be a number of words, such as 5000, 48k or all.')
    return size
  })
}

const experimentFlags = (): Option[] => [
  new Option('--shard <I/N>', 'train only the Ith of N shares of the runs').argParser(shardOf),
  new Option('--output <folder>', 'where results are kept and found again (default: SPEC-results)'),
  new Option('--corpus <files...>', 'files, folders or a project to use instead of those in the experiment file'),
  new Option('--sizes <list>', 'sizes of text, such as 48k,all (overrides the file)').argParser(sizesOf),
  new Option('--restarts <count>', 'the number of restarts (overrides the file)').argParser(
    wholeNumber(1, MOST.restarts),
  ),
  new Option('--iterations <count>', 'the number of iterations (overrides the file)').argParser(
    wholeNumber(0, LIMITS.iterations),
  ),
  threadsOption(),
  overwriteOption(),
  new Option('--no-train', 'only summarise the results that are already in the folder'),
  new Option('--json', 'print every figure as JSON, in place of the table'),
]

export function addExperimentCommand(program: Command): void {
  withOptions(program.command('experiment <spec>'), ...experimentFlags())
    .description(`compare constraint sets, as a YAML file or a preset (${PRESETS.join(', ')}) says`)
    .action((spec: string, flags: ExperimentFlags) =>
      withWorkbench(async (workbench) => {
        const { output = `${parse(spec).name}-results` } = flags
        const summary = await workbench.runExperimentFile({ ...flags, spec, output })
        await print(flags.json ? `${JSON.stringify(summary)}\n` : describeExperiment(summary))
        for (const { number, set, problem } of summary.runs)
          if (problem) say(`Run ${number} (${summary.sets[set].name}) failed. ${describeProblem(problem)}`)
        const { done, failed, pending } = summary.counts
        say(`${output} holds ${counted(done, 'finished run')}${pending > 0 ? `, with ${pending} still to come` : ''}.`)
        if (failed > 0) process.exitCode = 1
      }),
    )
}
