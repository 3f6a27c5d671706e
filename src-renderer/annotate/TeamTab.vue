<script setup lang="ts">
import { FileInput, Share2 } from 'lucide-vue-next'
import { ref } from 'vue'
import { counted, formatCount } from '../../src-main/wording'
import type { Overview } from '../../src-main/workbench/types'
import { api } from '../client'
import { useAnswer } from '../ui/query'
import AgreementPanel from './AgreementPanel.vue'
import ShareDialog from './ShareDialog.vue'
import { useAnnotating } from './store'

defineProps<{ overview: Overview }>()
const annotating = useAnnotating()
const isSharing = ref(false)
const { data: shares } = useAnswer(() => api.listShares())
const { data: waiting } = useAnswer(() => api.listDisputes({ count: 0 }))
</script>

<template>
  <div class="row">
    <button v-if="waiting?.total" class="link" @click="annotating.open('Review')">
      Settle {{ counted(waiting.total, 'disagreement') }} in Review
    </button>
    <span class="grow" />
    <button class="button" :disabled="!!overview.ownShare" @click="isSharing = true"><Share2 />Share out…</button>
    <button class="button" @click="api.importLabels()"><FileInput />Merge their files…</button>
  </div>
  <ul v-if="shares?.length" class="row wrap soft small shares" aria-label="Shares">
    <li v-for="({ annotator, unit, size, done }, at) in shares" :key="at">
      <bdi>{{ annotator }}</bdi>: {{ formatCount(done) }} of {{ counted(size, unit.slice(0, -1)) }} merged
    </li>
  </ul>
  <AgreementPanel />
  <ShareDialog v-if="isSharing" @close="isSharing = false" />
</template>

<style scoped>
.shares {
  column-gap: var(--space-5);
}
</style>
