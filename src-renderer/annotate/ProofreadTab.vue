<script setup lang="ts">
import { CircleCheck, Hourglass } from 'lucide-vue-next'
import { computed, ref, shallowRef, useTemplateRef, watch } from 'vue'
import { counted, describeErrorsLeft, formatCount } from '../../src-main/wording'
import type { Attribute, Overview, Value } from '../../src-main/workbench/types'
import { isMendingKey, useMending } from '../corpus/mending'
import { useNavigation } from '../shell/navigation'
import { useRemembered, useRememberedChoice } from '../shell/place'
import { ATTRIBUTE_NAMES, ATTRIBUTE_TITLES, shownValue } from '../ui/attributes'
import EmptyState from '../ui/EmptyState.vue'
import KeyCaps from '../ui/KeyCaps.vue'
import MeterBar from '../ui/MeterBar.vue'
import NoteBox from '../ui/NoteBox.vue'
import { explainValue } from '../ui/sources'
import ValuePicker from '../ui/ValuePicker.vue'
import { useProofreadingQueue } from './proofreading-queue'
import { useProofreadingScope } from './proofreading-scope'
import ProofreadSentence from './ProofreadSentence.vue'
import SameMistakes from './SameMistakes.vue'
import { useAnnotating } from './store'

const { overview } = defineProps<{ overview: Overview }>()
const navigation = useNavigation()
const annotating = useAnnotating()
const order = useRememberedChoice('proofreading order', ['least-sure', 'text'])
const { chosen, groups, scope } = useProofreadingScope()
const hidden = useRemembered<string>('lines not proofread')
/** Accepting a sentence accepts only these. The tags are always among them, because the others go with the tag. */
const attributes = computed({
  get: () => overview.attributes.filter((own) => !hidden.value?.split(' ').includes(own)),
  set: (shown) => (hidden.value = overview.attributes.filter((own) => !shown.includes(own)).join(' ')),
})
const { current, progress, last, correct, accept, putOff } = useProofreadingQueue(() =>
  scope.value ? { order: order.value, scope: scope.value, attributes: attributes.value } : undefined,
)
const picker = useTemplateRef('picker')
const orderMenu = useTemplateRef('orderMenu')
const offer = useTemplateRef('offer')
const cursor = ref(0)
const words = computed(() => current.value?.words ?? [])
const word = computed(() => words.value.at(cursor.value))
const correction = shallowRef<{ word: number; wrongTag: number; tag: number }>()
const line = ref<Attribute>('tag')
const about = computed(() => (attributes.value.includes(line.value) ? line.value : 'tag'))
const lacksValue = ref(false)
const focus = (): void => picker.value?.focus()

/** Each value of the sentence, word by word. */
const cells = computed(() =>
  words.value.flatMap((own, position) => attributes.value.map((about) => ({ word: own, position, about }))),
)
const isDoubted = (cell: (typeof cells.value)[number]): boolean => cell.word.doubts.includes(cell.about)

function choose(position: number, own = about.value): void {
  cursor.value = position
  line.value = own
  focus()
}

watch([picker, order, chosen, hidden], focus)
/** The word to go on with after mending. The sentence may arrive before or after the dialog has closed. */
let mended: number | undefined
watch(
  () => words.value.map(({ id }) => id).join(),
  () => {
    const first = cells.value.find((cell) => cell.word.id === mended) ?? cells.value.find(isDoubted)
    cursor.value = first?.position ?? 0
    line.value = first?.about ?? 'tag'
    mended = undefined
    correction.value = undefined
    lacksValue.value = false
  },
  { flush: 'sync' },
)
/** The offer to repeat a correction elsewhere disappears if that correction is undone. */
const offered = computed(() => {
  const own = correction.value
  return words.value.some(({ id, tag }) => id === own?.word && tag === own.tag) ? own : undefined
})

function pick(value: Value): void {
  if (!word.value || shownValue(word.value, about.value).value === value) return
  const { id, tag } = word.value
  // If the user corrects the same word twice, the other words still have its original wrong tag.
  const wrongTag = offered.value?.word === id ? offered.value.wrongTag : tag
  lacksValue.value = false
  void correct(id, about.value, value)
  if (about.value === 'tag')
    correction.value = wrongTag === null || wrongTag === value ? undefined : { word: id, wrongTag, tag: Number(value) }
}

function goToDoubtful(step: number): void {
  const { length } = cells.value
  const here = cells.value.findIndex((cell) => cell.position === cursor.value && cell.about === about.value)
  const next = cells.value.map((_, at) => cells.value[(here + step * (at + 1) + length) % length]).find(isDoubted)
  if (next) choose(next.position, next.about)
}

function acceptSentence(): void {
  const empty = cells.value.find((cell) => shownValue(cell.word, cell.about).value === null)
  lacksValue.value = !!empty
  if (empty) choose(empty.position, empty.about)
  else void accept()
  focus()
}

async function mend(): Promise<void> {
  if (!word.value) return
  mended = await useMending().mend(word.value.id)
  const position = words.value.findIndex(({ id }) => id === mended)
  choose(position < 0 ? cursor.value : position)
}

function readLater(): void {
  putOff()
  focus()
}

