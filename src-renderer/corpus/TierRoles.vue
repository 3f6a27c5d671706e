<script setup lang="ts">
// Lets the user say what each tier or marker contains. The model has only the roles that the user has chosen.
import { formatCount } from '../../src-main/wording'
import type { DescribedTier, TierRole } from '../../src-main/workbench/types'

const chosen = defineModel<Record<string, TierRole>>({ required: true })
defineProps<{ tiers: readonly DescribedTier[]; title: string }>()

const ROLES: Record<TierRole, string> = {
  text: 'Text',
  words: 'Words',
  morphemes: 'Morphemes',
  'morpheme-types': 'Stem or affix',
  glosses: 'Glosses',
  categories: 'Categories',
  translation: 'Translation',
  ignore: 'Ignore',
}

function choose(name: string, event: Event): void {
  chosen.value = { ...chosen.value, [name]: (event.target as HTMLSelectElement).value as TierRole }
}
</script>

<template>
  <fieldset class="stack tight">
    <legend>{{ title }}</legend>
    <div v-for="({ name, role, values, count, field, isGuess }, at) in tiers" :key="`${name} ${at}`" class="tier">
      <div>
        <p class="row">
          <bdi class="clipped" :title="name">{{ name }}</bdi>
          <span class="soft small count" title="The number of values">{{ formatCount(count) }}</span>
          <span v-if="isGuess && !Object.hasOwn(chosen, name)" class="small guess">a guess</span>
        </p>
        <p class="soft small clipped" :title="values.join('\n')">
          <bdi class="text">{{ values.join(' · ') }}</bdi>
        </p>
      </div>
      <select
        :aria-label="`Role of ${name}`"
        :value="Object.hasOwn(chosen, name) ? chosen[name] : role"
        @change="choose(name, $event)"
      >
        <option v-for="(label, value) in ROLES" :key="value" :value="value">
          {{ value === 'ignore' && field ? field[0].toUpperCase() + field.slice(1) : label }}
        </option>
      </select>
    </div>
  </fieldset>
</template>

<style scoped>
.tier {
  display: grid;
  grid-template-columns: minmax(0, 1fr) 10em;
  align-items: center;
  gap: var(--space-2);
}
.count {
  flex: none;
}
.guess {
  flex: none;
  padding: 0 var(--space-1);
  border-radius: var(--radius-small);
  background: var(--mark);
}
</style>
