// Changes to the annotations and tiers of an ELAN file.
import { childOf, textOf, type XmlElement } from '../io/xml'
import { type Annotation, annotationsIn, damaged, type ElanFile, GUESSES_PROPERTY, guessRecord } from './eaf-tiers'
import { isOwn, OWN_TIERS, type Tier } from './eaf-tiers'
import type { NewElement, XmlEditor } from './xml-editor'

/** The parts of a tier that are needed to add a tier under it. The parent may itself be new. */
export type ParentTier = Pick<Tier, 'id' | 'speaker'>

interface NewTier extends ParentTier {
  readonly type: string
  readonly parent: ParentTier
}

const CONSTRAINTS = {
  Symbolic_Subdivision: 'Ordered parts of a parent annotation, without times',
  Symbolic_Association: 'One value for a parent annotation',
}

const SYMBOLIC = { GRAPHIC_REFERENCES: 'false', TIME_ALIGNABLE: 'false' }

const constraintOf = (type: string): keyof typeof CONSTRAINTS =>
  type === OWN_TIERS.words ? 'Symbolic_Subdivision' : 'Symbolic_Association'

/** Changes annotations, and adds new annotations and tiers together with the definitions that they need. */
export class ElanEditor {
  readonly #name: string
  readonly #file: ElanFile
  readonly #xml: XmlEditor
  readonly #annotations: readonly XmlElement[]
  readonly #newTiers: NewTier[] = []
  readonly #added = new Map<ParentTier, NewElement[]>()
  /** For each linguistic type with a vocabulary in the file, the id of each value's entry. */
  readonly #entries = new Map<string | undefined, Map<string, string | undefined>>()
  readonly #lastIdProperty: XmlElement | undefined
  /** The records of the automatic tags that are written now, by the word's id. */
  readonly #guesses = new Map<string, string>()
  #lastId = 0n

