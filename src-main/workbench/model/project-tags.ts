// The tags that a project's labels, a run and a prediction give together.
import type { Prediction } from '../../learner/learn'
import { derived } from '../../project/derived'
import { labelsByNumber, labelsInUse, tagLabelsOf } from '../../project/labels/in-use'
import type { Project } from '../../project/project'
import { tagWords } from '../../tagging/tagging'
import type { RunInUse } from './run-in-use'

/** From a word's number to a position in the tag set. */
const auditedTags = derived(
  (project: Project) => ({
    words: labelsInUse(project, 'tag').audited,
    tagOrder: project.tagOrder,
    findWord: project.findWord,
  }),
  ({ words, tagOrder, findWord }) =>
    labelsByNumber(findWord, { words, forms: [] }, (tag) => tagOrder.get(Number(tag)) ?? -1).ofWord,
)

/** Without a run, it has only the tags that people gave. One of each kind is kept. */
export const taggingOf = derived(
  (project: Project, run?: RunInUse, prediction?: Prediction) => {
    const { vocabulary } = project
    const labels = tagLabelsOf(project)
    return { vocabulary, labels, ofAudit: auditedTags(project), run, prediction }
  },
  ({ vocabulary, labels, ofAudit, run, prediction }) => tagWords(vocabulary, { ...labels, ofAudit }, run, prediction),
  { keep: 2 },
)
