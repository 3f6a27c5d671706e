// The page's calls that the main process answers itself, because they need a dialog, a path or a window.
import { existsSync } from 'node:fs'
import { dirname, join, parse } from 'node:path'
import { app, type FileFilter } from 'electron'
import { z } from 'zod'
import { problemOf } from '../errors'
import type { ExportRequest, InputOf, SharingRequest, Workbench, WriteFormat } from '../workbench/types'
import { openManual } from './manual-window'
import { ALL_FILES, type Pickers, PROJECT_FILES, TABLE_FILES } from './pickers'
import { preferences, remember } from './preferences'
import type { RemoteWorkbench } from './remote-workbench'

const MOST_RECENT = 8
const LABEL_FILES = {
  name: 'Tables and projects',
  extensions: [...TABLE_FILES.extensions, ...PROJECT_FILES.extensions],
}

const token = z.int().nonnegative()
/** Only checks that it is an object: the workbench validates what is in it. */
const passedOn = <Value>(): z.ZodType<Value, Value> =>
  z.custom<Value>((value) => typeof value === 'object' && value !== null)

type Pathless<Name extends keyof Workbench> = Omit<InputOf<Name>, 'path'>

const importRequest = z.object({
  files: z.array(token).min(1),
  reading: passedOn<InputOf<'createProject'>['reading']>(),
  split: token.optional(),
  tagger: token.optional(),
  tagSet: z.union([z.enum(['upos', 'penn']), token]).optional(),
  tagsAre: z.enum(['labels', 'gold', 'ignored']),
  choices: passedOn<InputOf<'createProject'>['choices']>().optional(),
})

function checked<Schema extends z.ZodType, Result>(
  schema: Schema,
  perform: (input: z.output<Schema>) => Result | Promise<Result>,
): (input: z.input<Schema>) => Promise<Result> {
  return async (input) => perform(schema.parse(input))
}

