// An ELAN file as a tree of annotations.
import { grouped, rangeHolding } from '../../arrays'
import { escapedName, unescapedName } from '../field-names'
import { malformed } from '../io/decode'
import { childOf, elementsOf, textOf, under, type XmlElement } from '../io/xml'
import { shareOf } from './evidence'

export interface Tier {
  readonly id: string
  /** The tier's id without the speaker: "word" for both word@A and A_word. */
  name: string
  speaker: string
  readonly type: string
  readonly element: XmlElement
  readonly parent: Tier | undefined
  /** The tiers from its root down to itself. */
  readonly path: Tier[]
  /** ELAN's name for how its annotations depend on their parents, if the file gives one. */
  readonly constraint: string
  /** True if its annotations divide their parent into parts, and false if each describes the whole parent. */
  subdivides: boolean
  /** In reading order. */
  annotations: Annotation[]
  readonly byParent: Map<Annotation, Annotation[]>
  /** For a root: when each annotation starts. */
  starts: number[]
  /** The annotations whose parent or position is missing. They are left out of `annotations`. */
  strays: Annotation[]
}

export interface Annotation {
  readonly id: string
  readonly tier: Tier
  readonly value: string
  readonly element: XmlElement
  /** In milliseconds. An annotation without its own times has those of its parent. */
  start: number
  end: number
  parent?: Annotation
  /** For a word: the automatic tag that Tagwright wrote, which a person may have changed since. */
  guessed?: string
}

export interface ElanFile {
  /** Each tier comes after its parent. */
  readonly tiers: readonly Tier[]
  readonly property: (name: string) => XmlElement | undefined
  /** The document's children with this name. */
  readonly elements: (name: string) => XmlElement[]
}

const PARTS = 'HEADER TIME_SLOT TIER LINGUISTIC_TYPE LOCALE LANGUAGE CONSTRAINT CONTROLLED_VOCABULARY'.split(' ')

const DEEPEST_TIER = 50

/** The tiers that Tagwright adds. Each name is used for the linguistic type, and as the prefix of the tiers' ids. */
export const OWN_TIERS = { words: 'tagwright-words', labels: 'tagwright-pos', guesses: 'tagwright-auto' } as const

/** The header's property that lists the automatic tags as they were written. */
export const GUESSES_PROPERTY = 'tagwright-guesses'

/** The form is recorded too, in case another program gives the id to another word. */
export const guessRecord = (id: string, form: string, tag: string): string =>
  [id, form, tag].map((part) => escapedName(part, /[\s:]/g)).join(':')

export const isOwn = ({ id, type }: Tier, name: string): boolean => type === name || id.startsWith(name)

export const damaged = (file: string, { line }: XmlElement, cause: string): Error =>
  malformed(file, line, cause, 'Open the file in ELAN, correct it and save it again.')

export const annotationsIn = (tier: XmlElement): XmlElement[] =>
  under(tier, 'ANNOTATION').flatMap(({ children }) => children)

export const filledOf = ({ annotations }: Tier): Annotation[] => annotations.filter(({ value }) => value)

export const spacedShareOf = (tier: Tier): number => shareOf(filledOf(tier), ({ value }) => value.includes(' '))

type Slot = string | undefined

class Times {
  readonly #known = new Map<Slot, number>()
  /** Slots are usually listed in order, so one without a time is assumed to follow the previous one directly. */
  readonly #listed = new Map<Slot, number>()

  constructor(slots: readonly XmlElement[]) {
    let time = 0
    for (const { attributes } of slots) {
      const own = Number.parseFloat(attributes.TIME_VALUE ?? '')
      if (Number.isFinite(own)) this.#known.set(attributes.TIME_SLOT_ID, own)
      this.#listed.set(attributes.TIME_SLOT_ID, (time = Number.isFinite(own) ? own : time + 1e-3))
    }
  }

