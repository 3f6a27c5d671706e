// A tagger goes to other people, so it spells out no address and no unlabelled form that occurs once.
import { folded } from '../../corpus/forms'
import { tokenIn } from '../../corpus/tokenised-text'
import { isAddress } from '../../corpus/withheld'
import { withListedForms } from '../../knowledge/pack'
import type { Project } from '../../project/project'
import type { Tagger } from '../../tagging/tagger'
import { taggerOfProject } from '../model/project-tagger'
import type { Session } from '../session'
import { materialOf, mayHaveLearned } from '../text/material'

/** A token of several words is not among the forms, so it is counted here. */
function repeatedTokensOf({ wholeText }: Project): Set<string> {
  const seen = new Set<string>()
  const repeated = new Set<string>()
  for (const document of wholeText.documents) {
    document.starts.forEach((start, word) => {
      if (start === document.starts[word - 1]) return
      const token = tokenIn(document, word)
      if (seen.has(token)) repeated.add(token)
      else seen.add(token)
    })
  }
  return repeated
}

async function dividerToSave({ project, jobs }: Session, { model }: Tagger): Promise<Tagger['divider']> {
  if (!mayHaveLearned(project)) return undefined
  const input = { material: materialOf(project), openForms: model.study.forms }
  return jobs.run('export', 'Learning to divide words', (job) => job.run('makeDivider', input))
}

/** The project's tagger as it is saved. Its model already lacks the withheld forms, and this takes them out of the rest. */
export async function taggerToSave(session: Session): Promise<Tagger> {
  const tagger = await taggerOfProject(session)
  const { language, knownTokens, knowledge } = tagger
  const open = new Set(tagger.model.study.forms)
  const repeated = knownTokens.length > 0 ? repeatedTokensOf(session.project) : new Set()
  return {
    ...tagger,
    divider: await dividerToSave(session, tagger),
    abbreviations: tagger.abbreviations.filter((abbreviation) => !isAddress(abbreviation)),
    splitRules: tagger.splitRules.filter(({ token }) => !isAddress(token)),
    knownTokens: knownTokens.filter(
      (token) => !isAddress(token) && (repeated.has(token) || open.has(folded(token, language))),
    ),
    formLabels: new Map([...tagger.formLabels].filter(([form]) => !isAddress(form))),
    knowledge: {
      ...knowledge,
      // The user's own word lists say nothing of the text. One that was made from gold tags does.
      packs: knowledge.packs.map((pack) =>
        withListedForms(pack, (form) => (pack.usesGold ? open.has(form) : !isAddress(form))),
      ),
    },
  }
}
