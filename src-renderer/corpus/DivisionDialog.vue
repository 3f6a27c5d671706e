<script setup lang="ts">
// Shows what the answers about words would change elsewhere, before anything is changed.
import { ref } from 'vue'
import { counted, formatCount } from '../../src-main/wording'
import { api } from '../client'
import { useNotices } from '../shell/notices'
import ModalDialog from '../ui/ModalDialog.vue'
import PageTurner from '../ui/PageTurner.vue'
import { useQuery } from '../ui/query'
import SplitWords from './SplitWords.vue'

const PAGE = 50
const notices = useNotices()
const first = ref(0)
const { data: preview } = useQuery(() => ({ first: first.value, count: PAGE }), api.previewDivision)

async function apply(): Promise<void> {
  const count = await api.applyDivision()
  if (count > 0) notices.tell(`Divided ${counted(count, 'token')}. You can undo this in one step.`)
}
</script>

<template>
  <ModalDialog title="Divide the other tokens" confirm="Apply" focuses-confirm :submit="apply">
    <p v-if="!preview" class="soft">Tagwright is learning from your last answers…</p>
    <p v-else-if="preview.total === 0">No other token would change.</p>
    <template v-else>
      <p>
        <strong>{{ counted(preview.changedTokens, 'token') }}</strong> would change. Tokens with a label, an answer or a
        flag stay as they are, and so do checked sentences.
      </p>
      <div class="scroll changes" tabindex="0">
        <table class="data">
          <thead>
            <tr>
              <th>Now</th>
              <th class="start">Then</th>
              <th>Places</th>
            </tr>
          </thead>
          <tbody>
            <tr v-for="({ now, then, count }, at) in preview.changes" :key="at">
              <td><SplitWords :words="now" /></td>
              <td class="start"><SplitWords :words="then" /></td>
              <td>{{ formatCount(count) }}</td>
            </tr>
          </tbody>
        </table>
      </div>
    </template>
    <template #footer
      ><PageTurner v-if="preview?.total" v-model="first" :size="PAGE" :total="preview.total"
    /></template>
  </ModalDialog>
</template>

<style scoped>
.changes {
  max-height: 52vh;
}
</style>
