<script setup lang="ts">
// How often the matches have each form, tag, document or value of a field, as a table with a bar for each row.
import { computed } from 'vue'
import { counted, describeAutomaticShare, formatCount } from '../../src-main/wording'
import type { Search } from '../../src-main/workbench/types'
import { api } from '../client'
import MeterBar from '../ui/MeterBar.vue'
import ProblemNote from '../ui/ProblemNote.vue'
import { useQuery } from '../ui/query'

const { search, by } = defineProps<{ search: Search; by: string }>()
const { data: result, problem } = useQuery(() => ({ search, by }), api.countMatches)
const greatest = computed(() => Math.max(...(result.value?.counts.map(({ perThousand }) => perThousand) ?? [])))
</script>

<template>
  <div class="scroll grow padded stack" tabindex="0">
    <ProblemNote v-if="problem" :problem="problem" />
    <template v-else-if="result">
      <p role="status">{{ describeAutomaticShare(result) }}</p>
      <table class="data" aria-label="Counts">
        <thead>
          <tr>
            <th>
              <bdi>{{ by }}</bdi>
            </th>
            <th>Matches</th>
            <th>Per thousand words</th>
            <td class="chart" />
          </tr>
        </thead>
        <tbody>
          <tr v-for="{ value, count, perThousand } in result.counts" :key="value">
            <th>
              <bdi v-if="value" class="text">{{ value }}</bdi>
              <span v-else class="soft">none</span>
            </th>
            <td>{{ formatCount(count) }}</td>
            <td>{{ perThousand.toFixed(2) }}</td>
            <td><MeterBar :share="perThousand / greatest" /></td>
          </tr>
        </tbody>
      </table>
      <p v-if="result.values > result.counts.length" class="soft">
        The saved table also has the other {{ counted(result.values - result.counts.length, 'row') }}.
      </p>
    </template>
  </div>
</template>

<style scoped>
.chart {
  width: 35%;
}
</style>
