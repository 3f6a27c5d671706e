// The one editor of a token's words opens over any view, which then goes on with its work.
import { defineStore } from 'pinia'
import { shallowRef } from 'vue'

interface MendingRequest {
  readonly word: number
  readonly finish: (word: number | undefined) => void
}

/** F2 serves keyboards that have no slash, and text that begins with one. */
export const isMendingKey = ({ key }: KeyboardEvent): boolean => key === '/' || key === 'F2'

export const wordsTyped = (typed: string): string[] => typed.split(/\s+/).filter(Boolean)

export const useMending = defineStore('mending', () => {
  const request = shallowRef<MendingRequest>()

  /** @returns The id of the word that then begins where the token began, or undefined if nothing was changed. */
  const mend = (word: number): Promise<number | undefined> =>
    new Promise((resolve) => {
      function finish(mended: number | undefined): void {
        request.value = undefined
        resolve(mended)
      }
      request.value = { word, finish }
    })

  return { request, mend }
})