function onIdleKey(event: KeyboardEvent): void {
  if (event.ctrlKey || event.metaKey || event.altKey) return
  const forward = overview.direction === 'rtl' ? -1 : 1
  const move = (step: number): number =>
    (cursor.value = Math.max(0, Math.min(words.value.length - 1, cursor.value + step)))
  const changeLine = (step: number): Attribute =>
    (line.value = attributes.value[attributes.value.indexOf(about.value) + step] ?? about.value)
  // A key that is held down may move, but must not accept sentences that were never read.
  const once = (action: () => unknown) => () => event.repeat || action()
  const action = isMendingKey(event)
    ? mend
    : {
        Enter: once(event.shiftKey ? () => offer.value?.labelAll() : acceptSentence),
        ' ': once(readLater),
        Tab: () => goToDoubtful(event.shiftKey ? -1 : 1),
        ArrowRight: () => move(forward),
        ArrowLeft: () => move(-forward),
        ArrowDown: () => changeLine(1),
        ArrowUp: () => changeLine(-1),
        Home: () => move(-Infinity),
        End: () => move(Infinity),
        Escape: () => orderMenu.value?.focus(),
      }[event.key]
  if (!action) return
  event.preventDefault()
  void action()
}
</script>

<template>
  <div class="row wrap">
    <select ref="orderMenu" v-model="order" aria-label="Order">
      <option value="least-sure">Least sure first</option>
      <option value="text">In the order of the text</option>
    </select>
    <select v-if="groups.length > 0" v-model="chosen" class="scope" aria-label="Part of the text">
      <option value="">{{ overview.ownShare?.unit === 'sentences' ? 'Your whole share' : 'The whole text' }}</option>
      <optgroup v-for="{ label, options } in groups" :key="label" :label="label">
        <option v-for="{ name, key } in options" :key="key" :value="key">{{ name }}</option>
      </optgroup>
    </select>
    <label v-for="own in overview.attributes.slice(1)" :key="own" class="row">
      <input v-model="attributes" type="checkbox" :value="own" />{{ ATTRIBUTE_TITLES[own] }}
    </label>
    <span class="grow" />
    <template v-if="progress">
      <MeterBar class="meter" :share="progress.checked / (progress.sentences || 1)" />
      <p class="figures" data-progress>
        <strong>{{ formatCount(progress.checked) }}</strong> of {{ counted(progress.sentences, 'sentence') }} checked
      </p>
      <p
        class="soft"
        title="The number of errors is an estimate from the learner's confidence. To measure it, do an audit."
      >
        {{ counted(progress.acceptedTags, 'tag') }} accepted · {{ describeErrorsLeft(progress.expectedErrors) }}
      </p>
    </template>
  </div>
  <NoteBox v-if="(!overview.activeRun || (overview.learner.isOn && overview.learner.isSilent)) && !overview.ownShare">
    Many words have no tag yet. Proofreading is much faster if you first answer some questions.
    <template #action
      ><button class="button small" @click="annotating.ask('tag')">Go to the questions</button></template
    >
  </NoteBox>
  <section class="panel stack grow reading" aria-label="Sentence to proofread">
    <ProofreadSentence
      v-if="current"
      class="grow"
      :sentence="current"
      :attributes="attributes"
      :cursor="cursor"
      :about="about"
      @choose="choose"
    />
    <EmptyState
      v-else-if="overview.ownShare && overview.ownShare.done === overview.ownShare.size"
      :icon="CircleCheck"
      title="You have finished your share"
      :text="`Your work is saved in ${overview.path}. You do not need to export anything.`"
    />
    <EmptyState
      v-else-if="progress && progress.checked === progress.sentences"
      :icon="CircleCheck"
      title="Every sentence here is checked"
      text="Look in Review for labels that contradict each other. In Export, you can choose to save only the checked sentences."
    >
      <button class="button" @click="navigation.view = 'export'">Go to Export</button>
    </EmptyState>
    <EmptyState v-else :icon="Hourglass" title="Choosing a sentence" text="Tagwright is learning from your labels." />
    <SameMistakes
      v-if="offered"
      ref="offer"
      :key="`${offered.word} ${offered.tag}`"
      v-bind="offered"
      class="below"
      @done="focus"
    />
    <div v-if="current || last" class="stack padded below">
      <ValuePicker
        ref="picker"
        :about="about"
        :label="`${ATTRIBUTE_NAMES[about]} of the chosen word`"
        :tag="word?.tag"
        :current="word && shownValue(word, about).value"
        picks-on-tab
        @pick="pick"
        @idle-key="onIdleKey"
      >
        <span v-if="word" class="soft clipped" role="status">
          “<bdi class="text">{{ word.form }}</bdi
          >”:
          {{
            lacksValue && shownValue(word, about).value === null
              ? `This word needs ${about === 'features' ? about : `a ${about}`} before the sentence can be accepted`
              : explainValue(word, about)
          }}
        </span>
      </ValuePicker>
      <p class="row wrap soft small key-hints">
        <button tabindex="-1" @click="acceptSentence"><KeyCaps keys="Enter" /> accept the sentence</button>
        <span><KeyCaps keys="Tab" /> next doubtful word</span>
        <span><KeyCaps keys="Left Right" /> other words</span>
        <span v-if="attributes.length > 1"><KeyCaps keys="Up Down" /> other lines</span>
        <button tabindex="-1" @click="readLater"><KeyCaps keys="Space" /> read it later</button>
        <button tabindex="-1" @click="mend"><KeyCaps keys="/" /> mend the word</button>
        <span><KeyCaps keys="CmdOrCtrl+Z" /> undo</span>
        <span><KeyCaps keys="Esc" /> leave</span>
        <span v-if="last" class="grow end">Accepted sentence {{ formatCount(last.number) }}</span>
      </p>
    </div>
  </section>
</template>

<style scoped>
.scope {
  max-width: 220px;
}
.meter {
  width: 90px;
}
.reading {
  gap: 0;
  min-height: 380px;
}
.below {
  flex: none;
  border-top: 1px solid var(--line);
}
.end {
  min-width: max-content;
  text-align: end;
}
</style>
