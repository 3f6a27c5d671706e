// The page of the HTML report, which the workbench inlines together with an experiment's summary.
import { createApp } from 'vue'
import '../ui/tokens.css'
import '../ui/base.css'
import ReportPage from './ReportPage.vue'

createApp(ReportPage, { summary: JSON.parse(document.querySelector('#summary')?.textContent ?? '') }).mount('#report')
