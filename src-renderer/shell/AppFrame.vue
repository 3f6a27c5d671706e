<script setup lang="ts">
import { computed, watchEffect } from 'vue'
import { useAnnotating } from '../annotate/store'
import DivisionDialog from '../corpus/DivisionDialog.vue'
import ImportDialog from '../corpus/ImportDialog.vue'
import MendDialog from '../corpus/MendDialog.vue'
import { useMending } from '../corpus/mending'
import TrainDialog from '../states/TrainDialog.vue'
import { useFocusOrigin } from '../ui/focus-origin'
import { useSingleActions } from '../ui/repeated-input'
import BudgetDialog from './BudgetDialog.vue'
import { useDesktopEvents } from './desktop-events'
import { useLettering } from './lettering'
import LetteringDialog from './LetteringDialog.vue'
import { useNavigation } from './navigation'
import NoticeStack from './NoticeStack.vue'
import { useProject } from './project'
import ShortcutsDialog from './ShortcutsDialog.vue'
import SideBar from './SideBar.vue'
import StartScreen from './StartScreen.vue'
import StatusBar from './StatusBar.vue'
import { VIEWS } from './views'

const DIALOGS = {
  training: TrainDialog,
  division: DivisionDialog,
  budget: BudgetDialog,
  lettering: LetteringDialog,
  shortcuts: ShortcutsDialog,
}
const project = useProject()
const navigation = useNavigation()
const mending = useMending()
const view = computed(() => VIEWS.find(({ name }) => name === navigation.view))
useSingleActions()
useFocusOrigin()
useDesktopEvents()
useLettering()
// This store opens the right tab when the file is an annotator's share, so it must exist from the start.
useAnnotating()
watchEffect(() => (document.title = project.overview ? `${project.overview.name} – Tagwright` : 'Tagwright'))
</script>

<template>
  <div class="frame">
    <template v-if="project.overview">
      <SideBar :overview="project.overview" />
      <!-- Another project starts with fresh views. -->
      <main :key="project.overview.path"><component :is="view?.component" :overview="project.overview" /></main>
    </template>
    <StartScreen v-else-if="project.overview === null" class="whole" />
    <StatusBar class="whole status" />
  </div>
  <ImportDialog v-if="navigation.importing" v-bind="navigation.importing" @close="navigation.importing = undefined" />
  <component :is="DIALOGS[navigation.dialog]" v-if="navigation.dialog" @close="navigation.dialog = undefined" />
  <MendDialog v-if="mending.request" v-bind="mending.request" />
  <NoticeStack />
</template>

<style scoped>
.frame {
  display: grid;
  grid-template: minmax(0, 1fr) auto / auto minmax(0, 1fr);
  height: 100vh;
  overflow: hidden;
}
main {
  overflow: auto;
}
.whole {
  grid-column: 1 / -1;
}
.status {
  grid-row: 2;
}
</style>
