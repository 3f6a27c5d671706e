<script setup lang="ts">
// Retypes a token's words, joins it to the next token, or moves the end of its sentence.
import { computed, nextTick, ref, useTemplateRef, watch } from 'vue'
import { counted, formatCount } from '../../src-main/wording'
import type { ResultOf } from '../../src-main/workbench/types'
import { api } from '../client'
import { useNavigation } from '../shell/navigation'
import { useNotices } from '../shell/notices'
import KeyCaps from '../ui/KeyCaps.vue'
import { commandLetterOf } from '../ui/keys'
import ModalDialog from '../ui/ModalDialog.vue'
import { useQuery } from '../ui/query'
import { wordsTyped } from './mending'
import SplitWords from './SplitWords.vue'

const { word, finish } = defineProps<{ word: number; finish: (word: number | undefined) => void }>()
const notices = useNotices()
const navigation = useNavigation()
const dialog = useTemplateRef('dialog')
const field = useTemplateRef('field')
const { data: token } = useQuery(() => ({ word }), api.describeToken, { followsProject: false })
const typed = ref('')
const words = computed(() => wordsTyped(typed.value))
let mended: number | undefined

watch(token, async (described) => {
  if (!described || typed.value !== '') return
  typed.value = described.words.join(' ')
  await nextTick()
  // Typing replaces the words, and an arrow key keeps them.
  field.value?.select()
})

function keep({ word: first, others, left }: ResultOf<'joinTokens'>): void {
  mended = first
  if (others + left === 0) return
  const kept =
    left === 0
      ? ''
      : ` ${counted(left, 'place stays as it is', 'places stay as they are')}, with the work on ${left === 1 ? 'it' : 'them'}.`
  notices.tell(`Changed ${counted(others, 'other place')} too.${kept}`)
}

async function offerChanges(): Promise<void> {
  const { changedTokens } = await api.previewDivision({ count: 1 })
  if (changedTokens === 0) return
  const text = 'Tagwright would now divide some other tokens differently.'
  notices.tell(text, 'info', undefined, { label: 'See them', run: () => (navigation.dialog = 'division') })
}

async function retype(everywhere: boolean): Promise<void> {
  keep(await api.retypeToken({ word, words: words.value, everywhere }))
  void offerChanges()
}

const join = async (everywhere: boolean): Promise<void> => keep(await api.joinTokens({ word, everywhere }))

async function moveSentenceEnd(): Promise<void> {
  // The key may come before the token has been described.
  const { next } = token.value ?? (await api.describeToken({ word }))
  if (!next) return
  await (next.opensSentence ? api.joinSentences({ word }) : api.splitSentence({ word: next.word }))
  mended = word
}

const perform = (edit: () => Promise<void>): unknown => dialog.value?.perform(edit)

function onKey(event: KeyboardEvent): void {
  const { key, shiftKey, ctrlKey, metaKey } = event
  if (event.isComposing) return
  if (commandLetterOf(event) === 'j') perform(() => join(shiftKey))
  else if (key === 'Enter' && (ctrlKey || metaKey)) perform(moveSentenceEnd)
  else if (key === 'Enter' && shiftKey) perform(() => retype(true))
  else return
  event.preventDefault()
}
</script>

<template>
  <ModalDialog
    ref="dialog"
    title="Mend the word"
    confirm="Change it here"
    :disabled="words.length === 0"
    :submit="() => retype(false)"
    @keydown="onKey"
    @close="finish(mended)"
  >
    <label class="stack tight">
      <span
        >The words of “<bdi class="text">{{ token?.token }}</bdi
        >”, with spaces between them</span
      >
      <input ref="field" v-model="typed" class="text words" dir="auto" aria-label="Words" autofocus />
    </label>
    <div class="row wrap shown">
      <SplitWords :words="words" />
      <span class="grow" />
      <button v-if="token?.offered" type="button" class="button small" @click="typed = token.offered.join(' ')">
        Use <SplitWords :words="token.offered" />
      </button>
    </div>
    <div v-if="token" class="stack tight choices">
      <button type="button" class="button" :disabled="words.length === 0" @click="perform(() => retype(true))">
        <KeyCaps keys="Shift+Enter" /> Change it everywhere ({{ formatCount(token.others + 1) }})
      </button>
      <template v-if="token.next && !token.next.opensSentence">
        <button type="button" class="button" @click="perform(() => join(false))">
          <KeyCaps keys="CmdOrCtrl+J" />
          <span class="clipped"
            >Join it to “<bdi class="text">{{ token.next.token }}</bdi
            >”</span
          >
        </button>
        <button v-if="token.next.others > 0" type="button" class="button" @click="perform(() => join(true))">
          <KeyCaps keys="CmdOrCtrl+Shift+J" /> Join them everywhere ({{ formatCount(token.next.others + 1) }})
        </button>
      </template>
      <button v-if="token.next" type="button" class="button" @click="perform(moveSentenceEnd)">
        <KeyCaps keys="CmdOrCtrl+Enter" />
        {{ token.next.opensSentence ? 'Join to the next sentence' : 'End the sentence here' }}
      </button>
    </div>
  </ModalDialog>
</template>

<style scoped>
.words {
  height: auto;
  font-size: var(--size-text);
}
.shown {
  min-height: 28px;
}
.choices .button {
  justify-content: flex-start;
}
</style>
