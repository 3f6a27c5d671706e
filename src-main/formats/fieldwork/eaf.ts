// ELAN annotation files.
import { InputError, listed } from '../../errors'
import { counted } from '../../wording'
import type { Format, ReadText } from '../format'
import { decodeText, emptyFile, type SourceFile } from '../io/decode'
import type { Reading } from '../reading'
import { TextBuilder } from '../text-builder'
import { ElanEditor } from './eaf-editor'
import { type ElanRoles, rolesOf } from './eaf-roles'
import { type ElanSentence, sentencesOf } from './eaf-sentences'
import { type Annotation, filledOf, readElanFile, type Tier } from './eaf-tiers'
import { writeTags } from './eaf-writer'
import { interlinearColumns } from './morphemes'
import type { Placement, WrittenBack } from './writing-back'
import { XmlEditor } from './xml-editor'

const rootOf = (annotation?: Annotation): Annotation | undefined =>
  annotation?.parent ? rootOf(annotation.parent) : annotation

function notesOn(tiers: readonly Tier[], roles: ElanRoles, sentences: readonly ElanSentence[]): string[] {
  const adopted = tiers.filter(({ parent, element }) => parent && parent.id !== element.attributes.PARENT_REF)
  const spoken = new Set(sentences.map(({ utterance, words }) => rootOf(utterance ?? words.at(0)?.annotation)))
  const speakers = new Set([...spoken].map((root) => root?.tier))
  const translated = roles.having('translation').flatMap(filledOf).map(rootOf)
  const silent = new Set(translated.filter((root) => speakers.has(root?.tier) && !spoken.has(root))).size
  const unaligned = sentences.filter(({ isUnaligned }) => isUnaligned).length
  const strays = tiers.flatMap((tier) => (roles.having('ignore').includes(tier) ? [] : tier.strays))
  return [
    adopted.length > 0 && `Found the missing PARENT_REF of these tiers: ${listed(adopted.map(({ id }) => id))}.`,
    strays.length > 0 && `Left out ${counted(strays.length, 'annotation')} with no parent, first ${strays[0].id}.`,
    silent > 0 && `Left out ${counted(silent, 'utterance')} with a translation but no text or words.`,
    unaligned > 0 && `Left out analysis that does not line up with the words, in ${counted(unaligned, 'sentence')}.`,
  ].filter((note) => note !== false)
}

function read(file: SourceFile, reading: Reading): ReadText {
  const { tiers } = readElanFile(file.name, decodeText(file, reading.encoding))
  const roles = rolesOf(tiers, reading.roles)
  if (roles.described.length === 0) throw emptyFile(file.name, 'No tier has any text.')
  if (roles.having('words').length + roles.having('text').length === 0) {
    const cause = 'No tier has the role of text or of words.'
    throw new InputError({ code: 'bad-option', file: file.name, cause, remedy: 'Give one of these roles to a tier.' })
  }
  const builder = new TextBuilder(file.name, reading)
  const sentences = sentencesOf(file.name, roles, reading)
  for (const { words, utterance, text, fields } of sentences) {
    for (const { form, annotation, morphemes, gloss, tag, automaticTag } of words) {
      const details = { columns: interlinearColumns(morphemes, gloss), source: !tag && automaticTag && 'learner' }
      builder.addWord(form, tag ?? automaticTag, (annotation ?? utterance)?.element.line, true, details)
    }
    builder.endSentence(text, fields)
  }
  return {
    ...builder.build(notesOn(tiers, roles, sentences)),
    tiers: roles.described,
    settled: { roles: roles.settled },
    offered: { roles: tiers.flatMap(({ name, id, type }) => [name, id, type]) },
  }
}

function writeBack(file: SourceFile, reading: Reading, placement: Placement): WrittenBack {
  const text = decodeText(file, reading.encoding)
  const elan = readElanFile(file.name, text)
  const sentences = sentencesOf(file.name, rolesOf(elan.tiers, reading.roles), reading)
  return writeTags(new ElanEditor(file.name, elan, new XmlEditor(file, text, reading.encoding)), sentences, placement)
}

export const eaf = { label: 'ELAN annotations', extensions: ['eaf'], read, writeBack } satisfies Format
