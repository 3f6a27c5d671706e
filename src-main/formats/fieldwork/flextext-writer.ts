// Puts tags into a FLEx text, but only where FLEx will import them.
import { childOf, textOf, type XmlElement } from '../io/xml'
import { isSpoken } from './evidence'
import { filledItemsOf, type FlexPhrase, type FlexWord, guessRecord } from './flextext-phrases'
import { isApproved, itemsOf, statusOf } from './flextext-phrases'
import { type PlacedTag, type PlacedWord, type Placement, WritingReport, type WrittenBack } from './writing-back'
import type { XmlEditor } from './xml-editor'

const REMARKS = {
  punctuation: 'FLEx has no categories for punctuation and numbers, so their tags are left out',
  automatic: 'FLEx will take these automatic tags as approved by you',
  tagged: "These words keep the file's own tag, since an automatic tag never replaces a person's",
}

/** FLEx imports a category only with an approved gloss. Any other word would lose or repeat its analysis if changed. */
const takesCategory = (word: XmlElement): boolean =>
  statusOf(childOf(word, 'morphemes')) !== 'guess' &&
  filledItemsOf(word, 'gls').some((gloss) => isApproved(statusOf(gloss)))

function setTag(xml: XmlEditor, lang: string, word: XmlElement, own: FlexWord, { name, isAutomatic }: PlacedTag): void {
  const all = itemsOf(word, 'pos')
  const old = all.find(({ attributes }) => attributes.lang === lang) ?? all.at(0)
  const isAmongGuesses = !isApproved(statusOf(old)) || !isApproved(statusOf(childOf(word, 'morphemes')))
  const analysisStatus = isAutomatic ? 'guess' : isAmongGuesses ? 'humanApproved' : statusOf(old)
  // In a merge, FLEx keeps the old analysis of a word whose guid it knows.
  xml.setAttribute(word, 'guid')
  xml.setOpeningComment(word, own.record, isAutomatic ? guessRecord(name) : undefined)
  if (!old)
    return xml.append(word, [{ name: 'item', attributes: { type: 'pos', lang, analysisStatus }, content: name }])
  xml.setAttribute(old, 'lang', lang)
  xml.setAttribute(old, 'analysisStatus', analysisStatus)
  if (textOf(old) !== name) xml.setText(old, name)
  // These are the old category's names in other languages.
  if (name !== own.tag) for (const other of all) if (other !== old) xml.remove(other)
}

/** @param lang The writing system of the categories. */
export function writeTags(
  xml: XmlEditor,
  lang: string,
  phrases: readonly FlexPhrase[],
  placement: Placement,
  withGuesses: boolean,
): WrittenBack {
  const report = new WritingReport()
  const toEnter: Required<PlacedWord>[] = []
  for (const [at, word] of phrases.flatMap(({ words }) => words).entries()) {
    const { element, form } = word
    const tag = placement.at(at)?.length === 1 ? placement[at][0].tag : undefined
    const isPersons = tag && (!tag.isAutomatic || tag.isOfForm)
    if (!tag || !(isPersons || withGuesses)) continue
    if (tag.name === word.tag && (tag.isAutomatic || !word.isGuess)) continue
    if (element ? word.isPunct : !isSpoken(form)) report.remark(REMARKS.punctuation, form)
    else if (tag.isAutomatic && word.tag && !word.isGuess) report.remark(REMARKS.tagged, form)
    else if (!element || !takesCategory(element)) toEnter.push({ form, tag })
    else {
      if (!isPersons) report.remark(REMARKS.automatic, form)
      report.count({ ...tag, isAutomatic: !isPersons })
      setTag(xml, lang, element, word, tag)
    }
  }
  return { ...report.with(xml.bytes()), toEnter }
}
