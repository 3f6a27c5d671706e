<script setup lang="ts">
import { counted, formatCount } from '../../src-main/wording'
import { api } from '../client'
import ConcordanceList from '../ui/ConcordanceList.vue'
import MeterBar from '../ui/MeterBar.vue'
import { useQuery } from '../ui/query'

const { state } = defineProps<{ state: number }>()
const { data: detail } = useQuery(() => ({ state }), api.describeState)
</script>

<template>
  <div v-if="detail?.formCount" class="scroll padded stack inspector" tabindex="0">
    <section class="stack tight">
      <h3>Most frequent of its {{ counted(detail.formCount, 'form') }}</h3>
      <ul class="forms">
        <li v-for="{ form, count } in detail.frequent" :key="form">
          <span class="row">
            <bdi class="text grow clipped">{{ form }}</bdi>
            <span class="soft small figures">{{ formatCount(count) }}</span>
          </span>
          <MeterBar class="meter" :share="count / detail.frequent[0].count" />
        </li>
      </ul>
    </section>
    <section class="stack tight">
      <h3>Examples from all through the text</h3>
      <ConcordanceList :lines="detail.examples" label="Examples" />
    </section>
  </div>
  <p v-else-if="detail" class="soft padded">No word is in this state, so it needs no name.</p>
</template>

<style scoped>
.inspector {
  gap: var(--space-4);
}
.forms {
  display: grid;
  grid-template-columns: repeat(6, minmax(0, 1fr));
  gap: var(--space-2) var(--space-4);
}
.meter {
  height: 3px;
}
</style>
