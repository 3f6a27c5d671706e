export interface Times {
  readonly seconds: number
  /** Of all threads together. */
  readonly processorSeconds: number
}

export type Waits = Readonly<Record<'training' | 'firstQuestion' | 'answer' | 'split' | 'splitLearned', Times>>
