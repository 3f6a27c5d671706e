<script setup lang="ts">
// Asks how tokens divide into words.
import { computed, useTemplateRef, watch } from 'vue'
import { counted, formatCount, formatShare } from '../../src-main/wording'
import type { ResultOf } from '../../src-main/workbench/types'
import { api } from '../client'
import { isMendingKey, wordsTyped } from '../corpus/mending'
import SplitWords from '../corpus/SplitWords.vue'
import { useNavigation } from '../shell/navigation'
import FreeTranslation from '../ui/FreeTranslation.vue'
import KeyCaps from '../ui/KeyCaps.vue'
import ProblemNote from '../ui/ProblemNote.vue'
import ValueField from '../ui/ValueField.vue'
import NoQuestion from './NoQuestion.vue'
import { useQuestionQueue } from './question-queue'
import { rankOfKey } from './rank-keys'

type Listed = ResultOf<'listWordQuestions'>
type WordQuestion = Listed['questions'][number]

const navigation = useNavigation()
const { current, answers, listed, isWaiting, problem, answer, mend } = useQuestionQueue<
  WordQuestion,
  readonly string[],
  Listed
>({
  name: 'words',
  list: api.listWordQuestions,
  idOf: ({ word }) => word,
  formOf: ({ token }) => token.toLowerCase(),
  contextOf: ({ left, right }) => left + right,
})
const last = computed(() => answers.value.find(({ value }) => value !== undefined))
const field = useTemplateRef('field')
const focus = (): void => field.value?.focus()
watch(field, focus)

// One answer closes the questions about all tokens that are written alike.
function give(words: readonly string[], everywhere: boolean): void {
  void answer(words, true, (word) => api.retypeToken({ word, words, everywhere }))
  focus()
}

function skip(): void {
  void answer(null, true, (word) => api.skipToken({ word }))
  focus()
}

function accept(rank: number, everywhere: boolean): void {
  const suggestion = current.value?.suggestions.at(rank)
  if (suggestion) give(suggestion.words, everywhere)
}

const seeChanges = (): unknown => (navigation.dialog = 'division')

function onIdleKey(event: KeyboardEvent): void {
  const isCommand = event.ctrlKey || event.metaKey
  const rank = rankOfKey(event, [current.value?.token ?? ''], current.value?.suggestions.length ?? 0)
  let action: (() => unknown) | undefined
  if (isCommand) action = event.key === 'Enter' ? seeChanges : undefined
  else if (event.key === 'Enter') action = () => accept(0, event.shiftKey)
  else if (rank !== undefined) action = () => accept(rank, event.shiftKey)
  else if (event.key === ' ') action = skip
  else if (isMendingKey(event)) action = mend
  if (!action) return
  event.preventDefault()
  // A key that is held down must not answer questions that were never read.
  if (!event.repeat) action()
}
</script>

<template>
  <section class="panel stack grow question-panel" aria-label="Question">
    <ProblemNote :problem="problem" />
    <div v-if="current" class="scroll padded stack grow">
      <p class="soft small" aria-live="polite">
        Sentence {{ formatCount(current.sentence) }} · Which words are in “<bdi class="text">{{ current.token }}</bdi
        >”?
      </p>
      <div class="stack centred">
        <p class="text written" :dir="current.direction" :data-word="current.word">
          {{ current.left }}<mark aria-current="true">{{ current.token }}</mark
          >{{ current.right }}
        </p>
        <FreeTranslation :text="current.translation" />
      </div>
    </div>
    <NoQuestion
      v-else
      :has-stopped="!!problem"
      :is-waiting="isWaiting"
      finished="Every token has been answered or skipped, or is in a file that came divided into words."
    />
    <div v-if="current || last" class="stack padded answer-area">
      <div class="row wrap suggestions" role="group" aria-label="Suggestions">
        <button
          v-for="({ words, probability }, rank) in current?.suggestions"
          :key="words.join(' ')"
          class="button"
          tabindex="-1"
          @click="accept(rank, $event.shiftKey)"
        >
          <kbd>{{ rank + 1 }}</kbd><SplitWords :words="words" />
          <span v-if="words.length === 1 && words[0] === current?.token" class="soft">one word</span>
          <span v-if="probability !== null" class="soft figures">{{ formatShare(probability) }}</span>
        </button>
      </div>
      <ValueField
        ref="field"
        about="words"
        label="Words of this token"
        :current="current?.suggestions[0]?.words.join(' ')"
        @pick="(typed, everywhere) => give(wordsTyped(typed), everywhere)"
        @idle-key="onIdleKey"
      >
        <span v-if="last" class="soft row small clipped" role="status">
          Last: <bdi class="text clipped">“{{ last.question.token }}”</bdi>
          <SplitWords v-if="last.value" :words="last.value" />
          <template v-else>skipped</template>
        </span>
      </ValueField>
      <p class="row wrap soft small key-hints">
        <span><KeyCaps keys="Enter" /> accept</span>
        <span v-if="current">
          <KeyCaps keys="Shift+Enter" /> every “<bdi class="text">{{ current.token }}</bdi
          >” ({{ formatCount(current.occurrences) }})
        </span>
        <button tabindex="-1" @click="skip"><KeyCaps keys="Space" /> skip</button>
        <button tabindex="-1" @click="mend().then(focus)"><KeyCaps keys="/" /> join or end the sentence</button>
        <span><KeyCaps keys="CmdOrCtrl+Z" /> undo</span>
      </p>
    </div>
  </section>
  <section v-if="listed" class="panel row changes" aria-label="Other tokens">
    <p class="grow" role="status">
      <template v-if="listed.changedTokens > 0"
        ><strong class="figures">{{ counted(listed.changedTokens, 'other token') }}</strong> would change.</template
      >
      <template v-else-if="listed.answers > 0">No other token would change.</template>
      <template v-else>If spaces and punctuation already divide your words, go straight to Tags.</template>
      <template v-if="listed.changesLittle"> Your last answers changed little, so you can go on to the tags.</template>
    </p>
    <button class="button" :disabled="listed.changedTokens === 0" @click="seeChanges">
      <KeyCaps keys="CmdOrCtrl+Enter" /> See them and apply…
    </button>
  </section>
</template>

<style scoped>
.centred {
  margin-block: auto;
}
.written {
  font-size: calc(var(--size-text) * 1.35);
  line-height: 1.9;
  text-align: center;
}
mark {
  padding: 2px 4px;
  border-radius: var(--radius-small);
  outline: 2px solid var(--warning);
  background: none;
  color: inherit;
  font-weight: 650;
}
.changes {
  flex: none;
  padding: var(--space-2) var(--space-4);
}
</style>
