// What a hurried person does: double clicks, an undo in the middle of an edit, and keys straight after a click.
import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect } from '@playwright/test'
import { toyText } from '../support/toys'
import { cli, test as base, type RunningApp } from './app'

/** The project is trained once, and each test gets a copy. */
let trained: Buffer | undefined

const test = base.extend<{ toy: RunningApp & { labels: () => string[] } }>({
  toy: async ({ folder, write, launch }, use) => {
    const path = join(folder, 'toy.tagwright')
    if (trained) writeFileSync(path, trained)
    else {
      write('toy.txt', toyText(600))
      write('labels.csv', 'form,tag\nthe,DET\nriver,NOUN\ncrossed,VERB\nold,ADJ\nnear,ADP\n.,PUNCT\n')
      cli(folder, 'new toy.tagwright toy.txt')
      cli(folder, 'train toy.tagwright --states 8')
      cli(folder, 'label toy.tagwright labels.csv')
      trained = readFileSync(path)
    }
    const labels = () => cli(folder, 'export toy.tagwright --to csv --table labels').trim().split('\n').slice(7)
    await use({ ...(await launch(path)), labels })
  },
})

/** As a person does it: the page has time to change between the two clicks. */
async function doubleClick(control) {
  const { mouse } = control.page()
  await control.hover()
  for (const clickCount of [1, 2]) {
    await mouse.down({ clickCount })
    await mouse.up({ clickCount })
    await control.page().waitForTimeout(300)
  }
}

const tab = ({ page }: RunningApp, name: string) => page.getByRole('tab', { name, exact: true })
const wordInView = ({ page }: RunningApp) => page.locator('[data-word]').getAttribute('data-word')

test('a name that is typed after Undo goes to the same state, and an empty seed is explained', async ({ toy }) => {
  const { page, goTo, button } = toy
  const chosen = page.getByLabel('The chosen state')
  const name = async (tag: string) => {
    await page.keyboard.type(tag)
    await page.keyboard.press('Enter')
  }
  await goTo('States')
  await page.getByLabel('States, largest first').getByRole('option').nth(2).click()
  const state = await chosen.getByRole('heading').first().innerText()
  await name('intj')
  await expect(chosen.getByRole('heading').first()).not.toHaveText(state)
  await page.keyboard.press('ControlOrMeta+z')
  await expect(chosen.getByRole('heading').first()).toHaveText(state)
  await name('sym')
  await goTo('Export')
  await page.getByText('Divide into train, dev and test').click()
  await page.getByLabel('Seed').fill('')
  await expect(page.getByText('Seed: Type a number.')).toBeVisible()
  await expect(button('Export…')).toBeDisabled()
  await goTo('States')
  await page.keyboard.press('ControlOrMeta+z')
  await expect(chosen.getByRole('heading').first()).toHaveText(state)
})

async function packOfRules(toy: RunningApp, names: string) {
  const { page, button, goTo } = toy
  await goTo('Knowledge')
  await button('Word list…').click()
  const rules = [...names].map((name) => `  - { name: Rule ${name}, only: NOUN, forms: ${name.toLowerCase()} }\n`)
  await page
    .getByRole('dialog')
    .locator('textarea')
    .fill(`rules:\n${rules.join('')}`)
  await page.getByRole('dialog').locator('button.primary').click()
  const listed = page.getByLabel('The chosen pack').locator('button.rule')
  await expect(listed).toHaveCount(names.length)
  return listed
}

test('a double click answers one question, joins one word and makes one entry', async ({ toy }) => {
  const { page, goTo, button, labels } = toy
  await page.getByText('heron', { exact: true }).first().click()
  await page.keyboard.press('F2')
  await doubleClick(button(/Join it to/))
  await expect(page.getByLabel('The chosen word', { exact: true }).getByRole('heading')).toHaveText(/^heron ?\S+$/)
  await page.keyboard.press('ControlOrMeta+z')
  await expect(page.getByText('Undone: Join "heron" to')).toBeVisible()

  await goTo('Annotate')
  await doubleClick(page.getByLabel('Suggestions').getByRole('button').first())
  expect(labels()).toHaveLength(1)

  await goTo('Knowledge')
  await tab(toy, 'Add next').click()
  await expect(page.getByLabel('Forms', { exact: true })).toBeVisible()
  await doubleClick(page.getByRole('option', { name: 'X', exact: true }))
  await page.keyboard.press('ControlOrMeta+z')
  await expect(page.getByText('Undone: Add an entry')).toBeVisible()
  await expect(page.getByLabel('Use my-entries')).toHaveCount(0)
})

