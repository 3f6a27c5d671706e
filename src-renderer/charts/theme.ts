// A canvas cannot use the style sheet, so charts read its colours from here.
import { usePreferredDark } from '@vueuse/core'
import { computed, type ComputedRef } from 'vue'

export interface ChartTheme {
  readonly ink: string
  readonly soft: string
  readonly line: string
  readonly accent: string
  readonly surface: string
  readonly font: string
  readonly colourOf: (hue: number, opacity?: number) => string
}

export function useChartTheme(): ComputedRef<ChartTheme> {
  const isDark = usePreferredDark()
  return computed(() => {
    void isDark.value
    const style = getComputedStyle(document.documentElement)
    const [ink, soft, line, accent, surface, font, tint] = [
      'ink',
      'ink-soft',
      'line',
      'accent',
      'surface',
      'font-ui',
      'tint-solid',
    ].map((token) => style.getPropertyValue(`--${token}`))
    return {
      ink,
      soft,
      line,
      accent,
      surface,
      font,
      colourOf: (hue, opacity = 1) => `oklch(${tint} ${hue} / ${opacity})`,
    }
  })
}
