<script setup lang="ts">
import { UsersRound } from 'lucide-vue-next'
import { computed, ref, shallowRef, watch } from 'vue'
import {
  counted,
  describeSharedWords,
  formatCoefficient,
  formatCount,
  formatShare,
  nameOfAnnotator,
} from '../../src-main/wording'
import type { Attribute } from '../../src-main/workbench/types'
import HeatMap from '../charts/HeatMap.vue'
import { api } from '../client'
import { useProject } from '../shell/project'
import AttributeStrip from '../ui/AttributeStrip.vue'
import ConcordanceList from '../ui/ConcordanceList.vue'
import EmptyState from '../ui/EmptyState.vue'
import GlossaryLink from '../ui/GlossaryLink.vue'
import PageTurner from '../ui/PageTurner.vue'
import { isolated } from '../ui/isolating'
import { useQuery } from '../ui/query'
import TagChip from '../ui/TagChip.vue'
import ValueChip from '../ui/ValueChip.vue'

const PAGE = 50
const project = useProject()
const about = ref<Attribute>('tag')
const { data: agreement } = useQuery(() => ({ about: about.value }), api.agreement)
const position = ref(0)
const pair = computed(() => agreement.value?.pairs.at(position.value) ?? agreement.value?.pairs.at(0))
const names = computed(() => pair.value?.annotators.map(nameOfAnnotator) ?? [])
const { data: matrix } = useQuery(
  () => (pair.value && about.value === 'tag' ? { annotators: pair.value.annotators } : undefined),
  api.agreementMatrix,
)
const tags = computed(() => (matrix.value?.tags ?? []).map((tag) => project.tagOf(tag)?.name ?? ''))
const cell = shallowRef<number[]>()
const first = ref(0)
const { data: opened } = useQuery(
  () =>
    pair.value && (cell.value || about.value !== 'tag')
      ? { about: about.value, annotators: pair.value.annotators, tags: cell.value, first: first.value, count: PAGE }
      : undefined,
  api.listAgreementWords,
)
watch([position, about], () => {
  cell.value = undefined
  first.value = 0
})

function open(row: number, column: number): void {
  cell.value = matrix.value && [matrix.value.tags[row], matrix.value.tags[column]]
  first.value = 0
}
</script>

<template>
  <AttributeStrip v-model="about" class="subject" label="Agreement on" />
  <EmptyState
    v-if="agreement?.words === 0"
    :icon="UsersRound"
    title="No word has two annotators yet"
    text="Share out some sentences or questions, and give a part of them to everyone. Each annotator gets a file to work in. After you merge those files, this tab shows how well they agree."
  />
  <div v-else-if="agreement && pair" class="split agreement">
    <section class="panel padded stack scroll" aria-label="Agreement" tabindex="0">
      <p class="row wrap headline">
        <strong class="figures">{{ formatShare(agreement.observed ?? 0, 1) }}</strong>
        <span class="soft">agreement on {{ counted(agreement.words, 'word') }}</span>
      </p>
      <div class="stack tight">
        <p v-if="agreement.annotators.length === 2">
          <GlossaryLink term="kappa">Cohen's kappa</GlossaryLink>{{ ' '
          }}<strong>{{ formatCoefficient(agreement.kappa) }}</strong>
        </p>
        <p>
          <GlossaryLink term="alpha">Krippendorff's alpha</GlossaryLink>{{ ' '
          }}<strong>{{ formatCoefficient(agreement.alpha) }}</strong>
        </p>
      </div>
      <p class="soft small">{{ describeSharedWords(agreement) }}</p>
      <table v-if="about === 'tag'" class="data" aria-label="Agreement by tag">
        <thead>
          <tr>
            <th>Tag</th>
            <th>Answers</th>
            <th>Agreement</th>
            <th>Alpha</th>
          </tr>
        </thead>
        <tbody>
          <tr v-for="{ tag, answers, observed, alpha } in agreement.tags" :key="tag">
            <th scope="row"><TagChip :tag="project.tagNamed(tag)" /></th>
            <td>{{ formatCount(answers) }}</td>
            <td>{{ formatShare(observed) }}</td>
            <td>{{ formatCoefficient(alpha) }}</td>
          </tr>
        </tbody>
      </table>
    </section>
    <section class="panel padded stack" aria-label="Where they differ">
      <div class="row wrap">
        <select v-if="agreement.pairs.length > 1" v-model="position" aria-label="Pair of annotators">
          <option v-for="({ annotators }, at) in agreement.pairs" :key="at" :value="at">
            {{ annotators.map(nameOfAnnotator).join(' and ') }}
          </option>
        </select>
        <p class="soft small">
          <template v-if="agreement.pairs.length > 1">
            {{ counted(pair.words, 'word') }}, Cohen's kappa {{ formatCoefficient(pair.kappa) }}.
          </template>
          {{ about === 'tag' ? 'Each figure is a percentage of its row. Click a cell to see its words.' : '' }}
        </p>
      </div>
      <HeatMap
        v-if="matrix"
        class="map"
        label="The tags of one annotator against the other's"
        :corner="isolated(`${names[0]} ↓ ${names[1]} →`)"
        :rows="tags"
        :columns="tags"
        :counts="matrix.counts"
        @open="open"
      />
      <template v-if="about !== 'tag' && opened">
        <p class="row">
          <span class="grow">
            <bdi>{{ names[0] }}</bdi> and <bdi>{{ names[1] }}</bdi> differ on {{ counted(opened.total, 'word') }}.
          </span>
          <PageTurner v-model="first" :size="PAGE" :total="opened.total" />
        </p>
        <ConcordanceList class="scroll lines" :lines="opened.lines" label="The words on which they differ">
          <template #after="{ line }">
            <ValueChip :about="about" :value="line.answers[0]" solid /> /
            <ValueChip :about="about" :value="line.answers[1]" solid />
          </template>
        </ConcordanceList>
      </template>
      <template v-else-if="cell && opened">
        <p class="row">
          <bdi>{{ names[0] }}</bdi><TagChip :tag="project.tagOf(cell[0])" solid /> <bdi>{{ names[1] }}</bdi>
          <TagChip :tag="project.tagOf(cell[1])" solid />
          <span class="soft grow">{{ counted(opened.total, 'word') }}, each with its present label</span>
          <PageTurner v-model="first" :size="PAGE" :total="opened.total" />
        </p>
        <ConcordanceList class="scroll lines" :lines="opened.lines" label="The words of this cell">
          <template #after="{ line }"><TagChip :tag="project.tagOf(line.tag)" :source="line.source" /></template>
        </ConcordanceList>
      </template>
    </section>
  </div>
</template>

<style scoped>
.subject {
  align-self: flex-start;
}
.agreement {
  --side: 360px;
}
.map {
  flex: 0 1 auto;
}
.lines {
  flex: 1 0 110px;
}
</style>
