<script setup lang="ts">
import { counted, formatCount } from '../../src-main/wording'
import type { Attribute, Value } from '../../src-main/workbench/types'
import { api } from '../client'
import { giving } from '../ui/attributes'
import ConcordanceList from '../ui/ConcordanceList.vue'
import { useQuery } from '../ui/query'
import ValueChip from '../ui/ValueChip.vue'

const { about } = defineProps<{ about: Attribute }>()
const WORDING: Record<Attribute, { title: string; none: string }> = {
  tag: {
    title: 'Different labels in the same context',
    none: 'No form has different labels between the same two words.',
  },
  lemma: { title: 'One form and tag with two lemmas', none: 'Each form has one lemma with each tag.' },
  features: {
    title: 'Different features in the same context',
    none: 'No form has different features between the same two words.',
  },
}
const { data: found } = useQuery(() => ({ about }), api.listInconsistencies)

function labelAll(group: readonly { value: Value; words: number[] }[], value: Value): Promise<unknown> {
  return api.labelWords({
    words: group.flatMap((own) => (own.value === value ? [] : own.words)),
    ...giving(about, value),
  })
}
</script>

<template>
  <section v-if="found" class="panel padded stack" :aria-label="WORDING[about].title">
    <h2>{{ WORDING[about].title }}</h2>
    <p v-if="found.total === 0" class="soft">{{ WORDING[about].none }}</p>
    <div v-for="group in found.groups" :key="group[0].id" class="row" role="group" :aria-label="group[0].form">
      <ConcordanceList class="grow" :lines="group" :label="`Labels of ${group[0].form}`">
        <template #after="{ line }">
          <span class="soft small figures">{{ formatCount(line.words.length) }} ×</span>
          <button class="button small" @click="labelAll(group, line.value)">
            Make all <ValueChip :about="about" :value="line.value" solid />
          </button>
        </template>
      </ConcordanceList>
      <button class="button small" @click="api.keepLabels({ about, words: group.map(({ id }) => id) })">
        Keep them
      </button>
    </div>
    <p v-if="found.total > found.groups.length" class="soft">
      {{ counted(found.total - found.groups.length, 'more form') }} will be shown after you have dealt with these.
    </p>
  </section>
</template>
