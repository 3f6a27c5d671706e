// The library's public types. They are written out in full and import nothing, so that a change to the workbench cannot
// alter them by accident. The compiler checks that the workbench still matches them.

export type ReadFormat =
  | 'text'
  | 'conllu'
  | 'inline'
  | 'vertical'
  | 'table'
  | 'penn'
  | 'jsonl'
  | 'flextext'
  | 'eaf'
  | 'toolbox'
  | 'docx'
  | 'html'
  | 'usfm'
  | 'subtitles'
  | 'documents'

export type WriteFormat = 'conllu' | 'inline' | 'vertical' | 'jsonl' | 'csv' | 'xlsx'

export interface Listeners {
  /** Receives messages that are not errors, for example that some rules contradict each other. */
  readonly onNotice?: (text: string) => void
  /** Receives the progress of long work, about ten times a second. */
  readonly onProgress?: (progress: { readonly title: string; readonly done: number; readonly total: number }) => void
}

export interface MapOption {
  /**
   * The path of a table that says what to do with tags that are not in the tag set. Each row maps one to a tag of the
   * set, to "add" or to "ignore". Without this table, an unknown tag is an error.
   */
  readonly map?: string
}

export interface AboutOption {
  /** `tags` by default. */
  readonly about?: 'tags' | 'lemmas' | 'features'
}

export interface LabelOptions extends MapOption {
  /** The annotator's name that is stored with the labels. By default, the project's current annotator. */
  readonly annotator?: string
}

export interface ReadingOptions extends MapOption {
  /** By default, the format is chosen by each file's extension. */
  readonly format?: ReadFormat
  /** UTF-8 by default. */
  readonly encoding?: string
  /** A BCP 47 code, for case folding and word splitting. */
  readonly language?: string
  readonly sentencePerLine?: boolean
  /** Split words at white space only. */
  readonly tokenised?: boolean
  /** Characters to treat as letters, such as an apostrophe that stands for a glottal stop. */
  readonly letters?: string
  /** A table of rules that divide tokens into words. The project keeps them for text that is added later. */
  readonly split?: string
  /** The roles of a table's columns, such as `sentence,form,-,tag`. */
  readonly columns?: string
  /**
   * The role of each ELAN tier or Toolbox marker, by its name. The roles of the others are guessed from their contents.
   */
  readonly roles?: Readonly<
    Record<
      string,
      'text' | 'words' | 'morphemes' | 'morpheme-types' | 'glosses' | 'categories' | 'translation' | 'ignore'
    >
  >
  /** The CoNLL-U column that holds the tags. */
  readonly tagColumn?: 'upos' | 'xpos'
  /**
   * How to use the tags, lemmas and features in the files. By default they are labels, except those that the files mark
   * as guesses; `labels` takes those too. Gold is used only by `score`.
   */
  readonly tagsAre?: 'labels' | 'gold' | 'ignored'
}

export interface AddingOptions extends ReadingOptions {
  /** Adds the files as background text, which improves training but is never asked about, audited or exported. */
  readonly background?: boolean
}

export interface ProjectOptions extends ReadingOptions, Listeners {
  /** The path of a new file for the project. Without it, the project is kept only in memory. */
  readonly path?: string
  /**
   * `upos`, `penn` or the path of a file. By default, the built-in set that has all the files' tags, or else a new set
   * of those tags.
   */
  readonly tagSet?: string
  /** The annotator's name that is stored with the project's labels. */
  readonly annotator?: string
  /**
   * A tagger file to start from. The project copies its settings and tag set, and the learner uses its tags as hints.
   */
  readonly tagger?: string
}

export interface TrainingOptions extends MapOption {
  /** Built-in packs by name, pack files or word lists. By default, the packs that are switched on in the project. */
  readonly knowledge?: readonly string[]
  /** `guided`, the default, is the best for tagging. `plain` is maximum-likelihood EM from a near-uniform start. */
  readonly method?: 'guided' | 'plain'
  readonly states?: number
  readonly iterations?: number
  /** 1 by default. The same text, knowledge and seed give the same run. */
  readonly seed?: number
  readonly keepCase?: boolean
  /** The number of threads: one for each core by default. The result does not depend on it. */
  readonly threads?: number
}

export interface Run {
  readonly states: number
  readonly iterations: number
  /** How much choice of tags the knowledge still leaves, in bits per word. */
  readonly labelEntropy: number
  /** It can be compared only between runs with the same text, knowledge and case folding. */
  readonly logLikelihood: number
}

