// From a user's own file to the right words.
import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect } from '@playwright/test'
import { strToU8, zipSync } from 'fflate'
import { cli, test } from './app'

const OFFICE = 'http://schemas.openxmlformats.org'
const docxOf = (paragraphs: string[]) =>
  zipSync({
    '_rels/.rels': strToU8(
      `<Relationships xmlns="${OFFICE}/package/2006/relationships"><Relationship Id="a" Target="word/document.xml" Type="${OFFICE}/officeDocument/2006/relationships/officeDocument"/></Relationships>`,
    ),
    'word/document.xml': strToU8(
      `<w:document xmlns:w="${OFFICE}/wordprocessingml/2006/main"><w:body>${paragraphs.map((text) => `<w:p><w:r><w:t>${text}</w:t></w:r></w:p>`).join('')}</w:body></w:document>`,
    ),
  })

const reader = (page) => page.getByRole('region', { name: /^Text\./ })
const wordIn = (page, form: string) => reader(page).locator('.form').getByText(form, { exact: true }).first()

test('a Word file gets a split rule with an exception, and goes out with range lines', async ({ folder, launch }) => {
  writeFileSync(join(folder, 'cerita.docx'), docxOf(['Bukunya hanya satu.', 'Dia membaca bukunya di rumahnya.']))
  const { page, button, answerDialogs, goTo, clickMenu } = await launch()
  const shows = (text: string) => expect(reader(page).locator('.form')).toHaveText(text.split(' '))
  await answerDialogs({ open: [join(folder, 'cerita.docx')], save: join(folder, 'p.tagwright') })
  await page.getByText('New project from files').click()
  await expect(page.getByRole('dialog')).toContainText('10 words')
  await button('Create project…').click()

  await button('Split rules…').click()
  await button('Add a rule').click()
  await page.getByRole('textbox', { name: 'Token' }).fill('*nya')
  await page.getByRole('textbox', { name: 'Words' }).fill('* nya')
  await button('Apply').dblclick()
  await shows('Buku nya ha nya satu . Dia membaca buku nya di rumah nya .')
  await expect(reader(page).getByRole('group', { name: 'rumahnya' })).toBeVisible()

  await button('Split rules…').click()
  await button('Keep whole: hanya').dblclick()
  await expect(page.getByRole('dialog')).toContainText('1 token would change')
  await button('Apply').click()
  await shows('Buku nya hanya satu . Dia membaca buku nya di rumah nya .')
  await clickMenu('Undo')
  await shows('Buku nya ha nya satu . Dia membaca buku nya di rumah nya .')
  await clickMenu('Redo')
  await shows('Buku nya hanya satu . Dia membaca buku nya di rumah nya .')

  await wordIn(page, 'nya').click()
  await page.keyboard.type('pron')
  await page.keyboard.press('Shift+Enter')
  await expect(reader(page).getByText('PRON')).toHaveCount(3)

  await answerDialogs({ save: join(folder, 'rules.csv') })
  await button('Split rules…').click()
  await expect(page.getByRole('textbox', { name: 'Token' })).toHaveCount(2)
  await button('Save to a file…').click()
  await expect(() =>
    expect(readFileSync(join(folder, 'rules.csv'), 'utf8')).toContain('*nya,* nya,\nhanya,hanya,'),
  ).toPass()
  await button('Cancel').click()

  await goTo('Export')
  await answerDialogs({ save: join(folder, 'out.conllu') })
  await button(/^Export/)
    .last()
    .click()
  await expect(page.getByText(/out\.conllu/)).toBeVisible()
  const lines = readFileSync(join(folder, 'out.conllu'), 'utf8').split('\n')
  expect(lines).toContain('# text = Dia membaca bukunya di rumahnya.')
  const rows = lines.filter((line) => /^\d/.test(line)).map((line) => line.split('\t'))
  expect(rows.filter(([id]) => id.includes('-')).map((cells) => [cells[0], cells[1], cells[9]])).toEqual([
    ['1-2', 'Bukunya', '_'],
    ['3-4', 'bukunya', '_'],
    ['6-7', 'rumahnya', 'SpaceAfter=No'],
  ])
  expect(rows.filter((cells) => cells[3] === 'PRON').map(([id, form]) => id + form)).toEqual(['2nya', '4nya', '7nya'])
})

test('split rules are typed one after another with Enter', async ({ folder, write, launch }) => {
  write('a.txt', 'Vino del mar al monte.')
  cli(folder, 'new p.tagwright a.txt')
  const { page, button } = await launch(join(folder, 'p.tagwright'))
  await button('Split rules…').click()
  await button('Add a rule').click()
  await page.keyboard.type('del\nde el\nal\na el\n', { delay: 30 })
  await button('Apply').click()
  await expect(reader(page).locator('.form')).toHaveText('Vino de el mar a el monte .'.split(' '))
})

test('the document that was clicked is the one that is moved, renamed, replaced and removed', async ({
  folder,
  write,
  launch,
}) => {
  for (const name of 'abc') write(`${name}.txt`, `Text ${name}${name} ends.`)
  cli(folder, 'new p.tagwright a.txt b.txt c.txt')
  const { page, button, answerDialogs } = await launch(join(folder, 'p.tagwright'))
  const names = page.getByRole('list', { name: 'Documents' }).locator('bdi')
  await names.last().click()
  await page.getByRole('group', { name: 'c.txt' }).getByRole('button', { name: 'Move up' }).click()
  await expect(names).toHaveText(['a.txt', 'c.txt', 'b.txt'])
  await page.getByRole('group', { name: 'c.txt' }).getByRole('button', { name: 'Rename or move…' }).click()
  await page.getByLabel('Name', { exact: true }).fill('Third')
  await button('Save').click()
  await expect(names).toHaveText(['a.txt', 'Third', 'b.txt'])

  await wordIn(page, 'cc').click()
  await page.keyboard.type('noun\n')
  await expect(reader(page).getByText('NOUN')).toBeVisible()
  await names.nth(1).click()
  await answerDialogs({ open: [write('a.txt', 'Text dd ends.')] })
  await button('Replace…').click()
  await expect(page.getByRole('dialog', { name: 'Replace Third with a.txt' })).toContainText(/1 label is on words/)
  await button('Cancel').click()

  await button('Remove').dblclick()
  await expect(names).toHaveText(['a.txt', 'b.txt'])
  await page
    .getByRole('status')
    .filter({ hasText: 'Removed Third, with 1 label.' })
    .getByRole('button', { name: 'Undo' })
    .click()
  await expect(names).toHaveText(['a.txt', 'Third', 'b.txt'])
})

test("a new project maps a file's tags to the chosen tag set", async ({ folder, write, launch }) => {
  const { page, button, answerDialogs } = await launch()
  const file = write('words.csv', 'word,gloss,tag\nNami,Nami,proper noun\ntola,eat,verb\n')
  await answerDialogs({ open: [file], save: join(folder, 'p.tagwright') })
  await page.getByText('New project from files').click()
  await expect(page.getByRole('dialog')).toContainText('2 words have tags')
  await page.getByLabel('Tag set').selectOption('upos')
  await page.getByLabel('proper noun').selectOption('Read as PROPN')
  await expect(page.getByLabel('Preview')).toContainText(/Nami\s*PROPN\s*tola\s*eat\s*VERB/)
  await button('Create project…').click()
  await expect(reader(page)).toContainText(/Nami\s*PROPN\s*tola\s*eat\s*VERB/)
})
