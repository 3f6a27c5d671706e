<script setup lang="ts">
import { ChevronDown, ChevronUp } from 'lucide-vue-next'
import { ref, shallowRef, useTemplateRef, watch, watchPostEffect } from 'vue'
import { formatCount } from '../../src-main/wording'
import type { ResultOf } from '../../src-main/workbench/types'
import { api } from '../client'
import { useNavigation } from '../shell/navigation'

const emit = defineEmits<{ found: [passage: number | undefined, words: readonly number[]] }>()
const navigation = useNavigation()
const field = useTemplateRef('field')
const query = ref('')
const hit = shallowRef<ResultOf<'findInText'>>(null)

async function find(nth: number): Promise<void> {
  hit.value = await api.findInText({ query: query.value, nth })
  emit('found', hit.value?.passage, hit.value?.ids ?? [])
}
const move = (step: number): Promise<void> => find((hit.value?.nth ?? 0) + step)

watch(query, () => find(0))
watchPostEffect(() => {
  if (navigation.wantsSearch) field.value?.select()
  navigation.wantsSearch = false
})
</script>

<template>
  <div class="row search" role="search">
    <template v-if="query.trim()">
      <span class="soft small figures" role="status">
        {{ hit ? `${formatCount(hit.nth + 1)} of ${formatCount(hit.total)}` : 'Not found' }}
      </span>
      <button class="button quiet" aria-label="Previous" :disabled="!hit" @click="move(-1)"><ChevronUp /></button>
      <button class="button quiet" aria-label="Next" :disabled="!hit" @click="move(1)"><ChevronDown /></button>
    </template>
    <input
      ref="field"
      v-model="query"
      dir="auto"
      maxlength="500"
      aria-label="Find a word or phrase"
      placeholder="Find a word or phrase"
      @keydown.enter="move($event.shiftKey ? -1 : 1)"
    />
  </div>
</template>

<style scoped>
.search {
  flex: none;
  gap: 2px;
}
</style>
