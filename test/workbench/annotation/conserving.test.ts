// Whatever a lead and three annotators do, in any order, nobody's work is lost, and Undo restores everything.
import { expect, onTestFinished, test, vi } from 'vitest'
import { range } from '../../../src-main/arrays'
import { ATTRIBUTES } from '../../../src-main/corpus/attributes'
import { wordsInPlaceOf } from '../../../src-main/corpus/places'
import { outcomeOf } from '../../../src-main/errors'
import { Database } from '../../../src-main/project/database'
import { checksOf, lostWordsOf, valuesGiven } from '../../../src-main/project/labels/in-use'
import { allLabels } from '../../../src-main/project/labels/labels'
import { waitingWork } from '../../../src-main/project/labels/waiting'
import { Project } from '../../../src-main/project/project'
import { rowsOf, TABLES } from '../../../src-main/project/tables'
import { seededRandom } from '../../../src-main/random'
import { cutWord } from '../../support/dividing'
import { sandbox, testWorkbench } from '../../support/sandbox'

const SENTENCES = [
  'The grey heron left the river.',
  'A miller mended his fishnet.',
  'Nobody saw the waterfall today.',
  'The boat sank near the mill.',
  'Two herons came back.',
]

/** One person's project, and a second connection through which the test watches it. */
async function personAt(path: string, create?) {
  const workbench = testWorkbench(undefined, { serves: 'library' })
  await (create ? workbench.createProject({ ...create, path }) : workbench.openProject({ path }))
  const watched = new Project(Database.open(path))
  onTestFinished(() => watched.database.close())
  return { path, workbench, now: () => (watched.refresh(), watched) }
}

/** The clock moves on before each action, so the author and the time name a piece of work. */
const nameOf = (what, { annotator, at }) => `${what} ${annotator} ${at}`

/**
 * The work that is in force, agrees with what is, or waits in Review. Each piece has the word that it is on or waits for.
 */
function liveWork(project: Project): { name: string; word: number; isSettled?: boolean }[] {
  const { corpus, findWord } = project
  const waiting = waitingWork(project)
  const idOf = ({ about, word, form, turn, annotator }) => `${about} ${word} ${form} ${turn} ${annotator}`
  const waits = new Set(waiting.map(({ row }) => idOf(row)))
  function wordOf(label): number {
    const lost = lostWordsOf(project).get(label.word)
    if (!lost) return label.word
    // A passage that has come back is found by the letters around the word.
    const place = { form: lost.form, left: lost.left_context, right: lost.right_context }
    return lost.successor ?? corpus.wordIds[wordsInPlaceOf(corpus, [place])[0]] ?? label.word
  }
  function isGiven(label) {
    const { ofWord, ofForm } = valuesGiven(project, label.about)
    return label.value === (label.word === 0 ? ofForm.get(label.form) : ofWord.get(findWord(wordOf(label))))
  }
  const keyOf = ({ about, word, form, value }) => `${about} ${word} ${form} ${value}`
  const all = allLabels(project).filter(({ kind }) => kind !== 'hidden')
  const isLive = (label) => waits.has(idOf(label)) || (label.standing !== 'kept' && isGiven(label))
  const inUse = new Set(all.filter((label) => label.standing === 'used' && isLive(label)).map(keyOf))
  const labels = all
    .filter((label) => label.kind !== 'imported' && (isLive(label) || inUse.has(keyOf(label))))
    .map((label) => ({ name: nameOf(label.about, label), word: wordOf(label), isSettled: label.standing === 'kept' }))
  const checks = [
    ...ATTRIBUTES.flatMap((about) => [...checksOf(project, about).values()].flat()),
    ...waiting.filter(({ kind }) => kind === 'check').map(({ row }) => row),
  ]
  const flags = project
    .rows('marks')
    .filter((mark) => mark.mark === 'unsure' && (findWord(mark.word) >= 0 || waits.has(idOf(mark))))
    .flatMap(({ note, annotator, word }) =>
      note.split(' / ').map((part) => ({ name: `flag ${annotator} ${part}`, word })),
    )
  const firstWordOf = (check) => corpus.wordIds[corpus.sentenceStarts[project.findSentence(check.sentence)]]
  return [...labels, ...flags, ...checks.map((check) => ({ name: nameOf('check', check), word: firstWordOf(check) }))]
}

