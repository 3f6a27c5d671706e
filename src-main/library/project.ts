// The library's `Project`, built on a workbench. Results are copied field by field, so that internal fields stay
// private.
import { describeProblem, InputError, problemOf } from '../errors'
import { attributeNamed } from '../wording'
import type { Attribute, InputOf, Workbench, WorkbenchEvent } from '../workbench/types'
import { createWorkbench } from '../workbench/workbench'
import { TagwrightError } from './error'
import type { AboutOption, Listeners, Project, ReadingOptions, Sentence } from './types'

const LINE_FEED = 10
/** The options that an error message may suggest to the caller. */
const FOR_TAGS = ['map']
export const FOR_READING = [...FOR_TAGS, 'format', 'encoding', 'columns']

export function reporting<Inputs extends unknown[], Result>(
  work: (...inputs: Inputs) => Promise<Result>,
  options: readonly string[] = [],
): (...inputs: Inputs) => Promise<Result> {
  return async (...inputs) => {
    try {
      return await work(...inputs)
    } catch (error) {
      const problem = problemOf(error)
      const { code, file, line } = problem
      const withOption = (name: string): string | undefined =>
        options.includes(name) ? ` with the option "${name}"` : undefined
      const origin = error instanceof InputError ? {} : { cause: error }
      throw new TagwrightError(describeProblem(problem, withOption), { code, file, line, ...origin })
    }
  }
}

export function importInput(files: readonly string[], options: ReadingOptions): InputOf<'addDocuments'> {
  const reading = { ...options, keepGuesses: options.tagsAre === 'labels' }
  // The cast is safe, because the workbench validates the list and does not change it.
  return { files: files as string[], reading, tagsAre: options.tagsAre, map: options.map }
}

/** Parses one line at a time, because the whole export may be longer than the longest possible string. */
function sentencesIn(jsonl: Uint8Array): Sentence[] {
  const [decoder, sentences] = [new TextDecoder(), [] as Sentence[]]
  for (let start = 0, end; (end = jsonl.indexOf(LINE_FEED, start)) >= 0; start = end + 1)
    sentences.push(JSON.parse(decoder.decode(jsonl.subarray(start, end))) as Sentence)
  return sentences
}

const aboutIn = (options?: AboutOption): { about: Attribute } => ({ about: attributeNamed(options?.about) })

