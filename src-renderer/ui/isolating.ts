import { RIGHT_TO_LEFT } from '../../src-main/corpus/direction'

const LETTER = RIGHT_TO_LEFT.source
const PHRASE = new RegExp(String.raw`${LETTER}(?:[\p{M}\p{Lm}\u200C\u200D ]*${LETTER})*[\p{M}\p{Lm}]*`, 'gu')

/** Keeps right-to-left words in an English message from changing places with the numbers and signs beside them. */
export const isolated = (message: string): string => message.replace(PHRASE, '\u2068$&\u2069')
