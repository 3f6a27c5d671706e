// The questions that are waiting. The next one is shown at once, and the answer is saved afterwards, so the user never
// waits for the disk.
import { computed, type ComputedRef, ref, type Ref, shallowRef, type ShallowRef, watch } from 'vue'
import type { Problem } from '../../src-main/errors'
import type { Asking, Attribute, Question, Value } from '../../src-main/workbench/types'
import { api } from '../client'
import { giving } from '../ui/attributes'
import { useQuery } from '../ui/query'

const QUEUE_LENGTH = 40
const UNDOABLE = 200

export interface QuestionQueue {
  readonly current: ComputedRef<Question | undefined>
  /** The latest first. A null value is a skip or a flag. */
  readonly answers: ShallowRef<readonly Answer[]>
  readonly isWaiting: Ref<boolean>
  readonly problem: ComputedRef<Problem | undefined>
  /** @param tag The word's tag, if the user has corrected it in a question about something else. */
  readonly label: (value: Value, everyOccurrence: boolean, tag?: number) => Promise<void>
  /** With a note, even an empty one, the word is flagged as unsure. */
  readonly pass: (note?: string) => Promise<void>
}

interface Answer {
  readonly question: Question
  readonly value: Value | null
  readonly everyOccurrence: boolean
}

const idOf = ({ word }: Question): number => word.id

export function useQuestionQueue(about: Attribute, asking: Asking): QuestionQueue {
  const queue = shallowRef<readonly Question[]>([])
  const answers = shallowRef<readonly Answer[]>([])
  const unsaved = new Set<Answer>()
  const isWaiting = ref(true)
  const current = computed(() => queue.value.at(0))
  const settles = (answer: Answer, question: Question): boolean =>
    answer.everyOccurrence
      ? answer.question.formNumber === question.formNumber
      : idOf(answer.question) === idOf(question)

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
      return { saved, shown, ...(await api.listQuestions({ about, asking, count: QUEUE_LENGTH, watched })) }
    },
  )

  const problem = computed(() => (isBusy.value ? undefined : lastProblem.value))

  watch(
    received,
    (reply) => {
      if (!reply) return
      const { saved, shown, questions, open } = reply
      const undone = answers.value.filter((answer) => saved.includes(answer) && open.includes(idOf(answer.question)))
      answers.value = answers.value.filter((answer) => !undone.includes(answer))
      // The question in view and its suggestions do not change, because the next key is meant for what the user sees.
      const staying = queue.value.slice(0, 1).filter((question) => question !== shown || open.includes(idOf(question)))
      const front = [...undone.map(({ question }) => question).reverse(), ...staying]
      const isNew = (question: Question): boolean =>
        !front.some((held) => idOf(held) === idOf(question)) &&
        !answers.value.some((answer) => !saved.includes(answer) && settles(answer, question))
      queue.value = [...front, ...questions.filter(isNew)]
      isWaiting.value = false
    },
    { flush: 'sync' },
  )

  async function answer(
    value: Value | null,
    everyOccurrence: boolean,
    save: (word: number) => Promise<unknown>,
  ): Promise<void> {
    const question = current.value
    if (!question) return
    const given = { question, value, everyOccurrence }
    answers.value = [given, ...answers.value.slice(0, UNDOABLE)]
    queue.value = queue.value.filter((other) => !settles(given, other))
    isWaiting.value = queue.value.length === 0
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
  }

  return {
    current,
    answers,
    isWaiting,
    problem,
    label(value, everyOccurrence, tag) {
      const given = giving(about, value)
      if (asking === 'audit') return answer(value, false, (word) => api.answerAudit({ word, ...given }))
      const ofTag = about === 'tag' ? {} : tag ? { tag } : { shownTag: current.value?.word.tag ?? undefined }
      return answer(value, everyOccurrence, (word) =>
        everyOccurrence
          ? api.labelForm({ word, ...given, ...ofTag })
          : api.labelWords({ words: [word], ...given, ...ofTag }),
      )
    },
    pass: (note) =>
      answer(null, false, (word) =>
        asking === 'audit'
          ? api.answerAudit({ word, ...giving(about, null) })
          : api.markWord({ about, word, mark: note === undefined ? 'skipped' : 'unsure', note }),
      ),
  }
}
