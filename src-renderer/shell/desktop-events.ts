// Handles input that belongs to no view: the main process's events, shortcuts and dropped files.
import { useEventListener } from '@vueuse/core'
import { onScopeDispose } from 'vue'
import type { DesktopEvent, MenuCommand } from '../../src-main/desktop/contract'
import { valueOf } from '../../src-main/errors'
import { api } from '../client'
import { isDialogOpen } from '../ui/dialogs'
import { commandLetterOf } from '../ui/keys'
import { useNavigation } from './navigation'
import { useNotices } from './notices'
import { useProject } from './project'
import { VIEWS } from './views'

function isTyping(): boolean {
  const field = document.activeElement
  return (
    field instanceof HTMLTextAreaElement ||
    (field instanceof HTMLInputElement && field.type === 'text' && field.value !== '')
  )
}

export function useDesktopEvents(): void {
  const [project, navigation, notices] = [useProject(), useNavigation(), useNotices()]

  async function obey(command: MenuCommand): Promise<void> {
    if (command === 'undo' || command === 'redo') {
      if (isTyping()) document.execCommand(command)
      else if (project.overview && !isDialogOpen()) await project.step(command)
    } else if (isDialogOpen()) return
    else if (command === 'new-project') await navigation.startImport('new project')
    else if (command === 'add-documents') await navigation.startImport('this project')
    else if (command === 'find') navigation.startSearch()
    else if (command === 'train') navigation.startTraining()
    else if (command === 'lettering' || command === 'shortcuts') navigation.dialog = command
    else navigation.view = VIEWS.find(({ name }) => command === `view:${name}`)?.name ?? navigation.view
  }

  async function hear(event: DesktopEvent): Promise<void> {
    if (event.kind === 'opened') notices.leaveProject()
    if (event.kind === 'changed' && event.tables.length > 0) notices.outdateProblems()
    if (event.kind === 'jobs') project.jobs = event.jobs
    else if (event.kind === 'notice') notices.tell(event.text)
    else if (event.kind === 'deleted') notices.tell(event.text, 'info', event.step)
    else if (event.kind === 'outcome') valueOf(event.outcome)
    else if (event.kind === 'command') await obey(event.command)
    else await project.refresh()
  }

  onScopeDispose(window.tagwright.listen((event) => void hear(event)))
  void project.refresh()
  void api.listJobs().then((jobs) => (project.jobs = jobs))

  useEventListener('keydown', (event) => {
    const letter = commandLetterOf(event)
    if (letter !== 'z' && letter !== 'y') return
    event.preventDefault()
    void obey(letter === 'y' || event.shiftKey ? 'redo' : 'undo')
  })
  useEventListener('dragover', (event) => event.preventDefault())
  useEventListener('drop', async (event) => {
    if (!event.dataTransfer?.files.length) return
    event.preventDefault()
    const files = await window.tagwright.pickDropped([...event.dataTransfer.files])
    if (files.length === 0 || isDialogOpen()) return
    if (files[0].name.endsWith('.tagwright')) await api.openProject(files[0].token)
    else navigation.importing = { files, into: project.overview ? 'this project' : 'new project' }
  })
}
