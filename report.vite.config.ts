import vue from '@vitejs/plugin-vue'
import { defineConfig } from 'vite'

// One script and one style sheet, for the workbench to inline into an experiment's HTML report.
export default defineConfig({
  plugins: [vue()],
  build: {
    outDir: 'out/report',
    license: { fileName: 'licences.json' },
    modulePreload: false,
    cssCodeSplit: false,
    rolldownOptions: {
      input: 'src-renderer/report/main.ts',
      output: { entryFileNames: 'report.js', assetFileNames: 'report[extname]' },
    },
  },
})
