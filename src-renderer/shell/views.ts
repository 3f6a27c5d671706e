import { BookOpenText, Boxes, FileOutput, FlaskConical, Lightbulb, PenLine } from 'lucide-vue-next'
import AnnotateView from '../annotate/AnnotateView.vue'
import CorpusView from '../corpus/CorpusView.vue'
import ExperimentsView from '../experiments/ExperimentsView.vue'
import ExportView from '../export/ExportView.vue'
import KnowledgeView from '../knowledge/KnowledgeView.vue'
import StatesView from '../states/StatesView.vue'

/** In the order of the work. */
export const VIEWS = [
  { name: 'corpus', label: 'Corpus', icon: BookOpenText, component: CorpusView },
  { name: 'knowledge', label: 'Knowledge', icon: Lightbulb, component: KnowledgeView },
  { name: 'states', label: 'States', icon: Boxes, component: StatesView },
  { name: 'annotate', label: 'Annotate', icon: PenLine, component: AnnotateView },
  { name: 'experiments', label: 'Experiments', icon: FlaskConical, component: ExperimentsView },
  { name: 'export', label: 'Export', icon: FileOutput, component: ExportView },
] as const
