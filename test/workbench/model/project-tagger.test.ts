import { expect, onTestFinished, test } from 'vitest'
import { readTaggerFile, writeTaggerFile } from '../../../src-main/formats/definitions/tagger-file'
import { tagWith } from '../../../src-main/tagging/tagger'
import { labellingUseCases } from '../../../src-main/workbench/annotation/labelling'
import { updatedTaggingOf } from '../../../src-main/workbench/model/current-tagging'
import { taggerOfProject } from '../../../src-main/workbench/model/project-tagger'
import { trainingFileUseCases } from '../../../src-main/workbench/model/training'
import { projectUseCases } from '../../../src-main/workbench/project/opening'
import { Session } from '../../../src-main/workbench/session'
import { sandbox } from '../../support/sandbox'
import { problemFrom, toySentences, toyText, wordsFrom } from '../../support/toys'

test("a project's tagger needs labels, and then gives the project's tags without it", async () => {
  const box = sandbox({ 'a.txt': toyText(60), 'rules.csv': 'token,words,rest\n*s,* s,known\n' })
  const session = new Session(() => {}, { serves: 'library' })
  onTestFinished(async () => {
    session.switchTo(undefined)
    await session.learnerThread.close()
  })
  const reading = { language: 'en', sentencePerLine: true, split: box.path('rules.csv') }
  await projectUseCases.createProject(session, { files: [box.path('a.txt')], reading })
  expect((await problemFrom(() => taggerOfProject(session))).code).toBe('not-trained')
  await trainingFileUseCases.trainWith(session, { states: 8 })
  expect((await problemFrom(() => taggerOfProject(session))).cause).toMatch(/too little/)

  const { corpus, tags } = session.project
  const answers = toySentences(6).flat()
  for (const [word, [, name]] of answers.entries()) {
    const tag = tags.find((own) => own.name === name).id
    await labellingUseCases.labelWords(session, { words: [corpus.wordIds[word]], tag })
  }
  const tagger = await readTaggerFile({ name: 'a', bytes: await writeTaggerFile(await taggerOfProject(session)) })
  expect(tagger).toMatchObject({
    language: 'en',
    splitRules: [{ token: '*s', rest: 'known' }],
    knownTokens: corpus.forms.toSorted(),
    origin: { words: corpus.formOf.length, labels: answers.length, audit: null },
  })
  const { tagging } = await updatedTaggingOf(session)
  expect(tagWith(tagger, corpus).confidence.slice(answers.length)).toEqual(tagging.confidence.slice(answers.length))
  const names = Array.from(tagWith(tagger, wordsFrom('the otter found a net .')).tagOf, (tag) => tagger.tags[tag].name)
  expect(names.join(' ')).toBe('DET NOUN VERB DET NOUN PUNCT')
})
