import { defineConfig } from 'vitest/config'

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    // By default a core is kept free, which is half of a small machine.
    maxWorkers: '100%',
    // No test mocks a module, so the files may share what has been loaded.
    isolate: false,
    // Generous, because machines differ. Speed is the benchmarks' business.
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
})
