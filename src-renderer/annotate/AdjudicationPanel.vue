<script setup lang="ts">
import { computed, shallowReactive, shallowRef, useTemplateRef, watch } from 'vue'
import { counted, nameOfAnnotator } from '../../src-main/wording'
import type { Value } from '../../src-main/workbench/types'
import { api } from '../client'
import { useProject } from '../shell/project'
import { giving } from '../ui/attributes'
import KeyCaps from '../ui/KeyCaps.vue'
import { useQuery } from '../ui/query'
import TagGuide from '../ui/TagGuide.vue'
import ValueChip from '../ui/ValueChip.vue'
import ValuePicker from '../ui/ValuePicker.vue'
import QuestionSentence from './QuestionSentence.vue'
import { rankOfKey, typableFor } from './rank-keys'

const QUEUE_LENGTH = 20
const project = useProject()
const picker = useTemplateRef('picker')
const passed = shallowRef<string[]>([])
/** Rulings that the list does not reflect yet, by their disputes' keys. The value says whether the ruling has been saved. */
const rulings = shallowReactive(new Map<string, boolean>())
const { data: listed } = useQuery(
  () => ({ count: QUEUE_LENGTH, passed: passed.value }),
  async (request) => {
    const saved = [...rulings].flatMap(([key, isSaved]) => (isSaved ? key : []))
    return { saved, ...(await api.listDisputes(request)) }
  },
)
watch(listed, (reply) => reply?.saved.forEach((key) => rulings.delete(key)), { flush: 'sync' })
const turnOf = ({ key }: { key: string }): number => passed.value.indexOf(key)
const current = computed(() =>
  listed.value?.disputes
    .filter(({ key }) => !rulings.has(key))
    .sort((a, b) => turnOf(a) - turnOf(b))
    .at(0),
)
const about = computed(() => current.value?.about ?? 'tag')
const focus = (): void => picker.value?.focus()
watch(picker, focus)

async function rule(value: Value): Promise<void> {
  const dispute = current.value
  focus()
  if (!dispute) return
  const { key, about, word } = dispute
  rulings.set(key, false)
  try {
    await api.rule({ word: word.id, ...giving(about, value) })
    rulings.set(key, true)
  } catch (error) {
    rulings.delete(key)
    throw error
  }
}

function pass(): void {
  const key = current.value?.key
  if (key !== undefined) passed.value = [...passed.value.filter((other) => other !== key), key]
  focus()
}

function onIdleKey(event: KeyboardEvent): void {
  const answers = current.value?.answers ?? []
  const rank = rankOfKey(event, typableFor(about.value, current.value?.word.form ?? '', project.tags), answers.length)
  if (event.ctrlKey || event.metaKey || (rank === undefined && event.key !== ' ')) return
  event.preventDefault()
  if (event.repeat) return
  if (rank === undefined) pass()
  else void rule(answers[rank].value)
}
</script>

<template>
  <section v-if="listed?.total" class="panel stack question-panel" aria-label="Disagreement">
    <QuestionSentence
      v-if="current"
      :question="current"
      :about="about"
      :tag="current.word.tag"
      :is-blind="false"
      class="grow"
    />
    <div class="stack padded answer-area">
      <div class="stack tight" role="group" aria-label="Their answers">
        <div v-for="({ value, annotators }, rank) in current?.answers" :key="value" class="row">
          <button class="button" tabindex="-1" @click="rule(value)">
            <kbd>{{ rank + 1 }}</kbd><ValueChip :about="about" :value="value" solid />
            <bdi>{{ annotators.map(nameOfAnnotator).join(', ') }}</bdi>
          </button>
          <TagGuide v-if="about === 'tag'" :tag="project.tagOf(Number(value))" />
        </div>
      </div>
      <ValuePicker
        ref="picker"
        :about="about"
        :tag="current?.word.tag"
        label="Your ruling"
        @pick="rule"
        @idle-key="onIdleKey"
      >
        <span class="soft" role="status">{{ counted(listed.total, 'disagreement is', 'disagreements are') }} left</span>
      </ValuePicker>
      <p class="row wrap soft small key-hints">
        <span><KeyCaps keys="1 2" /> choose that answer, or type another</span>
        <button tabindex="-1" @click="pass"><KeyCaps keys="Space" /> decide later</button>
        <span><KeyCaps keys="CmdOrCtrl+Z" /> undo</span>
      </p>
    </div>
  </section>
</template>
