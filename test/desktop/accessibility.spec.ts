import { join } from 'node:path'
import AxeBuilder from '@axe-core/playwright'
import { expect } from '@playwright/test'
import { rawTextOf, sentencesOf } from '../division/language'
import { toyConllu } from '../support/toys'
import { cli, type RunningApp, test } from './app'

/** The serious and critical faults of what is on screen, in both themes. */
async function faultsOnScreen({ page }: RunningApp) {
  await expect(page.getByRole('progressbar', { name: 'Working' })).toHaveCount(0)
  const faults: string[] = []
  for (const colorScheme of ['light', 'dark'] as const) {
    await page.emulateMedia({ colorScheme })
    // Loading axe takes longer than running it, and the page keeps it.
    const axeSource = (await page.evaluate('"axe" in window')) ? ';' : undefined
    // Electron cannot open the blank page that axe otherwise sums up in.
    const axe = new AxeBuilder({ page, axeSource }).setLegacyMode().options({ resultTypes: ['violations'] })
    // A theme changes only colours, so the other rules need not run twice.
    if (colorScheme === 'dark') axe.withRules(['color-contrast', 'link-in-text-block'])
    for (const { id, impact, nodes } of (await axe.analyze()).violations)
      if (impact === 'serious' || impact === 'critical')
        faults.push(`${colorScheme}, ${id}, ${nodes.length} times: ${nodes[0].html} ${nodes[0].failureSummary}`)
  }
  return faults
}

test('axe finds no serious fault in any view, tab or dialog, in either theme', async ({ folder, write, launch }) => {
  const text = write('toy.conllu', toyConllu(12))
  cli(folder, 'new toy.tagwright toy.conllu --tags-are gold')
  const running = await launch()
  const { page, goTo, button, clickMenu, answerDialogs } = running
  const check = async (where: string) => expect.soft(await faultsOnScreen(running), where).toEqual([])
  const checkDialog = async (name: string) => {
    await expect(page.getByRole('dialog')).toBeVisible()
    await check(name)
    await page.keyboard.press('Escape')
  }
  const checkTabs = async (view: string) => {
    await goTo(view)
    for (const tab of await page.getByRole('tablist', { name: view, exact: true }).getByRole('tab').all()) {
      await tab.click()
      await check(`${view}: ${await tab.innerText()}`)
    }
  }

  await answerDialogs({ open: [text] })
  await expect(page.getByText('Open the sample')).toBeVisible()
  await check('The start screen')
  await clickMenu('New Project…')
  await expect(page.getByRole('dialog')).toContainText('12 sentences')
  await checkDialog('Import')
  await answerDialogs({ open: [join(folder, 'toy.tagwright')] })
  await clickMenu('Open Project…')
  await goTo('States')
  await check('States, empty')
  await button('Train…').click()
  await check('Train')
  await page.getByLabel('upos-lexical').check()
  await page.getByRole('spinbutton', { name: 'States' }).fill('5')
  await button('Train').click()
  await expect(page.getByLabel('Name this state')).toBeFocused()
  await page.keyboard.type('det\nnoun\nver')
  await check('States, while a tag is typed')
  await checkTabs('States')

  await goTo('Annotate')
  await expect(page.locator('[data-word]')).toBeVisible()
  await page.keyboard.type('noun\n?Ask a speaker\n')
  await page.keyboard.press('F2')
  await expect(button(/Change it everywhere/)).toBeVisible()
  await checkDialog('Mend the word')
  for (const [key, question, answer] of [
    ['F7', 'What is the lemma of', 'be\n'],
    ['F8', 'What are the features of', 'past\npl'],
  ]) {
    await page.keyboard.press(key)
    await expect(page.getByText(question)).toBeVisible()
    await page.keyboard.type(answer)
    await check(question)
  }
  await page.keyboard.press('F6')
  await button(/ of 500 decisions/).click()
  await checkDialog('Budget')
  await checkTabs('Search')
  await checkTabs('Annotate')
  await page.getByLabel('Tag of this word').pressSequentially('sym\n')
  await button('See the mistakes').click()
  await check('The audit, with its figure')
  await button('Annotator: no name').click()
  await checkDialog('Annotator')
  await page.getByRole('tab', { name: 'Team' }).click()
  await button('Share out…').click()
  await checkDialog('Share out')
  await answerDialogs({ open: [write('team.csv', 'annotator,sentence,position,tag\nA,2,1,DET\nB,2,1,PRON\n')] })
  await button('Merge their files…').click()
  await page
    .getByTitle(/, PRON: 1/)
    .first()
    .click()
  await check('Agreement, with the words of a cell')
  await page.getByRole('tab', { name: /^Review/ }).click()
  await expect(page.getByLabel('Their answers')).toBeVisible()
  await check('Adjudicating')

  await goTo('Corpus')
  await page.getByLabel(/^Text\./).press('Enter')
  await page.getByLabel('Tag of the chosen word').pressSequentially('intj\n')
  await expect(button('Remove label')).toBeVisible()
  await button(/Mend…/).click()
  await button(/Join it to/).click()
  await expect(page.getByRole('dialog')).toHaveCount(0)
  await check('Corpus, with a word chosen and a label under review')
  await button('Tokenising…').click()
  await checkDialog('Tokenising')
  await button('Split rules…').click()
  await button('Add a rule').click()
  await page.keyboard.type('*s')
  await page.keyboard.press('Escape')
  await expect(page.getByText('Your changes are not saved yet')).toBeVisible()
  await checkDialog('Split rules')
  await page.getByRole('tab', { name: 'Tag set' }).click()
  await button('New tag').click()
  await checkDialog('A new tag')
  await check('Corpus: Tag set')
  await button('Review').click()
  await expect(button('Accept all')).toBeVisible()
  await check('Labels under review')

  await checkTabs('Knowledge')
  await button('Word list…').click()
  await page.getByLabel('Word list', { exact: true }).fill('heron, n')
  await expect(page.getByLabel('Tag for n')).toBeVisible()
  await checkDialog('A word list')
  await page.getByRole('tab', { name: 'Packs' }).click()
  await button('Figures are numbers').click()
  await check('A rule')

  await goTo('Experiments')
  await button('New experiment…').click()
  await page.getByLabel('Iterations').fill('3')
  await page.getByLabel('Restarts').fill('1')
  await page.getByLabel('Corpus sizes').fill('all')
  await check('A new experiment')
  await button('Run').click()
  await expect(page.getByRole('figure', { name: 'Figure 1' })).toBeVisible()
  await checkTabs('Experiments')

  await goTo('Export')
  await check('Export')
  for (const name of ['Font', 'Keys']) {
    await button(name).click()
    await checkDialog(name)
  }

  // Only raw text has questions about words.
  write('raw.txt', rawTextOf(sentencesOf(30)))
  cli(folder, 'new raw.tagwright raw.txt')
  await answerDialogs({ open: [join(folder, 'raw.tagwright')] })
  await clickMenu('Open Project…')
  await button('Start the questions').click()
  const asked = await page.locator('[data-word] mark').innerText()
  await page.keyboard.type(`${asked.slice(0, 2)} ${asked.slice(2)}\n`)
  await check('Questions about words')
  await page.keyboard.press('ControlOrMeta+Enter')
  await expect(page.getByRole('dialog')).toContainText('would change')
  await checkDialog('Divide the other tokens')
})
