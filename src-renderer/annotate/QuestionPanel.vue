<script setup lang="ts">
import { computed, nextTick, reactive, ref, useTemplateRef, watch } from 'vue'
import { formatCount, formatShare } from '../../src-main/wording'
import type { Asking, Attribute, Question, Value } from '../../src-main/workbench/types'
import { api } from '../client'
import { isMendingKey } from '../corpus/mending'
import { useProject } from '../shell/project'
import { ATTRIBUTE_NAMES, giving } from '../ui/attributes'
import KeyCaps from '../ui/KeyCaps.vue'
import ProblemNote from '../ui/ProblemNote.vue'
import { useQuery } from '../ui/query'
import ValueChip from '../ui/ValueChip.vue'
import ValuePicker from '../ui/ValuePicker.vue'
import NoQuestion from './NoQuestion.vue'
import { useQuestionQueue } from './question-queue'
import QuestionSentence from './QuestionSentence.vue'
import { rankOfKey, typableFor } from './rank-keys'

const { asking, about = 'tag' } = defineProps<{ asking: Asking; about?: Attribute }>()
const emit = defineEmits<{ show: [question: Question | undefined] }>()
const project = useProject()
const { current, answers, isWaiting, problem, answer, mend } = useQuestionQueue<Question, Value>({
  name: `${asking} ${about}`,
  list: (request) => api.listQuestions({ about, asking, ...request }),
  idOf: ({ word }) => word.id,
  formOf: ({ formNumber }) => formNumber,
  contextOf: ({ context }) => context.map(({ id }) => id).join(),
})
const last = computed(() => answers.value.find(({ value }) => value !== undefined))
const [picker, noteField] = [useTemplateRef('picker'), useTemplateRef('noteField')]
/** The notes that are being written, by word id, so that each stays with its word. */
const notes = reactive(new Map<number, string>())
const note = computed({
  get: () => current.value && notes.get(current.value.word.id),
  set(text) {
    const word = current.value?.word.id ?? -1
    if (text === undefined) notes.delete(word)
    else notes.set(word, text)
  },
})
const isBlind = asking === 'audit'
const focus = (): void => picker.value?.focus()

watch(picker, focus)
watch(current, (question) => emit('show', question))

/** A lemma and features go with the word's tag, which the user may put right before they answer. */
const mayCorrectTag = about !== 'tag' && !isBlind
const isTagging = ref(false)
const correctedTag = ref<number>()
const tag = computed(() => correctedTag.value ?? current.value?.word.tag ?? null)
watch(
  () => current.value?.word.id,
  () => {
    isTagging.value = false
    correctedTag.value = undefined
  },
  { flush: 'sync' },
)
const { data: resuggested } = useQuery(
  () =>
    about !== 'tag' && current.value && correctedTag.value
      ? { about, word: current.value.word.id, tag: correctedTag.value }
      : undefined,
  async (asked) => ({ ...asked, suggestions: await api.suggestValues(asked) }),
  { followsProject: false },
)
const suggestions = computed(() => {
  if (!correctedTag.value) return current.value?.suggestions
  const reply = resuggested.value
  return reply?.word === current.value?.word.id && reply?.tag === correctedTag.value ? reply.suggestions : undefined
})

function label(value: Value, everyOccurrence: boolean): Promise<void> {
  const given = giving(about, value)
  if (isBlind) return answer(value, false, (word) => api.answerAudit({ word, ...given }))
  const shownTag = current.value?.word.tag ?? undefined
  const ofTag = about === 'tag' ? {} : correctedTag.value ? { tag: correctedTag.value } : { shownTag }
  return answer(value, everyOccurrence, (word) =>
    everyOccurrence
      ? api.labelForm({ word, ...given, ...ofTag })
      : api.labelWords({ words: [word], ...given, ...ofTag }),
  )
}

/** With a note, even an empty one, the word is flagged as unsure. */
const pass = (text?: string): Promise<void> =>
  answer(null, false, (word) =>
    isBlind
      ? api.answerAudit({ word, ...giving(about, null) })
      : api.markWord({ about, word, mark: text === undefined ? 'skipped' : 'unsure', note: text }),
  )

function pick(value: Value, everyOccurrence: boolean): void {
  if (!isTagging.value) return void label(value, everyOccurrence)
  correctedTag.value = value === current.value?.word.tag ? undefined : Number(value)
  isTagging.value = false
}

function accept(rank: number, everyOccurrence: boolean): void {
  const suggestion = suggestions.value?.at(rank)
  isTagging.value = false
  if (suggestion) pick(suggestion.value, everyOccurrence)
  focus()
}

async function beginNote(): Promise<void> {
  note.value ??= ''
  await nextTick()
  noteField.value?.focus()
}

function endNote(keep: boolean): void {
  const text = note.value
  note.value = undefined
  if (keep) void pass(text)
  focus()
}