/** Sentences count from 1 through the whole project, and positions from 1 within the sentence. */
export interface Question {
  readonly sentence: number
  readonly position: number
  readonly form: string
  /** The words before and after it. */
  readonly left: string
  readonly right: string
  /** The word's present tag, in a question about its lemma or its features. */
  readonly tag?: string | null
  readonly suggestion: string | null
}

/** One that is missing or null says nothing. Features are written as in CoNLL-U, with `_` for none. */
export interface Values {
  readonly tag?: string | null
  readonly lemma?: string | null
  readonly features?: string | null
}

/** Values for one word or for every occurrence of a form, or a tag for a state of the active run. */
export type Label =
  | (Values & { readonly sentence: number; readonly position: number; readonly form?: string })
  | (Values & { readonly form: string })
  | { readonly state: number; readonly tag: string }

/** A token to divide into words. */
export interface WordQuestion {
  readonly sentence: number
  /** The token's place in the text of its sentence, in code points from 0. */
  readonly start: number
  readonly token: string
  /** The text before and after it. */
  readonly left: string
  readonly right: string
  readonly suggestion: readonly string[] | null
}

/** The words need not spell the token. The token alone means that it is one word. */
export type WordAnswer = Pick<WordQuestion, 'sentence' | 'start' | 'token'> & { readonly words: readonly string[] }

/** A randomly chosen word to tag. It has no suggested tag, because that would influence the answer. */
export type AuditWord = Omit<Question, 'suggestion' | 'tag'>

/** An `AuditWord` with its value, or with null to skip it. */
export interface AuditAnswer extends Values {
  readonly sentence: number
  readonly position: number
  readonly form?: string
}

/**
 * The accuracy of the tags, measured on the audit's answers. `accuracy`, `low` and `high` are proportions from 0 to 1.
 * They are null until a word has been answered.
 */
export interface Audit {
  readonly answered: number
  readonly accuracy: number | null
  /** The ends of the 95% interval. */
  readonly low: number | null
  readonly high: number | null
  readonly skipped: number
  /** If documents have been added, removed or replaced since: how many fresh words to audit for the present text. */
  readonly wordsToAdd: number
  /** How many decisions had been made when it was measured, and how many since. Nothing done later moves the figures. */
  readonly decisions: number
  readonly decisionsSince: number
}

/** Scores on the words that have a gold tag, as proportions from 0 to 1. */
export interface Score {
  readonly words: number
  /** The accuracy of the tags as they would be exported. An untagged word counts as wrong. */
  readonly accuracy: number
  /** The scores of the active run's states, when the gold tags decide each state's tag. Null before any training. */
  readonly states: { readonly manyToOne: number; readonly oneToOne: number; readonly vMeasure: number } | null
}

export interface Word {
  readonly form: string
  readonly tag: string | null
  readonly source: 'label' | 'form' | 'rule' | 'learner' | 'state' | null
  /** The probability of the tag: 1 for a label. */
  readonly confidence: number | null
  /** The mark of a tag that is not a label on this word. An import takes a tag that differs from it for a label. */
  readonly tagGuess?: string
  /** Null if it is unknown. */
  readonly lemma: string | null
  readonly lemmaSource: 'label' | 'form' | 'learner' | null
  readonly lemmaConfidence?: number
  readonly lemmaGuess?: string
  /** Such as `Case=Dat|Number=Plur`; `_` if the word has none, and null if they are unknown. */
  readonly features: string | null
  readonly featuresSource: 'label' | 'form' | 'learner' | null
  readonly featuresConfidence?: number
  readonly featuresGuess?: string
  /** The word's state in the active run, counted from 1. */
  readonly state: number | null
  /**
   * Where the word's token starts and ends in the sentence's `text`, in code points. All words of a token share them.
   */
  readonly start: number
  readonly end: number
  /** The word's other columns, such as `gloss`, if its file had any. */
  readonly columns?: Readonly<Record<string, string>>
}

export interface Sentence {
  readonly document: string
  readonly sentence: number
  readonly text: string
  readonly words: readonly Word[]
  /** The fields of the sentence and of its document, such as `genre` or `speaker`. */
  readonly fields: Readonly<Record<string, string>>
}

/** A match of a query. `sentence` and `position` are those of its first word. */
export interface Match {
  readonly sentence: number
  readonly position: number
  readonly length: number
  readonly forms: readonly string[]
}

export interface MatchCounts {
  readonly matches: number
  /** The proportion of the matches that depend on guesses, from 0 to 1. */
  readonly automaticShare: number
  /**
   * The most frequent value comes first. For a document or a field, `perThousand` is per thousand words of that
   * document or value.
   */
  readonly counts: readonly { readonly value: string; readonly count: number; readonly perThousand: number }[]
}

