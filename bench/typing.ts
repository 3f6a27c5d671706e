// How soon the real window shows the next question after a key, while the learner relearns behind it.
// npm run bench:typing -- CORPUS_FILE
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import { max, quantile } from 'simple-statistics'
import { createWorkbench } from '../src-main/workbench/workbench'
import { launchApp } from '../test/desktop/app'

const KEYS = 40
const PAUSES_MS = [500, 100]

const folder = mkdtempSync(join(tmpdir(), 'tagwright-'))
const path = join(folder, 'typing.tagwright')

async function timed(what: string, work: () => Promise<unknown>): Promise<void> {
  const started = performance.now()
  await work()
  console.log(`${what}: ${((performance.now() - started) / 1000).toFixed(1)} s`)
}

async function prepare(): Promise<void> {
  const workbench = createWorkbench()
  const { words } = await workbench.createProject({ path, files: [resolve(process.argv[2])], tagsAre: 'ignored' })
  await timed(`Guided training on ${words} words`, () =>
    workbench.trainWith({ knowledge: ['upos-lexical', 'upos-en'] }),
  )
  await timed('Studying the text, once, and the first question', () => workbench.nextQuestions({ count: 1 }))
  const [{ sentence, position, suggestion }] = await workbench.nextQuestions({ count: 1 })
  await workbench.importLabelList({ labels: [{ sentence, position, tag: suggestion }] })
  await timed('Relearning after a label', () => workbench.nextQuestions({ count: 1 }))
  await workbench.dispose()
}

/** Runs in the page: from each key's own time stamp to the frame that shows another word. */
const STOPWATCH = `
  window.delays = []
  addEventListener('keydown', ({ timeStamp }) => {
    const shown = () => document.querySelector('[data-word]')?.dataset.word
    const before = shown()
    const look = () => (shown() && shown() !== before ? delays.push(performance.now() - timeStamp) : requestAnimationFrame(look))
    requestAnimationFrame(look)
  }, true)`

await prepare()
const { app, page, goTo } = await launchApp(folder, path)
await goTo('Annotate')
await page.getByRole('group', { name: 'Suggestions' }).getByText('%').first().waitFor({ timeout: 60_000 })
await page.evaluate(STOPWATCH)
for (const pause of PAUSES_MS) {
  for (let key = 0; key < KEYS; key++) {
    await page.keyboard.press('Enter')
    await page.waitForTimeout(pause)
  }
  await page.waitForTimeout(1000)
  const delays = await page.evaluate<number[]>('delays.splice(0)')
  const [median, ninetyFifth, slowest] = [quantile(delays, 0.5), quantile(delays, 0.95), max(delays)].map(Math.round)
  console.log(
    `${delays.length} of ${KEYS} keys, one every ${pause} ms: next question after ${median} ms (median), ${ninetyFifth} (95%), ${slowest} (slowest)`,
  )
}
await app.close()
rmSync(folder, { recursive: true })
