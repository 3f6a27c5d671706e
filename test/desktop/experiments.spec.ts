import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { expect } from '@playwright/test'
import { toyConllu, toyText } from '../support/toys'
import { cli, test } from './app'

/** What Chart.js was given, and so draws. */
const plotted = (page, title: string) =>
  page
    .getByRole('figure', { name: title })
    .locator('canvas')
    .evaluate((canvas) => {
      let node = (document.querySelector('#app') as any)._vnode
      const pending = [node]
      while ((node = pending.pop())) {
        if (node.el === canvas && node.component?.props.data)
          return JSON.parse(JSON.stringify(node.component.props.data.datasets))
        pending.push(
          ...[node.component?.subTree, ...(Array.isArray(node.children) ? node.children : [])].filter(Boolean),
        )
      }
    })

const cellsOf = (row) => row.locator('th, td').allInnerTexts()

test("edit a rule, see the entropy move, run two sets, and get the command line's numbers", async ({
  folder,
  write,
  launch,
}) => {
  const text = toyText(300)
  write('toy.conllu', toyConllu(300))
  cli(folder, 'new toy.tagwright toy.conllu --tags-are gold')
  const { app, page, goTo, button, answerDialogs } = await launch(join(folder, 'toy.tagwright'))
  await goTo('Knowledge')
  const entropy = page.getByLabel('Label entropy').locator('strong')
  const words = text.trim().split(/\s+/)
  const bitsWithout = (...forms) =>
    ((Math.log2(17) * words.filter((word) => !forms.includes(word)).length) / words.length).toFixed(2)
  await expect(entropy).toHaveText(bitsWithout())

  await button('New pack…').click()
  await page.getByRole('dialog').getByLabel('Name').fill('mine')
  await button('Create').click()
  await button('Add a rule').click()
  await page.getByLabel('Forms').fill('the')
  await page.getByRole('group', { name: 'Tags' }).getByText('DET').click()
  await expect(page.getByLabel('Its effect')).toContainText(
    `matches ${words.filter((word) => word === 'the').length} words`,
  )
  await button('Save').click()
  await expect(entropy).toHaveText(bitsWithout('the'))
  await button('the').click()
  await page.getByLabel('Forms').fill('the a every')
  await button('Save').click()
  await expect(entropy).toHaveText(bitsWithout('the', 'a', 'every'))

  await goTo('Experiments')
  await button('New experiment…').click()
  await page.getByLabel('Iterations').fill('30')
  await button('Run').click()
  await expect(page.getByText('6 runs finished')).toBeVisible()

  write(
    'spec.yaml',
    'corpus: toy.tagwright\nsizes: all\nrestarts: 3\niterations: 30\nsets:\n- name: No knowledge\n- { name: +mine, packs: mine }\n',
  )
  const printed = cli(folder, 'experiment spec.yaml')
    .split('\n')
    .filter((line) => line.includes('3/3'))
  const summary = JSON.parse(cli(folder, 'experiment spec.yaml --json'))
  const rows = page.getByLabel('Table 1').getByRole('row').filter({ hasText: '3/3' })
  const [figure1, figure2, figure3] = await Promise.all(
    ['Figure 1', 'Figure 2', 'Labels for a many-to-one'].map((title) => plotted(page, title)),
  )
  expect(printed).toHaveLength(2)
  for (const [set, line] of printed.entries()) {
    const [name, bits, manyToOne, oneToOne, , , ...rest] = await cellsOf(rows.nth(set))
    expect([name, bits, manyToOne, oneToOne, ...rest].map((cell) => cell.trim())).toEqual(
      line
        .split('|')
        .slice(1, -1)
        .map((cell) => cell.trim()),
    )
    const pointsIn = (datasets) => datasets.find(({ label }) => label === name.trim()).data.map(({ x, y }) => [x, y])
    const { convergence, mappingCurve } = summary.cells[set]
    expect(pointsIn(figure1)).toEqual(
      summary.runs.filter((run) => run.set === set).map((run) => [run.labelEntropy, run.scores.manyToOne]),
    )
    expect(pointsIn(figure2)).toEqual(
      convergence.map(({ iteration, accuracy }) => [iteration, accuracy.manyToOne.mean]),
    )
    expect(pointsIn(figure3)).toEqual(mappingCurve.map(({ share, relative }) => [share, relative.manyToOne.mean]))
  }

  const [csv, picture, report] = ['table.csv', 'figure.png', 'report.html'].map((name) => join(folder, name))
  await app.evaluate(
    ({ session }, path) => void session.defaultSession.once('will-download', (_, item) => item.setSavePath(path)),
    picture,
  )
  await page.getByRole('figure', { name: 'Figure 1' }).getByText('PNG').click()
  async function saveAs(path, control) {
    await answerDialogs({ save: path })
    await control.click()
    await expect.poll(() => existsSync(path)).toBe(true)
  }
  await saveAs(csv, page.getByLabel('Table 1').getByText('CSV'))
  expect(readFileSync(csv, 'utf8').replace('My packs', 'spec')).toBe(
    readFileSync(join(folder, 'spec-results', 'table-1.csv'), 'utf8'),
  )
  await expect.poll(() => existsSync(picture) && readFileSync(picture).toString('latin1', 1, 4)).toBe('PNG')

  const tab = (name) => page.getByRole('tab', { name }).first()
  await page.getByLabel('Baseline').selectOption('+mine')
  await tab('Compare runs').click()
  await expect(page.getByLabel('Run A')).toHaveValue('4')
  await page.getByLabel('Run A').selectOption('3')
  await page.getByLabel('Run B').selectOption('4')
  await tab('One-to-one').click()
  await page
    .getByRole('grid', { name: /Confusion matrix of B/ })
    .locator('td[title^="DET, DET"]')
    .click()
  const listed = page.getByRole('list', { name: 'DET words that B tags as DET' }).getByRole('listitem')
  await expect(listed).toHaveCount(25)
  await button('Next page').click()
  await tab('Precision and recall').click()

  // Every choice is still there after a visit to the other tabs and to another view.
  await tab('Results').click()
  await tab('Learning curves').click()
  await page.getByLabel('Labels', { exact: true }).fill('40')
  await goTo('Knowledge')
  await goTo('Experiments')
  await expect(page.getByLabel('Labels', { exact: true })).toHaveValue('40')
  await tab('Results').click()
  await expect(page.getByLabel('Table 1')).toContainText('One-to-one gain over +mine')
  await saveAs(report, button('Save as HTML report…'))
  await expect(page.getByText('Saved the report.')).toBeVisible()
  await tab('Compare runs').click()
  await expect(page.getByLabel('Run A')).toHaveValue('3')
  for (const name of ['One-to-one', 'Precision and recall'])
    await expect(tab(name)).toHaveAttribute('aria-selected', 'true')
  await expect(page.getByLabel('Words', { exact: true })).toContainText('26–50')

  await page.evaluate(`tagwright.call('overview').then(({ value: { tags } }) => {
    const [from, into] = ['DET', 'PRON'].map((name) => tags.find((tag) => tag.name === name).id)
    return tagwright.call('mergeTags', { from, into })
  })`)
  await expect(page.getByText('The tag set has changed')).toContainText('DET')
  await expect(listed.first()).toContainText(/B\s*DET\s*correct\s*DET/)
  await button('Make active').last().click()
  await expect(page.getByLabel('Active run')).toContainText('plain, 17 states, mine, seed 1')
  await expect(page.getByText('The knowledge has changed')).toBeHidden()

  // The report draws itself in a plain browser window.
  const opening = app.waitForEvent('window')
  await app.evaluate(
    ({ BrowserWindow }, url) => new BrowserWindow({ webPreferences: { partition: 'reader' } }).loadURL(url),
    pathToFileURL(report).href,
  )
  const reader = await opening
  await expect(reader.getByRole('img', { name: /Figure 2/ })).toBeVisible()
  expect((await cellsOf(reader.getByLabel('Table 1').getByRole('row').last()))[2]).toBe(printed[1].split('|')[3].trim())
  await expect(reader.getByLabel('Table 1')).toContainText('One-to-one gain over +mine')
  const compared = reader.getByLabel('Two runs compared')
  await expect(compared).toContainText(/No knowledge, \S+ words, seed 3.*\+mine, \S+ words, seed 1/s)
  await expect(compared.getByRole('grid', { name: /Confusion matrix of B/ })).toBeVisible()
  await expect(compared).toContainText('The most frequent differences')
  await compared.getByRole('tab', { name: 'Many-to-one' }).click()
  await expect(reader.getByLabel('Table 1')).toContainText('Many-to-one gain over +mine')
})

