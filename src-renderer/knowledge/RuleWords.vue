<script setup lang="ts">
import { computed, ref, watch } from 'vue'
import { formatCount } from '../../src-main/wording'
import type { Finding, InputOf, RuleLine } from '../../src-main/workbench/types'
import { api } from '../client'
import { useProject } from '../shell/project'
import ConcordanceList from '../ui/ConcordanceList.vue'
import PageTurner from '../ui/PageTurner.vue'
import { useQuery } from '../ui/query'
import TabStrip from '../ui/TabStrip.vue'
import TagChip from '../ui/TagChip.vue'

const { of, counts } = defineProps<{ of?: InputOf<'listRuleWords'>['of']; counts: Partial<Record<Finding, number>> }>()
const project = useProject()
const PAGE = 50
const FINDINGS: Record<Finding, { title: string; meaning: string; none: string }> = {
  matches: { title: 'Matches', meaning: '', none: 'No word of the text matches.' },
  conflicts: {
    title: 'Conflicts',
    meaning: 'Hard rules leave these words no tag, and are set aside for them.',
    none: 'The hard rules leave every word a tag.',
  },
  contradictions: {
    title: 'Against labels',
    meaning: 'The rules count against your label here.',
    none: 'None of your labels is contradicted.',
  },
}

const findings = Object.keys(counts) as Finding[]
const finding = ref(findings.find((name) => counts[name]) ?? findings[0])
const first = ref(0)
watch(finding, () => (first.value = 0))
const { data } = useQuery(() => ({ of, finding: finding.value, first: first.value, count: PAGE }), api.listRuleWords)
const titles = computed(() =>
  Object.fromEntries(findings.map((name) => [name, `${FINDINGS[name].title} ${formatCount(counts[name] ?? 0)}`])),
)
const describeRules = ({ rules }: RuleLine): string =>
  rules.map(({ pack, position }) => `${pack}, rule ${position + 1}`).join('; ')
</script>

<template>
  <div class="stack">
    <div class="row wrap bar">
      <TabStrip v-model="finding" :tabs="findings" :titles="titles" label="Findings" />
      <PageTurner v-model="first" :size="PAGE" :total="data?.total ?? 0" />
    </div>
    <p v-if="data && (data.total === 0 || finding !== 'matches')" class="soft">
      {{ FINDINGS[finding][data.total ? 'meaning' : 'none'] }}
    </p>
    <div class="scroll">
      <ConcordanceList :lines="data?.lines ?? []" :label="FINDINGS[finding].title">
        <template v-if="finding !== 'matches'" #after="{ line }">
          <TagChip v-if="finding === 'contradictions'" :tag="project.tagOf(line.tag)" solid />
          <span v-if="!of" class="soft small clipped rules" :title="describeRules(line)">{{
            describeRules(line) || 'a reserved tag'
          }}</span>
        </template>
      </ConcordanceList>
    </div>
  </div>
</template>

<style scoped>
.bar {
  justify-content: space-between;
}
.rules {
  max-width: 240px;
}
</style>
