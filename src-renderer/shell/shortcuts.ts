import type { Shortcut } from '../../src-main/desktop/contract'

const group = (actions: Record<string, string>): Shortcut[] =>
  Object.entries(actions).map(([keys, action]) => ({ keys, action }))

/** The keys that the page handles itself. The menu lists its own. */
export const PAGE_SHORTCUTS = {
  'Moving around': group({
    'Ctrl+Tab': 'Next tab of the view',
    'Up Down': 'Move within a list',
  }),
  Questions: group({
    Enter: 'Accept the first suggestion, or what you typed',
    '1 2 3': 'Accept that suggestion',
    'Alt+1': 'The same, if the answer may begin with the digit',
    'Shift+Enter': 'Label every occurrence of the form',
    Space: 'Skip',
    '?': 'Flag as unsure',
    Up: 'Correct the tag of a lemma or features',
    'F5 F6 F7 F8': 'Words, tags, lemmas, features',
    'CmdOrCtrl+Enter': 'See what answers about words would change',
  }),
  'Mending a word': group({
    '/ F2': 'Mend the word, in any view',
    Enter: 'Give it the typed words',
    'Shift+Enter': 'The same, everywhere',
    'CmdOrCtrl+J': 'Join it to the next token',
    'CmdOrCtrl+Enter': 'End the sentence here, or join two',
  }),
  Proofreading: group({
    Enter: 'Give the typed tag, or accept the sentence',
    Tab: 'Next doubtful word',
    'Left Right': 'Other words',
    'Up Down': 'Tag, lemma or features',
    'Shift+Enter': 'Make the same correction elsewhere',
    Space: 'Read the sentence later',
    Esc: 'Leave the sentence',
  }),
  'Disagreements in Review': group({
    '1 2 3': 'Choose that answer',
    Space: 'Decide later',
  }),
  'Naming states': group({
    Enter: 'Give the typed tag, and go on',
    'Up Down': 'Other states',
    Delete: 'Remove the name',
  }),
  Concordance: group({
    Enter: 'Go from the search to the lines',
    Space: 'Tick the line',
    'CmdOrCtrl+A': 'Tick all',
    Delete: 'Remove labels',
    Esc: 'Back to the search',
  }),
  'The text': group({
    Enter: 'Choose a word to correct',
    'Left Right': 'Other words',
    Delete: 'Remove its label',
    Esc: 'Close',
  }),
}
