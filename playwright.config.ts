import { defineConfig } from '@playwright/test'

export default defineConfig({
  testDir: 'test/desktop',
  testMatch: '*.spec.ts',
  workers: 1,
  timeout: 240_000,
  expect: { timeout: 60_000 },
  reporter: 'list',
})
