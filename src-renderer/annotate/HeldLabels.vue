<script setup lang="ts">
// The work that was set aside, for the user to accept or dismiss.
import { ref } from 'vue'
import { counted, describeHeld } from '../../src-main/wording'
import type { HeldLabel } from '../../src-main/workbench/types'
import { api } from '../client'
import { useNavigation } from '../shell/navigation'
import { useProject } from '../shell/project'
import PageTurner from '../ui/PageTurner.vue'
import { useAnswer, useQuery } from '../ui/query'
import TagChip from '../ui/TagChip.vue'
import AdjudicationPanel from './AdjudicationPanel.vue'

const PAGE = 20

const project = useProject()
const navigation = useNavigation()

const first = ref(0)
const { data: held } = useQuery(() => ({ first: first.value, count: PAGE, hasDisputes: false }), api.listHeldLabels)
const { data: all } = useAnswer(() => api.listHeldLabels({ count: 1 }))

function explain({ kind, reason, annotator, word, isForEveryOccurrence }: HeldLabel): string {
  const noun = kind === 'ruling' ? 'A ruling' : kind === 'audit' ? 'An audit answer' : 'Given'
  const whose = kind === 'imported' ? 'From a file' : annotator ? `${noun} by ${annotator}` : `${noun} without a name`
  if (reason === 'disagrees') return isForEveryOccurrence ? `${whose}, for every occurrence` : whose
  if (kind === 'check' && word) return `${whose}. The sentence now has other words or labels.`
  const what = kind === 'check' ? 'sentence' : 'word'
  return `${whose}. ${word ? `The ${what} has changed` : `The ${what} is not in the text`}.`
}

const isTag = ({ about, kind }: HeldLabel): boolean => about === 'tag' && kind !== 'check' && kind !== 'flag'

const settle = (verdict: 'take' | 'dismiss', label?: HeldLabel): Promise<number> =>
  api.settleHeldLabels({ verdict, labels: label && [label.id] })
</script>

<template>
  <section v-if="held && all?.total" class="panel padded stack" aria-label="Labels under review">
    <div class="row">
      <h2 class="grow">{{ counted(all.total, 'item waits', 'items wait') }} for your review</h2>
      <PageTurner v-model="first" :size="PAGE" :total="held.total" />
      <button class="button small" @click="settle('take')">Accept all</button>
      <button class="button small" @click="settle('dismiss')">Dismiss all</button>
    </div>
    <p class="soft">
      Work is set aside when its word or sentence changes, or when it disagrees with what the project already has. It is
      not used until you accept it. Accept all never replaces a later label.
    </p>
    <AdjudicationPanel v-if="all.total > held.total" />
    <table v-if="held.total > 0" class="data">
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
