// An experiment as one HTML file, which needs no network and may ask for nothing.
import { createHash } from 'node:crypto'
import { type ByMapping, byMapping } from '../../evaluation/scores'
import type { Assessor } from '../../experiments/assessor'
import { align, comparisonOf, frequentDifferences, mapPair } from '../../experiments/comparison'
import type { FormDifference, Pair, RunComparison, ShownTag } from '../../experiments/comparison'
import type { TrialOutcome } from '../../experiments/trial'
import { finishedRun } from './results'
import type { ExperimentSummary } from '../../experiments/summary'
import { installedPath } from '../../installation'
import { loadFile } from '../files/reading'

export interface ReportAssets {
  readonly script: string
  readonly style: string
}

/** The report names forms, but quotes no sentence, because the text itself may not be the user's to publish. */
export type ReportedComparison = ByMapping<RunComparison & { readonly differences: readonly FormDifference[] }>

/** What the user was looking at when they saved the report. */
export interface ReportChoices {
  readonly mapping: keyof ByMapping<unknown>
  /** The label of the size that the charts show. */
  readonly size?: string
}

interface Results {
  readonly assessor: Assessor
  readonly outcomes: ReadonlyMap<number, TrialOutcome>
  readonly tags: readonly ShownTag[]
}

const LISTED_DIFFERENCES = 25

/** @returns Null if no run has finished. */
export function reportedComparison(
  { assessor, outcomes, tags }: Results,
  summary: ExperimentSummary,
  numbers: Pair<number> | null = summary.defaultPair,
): ReportedComparison | null {
  if (!numbers) return null
  const runs = mapPair(numbers, (number) => finishedRun(assessor.plan, outcomes, number))
  const shown = tags.map(({ name, hue, description }) => ({ name, hue, description }))
  return byMapping((mapping) => {
    const alignment = align(assessor, runs, mapping)
    return {
      ...comparisonOf(alignment, summary, shown),
      differences: frequentDifferences(alignment, LISTED_DIFFERENCES),
    }
  })
}

const dataScript = (id: string, data: unknown): string =>
  `<script type="application/json" id="${id}">${JSON.stringify(data).replaceAll('<', '\\u003c')}</script>`

const escapeHtml = (text: string): string => text.replace(/[&<>"]/g, (mark) => `&#${mark.charCodeAt(0)};`)

/** A browser reads every line end as a line feed, and must come to the same hash. */
const inlined = (code: string): string => code.replace(/\r\n?/g, '\n').replace(/<(?=\/script|!--)/gi, '\\x3C')

export function reportHtml(
  summary: ExperimentSummary,
  comparison: ReportedComparison | null,
  assets: ReportAssets,
  choices?: ReportChoices,
): string {
  const script = inlined(assets.script)
  const style = assets.style.replace(/<(?=\/style)/gi, '\\3C ')
  const policy = [
    "default-src 'none'",
    `script-src 'sha256-${createHash('sha256').update(script).digest('base64')}'`,
    // Components set styles on their own elements.
    "style-src 'unsafe-inline'",
    'img-src data: blob:',
    'font-src data:',
    "base-uri 'none'",
    "form-action 'none'",
  ]
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy.join('; ')}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escapeHtml(summary.name)} · Tagwright</title>
<style>${style}</style>
</head>
<body>
<div id="report"></div>
<noscript>The tables and charts of this report are drawn by JavaScript.</noscript>
${dataScript('summary', summary)}
${dataScript('comparison', comparison)}${choices ? `\n${dataScript('choices', choices)}` : ''}
<script type="module">${script}</script>
</body>
</html>
`
}

const within = (html: string, opening: string, closing: string): string | undefined =>
  html.split(opening).at(1)?.split(closing)[0]

/** The summary in a report, unchecked. Returns undefined if the page has none. */
export function summaryInReport(html: string): ExperimentSummary | undefined {
  const json = within(html, 'id="summary">', '</script>')
  return json ? (JSON.parse(json) as ExperimentSummary) : undefined
}

/** Whether the page has nothing but what Tagwright puts around a report's data, script and style. */
export function isUneditedReport(html: string, summary: ExperimentSummary): boolean {
  const script = within(html, '<script type="module">', '</script>') ?? ''
  const style = within(html, '<style>', '</style>') ?? ''
  const withoutComparison = (page: string): string =>
    page.replace(/^<script [^>]*id="comparison">[^<]*<\/script>\n/m, '')
  return withoutComparison(html) === withoutComparison(reportHtml(summary, null, { script, style }))
}

export async function loadReportAssets(): Promise<ReportAssets> {
  const read = async (name: string): Promise<string> =>
    new TextDecoder().decode((await loadFile(installedPath('out', 'report', name))).bytes)
  return { script: await read('report.js'), style: await read('report.css') }
}
