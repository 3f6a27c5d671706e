// From a raw text to a finished corpus, by keyboard, in a made-up language with clitics.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, type Page } from '@playwright/test'
import { rawTextOf, sentencesOf, tagOf } from '../division/language'
import { type RunningApp, test } from './app'

const SENTENCES = sentencesOf(150)
const WORDS_OF = new Map(SENTENCES.flat().map(({ written, words }) => [written, words]))

const questionIn = (page: Page) => page.getByLabel('Question', { exact: true })
const askedIn = (page: Page) => questionIn(page).locator('mark[aria-current], [aria-current] .form')
const cardIn = (page: Page, name: string) => page.getByLabel('Progress').getByRole('tab', { name })
const wordInView = (page: Page) => page.locator('[data-word]').getAttribute('data-word')

/** Playwright's own keys go straight to the page, and never reach the menu. */
const pressMenuKey = ({ app }: RunningApp, keyCode: string, hasCommand = true) =>
  app.evaluate(({ BrowserWindow }, key) => BrowserWindow.getAllWindows()[0].webContents.sendInputEvent(key as any), {
    type: 'keyDown',
    keyCode,
    modifiers: hasCommand ? ['control'] : [],
  })

async function openView(running: RunningApp, key: string, name: string) {
  // On a Mac the system owns the menu, and takes no made-up keys.
  await (process.platform === 'darwin' ? running.clickMenu(name) : pressMenuKey(running, key))
  await expect(running.page.getByRole('heading', { level: 1 })).toHaveText(name)
}

async function drop(page: Page, file: string) {
  const devTools = await page.context().newCDPSession(page)
  const data = { items: [], files: [file], dragOperationsMask: 1 }
  for (const type of ['dragEnter', 'dragOver', 'drop'] as const)
    await devTools.send('Input.dispatchDragEvent', { type, x: 300, y: 300, data })
}

/** Retypes the token at the cursor as these words. */
async function mend(page: Page, words: string) {
  await page.keyboard.press('/')
  await expect(page.getByRole('dialog').getByRole('textbox', { name: 'Words' })).not.toHaveValue('')
  await page.keyboard.type(`${words}\n`)
  await expect(page.getByRole('dialog')).toHaveCount(0)
}