export interface TaggingOptions {
  /** If false, the learner is not used. Tags then come only from labels, hard rules and the names of states. */
  readonly learner?: boolean
}

export interface ExportOptions extends TaggingOptions {
  /** A tag with a lower confidence is left blank. */
  readonly minConfidence?: number
}

export interface SentenceOptions extends ExportOptions {
  /** Words that spell their token exactly, such as `l'` and `eau`, become tokens of their own. */
  readonly separateTokens?: boolean
  /** Only the sentences that have been proofread. */
  readonly checked?: boolean
  /** Divides the sentences at random into three parts, and returns only this part. */
  readonly part?: 'train' | 'dev' | 'test'
  /** The relative sizes of the three parts: 80, 10 and 10 by default. */
  readonly parts?: readonly [train: number, dev: number, test: number]
  /** The random seed for dividing the sentences into parts: 1 by default. */
  readonly seed?: number
}

export interface ProofreadingOptions {
  /** By default, the sentences with the most expected errors per word come first. */
  readonly order?: 'least-sure' | 'text'
  /** Only the document of this name. */
  readonly document?: string
  /** Only the sentences that have this value in a field. */
  readonly field?: { readonly name: string; readonly value: string }
}

export interface ProofreadWord {
  readonly sentence: number
  readonly position: number
  readonly form: string
  readonly tag: string | null
  /** Present if the project uses them. Leave them out to accept only the tags. */
  readonly lemma?: string | null
  readonly features?: string | null
  readonly doubtful: boolean
}

export interface Proofreading {
  /** The words of the next unchecked sentences, in the order in which to proofread them. */
  readonly words: readonly ProofreadWord[]
  readonly sentences: number
  readonly checked: number
  /** The learner's estimate of the number of wrong tags in the unchecked sentences. */
  readonly expectedErrors: number
}

export interface SharingOptions extends AboutOption {
  readonly annotators: readonly string[]
  readonly unit: 'questions' | 'sentences'
  /** The total number of different questions or sentences to share out. */
  readonly count: number
  /** The proportion of them that goes to every annotator, for measuring agreement: 0.2 by default. */
  readonly overlap?: number
  /** `random` by default. */
  readonly choice?: 'random' | 'hard'
  readonly seed?: number
}

/**
 * Agreement on the words that two or more annotators have tagged. A measure is null if it is undefined for the data.
 */
export interface Agreement {
  readonly words: number
  /** The observed agreement, from 0 to 1. */
  readonly observed: number | null
  /** Cohen's kappa, if there are exactly two annotators. */
  readonly kappa: number | null
  /** Krippendorff's alpha. */
  readonly alpha: number | null
  readonly pairs: readonly {
    readonly annotators: readonly [string, string]
    readonly words: number
    readonly observed: number
    readonly kappa: number | null
  }[]
  readonly tags: readonly {
    readonly tag: string
    readonly answers: number
    readonly observed: number
    readonly alpha: number | null
  }[]
  /** How many of the words were shared out at random, were shared out as hard words, or were not shared out. */
  readonly chosen: { readonly random: number; readonly hard: number; readonly otherwise: number }
}

export interface WriteBackOptions extends ExportOptions {
  /** Also writes automatic tags into FLEx files. FLEx will treat them as if a person had approved them. */
  readonly withGuesses?: boolean
  /** Also replaces files that this project did not write, or that were changed since. An input is never replaced. */
  readonly overwrite?: boolean
}

/** Scores on the words that have a gold tag, as proportions from 0 to 1. A proportion of no words is 0. */
export interface Evaluation {
  readonly words: number
  readonly accuracy: number
  /** The score on the words whose form does not occur in the training text. */
  readonly unseen: { readonly words: number; readonly accuracy: number }
  /** `count` is the number of words that have this gold tag. */
  readonly tags: readonly {
    readonly tag: string
    readonly precision: number
    readonly recall: number
    readonly count: number
  }[]
  /** In the order of `tags`: a row for each gold tag, a column for each tag given, and a last column for no tag. */
  readonly confusion: readonly (readonly number[])[]
  /** Exactly right, capitals included. Null if the gold text or the tagger has none. */
  readonly lemmas: { readonly accuracy: number | null }
  /** `accuracy` is that of whole bundles, and `f1` is over single features. */
  readonly features: { readonly accuracy: number | null; readonly f1: number | null }
  /** F1 scores on the `# text` lines of CoNLL-U, which the tagger must divide itself. Null if one cannot be measured. */
  readonly raw: Readonly<Record<'words' | 'tags' | 'lemmas' | 'features', number | null>>
}

