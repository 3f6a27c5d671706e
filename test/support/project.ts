import { describeHeld } from '../../src-main/wording'
import { sandbox, testWorkbench } from './sandbox'

/** A workbench on a new project of these files, with short ways to label it and to see it. */
export async function projectOf(files: Record<string, string | Uint8Array>, options: any = {}) {
  const box = sandbox(files)
  const notices: string[] = []
  const events: any[] = []
  const workbench = testWorkbench((event) => {
    events.push(event)
    if (event.kind === 'notice') notices.push(event.text)
  }, options.session)
  await workbench.createProject({
    ...options,
    files: Object.keys(files).map(box.path),
    path: options.path && box.path(options.path),
  })
  const passages = () => workbench.readPassages({ count: 500 })
  const words = async () => (await passages()).flatMap((passage) => passage.words)
  const idOf = async (form: string) => (await words()).find((word) => word.form === form)!.id
  const tags = async () => (await workbench.overview())!.tags
  const tagNames = async () => new Map<number | null, string>((await tags()).map(({ id, name }) => [id, `/${name}`]))
  return {
    ...{ box, workbench, notices, events, words, idOf },
    tagId: async (name: string) => (await tags()).find((tag) => tag.name === name)!.id,
    /** Labels the first occurrence of each form. */
    async label(labels: Record<string, string>) {
      for (const [form, name] of Object.entries(labels)) {
        const tag = (await tags()).find((candidate) => candidate.name === name)!.id
        await workbench.labelWords({ words: [await idOf(form)], tag })
      }
    },
    /** As "form/TAG form|form", with a bar between sentences. */
    async text() {
      const names = await tagNames()
      const lines = (await passages()).map((line) => line.words.map(({ form, tag }) => form + (names.get(tag) ?? '')))
      return lines.map((line) => line.join(' ')).join('|')
    },
    /** Each label under review, with the word that it could go to. */
    async held() {
      const names = await tagNames()
      const { labels } = await workbench.listHeldLabels({ count: 500 })
      return labels.map((label) => {
        const { reason, form, value, word } = label
        const isTag = label.about === 'tag' && typeof value === 'number'
        return `${reason} ${form}${isTag ? names.get(value) : ` (${describeHeld(label)})`}${word ? ` → ${word.form}` : ''}`
      })
    },
    exported: async (format, more = {}) =>
      Buffer.from((await workbench.exportBytes({ format, ...more })).bytes).toString(),
  }
}