function projectOn(workbench: Workbench): Project {
  const exported: Project['export'] = async (format, options = {}) => {
    const { learner, minConfidence, separateTokens, checked, part, parts, seed } = options
    const chosen = { format, learner, minConfidence, separateTokens, checked, part, parts, seed }
    return (await workbench.exportBytes(chosen)).bytes
  }
  return {
    add: reporting(async (files, options = {}) => {
      await workbench.addDocuments({ ...importInput(files, options), background: options.background })
    }, FOR_READING),
    remove: reporting(async (names) => {
      await workbench.removeDocuments({ documents: await workbench.findDocuments({ names }) })
    }),
    train: reporting(async (options = {}) => {
      const run = await workbench.trainWith({ ...options, knowledge: options.knowledge as string[] | undefined })
      const { stateCount, curve, labelEntropy, logLikelihood } = run
      return { states: stateCount, iterations: curve.length, labelEntropy, logLikelihood }
    }, FOR_TAGS),
    questions: reporting(async (count, { about = 'tags' } = {}) => {
      const questions = await workbench.nextQuestions({ about: attributeNamed(about), count })
      return questions.map(({ sentence, position, form, left, right, tag, suggestion }) => ({
        sentence,
        position,
        form,
        left,
        right,
        ...(about !== 'tags' && { tag }),
        suggestion,
      }))
    }),
    label: reporting(async (labels, { map, annotator } = {}) => {
      if (typeof labels === 'string') await workbench.importLabels({ file: labels, map, annotator })
      else await workbench.importLabelList({ labels, map, annotator })
    }, FOR_TAGS),
    wordQuestions: reporting((count) => workbench.nextWordQuestions({ count })),
    divide: reporting((answers = [], { annotator } = {}) => workbench.importWordAnswerList({ answers, annotator })),
    proofread: reporting(async (count, { order, document, field } = {}) => {
      const { words, progress } = await workbench.nextSentences({ count, order, document, field })
      return {
        words,
        sentences: progress.sentences,
        checked: progress.checked,
        expectedErrors: progress.expectedErrors,
      }
    }),
    accept: reporting(async (words, { map, annotator } = {}) => {
      if (typeof words === 'string') await workbench.acceptSentenceFile({ file: words, map, annotator })
      else await workbench.acceptSentenceList({ words, map, annotator })
    }, FOR_TAGS),
    share: reporting((folder, options) =>
      workbench.shareOut({ ...options, about: attributeNamed(options.about), folder }),
    ),
    merge: reporting((files, { map } = {}) => workbench.importLabels({ file: files, map }), FOR_TAGS),
    agreement: reporting(async (options) => {
      const { words, observed, kappa, alpha, pairs, tags, chosen } = await workbench.agreement(aboutIn(options))
      return { words, observed, kappa, alpha, pairs, tags, chosen }
    }),
    auditWords: reporting((count, options) => workbench.listAuditWords({ ...aboutIn(options), count })),
    answerAudit: reporting(async (answers, options = {}) => {
      const how = { ...aboutIn(options), map: options.map }
      if (typeof answers === 'string') await workbench.importAuditAnswers({ ...how, file: answers })
      else await workbench.importAuditAnswerList({ ...how, answers })
    }, FOR_TAGS),
    audit: reporting((options) => workbench.scoreAudit(aboutIn(options))),
    restartAudit: reporting((options) => workbench.restartAudit(aboutIn(options))),
    search: reporting((query) => workbench.listMatches({ query })),
    countMatches: reporting(async (query, by) => {
      const { matches, automaticShare, counts } = await workbench.countAllMatches({ query, by })
      return { matches, automaticShare, counts }
    }),
    score: reporting(async ({ learner } = {}) => {
      const { words, accuracy, states } = await workbench.score({ learner })
      return {
        words,
        accuracy,
        states: states && { manyToOne: states.manyToOne, oneToOne: states.oneToOne, vMeasure: states.vMeasure },
      }
    }),
    sentences: reporting(async (options) => sentencesIn(await exported('jsonl', options))),
    // The bytes are copied, so that the caller's buffer contains nothing else.
    export: reporting(async (format, options) => (await exported(format, options)).slice()),
    writeBack: reporting(
      async (format, folder, { learner, minConfidence, withGuesses, overwrite } = {}) => {
        const { files, notes } = await workbench.writeBack({
          format,
          folder,
          learner,
          minConfidence,
          withGuesses,
          overwrite,
        })
        return { files: files.map(({ name }) => name), notes: [...notes] }
      },
      ['overwrite'],
    ),
    saveTagger: reporting(async (path) => {
      await workbench.saveTagger({ path })
    }),
    evaluate: reporting((files, options = {}) => workbench.evaluate(importInput(files, options)), FOR_READING),
    close: reporting(async () => {
      await workbench.closeProject()
      await workbench.dispose()
    }),
  }
}

function tell({ onNotice, onProgress }: Listeners, event: WorkbenchEvent): void {
  if (event.kind === 'notice') onNotice?.(event.text)
  if (event.kind !== 'jobs') return
  for (const { title, done, total } of event.jobs) if (total > 0) onProgress?.({ title, done, total })
}

/** Each project has a workbench of its own, so that several can be open at once. */
export const startProject = reporting(
  async (listeners: Listeners, open: (workbench: Workbench) => Promise<unknown>): Promise<Project> => {
    const workbench = createWorkbench((event) => tell(listeners, event), { serves: 'library' })
    try {
      await open(workbench)
    } catch (error) {
      await workbench.dispose()
      throw error
    }
    return projectOn(workbench)
  },
  FOR_READING,
)
