// The sentence being proofread, and the next ones. A key changes the screen at once, and the change is saved afterwards,
// so the user never waits for the disk.
import { computed, type ComputedRef, shallowReactive, shallowRef, watch } from 'vue'
import type { Attribute, InputOf, ProofreadSentence, ResultOf, Value } from '../../src-main/workbench/types'
import { api } from '../client'
import { useRemembered } from '../shell/place'
import { giving, shownValue, withValue } from '../ui/attributes'
import { useQuery } from '../ui/query'
import { isFromUser } from '../ui/sources'

const QUEUE_LENGTH = 12
const MOST_PUT_OFF = 80
const UNDOABLE = 20

type ProofreadWord = ProofreadSentence['words'][number]
type Reading = Pick<InputOf<'listProofreading'>, 'order' | 'scope'> & { attributes: readonly Attribute[] }

export interface ProofreadingQueue {
  /** Its guesses stay as they were when it came into view, unless their word's tag is corrected. Its labels follow the project. */
  readonly current: ComputedRef<ProofreadSentence | undefined>
  readonly progress: ComputedRef<ResultOf<'listProofreading'>['progress'] | undefined>
  readonly last: ComputedRef<ProofreadSentence | undefined>
  readonly correct: (word: number, about: Attribute, value: Value) => Promise<void>
  readonly accept: () => Promise<void>
  readonly putOff: () => void
}

const idOf = ({ id }: ProofreadSentence): number => id
const isOwn = (word: ProofreadWord, about: Attribute): boolean =>
  ['label', 'audit'].includes(shownValue(word, about).source ?? '')
export const isDoubtful = (word: ProofreadWord, about: Attribute): boolean =>
  word.doubts.includes(about) && !isFromUser(shownValue(word, about).source)
const hasSameWords = (one: ProofreadSentence, other: ProofreadSentence): boolean =>
  one.words.length === other.words.length && one.words.every(({ id }, at) => id === other.words[at].id)

/** After a word is mended, the others keep what the user has already read. */
const withShownValues = (present: ProofreadSentence, shown: ProofreadSentence): ProofreadSentence => ({
  ...present,
  words: present.words.map((word) => shown.words.find(({ id }) => id === word.id) ?? word),
})