/** A saved tagger. It needs no project and keeps no file open. A sentence's tags do not depend on other sentences. */
export interface Tagger {
  readonly language: string
  readonly tags: readonly string[]
  /** The number of labels that it learned from, and the names of their annotators. */
  readonly labels: number
  readonly annotators: readonly string[]
  /** The audit of the project that the tagger was saved from. Null if it had none, or its text had changed since. */
  readonly audit:
    (Pick<Audit, 'answered' | 'accuracy' | 'low' | 'high'> & { readonly decisionsSince: number | null }) | null
  /** Takes running text, the words of one sentence, or the words of each of several sentences. */
  tag(text: string | readonly string[] | readonly (readonly string[])[]): Promise<Omit<Sentence, 'document'>[]>
  /** Scores the tagger against the tags in these files. */
  evaluate(files: readonly string[], options?: ReadingOptions): Promise<Evaluation>
}

/** A corpus with its labels and runs. A method that fails rejects with a `TagwrightError`, and changes nothing. */
export interface Project {
  /** Adds files or folders to the project. The active run tags the new text. */
  add(files: readonly string[], options?: AddingOptions): Promise<void>
  /** Removes the documents with these names, and their labels. */
  remove(documents: readonly string[]): Promise<void>
  /** Trains a run, which becomes the active one. */
  train(options?: TrainingOptions): Promise<Run>
  /** The words that are most useful to label, given every label so far. */
  questions(count: number, options?: AboutOption): Promise<Question[]>
  /**
   * Takes a list of labels, or the path of a label file. If a word is labelled twice, the later label is used. If any
   * label is invalid, none is stored.
   */
  label(labels: readonly Label[] | string, options?: LabelOptions): Promise<void>
  /** Returns the tokens whose words would teach the most. It needs no training. */
  wordQuestions(count: number): Promise<WordQuestion[]>
  /**
   * Gives these tokens their words, and divides the rest of the text by what has been learned. If any answer is invalid,
   * nothing changes.
   */
  divide(answers?: readonly WordAnswer[], options?: Pick<LabelOptions, 'annotator'>): Promise<void>
  /** Returns the words of the next `count` sentences to proofread, and the progress of the proofreading. */
  proofread(count: number, options?: ProofreadingOptions): Promise<Proofreading>
  /** Marks sentences as checked. Takes a tag for every word of them, as a list or as the path of a table. */
  accept(words: readonly Omit<ProofreadWord, 'doubtful'>[] | string, options?: LabelOptions): Promise<void>
  /** Writes a project file for each annotator into the folder. @returns Their paths. */
  share(folder: string, options: SharingOptions): Promise<string[]>
  /** Merges colleagues' projects, or label tables with an annotator column, in one step. */
  merge(files: readonly string[], options?: MapOption): Promise<void>
  agreement(options?: AboutOption): Promise<Agreement>
  /** The next words of the audit. */
  auditWords(count: number, options?: AboutOption): Promise<AuditWord[]>
  /**
   * Takes a list or the path of a table, as `label` does. The answers appear in exports, but are never used for
   * learning.
   */
  answerAudit(answers: readonly AuditAnswer[] | string, options?: MapOption & AboutOption): Promise<void>
  audit(options?: AboutOption): Promise<Audit>
  /** Starts a new audit on different words. The earlier answers still appear in exports. */
  restartAudit(options?: AboutOption): Promise<void>
  /** The matches of a query in the Corpus Query Language, in the order of the text. */
  search(query: string): Promise<Match[]>
  /** Counts the matches by `form`, `tag`, `document` or a field. */
  countMatches(query: string, by: string): Promise<MatchCounts>
  /** Compares the tags with the gold tags. */
  score(options?: TaggingOptions): Promise<Score>
  /** The whole text, with its tags. */
  sentences(options?: SentenceOptions): Promise<Sentence[]>
  /** The bytes of a file in that format. All but `xlsx` are UTF-8. */
  export(format: WriteFormat, options?: SentenceOptions): Promise<Uint8Array>
  /**
   * Writes a copy of each file that was imported in this format into the folder, with the tags added.
   * @returns The files' names, and what you should know before you open them in the other program.
   */
  writeBack(
    format: 'eaf' | 'flextext' | 'toolbox',
    folder: string,
    options?: WriteBackOptions,
  ): Promise<{ files: string[]; notes: string[] }>
  /** Saves what the project has learned as a tagger file, for `loadTagger`. */
  saveTagger(path: string): Promise<void>
  /** Scores the project's tagger against the tags in files that are not part of the project. */
  evaluate(files: readonly string[], options?: ReadingOptions): Promise<Evaluation>
  /** Cancels running work, closes the file and stops the threads. The process can exit even if this is not called. */
  close(): Promise<void>
}
