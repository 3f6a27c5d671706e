/** The labels of one attribute that are in use. A tag is given as its position in the tag set. */
export interface Labels<Value = number> {
  /** The key is a word's number in the corpus. */
  readonly ofWord: ReadonlyMap<number, Value>
  /** The key is a case-folded form. */
  readonly ofForm: ReadonlyMap<string, Value>
}
