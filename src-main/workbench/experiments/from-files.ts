// Experiments that are stated in a file and leave their results in a folder, as on the command line.
import { dirname, parse } from 'node:path'
import { z } from 'zod'
import { InputError, listed, placed } from '../../errors'
import { Assessor } from '../../experiments/assessor'
import { MOST, parseSize, resized, runsAtAny } from '../../experiments/design'
import { summarise } from '../../experiments/summarise'
import type { ExperimentSummary } from '../../experiments/summary'
import { extensionOf } from '../../formats/io/decode'
import { type ExperimentFile, readExperimentFile } from '../../formats/definitions/experiment-file'
import type { Session } from '../session'
import { path, useCase } from '../use-case'
import { builtInPreset, PRESETS, TAG_SETS } from '../knowledge/built-in'
import { loadTagSet } from '../knowledge/loading-tag-sets'
import { ResultFolder } from './result-folder'
import { planExperiment, type Planning, portionsOf } from './planning'
import { resumeExperiment } from './running'
import { exists } from '../files/reading'
import { overwrite } from '../files/chosen-names'
import { saveFigures } from './figure-files'
import { readingOptions } from '../text/reading-files'
import { within } from '../knowledge/packs'
import { projectUseCases } from '../project/opening'
import { reportedComparison } from './report'
import { loadTagMap, TagResolver } from '../knowledge/tag-resolver'
import { runOptions } from '../model/training'

const SAMPLE = 'sample'

export const size = z.union([z.number(), z.string()]).transform((typed, context) => {
  const parsed = parseSize(String(typed))
  if (parsed === undefined)
    context.addIssue(`"${typed}" is not a size. Write a number of words, such as 5000 or 48k, or write all.`)
  return parsed ?? z.NEVER
})

interface LoadedSpec extends ExperimentFile {
  /** What the paths in it start from. */
  readonly folder: string
}

/** @param spec A preset's name or a file. */
export async function loadSpec({ inputFiles }: Session, spec: string): Promise<LoadedSpec> {
  const preset = PRESETS.find((name) => name === spec)
  if (preset) return { ...builtInPreset(preset), folder: '.' }
  if (await exists(spec))
    return { ...readExperimentFile(await inputFiles.load(spec), parse(spec).name), folder: dirname(spec) }
  const [cause, remedy] = ['This is neither a file nor a preset.', `The presets are: ${listed(PRESETS)}.`]
  throw new InputError({ code: 'file-missing', file: spec, cause, remedy })
}

export async function planningOf(session: Session, { design, source, placeOf, folder }: LoadedSpec): Promise<Planning> {
  const map = await placed(placeOf(['map']), () => loadTagMap(session, source.map && within(folder, source.map)))
  return { design, placeOf, folder, resolver: new TagResolver(session.project.tags, map) }
}

/** Opens the text: a project, the sample, or files, whose tags are gold. */
async function openCorpus(session: Session, { source, folder, placeOf }: LoadedSpec, given?: string[]): Promise<void> {
  const { reading, tagset, map } = source
  const named = given ?? source.corpus
  const files = given ?? named.map((file) => within(folder, file))
  if (files.length === 0) {
    const [cause, remedy] = ['The experiment names no text.', 'Add "corpus: FILE" to it.']
    const option = { name: 'corpus', advice: 'Or name the text' }
    throw new InputError({ ...placeOf([]), code: 'bad-experiment', cause, remedy, option })
  }
  if (named.join() === SAMPLE) return projectUseCases.openSample(session, {})
  for (const [at, file] of given ? [] : files.entries()) {
    if (await exists(file)) continue
    const [cause, remedy] = [`There is no file or folder ${file}.`, "Paths start from the experiment's own folder."]
    throw new InputError({ ...placeOf(['corpus', at]), code: 'file-missing', cause, remedy })
  }
  if (files.length === 1 && extensionOf(files[0]) === 'tagwright')
    return projectUseCases.openProject(session, { path: files[0] })
  const tagSet = TAG_SETS.find((name) => name === tagset) ?? (tagset && within(folder, tagset))
  // Checked apart from the reading itself, so that a fault names its own line.
  const fault = readingOptions.safeParse(reading).error?.issues[0]
  if (fault) throw new InputError({ ...placeOf(fault.path), code: 'bad-option', cause: fault.message, remedy: '' })
  if (tagSet) await placed(placeOf(['tagset']), () => loadTagSet(session, tagSet))
  await projectUseCases.createProject(session, {
    files,
    reading,
    tagSet,
    map: map && within(folder, map),
    tagsAre: 'gold',
  })
}

const specRun = z.object({
  spec: path,
  output: path,
  overwrite,
  shard: z
    .object({ index: z.int().min(1), count: z.int().min(1) })
    .refine(({ index, count }) => index <= count, 'There are not that many shards.')
    .optional(),
  /** Without training, the results that the folder has are summed up. */
  train: z.boolean().default(true),
  threads: runOptions.shape.threads,
  // These replace what the file says.
  corpus: z.array(path).min(1).optional(),
  sizes: z.array(size).min(1).max(MOST.sizes).optional(),
  restarts: z.int().min(1).max(MOST.restarts).optional(),
  iterations: runOptions.shape.iterations,
})

function overridden(spec: LoadedSpec, { sizes, restarts, iterations }: z.output<typeof specRun>): LoadedSpec {
  const design = sizes ? resized(spec.design, sizes) : spec.design
  const positionsInFile = spec.design.sets.flatMap((set, at) => (!sizes || runsAtAny(set, sizes) ? at : []))
  return {
    ...spec,
    design: { ...design, restarts: restarts ?? design.restarts, iterations: iterations ?? design.iterations },
    placeOf([key, ...rest]) {
      if (key === 'sizes' && sizes) return {}
      if (key !== 'sets') return spec.placeOf(key === undefined ? [] : [key, ...rest])
      return spec.placeOf([key, positionsInFile[Number(rest[0])], ...rest.slice(1)])
    },
  }
}

export const experimentFolderUseCases = {
  /** Opens the experiment's own text in place of any open project. A shard writes figures only once all runs are in. */
  runExperimentFile: useCase(specRun, async (session, options): Promise<ExperimentSummary> => {
    const { output, shard, threads } = options
    const spec = overridden(await loadSpec(session, options.spec), options)
    await openCorpus(session, spec, options.corpus)
    const planning = await planningOf(session, spec)
    const plan = await planExperiment(session, planning)
    const { corpus, gold, settings } = session.project
    const portions = portionsOf(corpus, gold, plan.sizes)
    const results = new ResultFolder(output, plan, portions, gold)
    await results.create()
    if (options.train) {
      const resumption = { outcomes: await results.load(), shard, threads, save: results.save.bind(results) }
      await resumeExperiment(session, { plan, portions, gold }, resumption)
    }
    const assessor = new Assessor(plan, portions, { kind: settings.goldKind, tagOf: gold })
    const outcomes = await results.load()
    const summary = summarise(assessor, outcomes)
    if (shard && summary.counts.pending > 0) return summary
    const comparison = reportedComparison({ assessor, outcomes, tags: planning.resolver.tags }, summary)
    await saveFigures(session, summary, comparison, options)
    return summary
  }),
}