test('a double click saves one rule and deletes one, and the notice undoes that', async ({ toy }) => {
  const { page, button } = toy
  const rules = await packOfRules(toy, 'AB')
  await button('Rule').click()
  await page.keyboard.type('heron')
  await page.getByLabel('Rule', { exact: true }).getByText('ADV', { exact: true }).click()
  await expect(page.getByLabel('Its effect')).toContainText('It matches')
  await button('Save').dblclick()
  await expect(page.getByLabel('The chosen pack')).toBeVisible()
  await expect(rules).toHaveCount(3)

  await rules.first().click()
  await doubleClick(button('Delete'))
  await expect(rules).toHaveText(['Rule B', /heron/])
  await expect(page.getByText(/^Deleted a rule/)).toBeVisible()
  await page.getByRole('status').getByRole('button', { name: 'Undo' }).click()
  await expect(rules).toHaveText(['Rule A', 'Rule B', /heron/])
})

test('a double click deletes one experiment, and a deleted run comes back too', async ({ toy, write }) => {
  const { page, goTo, button, answerDialogs } = toy
  await goTo('Experiments')
  for (const name of ['First', 'Second']) {
    const text = `name: ${name}\nsizes: all\nrestarts: 1\niterations: 1\nsets:\n  - name: None\n`
    await answerDialogs({ open: [write(`${name}.yaml`, text)] })
    await page.evaluate('tagwright.call("importExperiment")')
  }
  await expect(page.getByText('Second')).toHaveCount(1)
  await doubleClick(button('Delete'))
  await expect(page.getByText(/^Deleted the experiment/)).toHaveCount(1)
  await expect(button('Delete')).toBeVisible()

  await goTo('States')
  await tab(toy, 'Run').click()
  await button('Delete run').click()
  await expect(page.getByText('Find the word classes in your text')).toBeVisible()
  await page.getByRole('status').getByRole('button', { name: 'Undo' }).click()
  await expect(page.getByRole('heading', { name: 'Run 1' })).toBeVisible()
})

test('an open rule stays the one that was opened, through an undo and a visit to another view', async ({ toy }) => {
  const { page, button, goTo, clickMenu } = toy
  const rules = await packOfRules(toy, 'ABC')
  await rules.nth(1).click()
  await button('Delete').click()
  await expect(rules).toHaveCount(2)
  await rules.nth(1).click()
  await page.getByLabel('Name', { exact: true }).fill('Changed')
  await page.getByRole('heading', { name: /^A rule of/ }).click()
  await clickMenu('Undo')
  await expect(page.getByText(/^Undone: Delete a rule/)).toBeVisible()
  await goTo('Export')
  await expect(page.getByText('The knowledge has changed since run 1')).toBeVisible()
  await goTo('States')
  await expect(page.getByText('The knowledge has changed since run 1')).toBeVisible()
  await goTo('Knowledge')
  await button('Save').click()
  await expect(rules).toHaveText(['Rule A', 'Rule B', 'Changed'])
})

test("the keys answer after a click on a tab or a button, and a flag's note stays with its word", async ({ toy }) => {
  const { page, goTo, labels } = toy
  await goTo('Annotate')
  for (const [at, click] of [() => tab(toy, 'Questions').click(), () => goTo('Annotate')].entries()) {
    const asked = await wordInView(toy)
    await click()
    await page.keyboard.press(['Enter', 'Space'][at])
    await expect.poll(() => wordInView(toy), { timeout: 10_000 }).not.toBe(asked)
  }
  await expect.poll(labels).toHaveLength(1)

  await page.keyboard.type('?')
  await page.getByLabel('Note').fill('About this one')
  await page.getByLabel('Suggestions').getByRole('button').first().click()
  await expect(page.getByLabel('Note')).toHaveCount(0)
})

test('the concordance holds still, and labels exactly the lines that are ticked', async ({ toy }) => {
  const { page, goTo, button, labels } = toy
  const { keyboard } = page
  const matches = page.getByLabel('Matches')
  const count = toyText(600).match(/miller/g)!.length
  await goTo('Search')
  await page.getByLabel('Source').selectOption('Anything automatic')
  await page.getByLabel('Order').selectOption('Least sure first')
  await expect(page.getByText('Learning…')).toHaveCount(0)
  await page.getByLabel('Search for').fill('miller')
  await expect(matches).toContainText(`All ${count}`)
  const ticks = matches.getByRole('checkbox', { name: /^Tick miller/ })
  await expect(ticks).toHaveCount(100)
  const order = () => ticks.evaluateAll((boxes) => boxes.map((box) => box.ariaLabel))
  const before = await order()

  await keyboard.press('Enter')
  await keyboard.press('ControlOrMeta+a')
  await keyboard.press('Delete')
  await expect(page.getByText('None of these words has a label of its own.')).toBeVisible()
  await keyboard.press('ControlOrMeta+a')
  await ticks.nth(2).click()
  await keyboard.type('propn\n')
  await expect(page.getByText(`Labelled ${count - 1} words`)).toBeVisible()
  expect(labels()).toHaveLength(count - 1)
  await expect(page.getByText('Learning…')).toHaveCount(0)
  expect(await order()).toEqual(before)
  await button('Search again').click()
  await expect(ticks).toHaveCount(1)
})

