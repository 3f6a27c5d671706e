// Files that the released builds wrote, with a record of what those builds showed after each edit.
import { readdirSync, readFileSync } from 'node:fs'
import { unzipSync } from 'fflate'
import { describe, expect, test } from 'vitest'
import { installedPath } from '../../src-main/installation'
import { cutWord } from '../support/dividing'
import { parseJsonl, sandbox, testWorkbench } from '../support/sandbox'

function released(commit: string) {
  const box = sandbox(unzipSync(readFileSync(installedPath('test', 'fixtures', 'releases', `${commit}.zip`))))
  const workbench = testWorkbench(undefined, { serves: 'library' })
  const exported = async (options) =>
    Buffer.from((await workbench.exportBytes({ learner: false, voting: 'off', ...options })).bytes).toString()
  const open = (name) => workbench.openProject({ path: box.path(`${name}.tagwright`) })
  return { box, workbench, exported, open }
}

const linesOf = (text) => text.trim().split(/\r?\n/)

/** Who said what of which word, and when. The other columns have changed between versions. */
function statementsIn([header, ...rows]: string[]) {
  const columns = ['annotator', 'time', 'sentence', 'position', 'form', 'tag'].map((name) =>
    header.split(',').indexOf(name),
  )
  return rows.map((row) => columns.map((column) => row.split(',')[column]).join()).sort()
}

async function expectShown({ workbench, exported }, then) {
  const overview = await workbench.overview()
  const tagName = (id) => overview.tags.find((tag) => tag.id === id)?.name ?? id
  const table = async (name) => statementsIn(linesOf(await exported({ format: 'csv', table: name })))
  const now = {
    step: overview.undo,
    sentences: parseJsonl(await exported({ format: 'jsonl' })).map(({ words }) =>
      words.map(({ form, tag, source, state }) => [form, tag, source, state].join('/')).join(' '),
    ),
    labels: await table('labels'),
    held: (await workbench.listHeldLabels({ count: 99 })).labels
      .map(({ reason, annotator, form, value, word }) =>
        [reason, annotator, form, tagName(value), word?.form].join('|'),
      )
      .sort(),
    flags: (await workbench.listFlagged()).map(({ form, note }) => `${form} ${note}`),
    tags: overview.tags.map(({ name }) => name).join(' '),
    decisions: overview.counts.decisions,
    audit: overview.audit && [overview.audit.answered, overview.audit.skipped],
    ...(then.answers && {
      answers: await table('answers'),
      checked: then.checked.length
        ? parseJsonl(await exported({ format: 'jsonl', checked: true })).map(({ text }) => text)
        : [],
      agreement: await workbench.agreement(),
      shares: await workbench.listShares(),
      disputes: (await workbench.listDisputes({ count: 99 })).total,
      ownShare: overview.ownShare,
    }),
  }
  const { labels, held, answers, audit, decisions, ...same } = then
  expect(now).toMatchObject(same)
  expect(now.labels).toEqual(statementsIn(labels))
  expect(now.held).toEqual(held.map((row) => row.split('|').slice(0, 5).join('|')).sort())
  // The first release had no table of answers, and counted its audit differently.
  if (!answers) return expect(now.decisions).toBe(decisions)
  // An answer now outlives its word, and a label that corrected an audit answer is now a decision like any other.
  const isInText = (row) => now.sentences.some((words) => ` ${words}`.includes(` ${row.split(',')[4]}/`))
  const corrections = labels.filter((row) => row.includes(',1,every,NOUN,')).length
  expect(now.answers.filter(isInText)).toEqual(statementsIn(answers))
  expect([now.audit, now.decisions]).toEqual([audit, decisions + corrections])
}

test.each([
  ['0177368', 'team', 2],
  ['0177368', 'spacing', 1],
  ['d8a9bd3', 'team', 2],
  ['d8a9bd3', 'team-Ben', 0],
])('a project of %s (%s) undoes to its start and redoes to its end, as it did then', async (commit, name, undone) => {
  const release = released(commit)
  const steps = parseJsonl(release.box.read(`${name}.jsonl`))
  await release.open(name)
  for (const [at, then] of steps
    .slice(0, steps.length - undone)
    .toReversed()
    .entries()) {
    if (at > 0) await release.workbench.undo()
    await expectShown(release, then)
  }
  expect(await release.workbench.undo()).toBeNull()
  for (const then of steps.slice(1)) {
    await release.workbench.redo()
    await expectShown(release, then)
  }
  expect(await release.workbench.redo()).toBeNull()
})

