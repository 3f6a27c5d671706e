// A word's grammatical features, as CoNLL-U writes them: `Case=Dat|Number=Plur`. One such text is called a bundle.
import { InputError, type Place } from '../errors'

/** The bundle of a word that has no features. */
export const NO_FEATURES = '_'

export interface Feature {
  readonly name: string
  /** Several values are joined by commas: `Acc,Nom`. */
  readonly value: string
}

const PAIR = /^([^=,\p{Cc}]+)=([^=,\p{Cc}]+(?:,[^=,\p{Cc}]+)*)$/u
/** Bars and spaces divide the pairs. So does a comma or a semicolon, if another pair follows it. */
const BETWEEN_PAIRS = /[|\s]+|[,;](?=[^=,;|\s]+=)|;(?=\s)/

/** The UD validator compares in lower case, and by code point. */
function inValidatorOrder(a: string, b: string): number {
  const lowerA = a.toLowerCase()
  const lowerB = b.toLowerCase()
  if (lowerA !== lowerB) return lowerA < lowerB ? -1 : 1
  return a < b ? -1 : Number(a > b)
}

const badFeatures = (cause: string, place: Place): InputError =>
  new InputError({
    ...place,
    code: 'bad-features',
    cause,
    remedy: `Write each feature once, as in Case=Dat|Number=Plur or Case=Acc,Nom. Write ${NO_FEATURES} for no features.`,
  })

/**
 * Checks features as a person or a file gave them, and returns the one spelling by which they are stored and compared.
 * @returns `NO_FEATURES` for `_` or a blank text.
 * @throws InputError if a part is not a `Name=Value` pair, or if a name occurs twice.
 */
export function normalisedFeatures(typed: string, place: Place = {}): string {
  const text = typed
    .normalize('NFC')
    .trim()
    .replace(/\s+/g, ' ')
    .replace(/ ?([=,]) ?/g, '$1')
  if (text === NO_FEATURES) return NO_FEATURES
  const pairs = new Map<string, string>()
  for (const part of text.split(BETWEEN_PAIRS).filter(Boolean)) {
    const [, name, value] = PAIR.exec(part) ?? []
    if (!name) throw badFeatures(`"${part}" is not a feature, which has the form Name=Value.`, place)
    if (pairs.has(name)) throw badFeatures(`The feature ${name} is given twice in "${typed.trim()}".`, place)
    pairs.set(name, `${name}=${[...new Set(value.split(','))].sort(inValidatorOrder).join(',')}`)
  }
  return [...pairs.values()].sort(inValidatorOrder).join('|') || NO_FEATURES
}

/** The `Name=Value` texts of a normalised bundle. */
export const pairsOf = (bundle: string): string[] => (bundle === NO_FEATURES ? [] : bundle.split('|'))

/** The features of a normalised bundle. */
export const featuresOf = (bundle: string): Feature[] =>
  pairsOf(bundle).map((pair) => {
    const [name, value] = pair.split('=')
    return { name, value }
  })

const UNIVERSAL_VALUES = {
  Abbr: 'Yes',
  Animacy: 'Anim Hum Inan Nhum',
  Aspect: 'Hab Imp Iter Perf Prog Prosp',
  Case:
    'Abe Abl Abs Acc Add Ade All Ben Cau Cmp Cns Com Dat Del Dis Ela Equ Erg Ess Gen Ill Ine Ins Lat Loc Nom Par Per ' +
    'Sbe Sbl Spl Sub Sup Tem Ter Tra Voc',
  Clusivity: 'Ex In',
  Definite: 'Com Cons Def Ind Spec',
  Degree: 'Abs Aug Cmp Dim Equ Pos Sup',
  Deixis: 'Abv Bel Even Med Nvis Prox Remt',
  DeixisRef: '1 2',
  Evident: 'Fh Nfh',
  ExtPos: 'ADJ ADP ADV AUX CCONJ DET INTJ PRON PROPN SCONJ',
  Foreign: 'Yes',
  Gender: 'Com Fem Masc Neut',
  Mood: 'Adm Cnd Des Imp Ind Int Irr Jus Nec Opt Pot Prp Qot Sub',
  NounClass:
    'Bantu1 Bantu2 Bantu3 Bantu4 Bantu5 Bantu6 Bantu7 Bantu8 Bantu9 Bantu10 Bantu11 Bantu12 Bantu13 Bantu14 Bantu15 ' +
    'Bantu16 Bantu17 Bantu18 Bantu19 Bantu20 Bantu21 Bantu22 Bantu23 Wol1 Wol2 Wol3 Wol4 Wol5 Wol6 Wol7 Wol8 Wol9 ' +
    'Wol10 Wol11 Wol12',
  Number: 'Coll Count Dual Grpa Grpl Inv Pauc Plur Ptan Sing Tri',
  NumType: 'Card Dist Frac Mult Ord Range Sets',
  Person: '0 1 2 3 4',
  Polarity: 'Neg Pos',
  Polite: 'Elev Form Humb Infm',
  Poss: 'Yes',
  PronType: 'Art Dem Emp Exc Ind Int Neg Prs Rcp Rel Tot',
  Reflex: 'Yes',
  Tense: 'Fut Imp Past Pqp Pres',
  Typo: 'Yes',
  VerbForm: 'Conv Fin Gdv Ger Inf Part Sup Vnoun',
  Voice: 'Act Antip Bfoc Cau Dir Inv Lfoc Mid Pass Rcp',
}

/** The universal features of Universal Dependencies, version 2, for completion. A project may use any others. */
export const UNIVERSAL_FEATURES: readonly Feature[] = Object.entries(UNIVERSAL_VALUES).flatMap(([name, values]) =>
  values.split(' ').map((value) => ({ name, value })),
)
