// The questions that are waiting. The next one is shown at once, and the answer is saved afterwards, so the user never
// waits for the disk.
import { defineStore } from 'pinia'
import { computed, type ComputedRef, ref, type Ref, shallowRef, type ShallowRef, watch } from 'vue'
import type { Problem } from '../../src-main/errors'
import { useMending } from '../corpus/mending'
import { useProject } from '../shell/project'
import { useQuery } from '../ui/query'

const QUEUE_LENGTH = 40
const UNDOABLE = 200

interface Answer<Question, Given> {
  readonly question: Question
  /** Null is a skip or a flag. It is undefined if the question was closed in another way, such as by mending its word. */
  readonly value?: Given | null
  readonly everyOccurrence: boolean
}

interface Reply<Question> {
  readonly questions: readonly Question[]
  /** Those of the watched words that await an answer. */
  readonly open: readonly number[]
}

interface Questioning<Question, Listed> {
  /** Tells this kind of question from the others. */
  readonly name: string
  readonly list: (request: { count: number; watched: number[] }) => Promise<Listed>
  /** The id of its word. */
  readonly idOf: (question: Question) => number
  /** The same for the questions that an answer for every occurrence settles. */
  readonly formOf: (question: Question) => unknown
  /** Changes when the words around it do. */
  readonly contextOf: (question: Question) => string
}

interface QuestionQueue<Question, Given, Listed> {
  readonly current: ComputedRef<Question | undefined>
  /** The latest first. */
  readonly answers: ShallowRef<readonly Answer<Question, Given>[]>
  readonly listed: ComputedRef<Listed | undefined>
  readonly isWaiting: Ref<boolean>
  readonly problem: ComputedRef<Problem | undefined>
  readonly answer: (
    value: Given | null,
    everyOccurrence: boolean,
    save: (word: number) => Promise<unknown>,
  ) => Promise<void>
  /** Opens the editor of the question's token. If the word is changed, the next question is shown at once. */
  readonly mend: () => Promise<void>
}

/** The answers outlive their view, so that an undo after a visit to another one still returns to the question. */
const usePastAnswers = defineStore('past answers', () => {
  const project = useProject()
  const byName = new Map<string, ShallowRef<readonly unknown[]>>()
  watch(
    () => project.overview?.path,
    () => byName.clear(),
    { flush: 'sync' },
  )
  function named<Item>(name: string): ShallowRef<readonly Item[]> {
    if (!byName.has(name)) byName.set(name, shallowRef([]))
    return byName.get(name) as ShallowRef<readonly Item[]>
  }
  return { named }
})

export function useQuestionQueue<Question, Given, Listed extends Reply<Question> = Reply<Question>>({
  name,
  list,
  idOf,
  formOf,
  contextOf,
}: Questioning<Question, Listed>): QuestionQueue<Question, Given, Listed> {
  type Own = Answer<Question, Given>
  const queue = shallowRef<readonly Question[]>([])
  const answers = usePastAnswers().named<Own>(name)
  const unsaved = new Set<Own>()
  const isWaiting = ref(true)
  const current = computed(() => queue.value.at(0))
  const settles = ({ question, everyOccurrence }: Own, other: Question): boolean =>
    everyOccurrence ? formOf(question) === formOf(other) : idOf(question) === idOf(other)
  const remember = (given: Own): unknown => (answers.value = [given, ...answers.value.slice(0, UNDOABLE)])

  const {
    data: received,
    problem: lastProblem,
    isBusy,
  } = useQuery(
    () => null,
    async () => {
      // If an answer was saved before this request and its word is open again in the reply, the user has undone it.
      const saved = answers.value.filter((answer) => !unsaved.has(answer))
      const shown = current.value
      const watched = [...saved.map(({ question }) => question), ...(shown ? [shown] : [])].map(idOf)
      return { saved, shown, listed: await list({ count: QUEUE_LENGTH, watched }) }
    },
  )

  watch(
    received,
    (reply) => {
      if (!reply) return
      const { saved, shown } = reply
      const { questions, open } = reply.listed
      const undone = answers.value.filter((answer) => saved.includes(answer) && open.includes(idOf(answer.question)))
      answers.value = answers.value.filter((answer) => !undone.includes(answer))
      const isClosed = shown !== undefined && shown === current.value && !open.includes(idOf(shown))
      // The question in view and its suggestions do not change, because the next key is meant for what the user sees.
      const staying = isClosed ? [] : queue.value.slice(0, 1)
      const front = [...undone.map(({ question }) => question).reverse(), ...staying].map(
        (held) => questions.find((own) => idOf(own) === idOf(held) && contextOf(own) !== contextOf(held)) ?? held,
      )
      const isNew = (question: Question): boolean =>
        !front.some((held) => idOf(held) === idOf(question)) &&
        !answers.value.some((answer) => !saved.includes(answer) && settles(answer, question))
      if (isClosed) remember({ question: shown, everyOccurrence: false })
      queue.value = [...front, ...questions.filter(isNew)]
      isWaiting.value = false
    },
    { flush: 'sync' },
  )

  function leave(given: Own): void {
    remember(given)
    queue.value = queue.value.filter((other) => !settles(given, other))
    isWaiting.value = queue.value.length === 0
  }

  return {
    current,
    answers,
    listed: computed(() => received.value?.listed),
    isWaiting,
    problem: computed(() => (isBusy.value ? undefined : lastProblem.value)),
    async mend() {
      const question = current.value
      if (!question) return
      const mended = await useMending().mend(idOf(question))
      if (mended === undefined || mended === idOf(question) || question !== current.value) return
      leave({ question, everyOccurrence: true })
    },
    async answer(value, everyOccurrence, save) {
      const question = current.value
      if (!question) return
      const given = { question, value, everyOccurrence }
      leave(given)
      unsaved.add(given)
      try {
        await save(idOf(question))
      } catch (error) {
        answers.value = answers.value.filter((other) => other !== given)
        queue.value = [question, ...queue.value]
        throw error
      } finally {
        unsaved.delete(given)
      }
    },
  }
}
