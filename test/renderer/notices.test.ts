import { createPinia } from 'pinia'
import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { useNotices } from '../../src-renderer/shell/notices'

beforeEach(() => vi.useFakeTimers())
afterEach(() => vi.useRealTimers())

function noticeStack() {
  const store = useNotices(createPinia())
  const textsAfter = (seconds: number) => {
    vi.advanceTimersByTime(1000 * seconds)
    return store.notices.map(({ text }) => text)
  }
  return { store, textsAfter }
}

test('a problem stays until something succeeds, and then goes at once', () => {
  const { store, textsAfter } = noticeStack()
  store.tell('Failed.', 'danger')
  expect(textsAfter(600)).toEqual(['Failed.'])
  store.tell('Saved.')
  expect(textsAfter(0.01)).toEqual(['Saved.'])
})

test('an edit does not take away a problem before it can be seen', () => {
  const { store, textsAfter } = noticeStack()
  store.tell('Failed.', 'danger')
  store.outdateProblems()
  expect(textsAfter(4)).toEqual(['Failed.'])
  store.tell('Failed again.', 'danger')
  expect(textsAfter(600)).toEqual(['Failed again.'])
})

test('no problem and no button goes into another project', () => {
  const { store, textsAfter } = noticeStack()
  store.tell('Deleted.', 'info', 3)
  store.tell('Left out a file.')
  store.tell('Failed.', 'danger')
  store.leaveProject()
  expect(textsAfter(0)).toEqual(['Left out a file.'])
})
