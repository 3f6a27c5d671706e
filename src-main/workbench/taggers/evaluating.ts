// Scoring a tagger, or the open project's, on gold text that it has not seen.
import { z } from 'zod'
import { range, sum } from '../../arrays'
import { wordsOf } from '../../corpus/corpus'
import { vocabularyOf, type Words } from '../../corpus/forms'
import { namesOf, tagFinder } from '../../corpus/tag-set'
import { InputError, listed } from '../../errors'
import { type Confusion, tagScoresOf } from '../../evaluation/confusion'
import { featureF1, valueAccuracy } from '../../evaluation/value-scores'
import { valuesOf } from '../../formats/formats'
import type { MorphologyAttribute } from '../../morphology/guesses'
import type { Project } from '../../project/project'
import type { Values } from '../../tagging/values'
import { counted } from '../../wording'
import { loadTagMap, TagResolver } from '../knowledge/tag-resolver'
import type { Session } from '../session'
import { importOptions, resolveTags } from '../text/importing'
import { readDocuments, tagNamesIn } from '../text/reading-files'
import { path, useCase } from '../use-case'
import { loadTagger, readingDefaultsOf, tagInBatches } from './loading'
import { type RawScores, rawScoresOf } from './raw-scores'
import { taggerToSave } from './withholding'

/** Over the words that have a gold tag. Shares run from 0 to 1, and are 0 if there are no words to count. */
export interface Evaluation {
  readonly words: number
  readonly accuracy: number
  /** The words whose form is not in the text that the tagger learned from. */
  readonly unseen: { readonly words: number; readonly accuracy: number }
  /** The tags that the gold text has or the tagger gives. `count` is the number of words with that gold tag. */
  readonly tags: readonly {
    readonly tag: string
    readonly precision: number
    readonly recall: number
    readonly count: number
  }[]
  /** In the order of `tags`. */
  readonly confusion: Confusion
  /** Exactly right, capitals included. Null if the gold text or the tagger has none. */
  readonly lemmas: { readonly accuracy: number | null }
  /** `accuracy` is that of whole bundles, and `f1` is over single features. */
  readonly features: { readonly accuracy: number | null; readonly f1: number | null }
  /** From the `# text` lines of CoNLL-U, which the tagger must divide itself. */
  readonly raw: RawScores
}

/** Shorter sentences, such as "Thank you.", often occur in two texts by chance. */
const LEAST_WORDS = 6

const sentencesIn = ({ forms, formOf, sentenceStarts }: Words): string[] =>
  range(sentenceStarts.length - 1)
    .filter((at) => sentenceStarts[at + 1] - sentenceStarts[at] >= LEAST_WORDS)
    .map((at) =>
      Array.from(formOf.subarray(sentenceStarts[at], sentenceStarts[at + 1]), (form) => forms[form]).join(''),
    )

function warnOfSeenText(session: Session, project: Project, gold: Words): void {
  const own = new Set(sentencesIn(project.wholeText))
  const seen = sentencesIn(gold).filter((sentence) => own.has(sentence)).length
  if (seen > 0)
    session.notice(
      `The project has ${counted(seen, 'sentence')} of the gold text too, so it may score higher here than on new text.`,
    )
}

const request = z.object(importOptions).omit({ tagsAre: true }).extend({
  /** The tagger file to score. Without it, the open project is scored. */
  tagger: path.optional(),
})

async function evaluate(session: Session, options: z.output<typeof request>): Promise<Evaluation> {
  const tagger = options.tagger
    ? (await loadTagger(session.inputFiles, options.tagger)).tagger
    : await taggerToSave(session)
  const { imported } = await readDocuments(session, options.files, options.reading, {
    defaults: readingDefaultsOf(tagger),
  })
  const map = await loadTagMap(session, options.map, options.choices)
  const isKnown = tagFinder([...new Set([...namesOf(tagger.tags), ...map.map(([name]) => name)])])
  const lacking = tagNamesIn(imported).filter((name) => isKnown(name) < 0)
  if (lacking.length > 0)
    session.notice(`The tag set does not have ${listed(lacking)}, so the words with those tags count as wrong.`)
  const resolver = new TagResolver(tagger.tags, [...map, ...lacking.map((name) => [name, 'add'] as const)])
  const gold = imported.flatMap((file) =>
    Array.from(resolveTags(file, { use: 'gold', resolver }) ?? file.read.tags.tagOf),
  )
  if (!gold.some((tag) => tag >= 0)) {
    const [cause, remedy] = ['This text has no tags to score by.', 'Choose a tagged text, such as a treebank.']
    throw new InputError({ code: 'no-gold', file: imported[0].file, cause, remedy })
  }

  const texts = imported.map(({ read }) => read)
  const goldValues = valuesOf(texts)
  const words = wordsOf(texts, tagger.language)
  const { tagOf, values } = await tagInBatches(session, tagger, texts)
  const scoreOf = (about: MorphologyAttribute, score: (found: Values, gold: Values) => number | null): number | null =>
    values[about] && goldValues[about] ? score(values[about], goldValues[about]) : null
  if (!options.tagger) warnOfSeenText(session, session.project, words)
  const studied = new Set(tagger.model.study.forms)
  const { forms, formOf } = vocabularyOf(words)
  const used = range(resolver.tags.length).filter((tag) =>
    gold.some((own, word) => own === tag || (own >= 0 && tagOf[word] === tag)),
  )
  const places = resolver.tags.map((_, tag) => used.indexOf(tag))
  const confusion = used.map(() => range(used.length + 1).fill(0))
  const unseen = { words: 0, right: 0 }
  gold.forEach((tag, word) => {
    if (tag < 0) return
    confusion[places[tag]][places[tagOf[word]] ?? used.length]++
    if (studied.has(forms.items[formOf[word]])) return
    unseen.words++
    unseen.right += Number(tagOf[word] === tag)
  })
  const total = sum(confusion.flat())
  return {
    words: total,
    accuracy: sum(confusion.map((row, at) => row[at])) / total,
    unseen: { words: unseen.words, accuracy: unseen.words && unseen.right / unseen.words },
    tags: tagScoresOf(confusion).map(({ precision, recall, expected }, at) => ({
      tag: resolver.tags[used[at]].name,
      precision: precision ?? 0,
      recall: recall ?? 0,
      count: expected,
    })),
    confusion,
    lemmas: { accuracy: scoreOf('lemma', valueAccuracy) },
    features: { accuracy: scoreOf('features', valueAccuracy), f1: scoreOf('features', featureF1) },
    raw: await rawScoresOf(session, tagger, imported, gold),
  }
}

export const evaluatingUseCases = { evaluate: useCase(request, evaluate) }