export function useProofreadingQueue(reading: () => Reading | undefined): ProofreadingQueue {
  /** The sentences as they were when they entered the queue. The first is on the screen. */
  const queue = shallowRef<readonly ProofreadSentence[]>([])
  /** The latest first, as they were shown, so that an undo brings back what the user saw. */
  const accepted = shallowRef<readonly ProofreadSentence[]>([])
  /** By id: the words of the watched sentences, as the project has them. */
  const stored = shallowRef(new Map<number, ProofreadWord>())
  /** By a word's id and an attribute. */
  const corrections = shallowReactive(new Map<string, { value: Value }>())
  const unsaved = new Set<object>()
  const putOff = shallowRef<readonly number[]>([])
  const place = useRemembered<number>('proofread sentence')

  const { data: received } = useQuery(
    () => reading() && { ...reading(), count: QUEUE_LENGTH + putOff.value.length },
    async (request) => {
      // If the reply lacks an action that was saved before this request, the user has undone it.
      const saved = new Set([...accepted.value, ...corrections.values()].filter((action) => !unsaved.has(action)))
      const watched = [...queue.value.slice(0, 1), ...accepted.value].map(idOf)
      if (watched.length === 0 && place.value !== undefined) watched.push(place.value)
      const asked = JSON.stringify(reading())
      return { saved, asked, ids: watched, ...(await api.listProofreading({ ...request, watched })) }
    },
  )

  watch(
    received,
    (reply) => {
      if (!reply || reply.asked !== JSON.stringify(reading()) || !reply.isReady) return
      const { saved, ids, watched, sentences } = reply
      const now = new Map(ids.map((id, at) => [id, watched[at]]))
      stored.value = new Map(watched.flatMap((sentence) => sentence?.words ?? []).map((word) => [word.id, word]))
      for (const [key, correction] of corrections) if (saved.has(correction)) corrections.delete(key)
      const undone = accepted.value.filter((own) => saved.has(own) && !now.get(idOf(own))?.isChecked)
      accepted.value = accepted.value.filter((own) => !undone.includes(own))
      const resumed = queue.value.length + accepted.value.length === 0 ? (now.get(place.value ?? -1) ?? []) : []
      const front = [undone.toReversed(), queue.value.slice(0, 1), resumed].flat().flatMap((queued) => {
        const present = now.get(idOf(queued))
        if (present === undefined) return queued
        if (!present || present.isChecked) return []
        return hasSameWords(queued, present) ? queued : withShownValues(present, queued)
      })
      const taken = new Set([...front, ...accepted.value].map(idOf))
      const rest = sentences.filter((sentence) => !taken.has(idOf(sentence)))
      const turnOf = (sentence: ProofreadSentence): number => putOff.value.indexOf(idOf(sentence))
      queue.value = [...front, ...rest.sort((a, b) => turnOf(a) - turnOf(b))]
    },
    { flush: 'sync' },
  )

  const current = computed(() => {
    const queued = queue.value.at(0)
    const words = queued?.words.map((word) =>
      (reading()?.attributes ?? []).reduce((shown, about): ProofreadWord => {
        const correction = corrections.get(`${word.id} ${about}`)
        const present = stored.value.get(word.id) ?? word
        if (correction) return withValue(shown, about, { value: correction.value, source: 'label', confidence: 1 })
        const needsGuess = shownValue(word, about).value === null || (about !== 'tag' && shown.tag !== word.tag)
        const fitsTag = about === 'tag' || present.tag === shown.tag
        const follows = isOwn(present, about) || isOwn(word, about) || (needsGuess && fitsTag)
        return follows ? withValue(shown, about, shownValue(present, about)) : shown
      }, word),
    )
    return queued && words && { ...queued, words }
  })

  watch(current, (sentence) => (place.value = sentence && idOf(sentence)), { flush: 'sync' })
  watch(
    () => JSON.stringify(reading() && { ...reading(), attributes: undefined }),
    (_, earlier) => earlier && ([queue.value, putOff.value, place.value] = [[], [], undefined]),
    { flush: 'sync' },
  )

  async function save(action: object, work: Promise<unknown>, takeBack: () => void): Promise<void> {
    unsaved.add(action)
    try {
      await work
    } catch (error) {
      takeBack()
      throw error
    } finally {
      unsaved.delete(action)
    }
  }

  return {
    current,
    progress: computed(() => (received.value?.isReady ? received.value.progress : undefined)),
    last: computed(() => accepted.value.at(0)),
    correct(word, about, value) {
      const correction = { value }
      const key = `${word} ${about}`
      corrections.set(key, correction)
      return save(correction, api.labelWords({ words: [word], ...giving(about, value) }), () => corrections.delete(key))
    },
    async accept() {
      const [queued, shown] = [queue.value.at(0), current.value]
      if (!queued || !shown) return
      const words = shown.words.map((word) =>
        (reading()?.attributes ?? []).reduce(
          (own, about) => ({ ...own, ...giving(about, shownValue(word, about).value) }),
          { id: word.id },
        ),
      )
      ;[accepted.value, queue.value] = [[queued, ...accepted.value.slice(0, UNDOABLE)], queue.value.slice(1)]
      await save(queued, api.acceptSentence({ words }), () => {
        ;[accepted.value, queue.value] = [accepted.value.filter((own) => own !== queued), [queued, ...queue.value]]
      })
    },
    putOff() {
      const queued = queue.value.at(0)
      if (!queued) return
      putOff.value = [...putOff.value.filter((id) => id !== idOf(queued)).slice(-MOST_PUT_OFF), idOf(queued)]
      queue.value = [...queue.value.slice(1), queued]
    },
  }
}