function skip(): void {
  void pass()
  focus()
}

function onIdleKey(event: KeyboardEvent): void {
  if (event.ctrlKey || event.metaKey) return
  const typable = typableFor(about, current.value?.word.form ?? '', project.tags)
  const rank = isBlind ? undefined : rankOfKey(event, typable, Math.max(3, suggestions.value?.length ?? 0))
  // A key that is held down must not answer questions that were never read.
  let action: (() => unknown) | undefined
  if (isTagging.value)
    action = ['ArrowUp', 'ArrowDown', 'Escape'].includes(event.key) ? () => (isTagging.value = false) : undefined
  else if (event.key === 'ArrowUp' && mayCorrectTag) action = () => (isTagging.value = true)
  else if (event.key === 'Enter') action = () => accept(0, event.shiftKey)
  else if (rank !== undefined) action = () => accept(rank, event.shiftKey)
  else if (event.key === ' ') action = skip
  else if (isMendingKey(event)) action = mend
  else if ('?؟？'.includes(event.key) && !isBlind) action = beginNote
  if (!action) return
  event.preventDefault()
  if (!event.repeat) action()
}
</script>

<template>
  <section class="panel stack question-panel" aria-label="Question">
    <ProblemNote :problem="problem" />
    <QuestionSentence v-if="current" :question="current" :about="about" :tag="tag" :is-blind="isBlind" class="grow" />
    <NoQuestion
      v-else
      :has-stopped="!!problem"
      :is-waiting="isWaiting"
      :finished="`Every word ${asking === 'learner' && project.overview?.ownShare?.unit === 'questions' && project.overview.ownShare.about === about ? 'of your share ' : ''}has been labelled, skipped or flagged.`"
    />

    <div v-if="current || last" class="stack padded answer-area">
      <div v-if="!isBlind" class="row wrap suggestions" role="group" aria-label="Suggestions">
        <button
          v-for="({ value, probability }, rank) in suggestions"
          :key="value"
          class="button"
          tabindex="-1"
          @click="accept(rank, $event.shiftKey)"
        >
          <kbd>{{ rank + 1 }}</kbd><ValueChip :about="about" :value="value" :solid="about !== 'tag'" />
          <span v-if="probability !== null" class="soft figures">{{ formatShare(probability) }}</span>
        </button>
        <span v-if="suggestions?.length === 0" class="soft"
          >There is no suggestion yet. Type this word's {{ about }}.</span
        >
        <input
          v-if="note !== undefined"
          ref="noteField"
          v-model="note"
          class="grow"
          aria-label="Note"
          placeholder="Why are you unsure? Enter flags it, Esc goes back."
          maxlength="2000"
          @keydown.enter="$event.isComposing || endNote(true)"
          @keydown.esc="endNote(false)"
        />
      </div>
      <ValuePicker
        ref="picker"
        :about="isTagging ? 'tag' : about"
        :label="`${ATTRIBUTE_NAMES[isTagging ? 'tag' : about]} of this word`"
        :tag="tag"
        :current="
          isTagging
            ? tag
            : about === 'tag'
              ? null
              : (suggestions?.[0]?.value ?? (about === 'lemma' ? current?.word.form : null))
        "
        @pick="pick"
        @idle-key="onIdleKey"
      >
        <span v-if="isTagging" class="soft small">Type the right tag. <KeyCaps keys="Esc" /> goes back.</span>
        <span v-else-if="last" class="soft row small clipped" role="status">
          Last:
          <bdi class="text clipped">{{ last.everyOccurrence ? 'every ' : '' }}“{{ last.question.word.form }}”</bdi>
          <ValueChip v-if="last.value" :about="about" :value="last.value" solid />
          <template v-else>skipped or flagged</template>
        </span>
      </ValuePicker>
      <p class="row wrap soft small key-hints">
        <span><KeyCaps keys="Enter" /> {{ isBlind ? 'after typing' : 'accept' }}</span>
        <span v-if="!isBlind && current">
          <KeyCaps keys="Shift+Enter" /> every “<bdi class="text">{{ current.word.form }}</bdi
          >” ({{ formatCount(current.occurrences) }})
        </span>
        <button v-if="mayCorrectTag" tabindex="-1" @click="isTagging = !isTagging">
          <KeyCaps keys="Up" /> correct the tag
        </button>
        <button tabindex="-1" @click="skip"><KeyCaps keys="Space" /> skip</button>
        <button v-if="!isBlind" tabindex="-1" @click="beginNote"><KeyCaps keys="?" /> unsure</button>
        <button tabindex="-1" @click="mend().then(focus)"><KeyCaps keys="/" /> mend the word</button>
        <span><KeyCaps keys="CmdOrCtrl+Z" /> undo</span>
      </p>
    </div>
  </section>
</template>
