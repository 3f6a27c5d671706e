// Starts the page of the HTML report. The workbench writes this script and the experiment's data into one file.
import { createApp } from 'vue'
import '../ui/tokens.css'
import '../ui/base.css'
import ReportPage from './ReportPage.vue'

const dataOf = (id: string): unknown => JSON.parse(document.getElementById(id)?.textContent ?? 'null')

createApp(ReportPage, {
  summary: dataOf('summary'),
  comparison: dataOf('comparison'),
  choices: dataOf('choices'),
}).mount('#report')