test('without gold there is no accuracy, and a pasted word list is mapped to the tag set', async ({
  folder,
  write,
  launch,
}) => {
  write('toy.txt', toyText(100))
  cli(folder, 'new toy.tagwright toy.txt')
  const { page, goTo, button } = await launch(join(folder, 'toy.tagwright'))
  await goTo('Knowledge')
  await button('Word list…').click()
  await page.getByLabel('Word list', { exact: true }).fill('heron, n\nzebra, n\nfound, verb')
  await expect(page.getByRole('dialog')).toContainText('2 of 3 entries occur in the text')
  await expect(button('Import')).toBeDisabled()
  await page.getByLabel('Tag for n').selectOption({ label: 'NOUN' })
  await button('Import').click()
  await expect(page.getByLabel('The chosen pack')).toContainText(/heron zebra\s*only\s*NOUN\s*8:1/)

  await goTo('Experiments')
  await button('New experiment…').click()
  await expect(page.getByRole('dialog')).toContainText('cannot show accuracy')
  await expect(page.getByLabel('Strength of pasted in set 2')).toContainText('8:1 (default)')
  await button('Run').click()
  await expect(page.getByText('6 runs finished')).toBeVisible()
  await expect(page.getByRole('figure', { name: 'Agreement between restarts' })).toBeVisible()
  await expect(page.getByRole('main')).toContainText(/wrong rules lower/i)
  await expect(page.getByRole('main')).not.toContainText(/Many-to-one|Figure 1/)

  // The next experiment follows a renamed pack, and its form has room for ten more.
  const call = (name, input) => page.evaluate(`tagwright.call('${name}', ${JSON.stringify(input)})`)
  await call('updatePack', { pack: 'pasted', name: 'birds' })
  await call('addEntry', { pack: 'upos-en', form: 'heron', tags: ['NOUN'] })
  for (let at = 0; at < 10; at++) await call('createPack', { name: `a-long-name-for-pack-${at}` })
  await button('New…').click()
  const dialog = page.getByRole('dialog')
  await expect(page.getByLabel('Name of set 2')).toHaveValue('+birds')
  await page.getByLabel('Add a pack to set 2').selectOption('upos-en (edited)')
  for (let at = 0; at < 10; at++) await page.getByLabel('Add a pack to set 2').selectOption({ index: 2 })
  for (const control of [page.getByLabel('Keep case in set 2'), button('Remove set 2')])
    await expect(control).toBeInViewport({ ratio: 1 })
  await page.getByLabel('Corpus sizes').fill('all, many')
  await button('Run').click()
  await expect(dialog.getByRole('alert')).toHaveText(/^Corpus sizes: "many" is not a size/)
  await page.getByLabel('Corpus sizes').fill('all')
  await dialog.getByLabel('Restarts').fill('1')
  await button('Run').click()
  await expect(page.getByText('2 runs finished')).toBeVisible()
  await page.getByRole('tab', { name: 'Compare runs' }).click()
  await expect(page.getByText('birds@8:1 + upos-en (edited) + ')).toBeVisible()
})
