import type { Source } from '../../src-main/workbench/types'

export const SOURCE_NAMES: Record<Source, string> = {
  label: 'Your label on the word',
  form: 'Your label on the form',
  rule: 'A hard rule',
  learner: 'The learner',
  state: 'The name of its state',
}

export const isFromUser = (source: Source | null): boolean => source === 'label' || source === 'form'
