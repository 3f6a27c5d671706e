import { useLocalStorage } from '@vueuse/core'
import { defineStore } from 'pinia'
import { watchEffect } from 'vue'

/** The font and size of the user's own text, in every project. An empty font is the default. */
export const useLettering = defineStore('lettering', () => {
  const font = useLocalStorage('text font', '')
  const percent = useLocalStorage('text size', 100)
  watchEffect(() => {
    const { style } = document.documentElement
    style.setProperty('--font-chosen', font.value && CSS.escape(font.value))
    style.setProperty('--text-scale', String(percent.value / 100))
  })
  return { font, percent }
})