  /** Gives evenly spaced times to the slots that have none, along each chain of adjacent annotations. */
  interpolate(annotations: readonly XmlElement[]): void {
    const next = new Map(annotations.map(({ attributes }) => [attributes.TIME_SLOT_REF1, attributes.TIME_SLOT_REF2]))
    for (const [first, second] of next) {
      const start = this.#known.get(first)
      if (start === undefined) continue
      const run = new Set<Slot>()
      let slot = second
      for (; slot && !this.#known.has(slot) && !run.has(slot); slot = next.get(slot)) run.add(slot)
      const step = ((this.#known.get(slot) ?? start + 1) - start) / (run.size + 1)
      for (const [at, between] of [...run].entries()) this.#known.set(between, start + step * (at + 1))
    }
  }

  of(slot: Slot): number {
    return this.#known.get(slot) ?? this.#listed.get(slot) ?? NaN
  }
}

/** Follows each chain of PREVIOUS_ANNOTATION from its head. A link to anything but a sibling is ignored. */
function inChainOrder(siblings: Annotation[]): Annotation[] {
  if (siblings.length === 1) return siblings
  const ids = new Set<Slot>(siblings.map(({ id }) => id))
  const following = grouped(siblings, ({ element: { attributes } }) =>
    ids.has(attributes.PREVIOUS_ANNOTATION) ? attributes.PREVIOUS_ANNOTATION : undefined,
  )
  const ordered: Annotation[] = []
  const stack = (following.get(undefined) ?? []).reverse()
  for (let link; (link = stack.pop());) {
    ordered.push(link)
    for (const next of following.get(link.id)?.reverse() ?? []) stack.push(next)
    following.delete(link.id)
  }
  return ordered
}

/** @param byId The annotations of the earlier tiers. This tier's annotations are added to it. */
function addAnnotations(tier: Tier, times: Times, byId: Map<string, Annotation>): void {
  const elements = annotationsIn(tier.element)
  times.interpolate(elements)
  const all = elements.map((element): Annotation => ({
    id: element.attributes.ANNOTATION_ID ?? '',
    tier,
    value: textOf(childOf(element, 'ANNOTATION_VALUE')),
    element,
    start: times.of(element.attributes.TIME_SLOT_REF1),
    end: times.of(element.attributes.TIME_SLOT_REF2),
  }))
  all.sort((a, b) => a.start - b.start || 0)
  for (const annotation of all) byId.set(annotation.id, annotation)
  if (!tier.parent) {
    tier.annotations = all
    tier.starts = all.map(({ start }) => start)
    tier.strays = all.filter(({ element }) => element.attributes.ANNOTATION_REF)
    return
  }
  const parents = tier.parent.annotations
  const parentsById = new Map(parents.map((own) => [own.id, own]))
  const starts = parents.map(({ start }) => start)
  // In files made by a script, the reference may point to another annotation of the parent instead.
  const parentOf = (id: string): Annotation | undefined =>
    parentsById.get(id) ?? parentsById.get(byId.get(id)?.parent?.id ?? '')
  const families = grouped(all, ({ element: { attributes }, start }) =>
    attributes.ANNOTATION_REF ? parentOf(attributes.ANNOTATION_REF) : parents.at(rangeHolding(starts, start)),
  )
  for (const parent of parents) {
    const children = families.get(parent)
    if (!children) continue
    const ordered = inChainOrder(children)
    tier.byParent.set(parent, ordered)
    tier.subdivides ||= ordered.length > 1
    for (const child of ordered) {
      child.parent = parent
      if (Number.isNaN(child.start)) [child.start, child.end] = [parent.start, parent.end]
      tier.annotations.push(child)
    }
  }
  tier.strays = all.filter(({ parent, value }) => !parent && value)
}

/** Splits a tier's id into a name and a speaker, as in word@A, A_word, "S2 words" and "Ama words". */
function withoutSpeaker(id: string, participant: string): [name: string, speaker: string] {
  const before = participant && id.startsWith(participant) ? id.slice(participant.length) : ''
  const after = participant ? id.replace(` (${participant})`, ` ${participant}`) : ''
  const rest = after.endsWith(participant) ? after.slice(0, -participant.length) : ''
  const name = /^[-_ @.:]+([^-_ @.:].*)/.exec(before)?.[1] ?? /^(.*[^-_ @.:])[-_ @.:]{1,3}$/.exec(rest)?.[1]
  if (name) return [name, participant]
  const marked =
    /^(?<name>[^@]+)@(?<speaker>.*)$/.exec(id) ??
    /^(?<speaker>[A-Z]|(?:[HPS]|SP|Speaker ?)\d+)[-_ ](?<name>.+)$/.exec(id)
  return [marked?.groups?.name ?? id, (participant !== 'unknown' && participant) || (marked?.groups?.speaker ?? '')]
}

/** The parent that a tier names. If it names none that exists, it is the tier that its annotations refer to. */
function parentFinder(tiers: readonly XmlElement[]): (tier: XmlElement) => string {
  const ids = new Set(tiers.map(({ attributes }) => attributes.TIER_ID))
  let holders: Map<Slot, Slot> | undefined
  return (tier) => {
    const { PARENT_REF: named = '' } = tier.attributes
    const target = tier.children.at(0)?.children.at(0)?.attributes.ANNOTATION_REF
    if (!target || ids.has(named)) return named
    holders ??= new Map(
      tiers.flatMap((own) => annotationsIn(own).map((it) => [it.attributes.ANNOTATION_ID, own.attributes.TIER_ID])),
    )
    return holders.get(target) ?? named
  }
}

function settleNames(tree: readonly Tier[]): void {
  // Speakers may be numbered, as in text2, words2 and gloss2.
  const number = /(?<=\p{L})[-_ ]?\d+$/u.exec(tree[0].name)?.[0] ?? ''
  const numbered = tree.filter((tier) => number && tier.name.endsWith(number) && !tier.type.startsWith('tagwright'))
  for (const tier of numbered.length > 1 ? numbered : []) {
    tier.name = tier.name.slice(0, -number.length)
    tier.speaker ||= number.replace(/\D/, '')
  }
  // If two tiers of one tree would get the same name and speaker, they keep their full ids.
  for (const alike of grouped(tree, ({ name, speaker }) => `${name}@${speaker}`).values())
    if (alike.length > 1) for (const tier of alike) tier.name = tier.id
}

export function readElanFile(file: string, text: string): ElanFile {
  const parts = grouped(elementsOf(file, text, 'ANNOTATION_DOCUMENT', PARTS), ({ name }) => name)
  const elements: ElanFile['elements'] = (name) => parts.get(name) ?? []
  const times = new Times(elements('TIME_SLOT'))
  const constraints = new Map(
    elements('LINGUISTIC_TYPE').map(({ attributes }) => [attributes.LINGUISTIC_TYPE_ID, attributes.CONSTRAINTS]),
  )
  const dependents = grouped(elements('TIER'), parentFinder(elements('TIER')))
  const tiers: Tier[] = []
  const byId = new Map<string, Annotation>()
  const addTiersUnder = (parent?: Tier): void => {
    const own = dependents.get(parent?.id ?? '') ?? []
    dependents.delete(parent?.id ?? '')
    for (const element of own) {
      const { TIER_ID: id = '', LINGUISTIC_TYPE_REF: type = '', PARTICIPANT: participant = '' } = element.attributes
      const [name, speaker] = withoutSpeaker(id, participant.trim())
      const constraint = constraints.get(type) ?? ''
      const tier: Tier = {
        id,
        name,
        speaker: speaker || (parent?.speaker ?? ''),
        type,
        element,
        parent,
        constraint,
        path: [...(parent?.path ?? [])],
        subdivides: !!parent && /Subdivision|Included/.test(constraint),
        annotations: [],
        byParent: new Map(),
        starts: [],
        strays: [],
      }
      if (tier.path.push(tier) > DEEPEST_TIER)
        throw damaged(file, element, `The tier ${id} lies under too many others.`)
      tiers.push(tier)
      addAnnotations(tier, times, byId)
      addTiersUnder(tier)
    }
  }
  addTiersUnder()
  const lost = [...dependents.values()].flat().find((element) => textOf(element))
  if (lost) throw damaged(file, lost, `The tier ${lost.attributes.TIER_ID} has lost its parent tier.`)
  for (const tree of grouped(tiers, ({ path }) => path[0]).values()) settleNames(tree)
  const properties = elements('HEADER').flatMap((header) => under(header, 'PROPERTY'))
  const property: ElanFile['property'] = (name) => properties.find(({ attributes }) => attributes.NAME === name)
  for (const record of textOf(property(GUESSES_PROPERTY)).split(' ')) {
    const [id, form, tag] = record.split(':').map(unescapedName)
    const word = byId.get(id)
    if (word && word.value === form) word.guessed = tag
  }
  return { tiers, elements, property }
}

/** The tier that this one annotates: the nearest subdivision at or above it, or else its root. */
export const levelOf = ({ path }: Tier): Tier => path.findLast(({ subdivides }) => subdivides) ?? path[0]

export const middleOf = ({ start, end }: Annotation): number => (start + end) / 2

/**
 * Finds the annotations of a tier that are related to this one: its ancestors, its descendants, or those under a common
 * ancestor. Two separate trees of tiers are linked by the root annotations that overlap in time.
 */
export function relatives(annotation: Annotation, tier: Tier): readonly Annotation[] {
  if (annotation.tier === tier) return [annotation]
  if (annotation.tier.path.includes(tier)) return annotation.parent ? relatives(annotation.parent, tier) : []
  if (!tier.parent) {
    const middle = middleOf(annotation)
    const found = tier.annotations.at(rangeHolding(tier.starts, middle))
    return found && found.start <= middle && middle <= found.end ? [found] : []
  }
  const parents = relatives(annotation, tier.parent)
  const childrenOf = (parent: Annotation): Annotation[] => tier.byParent.get(parent) ?? []
  return parents.length === 1 ? childrenOf(parents[0]) : parents.flatMap(childrenOf)
}