test('a dropped text gets its words, tags, lemmas and features, and is exported', async ({ folder, write, launch }) => {
  const running = await launch()
  const { page, button, answerDialogs } = running
  const { keyboard } = page
  const asked = askedIn(page)
  const undo = async (step: RegExp) => {
    await keyboard.press('ControlOrMeta+z')
    await expect(page.getByText(/^Undone: /).last()).toHaveText(step)
  }

  await test.step('the import leads to the first question', async () => {
    await expect(page.getByText('Open the sample')).toBeVisible()
    await answerDialogs({ save: join(folder, 'story.tagwright') })
    await drop(page, write('story.txt', rawTextOf(SENTENCES)))
    await expect(page.getByRole('dialog')).toContainText('150 sentences')
    await expect(button('Create project…')).toBeFocused()
    await keyboard.press('Enter')
    await expect(button('Start the questions')).toBeFocused()
    await keyboard.press('Enter')
    await expect(cardIn(page, 'Words')).toHaveAttribute('aria-selected', 'true')
  })

  await test.step('answers about words divide the other tokens', async () => {
    for (let answers = 1; answers <= 20; answers++) {
      await keyboard.type(`${WORDS_OF.get(await asked.innerText())!.join(' ')}\n`)
      await expect(cardIn(page, 'Words')).toContainText(`${answers} answer`)
    }
    await expect(page.getByLabel('Other tokens')).toContainText(/\d+ other tokens would change/)
    await keyboard.press('ControlOrMeta+Enter')
    await expect(page.getByRole('dialog')).toContainText(/\d+ tokens would change/)
    await keyboard.press('Enter')
    await expect(page.getByText(/^Divided \d+ tokens/)).toBeVisible()
  })

  await test.step('tags are asked without training, and an undo returns to its question', async () => {
    await keyboard.press('F6')
    await expect(questionIn(page)).toContainText('What is “')
    for (let answers = 0; answers < 10; answers++) await keyboard.type(`${tagOf(await asked.innerText())}\n`)
    const slipped = await wordInView(page)
    await keyboard.type('sym\n')
    await expect(cardIn(page, 'Tags')).toContainText('11 answers')
    await openView(running, '1', 'Corpus')
    await openView(running, '2', 'Annotate')
    await expect.poll(() => wordInView(page)).not.toBe(slipped)
    await undo(/Label/)
    await expect.poll(() => wordInView(page)).toBe(slipped)
  })

  await test.step('a word is mended in a question', async () => {
    await mend(page, 'in question')
    await expect(cardIn(page, 'Words')).toContainText('21 answers')
    await expect(page.getByLabel('Tag of this word')).toBeFocused()
    await undo(/Divide/)
  })

  await test.step('a lemma and features are given', async () => {
    await keyboard.press('F7')
    await expect(questionIn(page)).toContainText('What is the lemma of')
    await keyboard.type('firstname\n')
    await expect(cardIn(page, 'Lemmas')).toContainText('1 answer')
    await keyboard.press('F8')
    await expect(questionIn(page)).toContainText('What are the features of')
    await keyboard.type('plur dat\n')
    await expect(cardIn(page, 'Features')).toContainText('1 answer')
  })

  const chosen = page.locator('[data-sentence] [aria-current]')
  await test.step('the count of further corrections goes away with their undo', async () => {
    await keyboard.press('Control+Tab')
    await expect(chosen).toBeVisible()
    for (let line = 0; line < 2; line++) await keyboard.press('ArrowUp')
    await keyboard.press('End')
    await keyboard.type('sym\n')
    await expect(page.getByLabel('The same mistake elsewhere')).toContainText('In the same context')
    await keyboard.press('Shift+Enter')
    await expect(page.getByText(/Labelled \d+ more word/)).toBeVisible()
    await undo(/Label/)
    await expect(page.getByText(/Labelled \d+ more word/)).toHaveCount(0)
  })

  await test.step('in Proofread, typing goes on at the mended word', async () => {
    await keyboard.press('End')
    await keyboard.press('ArrowLeft')
    await mend(page, 'proof read')
    await expect(chosen.locator('.form')).toHaveText('proof')
    for (let line = 0; line < 2; line++) await keyboard.press('ArrowUp')
    await keyboard.type('intj\n')
    await expect(chosen).toContainText(/proof\s*INTJ/)
  })

  await test.step('a word is mended in the audit', async () => {
    for (let tab = 0; tab < 3; tab++) await keyboard.press('Control+Tab')
    await expect(asked).toBeVisible()
    const mended = await wordInView(page)
    await mend(page, 'in audit')
    await expect.poll(() => wordInView(page)).not.toBe(mended)
    await keyboard.type('x\n')
    await expect(page.getByLabel('Accuracy', { exact: true })).toContainText('0 of 1 random word right')
  })

  await test.step('ticks outlast sorting, and a word is mended in the concordance', async () => {
    const matches = page.getByLabel('Matches')
    const ticks = matches.getByRole('checkbox', { name: /^Tick/ })
    await openView(running, '3', 'Search')
    await keyboard.type('wa\n')
    await expect(ticks.first()).toHaveAccessibleName(/^Tick wa in/)
    await expect(matches.getByRole('checkbox', { name: /^Tick (?!wa in)/ })).toHaveCount(0)
    await keyboard.type('  ')
    const ticked = matches.getByRole('checkbox', { name: /^Tick/, checked: true })
    const namesOf = (boxes) => boxes.evaluateAll((all) => all.map((box) => box.ariaLabel))
    await expect(ticked).toHaveCount(2)
    const before = { all: await namesOf(ticks), ticked: await namesOf(ticked) }
    await page.getByLabel('Order').selectOption('By the words after')
    await expect.poll(() => namesOf(ticks)).not.toEqual(before.all)
    await expect(matches).toContainText('2 ticked lines')
    await page.getByLabel('Order').selectOption('In the order of the text')
    await expect.poll(() => namesOf(ticked)).toEqual(before.ticked)

    const count = Number(/All (\d+)/.exec(await matches.innerText())![1])
    await mend(page, 'in search')
    await expect(matches).toContainText(`All ${count - 1}`)
  })

  await test.step('a lemma is renamed in the lexicon', async () => {
    await keyboard.press('Control+Tab')
    await expect(page.getByLabel('Find a lemma')).toBeFocused()
    await keyboard.type('firstn')
    await expect(page.getByText(/^\s*1 entry\./)).toBeVisible()
    await button('firstname').press('Enter')
    await keyboard.type('firstnamed\n')
    await expect(button('firstnamed')).toBeFocused()
  })

  await test.step('a word is mended in the text', async () => {
    await openView(running, '1', 'Corpus')
    await expect(page.locator('.reader .word').first()).toBeVisible()
    await page.getByLabel(/^Text\./).press('Enter')
    await mend(page, 'opening words')
    await expect(page.getByLabel('The chosen word', { exact: true }).getByRole('heading')).toHaveText('opening')
    await keyboard.type('adj\n')
    await expect(page.locator('.reader [aria-current]')).toContainText(/opening\s*ADJ/)
  })

  await test.step('the export has it all, and the text as it was written', async () => {
    await openView(running, '4', 'Export')
    await answerDialogs({ save: join(folder, 'story.conllu') })
    await button('Export…').press('Enter')
    await expect(page.getByText(/Wrote .* to story\.conllu/)).toBeVisible()
    const conllu = readFileSync(join(folder, 'story.conllu'), 'utf8')
    expect(conllu.match(/(?<=^# text = ).*/gm)).toEqual(rawTextOf(SENTENCES).trim().split('\n\n'))
    for (const row of [
      /^1\topening\t[^\t]+\tADJ\t/m,
      /\tproof\t[^\t]+\tINTJ\t/,
      /^\d+\taudit\t/m,
      /^\d+\tsearch\t/m,
      /\tfirstnamed\t/,
      /\tCase=Dat\|Number=Plur\t/,
    ])
      expect(conllu).toMatch(row)
    expect(conllu).not.toMatch(/\tfirstname\t|^\d+\tquestion\t/m)
  })

  if (process.platform === 'darwin') return
  const [manual] = await Promise.all([running.app.waitForEvent('window'), pressMenuKey(running, 'F1', false)])
  await expect(manual.getByRole('heading', { level: 1 })).toHaveText('The Tagwright manual')
})
