import { InputError } from '../errors'
import { type Format, sentencesOf } from './format'

export const inline = {
  label: 'Inline, word/TAG',
  extensions: ['txt'],
  *write(tagged) {
    for (const { words, number } of sentencesOf(tagged)) {
      const pairs = words.map(({ form, tag }) => {
        if (!/\s/.test(form) && !/[\s/]/.test(tag?.name ?? '')) return `${form}/${tag?.name ?? '_'}`
        throw new InputError({
          code: 'unwritable-form',
          cause: `Inline text cannot hold "${form}/${tag?.name ?? '_'}" in sentence ${number}: a space divides words, and the last slash begins the tag.`,
          remedy: 'Export to conllu or jsonl instead.',
        })
      })
      yield `${pairs.join(' ')}\n`
    }
  },
} satisfies Format