/** Two checks by one person become one when their sentences are joined. */
const hasLaterCheck = (work, name: string) =>
  name.startsWith('check') &&
  work.some((piece) => piece.name.startsWith(name.split(' ', 2).join(' ')) && piece.name > name)

/** The names that fewer pieces have after than before. */
function vanished(before, after): string[] {
  const count = (work, wanted) => work.filter(({ name }) => name === wanted).length
  return [...new Set<string>(before.map(({ name }) => name))].filter((name) =>
    /^(?:check|flag) /.test(name)
      ? count(after, name) === 0 && !hasLaterCheck(after, name)
      : count(after, name) < count(before, name),
  )
}

const contentsOf = ({ database }: Project) => TABLES.map((table) => rowsOf(database, table))

test.each([1, 2, 9])('work is conserved, and every step undoes (seed %i)', async (seed) => {
  vi.useFakeTimers({ toFake: ['Date'] })
  onTestFinished(() => void vi.useRealTimers())
  const random = seededRandom(seed)
  const pick = (items) => items[Math.floor(random() * items.length)]
  const box = sandbox({ 'a.txt': SENTENCES.join(' ') })
  const lead = await personAt(box.path('p.tagwright'), { files: [box.path('a.txt')], annotator: 'Lead' })
  await lead.workbench.trainWith({ method: 'plain', states: 3, iterations: 2 })
  await lead.workbench.setLearner({ isOn: false })
  const unit = seed % 2 ? 'sentences' : 'questions'
  const annotators = ['Ama', 'Kofi', 'Esi']
  const files = await lead.workbench.shareOut({ annotators, unit, count: 4, overlap: 1, folder: box.path('out') })
  const team = await Promise.all(files.map((file) => personAt(file)))
  const history = new Map([[(await lead.workbench.overview())!.lastStep, contentsOf(lead.now())]])
  /** What a person has replaced, ruled on or dismissed. Merging a file again need not bring it back. */
  const settled = new Set<string>()
  let sentences = SENTENCES

  const anyWord = (project: Project) => pick(project.corpus.wordIds.subarray(0, random() < 0.7 ? 12 : undefined))
  const anyTag = (project: Project) => pick(project.tags.slice(0, 3)).id
  const anyValue = (project: Project, about) => ({
    [about]: about === 'tag' ? anyTag(project) : pick(about === 'lemma' ? ['be', 'go'] : ['_', 'Case=Dat']),
  })
  const anyAttribute = () => pick(['tag', 'tag', 'lemma', 'features'])
  const onWords =
    (...words) =>
    (piece) =>
      words.includes(piece.word)
  const isDivision = (piece) => /^(?:words|opening) /.test(piece.name)
  const tokenOf = (project: Project, id: number, more = 0) => {
    const [{ starts, wordIds }, word] = [project.corpus.documents[0], project.findWord(id)]
    const last = more > 0 ? (starts.find((start) => start > starts[word]) ?? Infinity) : starts[word]
    return wordIds.filter((_, at) => starts[at] >= starts[word] && starts[at] <= last)
  }
  /** Each action returns what it may replace on purpose. */
  const ofAnyone = {
    async label({ workbench }, project, word = anyWord(project), about = anyAttribute()) {
      await workbench.labelWords({ words: [word], ...anyValue(project, about) })
      const ownFlag = `flag ${project.settings.annotator} `
      return (piece) => piece.word === word && (piece.name.startsWith(about) || piece.name.startsWith(ownFlag))
    },
    async labelForm({ workbench }, project, word = anyWord(project)) {
      await workbench.labelForm({ word, ...anyValue(project, anyAttribute()) })
      const { formOf } = project.vocabulary
      return (piece) => piece.word === 0 || formOf[project.findWord(piece.word)] === formOf[project.findWord(word)]
    },
    async flag({ workbench }, project, word = anyWord(project)) {
      await workbench.markWord({ about: anyAttribute(), word, mark: 'unsure', note: `note ${Date.now()}` })
      return (piece) => piece.word === word && piece.name.startsWith(`flag ${project.settings.annotator} `)
    },
    async audit({ workbench }, project, word = anyWord(project), about = anyAttribute()) {
      await workbench.answerAudit({ word, ...anyValue(project, about) })
      return (piece) => piece.word === word && piece.name.startsWith(`${about} ${project.settings.annotator} `)
    },
    async check({ workbench }, project, about = anyAttribute()) {
      const { sentenceStarts, wordIds } = project.corpus
      const sentence = pick(range(Math.min(3, sentenceStarts.length - 1)))
      const ids = [...wordIds.subarray(sentenceStarts[sentence], sentenceStarts[sentence + 1])]
      await workbench.acceptSentence({ words: ids.map((id) => ({ id, ...anyValue(project, about) })) })
      return (piece) => onWords(...ids)(piece) && (piece.name.startsWith(about) || piece.name.startsWith('check'))
    },
    async split({ workbench }, project, word = anyWord(project)) {
      const token = tokenOf(project, word)
      await cutWord(workbench, { word, offset: pick([1, 2, 3]) })
      return (piece) => isDivision(piece) && onWords(...token)(piece)
    },
    async join({ workbench }, project, word = anyWord(project)) {
      const tokens = tokenOf(project, word, 1)
      await workbench.joinTokens({ word })
      return (piece) => isDivision(piece) && onWords(...tokens)(piece)
    },
    async retypeEverywhere({ workbench }, project, word = anyWord(project)) {
      const own = tokenOf(project, word)
      const { token } = await workbench.describeToken({ word })
      await workbench.retypeToken({
        word,
        words: pick([[token], [token.slice(0, 2), token.slice(2)]]),
        everywhere: true,
      })
      return (piece) => isDivision(piece) && onWords(0, ...own)(piece)
    },
    /** Nothing that is learned may set any work aside. */
    async applyLearned({ workbench, now }, project) {
      const waiting = waitingWork(project).map(({ row }) => nameOf(row.about, row))
      await workbench.applyDivision()
      expect(waitingWork(now()).filter(({ row }) => !waiting.includes(nameOf(row.about, row)))).toEqual([])
    },
    async divideSentences({ workbench }, project, word = anyWord(project)) {
      await workbench[pick(['splitSentence', 'joinSentences'])]({ word })
      return (piece) => piece.name.startsWith('opening')
    },
    async rules({ workbench }) {
      const rules = [
        { token: '*er', words: '* er' },
        { token: 'he*', words: 'he *' },
      ].filter(() => random() < 0.6)
      await workbench.setSplitRules({ rules })
    },
  }
  const ofLead = {
    async replace({ workbench }, project) {
      const at = pick(range(sentences.length))
      sentences = pick(
        [
          sentences,
          [...sentences.slice(at), ...sentences.slice(0, at)],
          sentences.with(at, sentences[at].replace(/ \w/, ' x')),
          sentences.toSpliced(at, 1),
          SENTENCES,
        ].filter(({ length }) => length > 2),
      )
      const files = [box.write(`${Date.now()}/a.txt`, sentences.join(' '))]
      await workbench.replaceDocument({ document: project.corpus.documents[0].id, files })
    },
    async mergeTags({ workbench }, project) {
      if (project.tags.length > 12) await workbench.mergeTags({ from: project.tags[2].id, into: project.tags[0].id })
    },
    async rule({ workbench }, project) {
      const [dispute] = (await workbench.listDisputes({ count: 1 })).disputes
      const { about, word } = dispute ?? { about: 'tag', word: { id: anyWord(project) } }
      await workbench.rule({ word: word.id, ...anyValue(project, about) })
      return (piece) => piece.word === word.id && piece.name.startsWith(about)
    },
    async review({ workbench }) {
      const item = pick((await workbench.listHeldLabels({ count: 500 })).labels)
      const verdict = pick(['take', 'take', 'dismiss'])
      if (item) await workbench.settleHeldLabels({ verdict, labels: [item.id] })
      const isNear = (piece) =>
        piece.word === (item.word?.id ?? 0) || (isDivision(piece) && ['words', 'opening'].includes(item.about))
      return (piece) =>
        item &&
        (isNear(piece) ||
          piece.name.includes(item.kind === 'flag' ? item.value.split(' / ')[0].slice(0, 4) : item.time))
    },
  }

  for (let step = 0; step < 110; step++) {
    vi.advanceTimersByTime(1000)
    const isMerge = step % 8 === 7
    const person = isMerge || random() < 0.45 ? lead : pick(team)
    const actions = person === lead ? { ...ofAnyone, ...ofLead } : ofAnyone
    const action = isMerge ? 'merge' : pick([...Object.keys(actions), 'label', 'label', 'label'])
    const sender = pick(team)
    const sent = isMerge ? liveWork(sender.now()).filter(({ name, isSettled }) => !isSettled && !settled.has(name)) : []
    const before = liveWork(person.now())
    const agreement = await person.workbench.agreement()
    const size = (await person.workbench.overview())!.ownShare?.size
    const outcome = await outcomeOf(() =>
      isMerge ? lead.workbench.importLabels({ file: sender.path }) : actions[action](person, person.now()),
    )
    if ('problem' in outcome) expect(outcome.problem.code, `${action}: ${outcome.problem.cause}`).toBe('bad-option')
    const after = liveWork(person.now())
    // A merge may replace the sender's own earlier work.
    const isSenders = (piece) => piece.name.split(' ')[1] === sender.now().settings.annotator
    const mayGo = (isMerge ? isSenders : 'value' in outcome && outcome.value) || (() => false)
    const excused = new Set(before.filter(mayGo).map(({ name }) => name))
    const gone = vanished(before, after)
    const where = `step ${step}, ${action}`
    expect(
      gone.filter((name) => !excused.has(name)),
      where,
    ).toEqual([])
    // A check that was joined to a later one shares its fate, so it is settled when that one is.
    const joined = before.filter(({ name }) => !after.some((own) => own.name === name) && hasLaterCheck(after, name))
    if (person === lead) for (const name of [...gone, ...joined.map((piece) => piece.name)]) settled.add(name)
    const isThere = (piece) => after.some(({ name }) => name === piece.name) || hasLaterCheck(after, piece.name)
    expect(
      sent.filter((piece) => !isThere(piece)),
      where,
    ).toEqual([])
    if (['split', 'rules'].includes(action) || (action === 'divideSentences' && unit === 'questions'))
      expect(await person.workbench.agreement(), where).toMatchObject({
        words: agreement.words,
        kappa: agreement.kappa,
      })
    if (action === 'split') expect((await person.workbench.overview())!.ownShare?.size, where).toBe(size)
    if (isMerge) {
      const merged = contentsOf(lead.now())
      await lead.workbench.importLabels({ file: sender.path })
      expect(contentsOf(lead.now()), `${where}, again`).toEqual(merged)
    }
    history.set((await lead.workbench.overview())!.lastStep, contentsOf(lead.now()))
  }

  const steps = [...history.values()]
  for (const contents of steps.toReversed().slice(1)) {
    await lead.workbench.undo()
    expect(contentsOf(lead.now())).toEqual(contents)
  }
  while (await lead.workbench.redo());
  expect(contentsOf(lead.now())).toEqual(steps.at(-1))
})
