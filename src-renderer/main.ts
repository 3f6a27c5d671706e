import '@fontsource-variable/inter/wght.css'
import { createPinia } from 'pinia'
import { createApp } from 'vue'
import AppFrame from './shell/AppFrame.vue'
import { useNotices } from './shell/notices'
import './ui/tokens.css'
import './ui/base.css'

const app = createApp(AppFrame).use(createPinia())
// Whatever an event handler lets fall ends up here, so no failure goes unreported.
app.config.errorHandler = (error) => useNotices().report(error)
window.addEventListener('unhandledrejection', (event) => {
  event.preventDefault()
  useNotices().report(event.reason)
})
app.mount('#app')
