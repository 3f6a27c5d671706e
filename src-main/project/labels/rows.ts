// The tables that hold what people have said about the text. Only this folder writes them.
import { type Attribute, ATTRIBUTES, type Value } from '../../corpus/attributes'
import type { AuditOutcome } from '../../evaluation/audit'

/** 'words' is a token's division, with spaces between the words. 'opening' is 1 if a sentence begins there, or else 0. */
export const SUBJECTS = [...ATTRIBUTES, 'words', 'opening'] as const
export type Subject = (typeof SUBJECTS)[number]

export interface Signature {
  /** Empty until the user has chosen a name. */
  readonly annotator: string
  readonly at: string
}

/** What a label is on. For a form, `word` is 0. For a word, `form` is empty. */
export interface Target {
  readonly about: Subject
  readonly word: number
  /** Case-folded. */
  readonly form: string
}

export const onWord = (about: Subject, word: number): Target => ({ about, word, form: '' })
export const onForm = (about: Subject, form: string): Target => ({ about, word: 0, form })

/** 'waiting' is listed in Review. 'kept' has been settled, and stays for measuring agreement and for later merges. */
export type Standing = 'used' | 'waiting' | 'kept'

/** What one person said. */
export interface Statement extends Signature {
  readonly value: Value
  /** For features: the id of the tag that the word had when they were given, if it had one. */
  readonly for_tag?: number | null
  /** The labels of one decision share its number. It is null for what nobody decided here, such as a file's tags. */
  readonly decision: number | null
  /**
   * - 'answer': given without seeing anyone else's.
   * - 'accepted': a guess that was accepted in proofreading.
   * - 'ruling': given after seeing another annotator's answer.
   * - 'imported': it came with the text.
   * - 'audit': an answer in the audit, from which nothing learns.
   * - 'hidden': in a share, another person's label that only the learner sees.
   */
  readonly kind: 'answer' | 'accepted' | 'ruling' | 'imported' | 'audit' | 'hidden'
}

/** At most one of a target's labels is used. */
export interface StandingStatement extends Statement {
  readonly standing: Standing
}

export type Label = Target & StandingStatement & { readonly turn: number }

/** Only these count towards agreement. */
export const isAnswer = ({ kind }: Statement): boolean => kind === 'answer' || kind === 'accepted'

export interface WorkTables {
  /** `turn` orders the labels of one target. */
  labels: { key: Target & { turn: number }; values: StandingStatement }
  /** 'unsure' is a flag, and 'resolved' a colleague's flag that has been dealt with. A 'checked' label is no mistake. */
  marks: {
    key: { about: Attribute | 'words'; word: number; annotator: string }
    values: { mark: 'skipped' | 'unsure' | 'resolved' | 'checked'; note: string; at: string }
  }
  /** If the sentence is no longer in the text, `lost_word` is its first word. */
  checks: {
    key: { about: Attribute; sentence: number; annotator: string }
    values: { at: string; standing: Standing; lost_word: number | null }
  }
  /** The words that have work on them and are not in the text. That work waits in Review. */
  lost_words: {
    key: { word: number }
    values: {
      /** 'displaced': the word has changed. 'unmatched': a colleague's word was not found. */
      reason: 'displaced' | 'unmatched'
      /** The source of the document that it belongs to, if that is known. */
      source: number | null
      /** The word that is now in its place. */
      successor: number | null
      form: string
      left_context: string
      right_context: string
    }
  }
  /** Each word of an audit, as it was scored when it was answered. Nothing changes these rows. */
  audits: {
    key: { about: Attribute; began: string; turn: number }
    values: {
      word: number
      guess: Value | null
      answer: Value | null
      outcome: AuditOutcome
      annotator: string
      /** How many decisions had been made. */
      decisions: number
      /** Digests: of all that the guesses followed from, of the words of the text, and of its files. */
      basis: string
      revision: string
      sources: string
    }
  }
}
