// Makes the manual's pictures, from the real window on the sample: npm run screenshots
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { expect as expectSoon } from '@playwright/test'
import { launchApp, ROOT } from '../test/desktop/app'
import { rawTextOf, sentencesOf } from '../test/division/language'

/** Common forms of the sample, model-labelled. They stand for a user's first answers. */
const LABELS = join(import.meta.dirname, 'screenshot-labels.csv')
const SIZE = { width: 1200, height: 740 }
/** Charts and scrolling announce no end. */
const SETTLING_MS = 600

const expect = expectSoon.configure({ timeout: 300_000 })
const folder = mkdtempSync(join(tmpdir(), 'tagwright-'))
// Coloured fringes on letters suit one screen only, and compress badly.
const { app, page, answerDialogs, button, clickMenu, goTo, resize } = await launchApp(folder, '--disable-lcd-text')
page.setDefaultTimeout(300_000)
const devTools = await page.context().newCDPSession(page)
const openTab = (name: string): Promise<void> => page.getByRole('tab', { name, exact: true }).click()

/** Waits for the workbench and the learner. */
async function photograph(name: string): Promise<void> {
  await page.mouse.move(0, 0)
  await page.waitForTimeout(2 * SETTLING_MS)
  await expect(page.getByLabel('Status')).not.toContainText('…')
  await expect(page.getByRole('progressbar')).toHaveCount(0)
  await page.waitForTimeout(SETTLING_MS)
  const { data } = await devTools.send('Page.captureScreenshot', { format: 'webp', quality: 80 })
  writeFileSync(join(ROOT, 'docs', 'images', `${name}.webp`), data, 'base64')
  console.log(`docs/images/${name}.webp`)
}

async function photographImports(): Promise<void> {
  await answerDialogs({ open: [join(ROOT, 'out', 'sample', 'chapter_1.txt')] })
  await page.getByText('New project from files').click()
  await page.getByLabel('Language code').fill('en')
  await expect(button('Create project…')).toBeEnabled()
  await photograph('import')
  await page.keyboard.press('Escape')

  await answerDialogs({ open: [join(ROOT, 'test', 'fixtures', 'inputs', 'fieldwork', 'wps-tier.eaf')] })
  await page.getByText('New project from files').click()
  await page.getByLabel('Role of wps').waitFor()
  await photograph('tiers')
  await page.keyboard.press('Escape')
}

/** The English sample has few clitics, so a made-up language shows the questions about words. */
async function photographWords(): Promise<void> {
  const sentences = sentencesOf(400)
  const wordsOf = new Map(sentences.flat().map(({ written, words }) => [written, words]))
  const file = join(folder, 'stories.txt')
  writeFileSync(file, rawTextOf(sentences))
  await answerDialogs({ open: [file], save: join(folder, 'stories.tagwright') })
  await page.getByText('New project from files').click()
  await button('Create project…').click()
  await button('Start the questions').click()
  const asked = page.locator('[data-word] mark')
  const rightWords = async (): Promise<string[]> => wordsOf.get(await asked.innerText()) ?? []
  for (let answers = 1; answers <= 12 || (await rightWords()).length < 2; answers++) {
    await page.keyboard.type(`${(await rightWords()).join(' ')}\n`)
    await expect(page.getByRole('tab', { name: 'Words' })).toContainText(`${answers} answer`)
  }
  await expect(button(/See them and apply/)).toBeEnabled()
  await photograph('words')
}

async function photographAnnotating(): Promise<void> {
  await clickMenu('Open the Sample')
  await expect(page).toHaveTitle(/^Moby Dick/)
  await goTo('Annotate')
  await page.locator('[data-word]').waitFor()
  await answerDialogs({ open: [LABELS] })
  await clickMenu('Import Labels…')
  await expect(page.getByRole('tab', { name: 'Tags' })).not.toContainText('No answer')
  await openTab('Proofread')
  await page.getByLabel('Order').selectOption('text')
  await expect(page.locator('[data-sentence]')).toHaveAttribute('data-sentence', '1')
  // The first sentences are too short to show much.
  await page.keyboard.type('    ')
  await photograph('proofread')
  await openTab('Questions')
  await page.locator('[data-word]').waitFor()
  await photograph('question')
}

async function photographResults(): Promise<void> {
  await goTo('Search')
  await page.getByLabel('Search by').selectOption('query')
  await page.getByRole('textbox', { name: 'Query' }).fill('[lemma="be"] @[tag="ADJ"]')
  await page.keyboard.press('Enter')
  await photograph('concordance')
  await openTab('Lexicon')
  await photograph('lexicon')

  await goTo('Corpus')
  await page.getByText('Ishmael', { exact: true }).first().click()
  await photograph('corpus')
  await button('Split rules…').click()
  await button('Add a rule').click()
  await page.getByRole('textbox', { name: 'Token' }).fill('*ness')
  await page.getByRole('textbox', { name: 'Words' }).fill('* ness')
  await button('Keep whole: business').click()
  await photograph('split-rules')
  await button('Cancel').click()
  await goTo('Export')
  await photograph('export')

  await goTo('States')
  await page.getByLabel('Name this state').fill('sc')
  await photograph('states')
}

async function photographKnowledge(): Promise<void> {
  await goTo('Knowledge')
  await button('New pack…').click()
  await page.getByRole('dialog').getByLabel('Name').fill('whaling')
  await button('Create').click()
  await button('Add a rule').click()
  await page.getByLabel('Forms').fill('aloft astern aft ashore')
  await page.getByRole('group', { name: 'Tags' }).getByText('ADV').click()
  await photograph('rule')
}

async function photographExperiment(): Promise<void> {
  await goTo('Experiments')
  await button('New experiment…').click()
  await page.getByLabel('Start from').selectOption({ label: 'Built-in English packs' })
  await page.getByLabel('Corpus sizes').fill('24k')
  await button('Run').click()
  await resize(SIZE.width, 960)
  await photograph('experiment')
}

try {
  await clickMenu('Light')
  await resize(SIZE.width, SIZE.height)
  await photographImports()
  await photographWords()
  await photographAnnotating()
  await photographResults()
  await photographKnowledge()
  await photographExperiment()
} finally {
  await app.close()
  rmSync(folder, { recursive: true })
}