  constructor(name: string, file: ElanFile, xml: XmlEditor) {
    this.#name = name
    this.#file = file
    this.#xml = xml
    this.#lastIdProperty = file.property('lastUsedAnnotationId')
    this.#annotations = file.elements('TIER').flatMap(annotationsIn)
    for (const id of [textOf(this.#lastIdProperty), ...this.#annotations.map((own) => own.attributes.ANNOTATION_ID)]) {
      const number = BigInt(/^a?(\d{1,30})$/.exec(id ?? '')?.[1] ?? 0)
      if (number > this.#lastId) this.#lastId = number
    }
    for (const { attributes } of file.elements('LINGUISTIC_TYPE')) {
      const id = attributes.CONTROLLED_VOCABULARY_REF
      const vocabulary = file.elements('CONTROLLED_VOCABULARY').find((own) => id && own.attributes.CV_ID === id)
      const entries = (vocabulary?.children ?? []).flatMap((entry): [string, string | undefined][] =>
        (entry.name === 'CV_ENTRY' ? [entry] : entry.children).map((value) => [textOf(value), entry.attributes.CVE_ID]),
      )
      if (entries.length > 0) this.#entries.set(attributes.LINGUISTIC_TYPE_ID, new Map(entries))
    }
  }

  /** Whether the tier's vocabulary, if the file has one for it, holds this value. */
  allows({ type }: Tier, value: string): boolean {
    return this.#entries.get(type)?.has(value) ?? true
  }

  setValue({ element, tier, value: old }: Annotation, value: string): void {
    if (value === old) return
    const holder = childOf(element, 'ANNOTATION_VALUE')
    if (holder) this.#xml.setText(holder, value)
    else this.#xml.append(element, [{ name: 'ANNOTATION_VALUE', content: value }])
    // These attributes must be updated too, or ELAN would restore the old value from its vocabulary.
    this.#xml.setAttribute(element, 'CVE_REF', this.#entries.get(tier.type)?.get(value))
    this.#xml.setAttribute(element, 'EXT_REF')
  }

  /** @returns The new annotation's id. */
  add(tier: Tier | NewTier, parentId: string, value: string, previousId?: string): string {
    const id = `a${++this.#lastId}`
    const attributes = {
      ANNOTATION_ID: id,
      ANNOTATION_REF: parentId,
      PREVIOUS_ANNOTATION: previousId,
      CVE_REF: this.#entries.get(tier.type)?.get(value),
    }
    const annotation = { name: 'REF_ANNOTATION', attributes, content: [{ name: 'ANNOTATION_VALUE', content: value }] }
    const added = this.#added.get(tier) ?? []
    this.#added.set(tier, added)
    added.push({ name: 'ANNOTATION', content: [annotation] })
    return id
  }

  recordGuess({ id, value }: Pick<Annotation, 'id' | 'value'>, tag: string): void {
    this.#guesses.set(id, guessRecord(id, value, tag))
  }

  #writeGuesses(): void {
    const earlier = this.#file.tiers
      .flatMap(({ annotations }) => annotations)
      .flatMap(({ id, value, guessed }) => (guessed && !this.#guesses.has(id) ? guessRecord(id, value, guessed) : []))
    const content = [...earlier, ...this.#guesses.values()].join(' ')
    const property = this.#file.property(GUESSES_PROPERTY)
    const header = this.#file.elements('HEADER').at(0)
    if (property) this.#xml.setText(property, content)
    else if (header) this.#xml.append(header, [{ name: 'PROPERTY', attributes: { NAME: GUESSES_PROPERTY }, content }])
  }

  /** Tagwright's tier of this type under a parent, if the file has it already. */
  ownTier(type: string, parent: ParentTier): Tier | undefined {
    return this.#file.tiers.find((tier) => tier.parent === parent && isOwn(tier, type))
  }

  ownOrNewTier(type: string, parent: ParentTier): Tier | NewTier {
    const found =
      this.ownTier(type, parent) ?? this.#newTiers.find((tier) => tier.parent === parent && tier.type === type)
    if (found) return found
    const known = this.#file.elements('TIER').map(({ attributes }) => attributes.TIER_ID)
    const taken = new Set([...known, ...this.#newTiers.map(({ id }) => id)])
    const suffix = parent.speaker && `@${parent.speaker}`
    let id = type + suffix
    for (let number = 2; taken.has(id); number++) id = `${type}-${number}${suffix}`
    const tier = { id, speaker: parent.speaker, type, parent }
    this.#newTiers.push(tier)
    return tier
  }

  /** A reference to a missing or repeated id could put a tag on the wrong word. */
  #checkIds(key: string, elements: readonly XmlElement[]): void {
    const seen = new Set([''])
    for (const element of elements) {
      const id = element.attributes[key] ?? ''
      if (seen.has(id))
        throw damaged(this.#name, element, `Tags cannot be added, because the ${key} here is missing or repeated.`)
      seen.add(id)
    }
  }

  bytes(): Uint8Array {
    const { tiers, elements } = this.#file
    if (this.#added.size > 0) {
      this.#checkIds('TIER_ID', elements('TIER'))
      this.#checkIds('ANNOTATION_ID', this.#annotations)
    }
    for (const tier of tiers) {
      const added = this.#added.get(tier)
      if (added) this.#xml.append(tier.element, added)
    }
    if (this.#added.size > 0 && this.#lastIdProperty) this.#xml.setText(this.#lastIdProperty, String(this.#lastId))
    if (this.#guesses.size > 0) this.#writeGuesses()
    // ELAN's schema requires these parts to be in this order.
    let last = elements('TIER')[elements('TIER').length - 1]
    const define = (name: string, key: string, wanted: readonly Omit<NewElement, 'name'>[]): void => {
      const known = new Set(elements(name).map(({ attributes }) => attributes[key]))
      const all = wanted.map((own) => ({ ...own, name }))
      const added = all.filter(({ attributes }) => !known.has(attributes?.[key]) && known.add(attributes?.[key]))
      last = elements(name).at(-1) ?? last
      this.#xml.addAfter(last, added)
    }
    const newTiers = this.#newTiers.map((tier) => {
      const { id, type, parent, speaker } = tier
      const links = { LINGUISTIC_TYPE_REF: type, PARENT_REF: parent.id, PARTICIPANT: speaker || undefined }
      return { attributes: { ...links, TIER_ID: id }, content: this.#added.get(tier) }
    })
    const types = this.#newTiers.map(({ type }) => ({
      attributes: { CONSTRAINTS: constraintOf(type), LINGUISTIC_TYPE_ID: type, ...SYMBOLIC },
    }))
    const constraints = types.map(({ attributes: { CONSTRAINTS: name } }) => ({
      attributes: { DESCRIPTION: CONSTRAINTS[name], STEREOTYPE: name },
    }))
    define('TIER', 'TIER_ID', newTiers)
    define('LINGUISTIC_TYPE', 'LINGUISTIC_TYPE_ID', types)
    last = elements('LANGUAGE').at(-1) ?? elements('LOCALE').at(-1) ?? last
    define('CONSTRAINT', 'STEREOTYPE', constraints)
    return this.#xml.bytes()
  }
}
