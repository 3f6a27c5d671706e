// The ELAN tiers that share a name, such as one for each speaker. They are measured and get their role together.
import { grouped, sum } from '../../arrays'
import { type Annotation, relatives, type Tier } from './eaf-tiers'
import { ALIKE, areGlosses, areSyntacticCodes, isAttached, kindsOfName, lettersOf } from './evidence'
import { type NameKind, resemblance, shareOf, wordClassShare } from './evidence'
import { AFFIX_TYPE, STEM_TYPE } from './morphemes'

/** The commonest words of the languages that translations are usually in. */
const TRANSLATOR_WORD =
  /^(?:the|and|of|is|was|that|they|you|with|this|les|des|est|une|dans|que|los|las|del|und|der|das|ist|não|uma|yang|itu|что|это|и)$/i

const SAMPLE_SIZE = 300

export class TierGroup {
  readonly tiers: readonly Tier[]
  /** The number of annotations that have a value. */
  readonly count: number
  readonly parent: TierGroup | undefined
  /** From its root down to itself. */
  readonly path: readonly TierGroup[]
  readonly children: TierGroup[] = []
  readonly subdivides: boolean
  /** The sampled values, divided at spaces. */
  readonly items: readonly string[]
  readonly #sample: readonly Annotation[]
  readonly #values: readonly string[]
  readonly #kinds: readonly NameKind[]
  readonly #resemblances = new Map<TierGroup, number>()

  constructor(tiers: readonly Tier[], parent: TierGroup | undefined) {
    const filled = tiers.flatMap(({ annotations }) => annotations.filter(({ value }) => value))
    const step = Math.ceil(filled.length / SAMPLE_SIZE)
    this.tiers = tiers
    this.count = filled.length
    this.parent = parent
    this.path = [...(parent?.path ?? []), this]
    this.subdivides = tiers.some(({ subdivides }) => subdivides)
    this.#sample = filled.filter((_, at) => at % step === 0)
    this.#values = this.#sample.map(({ value }) => value.slice(0, 1000))
    this.items = this.#values.flatMap((value) => value.split(' '))
    parent?.children.push(this)
    const [{ name, type, speaker }] = tiers
    const isSpeakersName = !parent && (name === speaker || /^[A-Z]{1,2}$/.test(name))
    const named = isSpeakersName ? [] : kindsOfName(name)
    // A linguistic type may have been made for another tier, so it counts only if the name and the contents allow it.
    const repeatsSpeech = (): boolean => this.path.slice(0, -1).some((above) => this.resemblanceTo(above) >= 0.7)
    this.#kinds = named.length > 0 || repeatsSpeech() || wordClassShare(this.items) >= 0.8 ? named : kindsOfName(type)
  }

  get descendants(): TierGroup[] {
    return this.children.flatMap((child) => [child, ...child.descendants])
  }

  /** The nearest group at or above this one that subdivides the speech, or else the root. */
  get level(): TierGroup {
    return this.path.findLast(({ subdivides }) => subdivides) ?? this.path[0]
  }