test('the audit gives its figure’s age, and offers fresh words', async ({ toy, folder, write }) => {
  const { page, goTo, button } = toy
  const words = JSON.parse(cli(folder, 'audit toy.tagwright --count 20 --json'))
  write(
    'answers.csv',
    `sentence,position,tag\n${words.map((word) => `${word.sentence},${word.position},X\n`).join('')}`,
  )
  cli(folder, 'audit toy.tagwright --answers answers.csv')
  cli(folder, `label toy.tagwright ${write('repair.csv', `form,tag\n${words[0].form},X\n`)}`)
  await expect(page.getByLabel('Status')).toContainText('1 since')
  await goTo('Annotate')
  await tab(toy, 'Audit').click()
  await expect(page.getByLabel('Accuracy', { exact: true })).toContainText('; 1 since')
  await button('Audit fresh words').click()
  await expect(page.getByLabel('Status')).toContainText('not audited yet')
})

test('a double click on a button selects none of the text that replaces it', async ({ toy }) => {
  const { page, goTo, button } = toy
  await goTo('States')
  await tab(toy, 'Run').click()
  await button('Delete run').click()
  await button('Train…').click()
  await doubleClick(button('Cancel'))
  expect(await page.evaluate('getSelection().type')).not.toBe('Range')
})

test("the export's choices outlast a visit to another view, and a search becomes a query", async ({ toy }) => {
  const { page, goTo } = toy
  await goTo('Export')
  await page.getByLabel('Inline').check()
  await page.getByLabel('Divide into').check()
  await goTo('Search')
  await page.getByLabel('Search for').fill('heron')
  await expect(page.getByRole('search')).toContainText('[form="heron"%c]')
  await page.getByLabel('Search by').selectOption('query')
  await expect(page.getByRole('textbox', { name: 'Query' })).toHaveValue('[form="heron"%c]')
  await page.getByLabel('Search by').selectOption('suffix')
  await expect(page.getByLabel('Search for')).toHaveValue('')
  await goTo('Export')
  await expect(page.getByLabel('Inline')).toBeChecked()
  await expect(page.getByLabel('Divide into')).toBeChecked()
})

test('the concordance keeps its order, page and counts during a visit to the text', async ({ toy }) => {
  const { page, goTo, button } = toy
  const matches = page.getByLabel('Matches', { exact: true })
  const visitText = async () => {
    await goTo('Corpus')
    await goTo('Search')
  }
  await goTo('Search')
  await page.getByLabel('Order').selectOption('By form')
  await expect(matches.getByRole('checkbox', { name: /^Tick/ }).first()).toHaveAccessibleName(/^Tick \. /)
  await button(/^Next/).click()
  await visitText()
  await expect(matches).toContainText('101–200')
  await expect(page.getByLabel('Order')).toHaveValue('form')
  await page.getByLabel('Search for').fill('the')
  await expect(matches).toContainText('1–100')

  await page.getByLabel('Show', { exact: true }).selectOption('Counts by tag')
  await visitText()
  await expect(page.getByRole('table', { name: 'Counts' })).toContainText('DET')
  await goTo('States')
  await button('Show all in the concordance').click()
  await expect(matches).toContainText('1–100')
})

test('one press of Esc does not discard split rules that were not applied', async ({ toy }) => {
  const { page, goTo, button } = toy
  const dialog = page.getByRole('dialog')
  await goTo('Corpus')
  await button('Split rules…').click()
  await page.keyboard.press('Escape')
  await expect(dialog).toHaveCount(0)

  await button('Split rules…').click()
  await expect(button('Apply')).toBeEnabled()
  await button('Add a rule').click()
  await page.getByRole('textbox', { name: 'Token' }).fill('miller')
  await page.keyboard.press('Escape')
  await expect(dialog).toContainText('Your changes are not saved yet')
  await expect(page.getByRole('textbox', { name: 'Token' })).toHaveValue('miller')
  await page.keyboard.press('Escape')
  await expect(dialog).toHaveCount(0)
})

test('compacting asks first', async ({ toy }) => {
  const { app, page, clickMenu } = toy
  const answer = (response) =>
    app.evaluate(({ dialog }, response) => void (dialog.showMessageBox = async () => ({ response }) as any), response)
  await page.getByText('heron', { exact: true }).first().waitFor()
  await answer(1)
  await clickMenu('Compact Project…')
  await clickMenu('Undo')
  await expect(page.getByText('Undone: Import 6 labels')).toBeVisible()
  await answer(0)
  await clickMenu('Compact Project…')
  await expect(page.getByText(/^Deleted the undo history/)).toBeVisible()
  await clickMenu('Undo')
  await expect(page.getByText('Nothing to undo.')).toBeVisible()
})
