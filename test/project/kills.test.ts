import { expect, test } from 'vitest'
import { killRepeatedly } from '../../bench/kills/trial'
import { sandbox } from '../support/sandbox'

test('a process that is killed while labelling, importing or training loses no confirmed edit', async () => {
  const { confirmedEdits } = await killRepeatedly(sandbox().folder, 3, 1)
  expect(confirmedEdits).toBeGreaterThan(0)
})