  isCalled(...kinds: NameKind[]): boolean {
    return kinds.some((kind) => this.#kinds.includes(kind))
  }

  /** Many utterances are one word, so a tier that divides nothing must have almost no spaces. */
  get hasSingleWords(): boolean {
    const most = this.level.subdivides ? 1 / 4 : 1 / 20
    return this.count > 0 && shareOf(this.#values, (value) => value.includes(' ')) <= most
  }

  /** Whether its values differ mainly in their numbers, as references and dates do. */
  get isNumbering(): boolean {
    const patterns = new Set(this.#values.map((value) => value.replace(/\d+\p{L}?/gu, '')))
    const isNumbered = shareOf(this.#values, (value) => /\d/.test(value)) > 0.8
    // Words with tone numbers are repeated, but references are not.
    const isVaried = this.variety > this.#values.length / 2 || !/\p{L}/u.test(this.#values.join(''))
    return isNumbered && isVaried && patterns.size <= Math.max(this.tiers.length, this.#values.length / 5)
  }

  get hasAffixes(): boolean {
    return shareOf(this.items, (item) => /\p{L}/u.test(item) && isAttached(item)) >= 0.08
  }

  /** Whether more of its words are divided by hyphens than the other group's. */
  isSegmentedBeside(other: TierGroup): boolean {
    const share = ({ items }: TierGroup): number => shareOf(items, (item) => /.[-=–]./.test(item))
    return share(this) > share(other) + 0.1
  }

  get hasMorphemeTypes(): boolean {
    return shareOf(this.#values, (value) => STEM_TYPE.test(value) || AFFIX_TYPE.test(value)) > 0.9
  }

  get hasCategories(): boolean {
    if (this.isCalled('aside', 'translation') || this.hasMorphemeTypes || areSyntacticCodes(this.items)) return false
    return this.isCalled('categories') || (wordClassShare(this.items) >= 0.6 && !this.isCalled('glosses', 'text'))
  }

  get hasGlosses(): boolean {
    return !!this.parent && !this.isCalled('text') && areGlosses(this.items) && this.resemblanceTo(this.parent) < ALIKE
  }

  get variety(): number {
    return new Set(this.#values).size
  }

  /** Whether it repeats a few values or has single letters, as codes and sounds do. */
  get hasCodes(): boolean {
    const isTerse = shareOf(this.#values, (value) => /^[\p{Script=Latin}\p{M}]{1,2}$/u.test(value)) > 0.9
    return isTerse || areSyntacticCodes(this.items) || (this.count >= 30 && this.variety <= this.#values.length / 5)
  }

  get readsAsTranslation(): boolean {
    return shareOf(this.items, (item) => TRANSLATOR_WORD.test(item)) >= 0.08
  }

  /** Whether it has so many of the other group's words that it must be in the same language. */
  sharesWordsWith(other: TierGroup): boolean {
    const known = new Set(other.items.map(lettersOf))
    return shareOf(this.items.map(lettersOf).filter(Boolean), (word) => known.has(word)) >= 0.4
  }

  /** Pairs each sampled annotation with the other group's text at the same place, if there is any. */
  #beside(other: TierGroup): [own: string, other: string][] {
    const byRoot = grouped(other.tiers, ({ path }) => path[0])
    return this.#sample.flatMap((annotation): [string, string][] => {
      const tiers = byRoot.get(annotation.tier.path[0]) ?? other.tiers
      const found = tiers.flatMap((tier) => relatives(annotation, tier).slice(0, 100))
      const text = found.map(({ value }) => value.slice(0, 2000)).join(' ')
      return text.trim() ? [[annotation.value.slice(0, 1000), text]] : []
    })
  }

  /** How much of its spelling the other group has at the same place. */
  resemblanceTo(other: TierGroup): number {
    if (!this.#resemblances.has(other)) {
      const shares = this.#beside(other).flatMap((pair) => resemblance(...pair) ?? [])
      this.#resemblances.set(other, sum(shares) / (shares.length || 1))
    }
    return this.#resemblances.get(other) ?? 0
  }

  /** Whether it has an item for each word of the other group. */
  isAlignedWith(other: TierGroup): boolean {
    const countIn = (text: string): number => text.split(' ').filter(lettersOf).length
    if (this.subdivides && this.hasSingleWords) return true
    return shareOf(this.#beside(other), ([own, beside]) => countIn(own) === countIn(beside)) >= 0.7
  }

  /** The share of its annotations that overlap in time with an annotation of the other group's tree. */
  overlapWith({ path: [root] }: TierGroup): number {
    const tiers = root.tiers.filter(({ parent }) => !parent)
    return shareOf(this.#sample, (annotation) => tiers.some((tier) => relatives(annotation, tier).length > 0))
  }
}

/** Groups the tiers by name. Each group comes after its parent. */
export function groupsOf(tiers: readonly Tier[]): TierGroup[] {
  const groups = new Map<string | undefined, TierGroup>()
  const fullest = [...grouped(tiers, ({ name }) => name).values()].map((alike) =>
    alike.toSorted((a, b) => b.annotations.length - a.annotations.length),
  )
  for (const alike of fullest.sort(([a], [b]) => a.path.length - b.path.length))
    groups.set(alike[0].name, new TierGroup(alike, groups.get(alike[0].parent?.name)))
  return [...groups.values()]
}
