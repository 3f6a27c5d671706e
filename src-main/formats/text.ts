import { tokenise } from '../corpus/tokenise'
import { decodeText } from './decode'
import type { Format } from './format'

export const text = {
  label: 'Plain text',
  extensions: ['txt', 'text', 'md'],
  read(file, reading) {
    const tokenised = tokenise(decodeText(file, reading.encoding), reading)
    return { ...tokenised, tags: { names: [], tagOf: new Int16Array(tokenised.starts.length).fill(-1) }, tagLines: [] }
  },
} satisfies Format
