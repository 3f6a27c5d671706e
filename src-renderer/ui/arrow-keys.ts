import type { Directive } from 'vue'

const STEPS: Partial<Record<string, number>> = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 }
const CURRENT = '[aria-current=true], [aria-current=true] *, [aria-selected=true]'

const itemsOf = (list: HTMLElement, selector: string): HTMLElement[] => [
  ...list.querySelectorAll<HTMLElement>(selector),
]

function placeTabStop(list: HTMLElement, selector: string): void {
  const items = itemsOf(list, selector)
  const stop =
    items.find((item) => item === document.activeElement) ?? items.find((item) => item.matches(CURRENT)) ?? items[0]
  for (const item of items) item.tabIndex = item === stop ? 0 : -1
}

/** Makes the items that match a selector one stop for Tab, and moves between them with the arrow keys. */
export const vArrowKeys: Directive<HTMLElement, string> = {
  mounted(list, { value: selector }) {
    placeTabStop(list, selector)
    list.addEventListener('focusin', () => placeTabStop(list, selector))
    list.addEventListener('keydown', (event) => {
      const items = itemsOf(list, selector)
      const at = items.findIndex((item) => item === event.target)
      const to = { Home: 0, End: items.length - 1 }[event.key] ?? at + (STEPS[event.key] ?? NaN)
      if (at < 0 || Number.isNaN(to)) return
      event.preventDefault()
      items[to]?.focus()
    })
  },
  updated: (list, { value: selector }) => placeTabStop(list, selector),
}
