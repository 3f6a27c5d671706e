<script setup lang="ts">
import { computed, ref } from 'vue'
import { useSearching } from '../search/store'
import HeatMap from '../charts/HeatMap.vue'
import { api } from '../client'
import { useProject } from '../shell/project'
import { useQuery } from '../ui/query'
import TabStrip from '../ui/TabStrip.vue'
import TagChip from '../ui/TagChip.vue'

const { across } = defineProps<{ across: 'tags' | 'next states' }>()
const project = useProject()
const searching = useSearching()
const counting = ref<'All words' | 'Your labels'>('All words')
const by = computed(() => (across === 'tags' && counting.value === 'Your labels' ? 'labels' : across))
const { data } = useQuery(
  () => ({ by: by.value }) as const,
  async (input) => ({ ...(await api.listStates()), counts: await api.crossStates(input) }),
)

/** Sorted so that states with the same name are together. */
const states = computed(() => {
  const place = (tag: number | null): number =>
    tag === null ? Infinity : project.tags.findIndex(({ id }) => id === tag)
  return (data.value?.states ?? []).filter(({ words }) => words > 0).sort((a, b) => place(a.tag) - place(b.tag) || 0)
})
const rows = computed(() =>
  states.value.map(({ state, tag }) => `State ${state} ${project.tagOf(tag)?.name ?? ''}`.trim()),
)
const counts = computed(() =>
  states.value.map(({ state }) => {
    const row = data.value?.counts[state - 1] ?? []
    return across === 'tags' ? row : states.value.map((next) => row[next.state - 1])
  }),
)

function open(row: number, column: number): void {
  const { state } = states.value[row]
  if (across === 'next states') searching.showExamples({ state, nextState: states.value[column].state })
  else
    searching.showExamples({
      state,
      tag: project.tags[column].id,
      sources: by.value === 'labels' ? ['label', 'form'] : undefined,
    })
}
</script>

<template>
  <section class="panel padded stack grow">
    <div class="row">
      <p class="soft grow">
        Each row is a state. Its cells show
        {{ across === 'tags' ? 'which tags its words have' : 'which state comes next' }}, as percentages. Click a cell
        to see examples.
      </p>
      <TabStrip v-if="across === 'tags'" v-model="counting" :tabs="['All words', 'Your labels']" label="Counting" />
    </div>
    <HeatMap
      v-if="data"
      :label="across === 'tags' ? 'States by tags' : 'Transitions'"
      :corner="across === 'tags' ? 'State ↓ Tag →' : 'State ↓ Next state →'"
      :rows="rows"
      :columns="across === 'tags' ? project.tags.map(({ name }) => name) : rows"
      :counts="counts"
      @open="open"
    >
      <template #row="{ row }">
        <span class="row name">
          <span class="number">{{ states[row].state }}</span>
          <TagChip :tag="project.tagOf(states[row].tag)" />
          <bdi class="text soft clipped">{{ states[row].topForms.slice(0, 3).join(' ') }}</bdi>
        </span>
      </template>
      <template v-if="across !== 'tags'" #column="{ column }">{{ rows[column].replace('State ', '') }}</template>
    </HeatMap>
  </section>
</template>

<style scoped>
.name {
  max-width: 200px;
  font-weight: 400;
}
.number {
  flex: none;
  width: 18px;
  font-weight: 600;
  text-align: end;
}
</style>
