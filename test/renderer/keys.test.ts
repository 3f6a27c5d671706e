import { expect, test } from 'vitest'
import { commandLetterOf, describeShortcut } from '../../src-renderer/ui/keys'

test.each([
  ['CmdOrCtrl+Shift+Z', 'Linux x86_64', 'Ctrl+Shift+Z'],
  ['CmdOrCtrl+Shift+Z', 'MacIntel', '⌘ ⇧ Z'],
  ['Ctrl+Tab', 'MacIntel', '⌃ Tab'],
  ['Delete', 'Win32', 'Delete'],
])('%s on %s reads %s', (shortcut, platform, shown) => {
  expect(describeShortcut(shortcut, platform)).toBe(shown)
})

test.each([
  ['French', { key: 'a', code: 'KeyQ', ctrlKey: true }, 'a'],
  ['Russian', { key: 'я', code: 'KeyZ', ctrlKey: true }, 'z'],
  ['Dvorak', { key: ';', code: 'KeyZ', ctrlKey: true }, ';'],
  ['Mac', { key: 'Z', code: 'KeyZ', metaKey: true, shiftKey: true }, 'z'],
  ['Polish, with AltGr', { key: 'ż', code: 'KeyZ', ctrlKey: true, altKey: true }, undefined],
])('the letter of a shortcut is found on the keyboard: %s', (_, event, letter) => {
  expect(commandLetterOf(event as KeyboardEvent)).toBe(letter)
})
