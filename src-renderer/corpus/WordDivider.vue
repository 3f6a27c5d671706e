<script setup lang="ts">
// Splits and joins words and sentences at the chosen word.
import { Scissors } from 'lucide-vue-next'
import { computed, ref, watch } from 'vue'
import type { Passage, WordView } from '../../src-main/workbench/types'
import { api } from '../client'

const { word, passages } = defineProps<{
  word: WordView
  /** The word's own passage, and those around it. */
  passages: readonly Passage[]
}>()
const emit = defineEmits<{ choose: [word: number] }>()

/** The next word, if there is one in the same document. */
const next = computed(() => {
  const at = passages.findIndex(({ words }) => words.includes(word))
  const { words, sentence } = passages[at]
  const neighbour = words.at(words.indexOf(word) + 1)
  if (neighbour) return { id: neighbour.id, opensSentence: false, isInToken: !!neighbour.token?.position }
  const following = passages.at(at + 1)
  return (
    following?.opens === null && {
      id: following.words[0].id,
      opensSentence: following.sentence !== sentence,
      isInToken: false,
    }
  )
})

const letters = computed(() => [...word.form.matchAll(/\P{M}[\p{M}\u200C\u200D]*\s*/gu)])
const isSplitting = ref(false)
watch(
  () => word.id,
  () => (isSplitting.value = false),
)

async function splitAt(offset: number): Promise<void> {
  const { words } = await api.describeToken({ word: word.id })
  const halves = [word.form.slice(0, offset), word.form.slice(offset)]
  const retyped = words.toSpliced(word.token?.position ?? 0, 1, ...halves)
  emit('choose', (await api.retypeToken({ word: word.id, words: retyped })).word)
}

async function join(): Promise<void> {
  const { words } = await api.describeToken({ word: word.id })
  const at = word.token?.position ?? 0
  const edit =
    at + 1 < words.length
      ? api.retypeToken({
          word: word.id,
          words: words.length > 2 ? words.toSpliced(at, 2, words[at] + words[at + 1]) : [word.token?.written ?? ''],
        })
      : api.joinTokens({ word: word.id })
  emit('choose', (await edit).word)
}
</script>

<template>
  <div class="row wrap" role="group" aria-label="Split and join">
    <button
      class="button small"
      :disabled="letters.length < 2"
      :aria-expanded="isSplitting"
      @click="isSplitting = !isSplitting"
    >
      Split the word…
    </button>
    <span v-if="isSplitting" class="row wrap scroll letters" dir="auto">
      <template v-for="({ 0: letter, index }, at) in letters" :key="index">
        <button
          v-if="at > 0"
          class="button quiet small cut"
          :aria-label="`Split after ${word.form.slice(0, index)}`"
          @click="splitAt(index)"
        >
          <Scissors />
        </button>
        <span class="text letter">{{ letter }}</span>
      </template>
    </span>
    <template v-else-if="next">
      <button v-if="next.opensSentence" class="button small" @click="api.joinSentences({ word: word.id })">
        Join to the next sentence
      </button>
      <template v-else>
        <button class="button small" @click="join">Join to the next word</button>
        <button v-if="!next.isInToken" class="button small" @click="api.splitSentence({ word: next.id })">
          End the sentence here
        </button>
      </template>
    </template>
  </div>
</template>

<style scoped>
.letters {
  gap: 0;
  max-height: 72px;
  padding: 3px;
}
.letter {
  font-size: var(--size-text);
}
.letters .cut {
  padding: 0 var(--space-1);
  color: var(--ink-soft);
}
</style>
