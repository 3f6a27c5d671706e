// From a design to a plan. Whatever is wrong with an experiment is found here, before any run starts.
import { namesOf } from '../../corpus/tag-set'
import { InputError, listed, type Place, placed } from '../../errors'
import type { ExperimentDesign, Size } from '../../experiments/design'
import type { Cell, ExperimentPlan } from '../../experiments/plan'
import { type Portion, portionOf, tagsIn } from '../../experiments/portion'
import type { Path } from '../../formats/io/yaml'
import type { Pack } from '../../knowledge/pack'
import type { Project } from '../../project/project'
import { counted, formatCount } from '../../wording'
import type { Session } from '../session'
import { loadPack, packFinderOf } from '../knowledge/packs'
import type { TagResolver } from '../knowledge/tag-resolver'
import { runOptions, settingsOf } from '../model/training'

export interface Planning {
  readonly design: ExperimentDesign
  readonly resolver: TagResolver
  /** Where in its file a part of the design is. */
  readonly placeOf?: (path: Path) => Place
  /** Where pack files are looked for. Without it, packs are only names. */
  readonly folder?: string
}

function checkDesign({ design, placeOf = () => ({}) }: Planning, wordCount: number): void {
  const refuse = (path: Path, cause: string, remedy: string): never => {
    throw new InputError({ ...placeOf(path), code: 'bad-experiment', cause, remedy })
  }
  design.sizes.forEach((size, at) => {
    if (size === 'all' || size <= wordCount) return
    refuse(
      ['sizes', at],
      `A size of ${counted(size, 'word')} is more than the text's ${formatCount(wordCount)}.`,
      'Use a smaller one, or "all".',
    )
  })
  if (design.sets.length === 0) refuse(['sizes'], 'Every set is kept to other sizes than these.', 'Use one of theirs.')
  const names = namesOf(design.sets)
  design.sets.forEach(({ name, sizes }, at) => {
    if (names.indexOf(name) < at) refuse(['sets', at, 'name'], `Two sets are named "${name}".`, 'Rename one.')
    const unlisted = sizes?.find((size) => !design.sizes.includes(size))
    if (unlisted === undefined) return
    refuse(['sets', at, 'sizes'], `${unlisted} is not one of the experiment's sizes.`, 'Add it to them, or remove it.')
  })
  if (design.baseline !== undefined && !names.includes(design.baseline))
    refuse(['baseline'], `No set is named "${design.baseline}".`, `Use one of: ${listed(names)}.`)
}

export const portionsOf = (text: Project['corpus'], gold: Int16Array, sizes: readonly number[]): Portion[] =>
  sizes.map((size) => portionOf(text, gold, size))

export async function planExperiment(session: Session, planning: Planning): Promise<ExperimentPlan> {
  const { design, resolver, folder, placeOf = () => ({}) } = planning
  const { project } = session
  const { corpus, gold } = project
  checkDesign(planning, corpus.formOf.length)
  const wordsIn = (size: Size): number => (size === 'all' ? corpus.formOf.length : size)
  const sizes = [...new Set(design.sizes.map(wordsIn))].sort((a, b) => a - b)

  const notices = new Set<string>()
  const drafts: Omit<Cell, 'settings'>[] = []
  for (const [size, portion] of portionsOf(corpus, gold, sizes).entries()) {
    const findNamedPack = packFinderOf(project, portion.words, tagsIn(portion, gold))
    for (const [set, own] of design.sets.entries()) {
      if (own.sizes && !own.sizes.map(wordsIn).includes(sizes[size])) continue
      const packs: Pack[] = []
      for (const reference of new Set(own.packs)) {
        const place = placeOf(['sets', set, 'packs', own.packs.indexOf(reference)])
        const { pack, notes } = await placed(place, () => loadPack(session, reference, findNamedPack, resolver, folder))
        for (const note of notes) notices.add(note)
        packs.push(pack)
      }
      drafts.push({ set, size, packs })
    }
  }

  // Only now is the number of tags known, because a pack may add some.
  const tags = namesOf(resolver.tags)
  const cells: Cell[] = []
  for (const draft of drafts) {
    const own = design.sets[draft.set]
    const { keepCase, method = design.method, states = design.states, iterations = design.iterations } = own
    const options = runOptions.parse({ keepCase, method, states, iterations, seed: design.seed })
    const place = placeOf(own.states === undefined ? ['states'] : ['sets', draft.set, 'states'])
    cells.push({
      ...draft,
      settings: await placed(place, () => settingsOf(options, tags.length, draft.packs.length > 0)),
    })
  }
  for (const notice of notices) session.notice(notice)
  return { design, tags, sizes, cells }
}
