import { defineConfig } from 'vitest/config'

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    // Generous, because machines differ. Speed is the benchmarks' business.
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
})
