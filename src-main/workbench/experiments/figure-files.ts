// The figures, the summary and the report in an experiment's folder.
import { readFile, rm } from 'node:fs/promises'
import { join } from 'node:path'
import type { ExperimentSummary } from '../../experiments/summary'
import { FIGURES, writeFigure } from '../../formats/tables/figure-tables'
import { digestAt, type NamedFile, saveUnderChosenNames } from '../files/chosen-names'
import { digestOf } from '../files/input-files'
import { withFile } from '../files/problems'
import type { Session } from '../session'
import { isUneditedReport, loadReportAssets, type ReportedComparison, reportHtml, summaryInReport } from './report'

const SUMMARY = 'summary.json'
const REPORT = 'report.html'

/** A figure without rows has empty contents. */
const filesOf = (summary: ExperimentSummary, folder: string): NamedFile[] => [
  ...FIGURES.map((figure) => ({ path: join(folder, `${figure}.csv`), contents: writeFigure(summary, figure) })),
  { path: join(folder, SUMMARY), contents: JSON.stringify(summary) },
]

/**
 * No project remembers what was written to the folder. But all of it follows from the data in the report, so it can be
 * made again, and a file that differs from that has been changed.
 */
async function earlierDigests(folder: string): Promise<Set<string>> {
  const read = (name: string): Promise<string> => readFile(join(folder, name), 'utf8').catch(() => '')
  try {
    const report = await read(REPORT)
    const summary = summaryInReport(report) ?? (JSON.parse(await read(SUMMARY)) as ExperimentSummary)
    const texts = filesOf(summary, folder).map(({ contents }) => contents)
    if (isUneditedReport(report, summary)) texts.push(report)
    return new Set(texts.map(digestOf))
  } catch {
    // There is no summary, or it is not Tagwright's.
    return new Set()
  }
}

export async function saveFigures(
  session: Session,
  summary: ExperimentSummary,
  comparison: ReportedComparison | null,
  { output, overwrite }: { output: string; overwrite: boolean },
): Promise<void> {
  const earlier = await earlierDigests(output)
  const report = { path: join(output, REPORT), contents: reportHtml(summary, comparison, await loadReportAssets()) }
  const files = [...filesOf(summary, output), report]
  const remedy = 'The runs are saved. Move your own files out of the folder, and run the experiment again.'
  const filled = files.filter(({ contents }) => contents !== '')
  await saveUnderChosenNames(session, filled, { overwrite, remedy, earlier })
  // An earlier experiment's figure must not pass for this one's.
  for (const { path } of files.filter(({ contents }) => contents === ''))
    if (earlier.has((await digestAt(path)) ?? '')) await withFile(path, () => rm(path))
}
