// Usage: npm run bench:audit -- TREEBANK.conllu [TRIALS]
// How often the audit's interval holds the true accuracy of the time that it names, whatever the user does next.
import { readFileSync } from 'node:fs'
import { range } from '../src-main/arrays'
import { UNKNOWN_LANGUAGE } from '../src-main/corpus/forms'
import { readFile } from '../src-main/formats/formats'
import { createWorkbench } from '../src-main/workbench/workbench'
import { simulateAudits } from './audit/simulation'

const [file, trials = '100'] = process.argv.slice(2)
const [{ sentenceStarts, tags }] = await readFile(
  { name: file, bytes: readFileSync(file) },
  { language: UNKNOWN_LANGUAGE },
)
const gold = range(sentenceStarts.length - 1).map((sentence) =>
  Array.from(tags.tagOf.subarray(sentenceStarts[sentence], sentenceStarts[sentence + 1]), (tag) => tags.names[tag]),
)

const workbench = createWorkbench(undefined, { serves: 'library' })
await workbench.createProject({ files: [file], tagsAre: 'gold' })
await workbench.trainWith({})
for (let round = 0; round < 10; round++) {
  const questions = await workbench.nextQuestions({ count: 30 })
  const labels = questions.map(({ sentence, position }) => ({
    sentence,
    position,
    tag: gold[sentence - 1][position - 1],
  }))
  await workbench.importLabelList({ labels })
}
console.log(`Of ${trials} audits of 50 words:`)
console.table(await simulateAudits(workbench, gold, { trials: Number(trials), words: 50 }))
await workbench.dispose()
