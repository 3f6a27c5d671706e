// Settles every conflict between labels: which of a word's or a form's labels is used when another arrives.
import type { Value } from '../../corpus/attributes'
import { usedAmong } from './in-use'
import { isAnswer, type Standing, type StandingStatement, type Statement } from './rows'

type Labels = readonly StandingStatement[]

/** How a label arrives. */
export type Arrival =
  /** From the user, who can see the present label. A `ruling` is one even if nobody else has answered. */
  | { readonly how: 'by hand' | 'ruling' }
  /** The user enters it for a named annotator. It is used, and the labels that differ from it wait. */
  | { readonly how: 'dictated' }
  /** The user has accepted it in Review. */
  | { readonly how: 'chosen' }
  /** It has been settled elsewhere, and is only recorded. */
  | { readonly how: 'settled' }
  /** From a file, a colleague or the audit. Nobody has compared it with the present label, so it replaces none. */
  | {
      readonly how: 'merged'
      /** Whether its author's earlier label is certainly by the same person, so that the later of the two counts. */
      readonly revises?: boolean
      /** Whether its time is its author's own, and not merely that of the merge. */
      readonly isTimed?: boolean
      /** The user has asked for it to be used anyway. */
      readonly overwrites?: boolean
      /** The value that the word has from its form's label. */
      readonly inherited?: Value
    }

/** A label is `known` if the project already has it, or a later one by its author. */
export type Outcome = 'taken' | 'agrees' | 'known' | 'disagrees'

export interface Settlement {
  readonly labels: Labels
  readonly outcome: Outcome
}

/** Its fields are named, because spreading an object and adding to it is many times slower. */
function withStanding(standing: Standing, label: Statement): StandingStatement {
  const { value, for_tag, annotator, at, decision, kind } = label
  return { value, for_tag, annotator, at, decision, kind, standing }
}

const hasOtherAnswer = (labels: Labels, annotator: string): boolean =>
  labels.some((label) => isAnswer(label) && label.annotator !== annotator)

/**
 * The labels without those that this annotator replaces by acting: their own, and those that came with the text. Their
 * first answer stays once it can be compared with another's, so that nothing raises the agreement afterwards.
 */
function outlasting(labels: Labels, annotator: string, keepsAnswer = hasOtherAnswer(labels, annotator)): Labels {
  return labels.filter((label) => {
    if (label.kind === 'audit' || label.kind === 'hidden') return true
    return label.kind !== 'imported' && (label.annotator !== annotator || (keepsAnswer && isAnswer(label)))
  })
}

function byHand(labels: Labels, label: Statement, isRuling: boolean): Labels {
  const others = outlasting(labels, label.annotator, isRuling).map((other) => withStanding('kept', other))
  return [...others, withStanding('used', isRuling ? { ...label, kind: 'ruling' } : label)]
}

/** The label is used. Those that others gave without seeing it now agree with it or wait. */
function reopening(labels: Labels, label: Statement, earlier: Statement | undefined): Labels {
  const waits = (other: StandingStatement): boolean =>
    other.value !== label.value &&
    other.annotator !== label.annotator &&
    other.kind !== 'hidden' &&
    (isAnswer(other) || other.standing !== 'kept' || other.value === earlier?.value)
  return [...labels.map((other) => withStanding(waits(other) ? 'waiting' : 'kept', other)), withStanding('used', label)]
}

/** The label is used in place of the present one. Others that differ from it go on waiting. */
function replacing(labels: Labels, label: Statement): Labels {
  const isSettled = (other: StandingStatement): boolean => other.standing === 'used' || other.value === label.value
  return [
    ...labels.map((other) => (isSettled(other) ? withStanding('kept', other) : other)),
    withStanding('used', label),
  ]
}

const isAlike = (a: Statement, b: Statement): boolean =>
  a.annotator === b.annotator && (a.kind === b.kind || (isAnswer(a) && isAnswer(b)))

function merged(labels: Labels, label: Statement, arrival: Arrival & { how: 'merged' }): Settlement {
  const { revises, isTimed, overwrites, inherited } = arrival
  const used = usedAmong(labels)
  const own = labels.filter((other) => isAlike(other, label))
  const equal = own.findLast(({ value }) => value === label.value)
  const latest = own.at(-1)
  const present = used?.value ?? inherited
  if (overwrites && present !== label.value) {
    const others = labels.filter((other) => other !== equal && !(revises && other === used && other === latest))
    return { labels: replacing(others, label), outcome: 'taken' }
  }
  const isRevision = revises && latest && latest.at < label.at && (isTimed || latest.value !== label.value)
  if (isRevision && latest === used && latest.value === label.value)
    return { labels: labels.map((other) => (other === used ? withStanding('used', label) : other)), outcome: 'agrees' }
  // The user may have ruled on it since. Merging it again must not undo that.
  if (!isRevision && (equal || (revises && latest && latest.at > label.at))) return { labels, outcome: 'known' }

  const isRuledOn = used?.kind === 'ruling' && used !== latest
  const rest = isRevision
    ? labels.flatMap((other) => (!own.includes(other) ? other : isRuledOn ? withStanding('kept', other) : []))
    : labels
  if (isRevision && used && own.includes(used)) return { labels: reopening(rest, label, used), outcome: 'taken' }
  if (present === undefined) return { labels: [...rest, withStanding('used', label)], outcome: 'taken' }
  if (present !== label.value) return { labels: [...rest, withStanding('waiting', label)], outcome: 'disagrees' }
  // Nothing learns from an audit answer, so an ordinary label that agrees takes its place.
  const isPreferred = used?.kind === 'audit' && label.kind !== 'audit'
  return { labels: isPreferred ? replacing(rest, label) : [...rest, withStanding('kept', label)], outcome: 'agrees' }
}

export function settle(labels: Labels, label: Statement, arrival: Arrival): Settlement {
  switch (arrival.how) {
    case 'by hand':
    case 'ruling': {
      const isRuling = arrival.how === 'ruling' || hasOtherAnswer(labels, label.annotator)
      return { labels: byHand(labels, label, isRuling), outcome: 'taken' }
    }
    case 'dictated':
      return { labels: reopening(outlasting(labels, label.annotator), label, usedAmong(labels)), outcome: 'taken' }
    case 'chosen':
      return { labels: replacing(labels, label), outcome: 'taken' }
    case 'settled': {
      const isKnown = labels.some((other) => isAlike(other, label))
      return {
        labels: isKnown ? labels : [...labels, withStanding('kept', label)],
        outcome: isKnown ? 'known' : 'agrees',
      }
    }
    case 'merged':
      return merged(labels, label, arrival)
  }
}

/** The labels after this annotator has removed the one in use. An audit answer is then used, if there is one. */
export function withoutUsed(labels: Labels, annotator: string): Labels {
  const stays = new Set(outlasting(labels, annotator))
  const audited = labels.findLast(({ kind }) => kind === 'audit')
  return labels.flatMap((label) => {
    if (label === audited) return withStanding('used', label)
    if (label.standing !== 'used') return label
    return stays.has(label) ? withStanding('kept', label) : []
  })
}