test("the first release's words of a range become a token, and are exported with their range", async () => {
  const { box, workbench, exported, open } = released('0177368')
  await open('spacing')
  const ranges = async () => (await exported({ format: 'conllu' })).match(/^\d+-\d+\t[^\t]+/gm)
  expect(await ranges()).toEqual(expect.arrayContaining(['3-4\tdel', '1-4\tDámelo', '5-6\tal']))
  while (await workbench.undo());
  const wordLines = (conllu) => linesOf(conllu).filter((line) => /^\d/.test(line))
  const own = wordLines(box.read('ranges.conllu'))
  expect(wordLines(await exported({ format: 'conllu' })).slice(0, own.length)).toEqual(own)
  expect(parseJsonl(await exported({ format: 'jsonl' }))[0].text).toBe('Volvimos del puerto.')
})

describe('of d8a9bd3', () => {
  test('shares that it sent out are merged as it merged them, and stay unchanged', async () => {
    const release = released('d8a9bd3')
    const { box, workbench, open } = release
    await open('team')
    const shares = ['team-Ben.tagwright', 'team-Cai.tagwright']
    const before = shares.map(box.bytes)
    await workbench.importLabels({ file: shares.map(box.path) })
    const then = JSON.parse(box.read('merged.json'))
    // That version dropped Ben's check of a sentence with a disagreement. Now it counts as done, and waits in Review.
    then.shares[2].done++
    then.held.push('displaced|Ben|the||the')
    const flags = ['fig An abbreviation?', 'famous Ask about it (1)', 'famous Ask about it (2)']
    await expectShown(release, { ...then, step: 'Merge 2 files', flags })
    expect(shares.map((name, at) => box.bytes(name).equals(before[at]))).toEqual([true, true])
  })

  test('a share merges after its annotator has upgraded it, and the lead has split one of its sentences', async () => {
    const { box, workbench, open } = released('d8a9bd3')
    await open('team-Ben')
    await open('team')
    const [{ words }] = await workbench.readPassages({ first: 8, count: 1 })
    await cutWord(workbench, { word: words[5].id, offset: 2 })
    await workbench.importLabels({ file: box.path('team-Ben.tagwright') })
    const [merged] = await workbench.readPassages({ first: 8, count: 1 })
    const unlabelled = merged.words.filter(({ source }) => source !== 'label').map(({ form }) => form)
    // Ben's tag for "near" disagrees with the label on that form.
    expect(unlabelled).toEqual(['gr', 'ey', 'near'])
    expect((await workbench.listHeldLabels({ count: 99 })).labels).toContainEqual(
      expect.objectContaining({ annotator: 'Ben', form: 'grey' }),
    )
  })

  test('its tagger gives the same tags, alone and in a project that started from it', async () => {
    const { box, workbench, exported, open } = released('d8a9bd3')
    const tagsIn = (jsonl) =>
      parseJsonl(jsonl).flatMap(({ words }) => words.map(({ form, tag, confidence }) => [form, tag, confidence]))
    const files = [box.path('new.txt')]
    await workbench.tagFiles({ files, tagger: box.path('team.tagger'), format: 'jsonl', output: box.path('now') })
    expect(tagsIn(box.read('now'))).toEqual(tagsIn(box.read('new.jsonl')))
    await open('started')
    const now = await exported({ format: 'jsonl', learner: undefined, voting: undefined })
    expect(tagsIn(now)).toEqual(tagsIn(box.read('started.jsonl')))
  })
})

test.each(['0177368', 'd8a9bd3'])('the experiment folders of %s keep every run, and resume', async (commit) => {
  const { box, workbench } = released(commit)
  for (const name of ['upos', 'penn']) {
    const run = (more) =>
      workbench.runExperimentFile({ spec: box.path(`${name}.yaml`), output: box.path(`${name}-results`), ...more })
    const scoresOf = ({ runs }) => runs.map(({ scores }) => scores)
    const then = JSON.parse(box.read(`${name}-results/summary.json`))
    expect(scoresOf(await run({ train: false }))).toEqual(scoresOf(then))
    const { counts } = await run({ restarts: then.runs.length / then.cells.length + 1, threads: 1 })
    expect(readdirSync(box.path(`${name}-results/runs`))).toHaveLength(then.runs.length + then.cells.length)
    expect(counts).toMatchObject({ done: then.runs.length + then.cells.length, pending: 0 })
  }
})
