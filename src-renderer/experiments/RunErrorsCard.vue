<script setup lang="ts">
import { computed, ref } from 'vue'
import { formatCount, formatShare } from '../../src-main/wording'
import type { RunComparison, RunErrors } from '../../src-main/workbench/types'
import HeatMap from '../charts/HeatMap.vue'
import { useProject } from '../shell/project'
import TabStrip from '../ui/TabStrip.vue'
import TagChip from '../ui/TagChip.vue'

const { errors, tags } = defineProps<{ letter: string; errors: RunErrors; tags: RunComparison['tags'] }>()
const emit = defineEmits<{ open: [row: number, column: number] }>()
const project = useProject()
const tab = ref<'Confusion' | 'Precision and recall'>('Confusion')

/** The tags that the reference has, commonest first, which puts both runs' matrices in the same order. */
const rows = computed(() => {
  const expected = (tag: number): number => errors.tagScores[tag].expected
  return tags
    .map((_, tag) => tag)
    .filter((tag) => expected(tag) > 0)
    .sort((a, b) => expected(b) - expected(a))
})
const columns = computed(() =>
  errors.confusion.some((row) => row[tags.length] > 0) ? [...rows.value, tags.length] : rows.value,
)
const nameOf = (tag: number): string => tags[tag]?.name ?? 'No tag'
const share = (value: number | null): string => (value === null ? '–' : formatShare(value, 1))
</script>

<template>
  <section class="panel padded stack">
    <div class="row">
      <h2 class="grow">{{ letter }} by tag</h2>
      <TabStrip v-model="tab" :tabs="['Confusion', 'Precision and recall']" :label="`Errors of ${letter}`" />
    </div>
    <HeatMap
      v-if="tab === 'Confusion'"
      class="errors"
      :label="`Confusion matrix of ${letter}, in per cent of each row`"
      corner="Right ↓ Given →"
      :rows="rows.map(nameOf)"
      :columns="columns.map(nameOf)"
      :counts="rows.map((row) => columns.map((column) => errors.confusion[row][column]))"
      @open="(row, column) => emit('open', rows[row], columns[column])"
    />
    <div v-else class="scroll errors" tabindex="0">
      <table class="data">
        <thead>
          <tr>
            <th>Tag</th>
            <th>Words</th>
            <th>Precision</th>
            <th>Recall</th>
          </tr>
        </thead>
        <tbody>
          <tr v-for="tag in rows" :key="tag">
            <th><TagChip :tag="project.tagOf(tags[tag].id)" /></th>
            <td>{{ formatCount(errors.tagScores[tag].expected) }}</td>
            <td>{{ share(errors.tagScores[tag].precision) }}</td>
            <td>{{ share(errors.tagScores[tag].recall) }}</td>
          </tr>
        </tbody>
      </table>
    </div>
  </section>
</template>

<style scoped>
.errors {
  max-height: 460px;
}
</style>
