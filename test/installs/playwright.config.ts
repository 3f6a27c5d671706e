import { defineConfig } from '@playwright/test'
import desktop from '../../playwright.config'

// Installing from git fetches every development dependency, and builds.
export default defineConfig(desktop, { testDir: '.', timeout: 900_000 })
