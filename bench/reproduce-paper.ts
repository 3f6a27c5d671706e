// What Murray, Georgiou and Narayanan (2008) report, to set our figures beside.

/** Label entropy, then the mean and standard deviation of many-to-one and of one-to-one, in points. */
export type PaperCell = readonly [entropy: number, many: number, manySd: number, one: number, oneSd: number]

export const LADDER = ['Base', 'Lower case', '+Baselex', '+Closed', '+Top 100', '+Top 200'] as const

/** Table 1: for each size in words, a cell for each step of the ladder. */
export const PAPER_TABLE: ReadonlyMap<number, readonly PaperCell[]> = new Map([
  [
    48_000,
    [
      [5.49, 33.8, 3.7, 21.7, 2.8],
      [5.49, 42.3, 2.2, 29.7, 2.3],
      [4.31, 53.6, 0.8, 39.8, 1.9],
      [3.71, 64.9, 0.8, 54.3, 0.8],
      [3.49, 69.2, 0.0, 57.8, 0.3],
      [3.49, 71.9, 0.1, 60.5, 0.6],
    ],
  ],
  [
    96_000,
    [
      [5.49, 42.9, 4.4, 30.1, 3.2],
      [5.49, 48.9, 2.4, 34.6, 2.5],
      [4.29, 57.3, 0.8, 42.4, 1.6],
      [3.69, 66.2, 0.5, 55.5, 0.9],
      [3.47, 70.1, 0.1, 58.6, 0.2],
      [3.47, 72.8, 0.1, 61.7, 0.3],
    ],
  ],
  [
    193_000,
    [
      [5.49, 52.1, 2.5, 34.4, 3.1],
      [5.49, 52.7, 2.3, 36.8, 1.9],
      [4.3, 60.7, 0.8, 43.9, 1.7],
      [3.7, 67.4, 0.6, 56.4, 0.6],
      [3.48, 71.0, 0.2, 59.5, 0.1],
      [3.48, 73.8, 0.1, 62.1, 0.3],
    ],
  ],
])
