import { formatShare } from '../../src-main/wording'
import type { Attribute, Source, WordView } from '../../src-main/workbench/types'
import { shownValue } from './attributes'

export const SOURCE_NAMES: Record<Source, string> = {
  label: 'Your label on the word',
  audit: 'Your answer in the audit',
  form: 'Your label on the form',
  rule: 'A hard rule',
  learner: 'The learner',
  state: "The name of the word's state",
}

export const isFromUser = (source: Source | null): boolean =>
  source === 'label' || source === 'audit' || source === 'form'

export function explainValue(word: WordView, about: Attribute = 'tag'): string {
  const { source, confidence } = shownValue(word, about)
  const sureness = source === 'learner' || source === 'state' ? `, ${formatShare(confidence ?? 0)} sure` : ''
  const origin = source ? SOURCE_NAMES[source] + sureness : `No ${about} yet`
  return about !== 'tag' || word.state === null ? origin : `${origin} · state ${word.state}`
}
