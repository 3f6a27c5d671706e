import { BookOpenText, Boxes, FileOutput } from 'lucide-vue-next'
import CorpusView from '../corpus/CorpusView.vue'
import ExportView from '../export/ExportView.vue'
import StatesView from '../states/StatesView.vue'

export type ViewName = 'corpus' | 'states' | 'export'

/** In the order of the work. */
export const VIEWS = [
  { name: 'corpus', label: 'Corpus', icon: BookOpenText, component: CorpusView },
  { name: 'states', label: 'States', icon: Boxes, component: StatesView },
  { name: 'export', label: 'Export', icon: FileOutput, component: ExportView },
] as const