// eslint-disable-next-line @typescript-eslint/explicit-function-return-type -- the contract is derived from it
export function createShell(workbench: RemoteWorkbench, pickers: Pickers) {
  const samplePath = join(app.getPath('userData'), 'Moby Dick.tagwright')
  const importInput = (request: z.output<typeof importRequest>): InputOf<'createProject'> => {
    const { files, reading, split, tagger, tagSet, tagsAre, choices } = request
    return {
      files: files.map((file) => pickers.pathOf(file)),
      // The page may not name a path, so any path in its options is replaced.
      reading: { ...reading, split: split === undefined ? undefined : pickers.pathOf(split) },
      tagSet: typeof tagSet === 'number' ? pickers.pathOf(tagSet) : tagSet,
      tagger: tagger === undefined ? undefined : pickers.pathOf(tagger),
      tagsAre,
      choices,
    }
  }
  const formatCalled = async (wanted: WriteFormat): Promise<{ label: string; extension: string }> => {
    const formats = await workbench.call('listFormats')
    return formats.find(({ format }) => format === wanted) ?? formats[0]
  }
  /** Suggests a file name in the project's folder. */
  const askToSave = async (what: string, filter: FileFilter): Promise<string> => {
    const path = (await workbench.call('overview'))?.path ?? samplePath
    const name = `${parse(path).name} ${what}.${filter.extensions[0]}`.replace(/[/\\]/g, '-')
    return pickers.toSave('Save', join(path === samplePath ? app.getPath('documents') : dirname(path), name), filter)
  }
  async function askWhereToExport(format: ExportRequest['format']): Promise<string> {
    if (format === 'tagger') return askToSave('tagger', { name: 'Tagger', extensions: ['tagger'] })
    const ofText = (await workbench.call('listFormats')).find((own) => own.format === format)
    if (ofText) return askToSave('tagged', { name: ofText.label, extensions: [ofText.extension] })
    return (await pickers.toOpen('Choose an empty folder for the files', [], 'folder'))[0]
  }
  /** Saves files whose names Tagwright chooses. If one is in the way, the user decides. */
  async function askingToOverwrite<Result>(save: (overwrite: boolean) => Promise<Result>): Promise<Result> {
    try {
      return await save(false)
    } catch (error) {
      const { file, cause, option } = problemOf(error)
      if (option?.name !== 'overwrite') throw error
      await pickers.confirm(`${file}\n\n${cause}`, 'Replace', 'destructive')
      return save(true)
    }
  }

  return {
    openGlossary: checked(z.string().regex(/^[a-z-]+$/), (term) => openManual(`glossary.html#${term}`)),

    pickTexts: checked(z.enum(['one', 'many', 'folder']), async (kind) =>
      (await pickers.toOpen('Choose text', [ALL_FILES], kind)).map((path) => pickers.grant(path)),
    ),
    pickFile: checked(z.enum(['tag set', 'pack or word list', 'table of split rules', 'tagger']), async (kind) =>
      pickers.grant((await pickers.toOpen(`Choose a ${kind}`, [ALL_FILES]))[0]),
    ),

    previewImport: checked(
      importRequest.extend({
        isForProject: z.boolean().optional(),
        isForTagging: z.boolean().optional(),
        document: z.int().optional(),
      }),
      ({ isForProject, isForTagging, document, ...request }) =>
        workbench.call('previewImport', { ...importInput(request), isForProject, isForTagging, document }),
    ),
    replaceDocument: checked(importRequest.extend({ document: z.int() }), (request) =>
      workbench.call('replaceDocument', { ...importInput(request), document: request.document }),
    ),
    addDocuments: checked(importRequest.extend({ background: z.boolean().optional() }), (request) =>
      workbench.call('addDocuments', { ...importInput(request), background: request.background }),
    ),
    createProject: checked(importRequest, async (request) => {
      const input = importInput(request)
      const { dir, name } = parse(input.files[0])
      const chosen = await pickers.toSave('Save the new project', join(dir, `${name}.tagwright`), PROJECT_FILES)
      const path = chosen.endsWith('.tagwright') ? chosen : `${chosen}.tagwright`
      return workbench.call('createProject', { ...input, path })
    }),

    /** Shows a dialog, unless the user has already picked the file. */
    openProject: checked(token.optional(), async (picked) => {
      const [path] =
        picked === undefined
          ? await pickers.toOpen('Open a project', [PROJECT_FILES, ALL_FILES])
          : [pickers.pathOf(picked)]
      await workbench.call('openProject', { path })
    }),
    openSample: checked(z.void(), () => workbench.call('openSample', { path: samplePath })),
    saveCopy: checked(z.void(), async () =>
      workbench.call('saveCopy', {
        // The name includes the time, because a copy never replaces an earlier one.
        path: await askToSave(`copy ${new Date().toLocaleString('sv').replaceAll(':', '.')}`, PROJECT_FILES),
      }),
    ),
    compactProject: checked(z.void(), async () => {
      await pickers.confirm(await workbench.call('describeCompacting'), 'Compact', 'destructive')
      await workbench.call('compactProject')
    }),
    closeProject: checked(z.void(), () => workbench.call('closeProject')),
    recentProjects: checked(z.void(), () =>
      preferences()
        .recent.filter((path) => path !== samplePath && existsSync(path))
        .map((path) => ({ ...pickers.grant(path), name: parse(path).name, folder: dirname(path) })),
    ),

    importLabels: checked(z.void(), async () => {
      const file = await pickers.toOpen(
        "Choose tables of labels, or colleagues' projects",
        [LABEL_FILES, ALL_FILES],
        'many',
      )
      try {
        await workbench.call('importLabels', { file })
      } catch (error) {
        const { code, cause } = problemOf(error)
        if (code !== 'unknown-tag') throw error
        await pickers.confirm(cause, 'Add to the tag set')
        await workbench.call('importLabels', { file, addsTags: true })
      }
    }),

    shareOut: checked(passedOn<SharingRequest>(), async (request) => {
      const [folder] = await pickers.toOpen("Choose a folder for the annotators' files", [], 'folder')
      await workbench.call('shareOut', { ...request, folder })
    }),

    openSplitRules: checked(z.void(), async () =>
      workbench.call('readSplitRules', {
        path: (await pickers.toOpen('Choose a table of split rules', [TABLE_FILES, ALL_FILES]))[0],
      }),
    ),
    saveSplitRules: checked(passedOn<Pathless<'saveSplitRules'>>(), async ({ rules }) =>
      workbench.call('saveSplitRules', {
        rules,
        path: await askToSave('split rules', { name: 'CSV', extensions: ['csv'] }),
      }),
    ),

    importTags: checked(z.void(), async () =>
      workbench.call('importTags', { tagSet: (await pickers.toOpen('Choose a tag set', [ALL_FILES]))[0] }),
    ),

    previewPackFile: checked(passedOn<Pathless<'previewPackFile'> & { file: number }>(), (input) =>
      workbench.call('previewPackFile', { ...input, path: pickers.pathOf(token.parse(input.file)) }),
    ),
    importPackFile: checked(passedOn<Pathless<'importPackFile'> & { file: number }>(), (input) =>
      workbench.call('importPackFile', { ...input, path: pickers.pathOf(token.parse(input.file)) }),
    ),
    savePack: checked(z.object({ pack: z.string() }), async ({ pack }) =>
      workbench.call('savePackFile', { pack, path: await askToSave(pack, { name: 'Pack', extensions: ['yaml'] }) }),
    ),

    importExperiment: checked(z.void(), async () =>
      workbench.call('importExperiment', {
        path: (await pickers.toOpen('Choose an experiment', [{ name: 'Experiments', extensions: ['yaml', 'yml'] }]))[0],
      }),
    ),
    saveFigure: checked(passedOn<Pathless<'saveFigure'>>(), async (input) =>
      workbench.call('saveFigure', {
        ...input,
        path: await askToSave(input.figure, { name: 'CSV', extensions: ['csv'] }),
      }),
    ),
    saveReport: checked(passedOn<Pathless<'saveReport'>>(), async (input) =>
      workbench.call('saveReport', {
        ...input,
        path: await askToSave('report', { name: 'HTML', extensions: ['html'] }),
      }),
    ),

    describeTagger: checked(token, (tagger) => workbench.call('describeTagger', { tagger: pickers.pathOf(tagger) })),
    tagFiles: checked(
      importRequest.extend({ tagger: token, format: z.custom<WriteFormat>() }),
      async ({ format, ...request }) => {
        const input = importInput(request)
        const { dir, name } = parse(input.files[0])
        const { label, extension } = await formatCalled(format)
        const output = await pickers.toSave('Save', join(dir, `${name} tagged.${extension}`), {
          name: label,
          extensions: [extension],
        })
        const { words } = await workbench.call('tagFiles', {
          ...input,
          tagger: pickers.pathOf(request.tagger),
          format,
          output,
        })
        return { words, name: parse(output).base }
      },
    ),
    evaluate: checked(importRequest, (request) => workbench.call('evaluate', importInput(request))),

    saveMatches: checked(passedOn<Pathless<'saveMatches'>>(), async (input) => {
      const path = await askToSave(input.countBy ? 'counts' : 'matches', { name: 'CSV', extensions: ['csv'] })
      await workbench.call('saveMatches', { ...input, path })
      return parse(path).base
    }),

    /** @returns What to tell the user. */
    saveExport: checked(passedOn<ExportRequest>(), async (request) => {
      const path = await askWhereToExport(request.format)
      const { account } = await askingToOverwrite((overwrite) =>
        workbench.call('exportToFile', { ...request, path, name: parse(path).base, overwrite }),
      )
      return account
    }),
  }
}

export type Shell = ReturnType<typeof createShell>

export function rememberProject(path: string): void {
  const { recent } = preferences()
  if (recent[0] !== path)
    remember({ recent: [path, ...recent.filter((other) => other !== path)].slice(0, MOST_RECENT) })
}
