import type { Workbench } from '../../src-main/workbench/types'

/** Versions list the work under review in different orders. */
export const comparable = (contents: Record<string, unknown>): Record<string, unknown> => ({
  ...contents,
  underReview: (contents.underReview as string[]).toSorted(),
})

/** What the user's edits decide, in a form that is the same in every version of Tagwright. */
export async function contentsOf(workbench: Workbench): Promise<Record<string, unknown>> {
  const exported = async (options: Parameters<Workbench['exportBytes']>[0]): Promise<string[]> =>
    new TextDecoder()
      .decode((await workbench.exportBytes({ ...options, learner: false, voting: 'off' })).bytes)
      .trim()
      .split('\n')
  const sentences = (await exported({ format: 'jsonl' })).map((line) =>
    (JSON.parse(line).words as Record<string, unknown>[])
      .map(({ form, tag, source, state }) => [form, tag, source, state].join('/'))
      .join(' '),
  )
  const overview = await workbench.overview()
  return comparable({
    step: overview?.undo,
    sentences,
    labels: await exported({ format: 'csv', table: 'labels' }),
    underReview: await exported({ format: 'csv', table: 'review' }),
    flags: (await workbench.listFlagged()).map(({ form, note }) => `${form} ${note}`),
    tags: overview?.tags.map(({ name }) => name).join(' '),
    packs: (await workbench.listPacks()).map(({ name, enabled, ruleCount }) => `${name} ${enabled} ${ruleCount}`),
    experiments: (await workbench.listExperiments()).map(({ design }) => design.name),
    settings: [overview?.activeRun?.id ?? null, overview?.budget, overview?.voting, overview?.learner.isOn],
  })
}
