<script setup lang="ts">
// The work that was set aside, for the user to accept or dismiss.
import { ref } from 'vue'
import { counted, describeHeld } from '../../src-main/wording'
import type { HeldLabel } from '../../src-main/workbench/types'
import { api } from '../client'
import { useNavigation } from '../shell/navigation'
import { useProject } from '../shell/project'
import NoteBox from '../ui/NoteBox.vue'
import PageTurner from '../ui/PageTurner.vue'
import { useAnswer, useQuery } from '../ui/query'
import TagChip from '../ui/TagChip.vue'
import { useAnnotating } from './store'

const PAGE = 20

const project = useProject()
const navigation = useNavigation()
const annotating = useAnnotating()

const first = ref(0)
const { data: held } = useQuery(() => ({ first: first.value, count: PAGE }), api.listHeldLabels)
const { data: disputes } = useAnswer(() => api.listDisputes({ count: 0 }))

function explain({ kind, reason, annotator, word, isForEveryOccurrence }: HeldLabel): string {
  const noun = kind === 'ruling' ? 'A ruling' : kind === 'audit' ? 'An audit answer' : 'Given'
  const whose = kind === 'imported' ? 'From a file' : annotator ? `${noun} by ${annotator}` : `${noun} without a name`
  if (reason === 'disagrees') return isForEveryOccurrence ? `${whose}, for every occurrence` : whose
  const what = kind === 'check' ? 'sentence' : 'word'
  return `${whose}. ${word ? `The ${what} has changed` : `The ${what} is not in the text`}.`
}

const isTag = ({ about, kind }: HeldLabel): boolean => about === 'tag' && kind !== 'check' && kind !== 'flag'

const settle = (verdict: 'take' | 'dismiss', label?: HeldLabel): Promise<number> =>
  api.settleHeldLabels({ verdict, labels: label && [label.id] })
</script>

<template>
  <section v-if="held?.total" class="panel padded stack" aria-label="Labels under review">
    <div class="row">
      <h2 class="grow">{{ counted(held.total, 'item waits', 'items wait') }} for your review</h2>
      <PageTurner v-model="first" :size="PAGE" :total="held.total" />
      <button class="button small" @click="settle('take')">Accept all</button>
      <button class="button small" @click="settle('dismiss')">Dismiss all</button>
    </div>
    <p class="soft">
      Work is set aside when its word or sentence changes, or when it disagrees with what the project already has. It is
      not used until you accept it. Accept all never replaces a later label.
    </p>
    <NoteBox v-if="disputes?.total">
      Annotators disagree about {{ counted(disputes.total, 'word') }}. Under Adjudicate, you can see everyone's answers
      and choose the final tag.
      <template #action><button class="button small" @click="annotating.adjudicate()">Adjudicate</button></template>
    </NoteBox>
    <table class="data">
      <thead>
        <tr>
          <th>As it was labelled</th>
          <th class="start">Label</th>
          <th class="start">In the text now</th>
          <th>Decision</th>
        </tr>
      </thead>
      <tbody>
        <tr v-for="label in held.labels" :key="label.id">
          <td>
            <p class="text" dir="auto">
              <span class="soft">{{ label.left }}</span> <strong>{{ label.form }}</strong> {{ ' '
              }}<span class="soft">{{ label.right }}</span>
            </p>
            <p class="soft small">{{ explain(label) }}</p>
          </td>
          <td class="start">
            <TagChip v-if="isTag(label)" :tag="project.tagOf(Number(label.value))" />
            <bdi v-else>{{ describeHeld(label) }}</bdi>
          </td>
          <td class="start">
            <span class="row">
              <button
                v-if="label.word"
                class="link text"
                title="Show it in the text"
                @click="navigation.showWord(label.word.id)"
              >
                {{ label.word.form }}
              </button>
              <TagChip
                v-if="label.present !== null && isTag(label)"
                :tag="project.tagOf(Number(label.present))"
                solid
              />
              <bdi v-else-if="label.present !== null">{{ describeHeld({ ...label, value: label.present }) }}</bdi>
            </span>
          </td>
          <td>
            <span class="row verdicts">
              <button
                v-if="label.word || label.isForEveryOccurrence"
                class="button small"
                @click="settle('take', label)"
              >
                Accept
              </button>
              <button class="button small" @click="settle('dismiss', label)">Dismiss</button>
            </span>
          </td>
        </tr>
      </tbody>
    </table>
  </section>
</template>

<style scoped>
td {
  overflow-wrap: anywhere;
}
p.text {
  width: fit-content;
}
.verdicts {
  justify-content: flex-end;
}
</style>
