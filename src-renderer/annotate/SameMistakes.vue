<script setup lang="ts">
// After a correction, offers to make the same correction elsewhere. The list does not change while it is shown.
import { computed, reactive, ref, watch } from 'vue'
import { counted } from '../../src-main/wording'
import { api } from '../client'
import { useProject } from '../shell/project'
import ConcordanceList from '../ui/ConcordanceList.vue'
import KeyCaps from '../ui/KeyCaps.vue'
import { useQuery } from '../ui/query'
import TagChip from '../ui/TagChip.vue'

const { word, wrongTag, tag } = defineProps<{ word: number; wrongTag: number; tag: number }>()
const emit = defineEmits<{ done: [] }>()
const project = useProject()
const { data: lines } = useQuery(() => ({ word, wrongTag }), api.listSameMistakes, { followsProject: false })
const unticked = reactive(new Set<number>())
const ticked = computed(() => (lines.value ?? []).map(({ id }) => id).filter((id) => !unticked.has(id)))
const isTaken = ref(false)
const isSaved = ref(false)
const { data: present } = useQuery(
  () => (isTaken.value && isSaved.value ? { words: ticked.value.slice(0, 1) } : undefined),
  api.listLines,
)
// After an undo, the offer stands again.
watch(present, (own) => own && own[0]?.source !== 'label' && (isTaken.value = isSaved.value = false))

async function labelAll(): Promise<void> {
  if (isTaken.value || ticked.value.length === 0) return
  isTaken.value = true
  emit('done')
  await api.labelWords({ words: ticked.value, tag })
  isSaved.value = true
}
defineExpose({ labelAll })
</script>

<template>
  <section v-if="lines?.length" class="stack tight offer" aria-label="The same mistake elsewhere">
    <p v-if="isTaken" class="row soft" role="status">
      Labelled {{ counted(ticked.length, 'more word') }} <TagChip :tag="project.tagOf(tag)" solid />
    </p>
    <template v-else>
      <p class="row">
        In the same context, {{ counted(lines.length, 'other word is', 'other words are') }}
        <TagChip :tag="project.tagOf(wrongTag)" /> too.
        <button class="button small" :disabled="ticked.length === 0" @click="labelAll">
          <KeyCaps keys="Shift+Enter" /> Make {{ ticked.length }} <TagChip :tag="project.tagOf(tag)" solid />
        </button>
      </p>
      <ConcordanceList class="scroll" :lines="lines" label="Words with the same tag">
        <template #before="{ line }">
          <input
            type="checkbox"
            :aria-label="`Correct ${line.form} in sentence ${line.sentence}`"
            :checked="!unticked.has(line.id)"
            @change="unticked.delete(line.id) || unticked.add(line.id)"
          />
        </template>
      </ConcordanceList>
    </template>
  </section>
</template>

<style scoped>
.offer {
  max-height: 28%;
  padding: var(--space-2) var(--space-4);
}
</style>
