import { computed, type ComputedRef, reactive, ref } from 'vue'

export interface Ticks {
  readonly count: ComputedRef<number>
  readonly has: (word: number) => boolean
  readonly toggle: (word: number) => void
  /** Ticks all, unless all are ticked already. */
  readonly toggleAll: () => void
  readonly clear: () => void
  /** After the list has changed: keeps the ticks of the words that are still in it, and ticks no new word. */
  readonly keepIn: (earlier: Iterable<number>) => void
  readonly words: () => number[]
}

/** Which of a list of word ids are ticked, on whichever page they are. */
export function useTicks(all: () => Int32Array): Ticks {
  const isAll = ref(false)
  /** The ticked ones, or after "all", the unticked ones. */
  const exceptions = reactive(new Set<number>())
  const count = computed(() => (isAll.value ? all().length - exceptions.size : exceptions.size))
  const has = (word: number): boolean => isAll.value !== exceptions.has(word)

  function reset(toAll: boolean): void {
    exceptions.clear()
    isAll.value = toAll
  }

  return {
    count,
    has,
    toggle: (word) => void (exceptions.delete(word) || exceptions.add(word)),
    toggleAll: () => reset(count.value < all().length),
    clear: () => reset(false),
    keepIn(earlier) {
      const ticked = new Set([...earlier].filter(has))
      const kept = all().filter((word) => ticked.has(word))
      reset(kept.length > 0 && kept.length === all().length)
      if (!isAll.value) for (const word of kept) exceptions.add(word)
    },
    words: () => (isAll.value ? [...all()].filter(has) : [...exceptions]),
  }
}
