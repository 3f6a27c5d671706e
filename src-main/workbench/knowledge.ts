import { type ProjectPack, packsOf } from './packs'
import { nothing, useCase } from './bench'

export interface PackSummary extends Omit<ProjectPack, 'pack'> {
  readonly name: string
  readonly description: string
  readonly ruleCount: number
}

export const knowledgeUseCases = {
  listPacks: useCase(nothing, ({ project }): PackSummary[] =>
    packsOf(project).map(({ pack, ...facts }) => ({
      ...facts,
      name: pack.name,
      description: pack.description,
      ruleCount: pack.rules.length,
    })),
  ),
}
