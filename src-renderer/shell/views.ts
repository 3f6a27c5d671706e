import { BookOpenText, Boxes, FileOutput, FlaskConical, Lightbulb, PenLine, Search } from 'lucide-vue-next'
import AnnotateView from '../annotate/AnnotateView.vue'
import CorpusView from '../corpus/CorpusView.vue'
import ExperimentsView from '../experiments/ExperimentsView.vue'
import ExportView from '../export/ExportView.vue'
import KnowledgeView from '../knowledge/KnowledgeView.vue'
import SearchView from '../search/SearchView.vue'
import StatesView from '../states/StatesView.vue'

/** The everyday views in the order of the work, and then the model's. */
export const VIEWS = [
  { name: 'corpus', label: 'Corpus', icon: BookOpenText, component: CorpusView },
  { name: 'annotate', label: 'Annotate', icon: PenLine, component: AnnotateView },
  { name: 'search', label: 'Search', icon: Search, component: SearchView },
  { name: 'export', label: 'Export', icon: FileOutput, component: ExportView },
  { name: 'states', label: 'States', icon: Boxes, component: StatesView },
  { name: 'knowledge', label: 'Knowledge', icon: Lightbulb, component: KnowledgeView },
  { name: 'experiments', label: 'Experiments', icon: FlaskConical, component: ExperimentsView },
] as const
