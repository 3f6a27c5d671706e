<script setup lang="ts">
// Tells the user that some labels are set aside, in the views where that matters.
import { counted } from '../../src-main/wording'
import { api } from '../client'
import NoteBox from '../ui/NoteBox.vue'
import { useAnswer } from '../ui/query'
import { useAnnotating } from './store'

const annotating = useAnnotating()
const { data: held } = useAnswer(() => api.listHeldLabels({ first: 0, count: 1 }))
</script>

<template>
  <NoteBox v-if="held?.total" tone="warning">
    {{ counted(held.total, 'item waits', 'items wait') }} for your review. Such work is not used or exported until you
    accept it.
    <template #action><button class="button small" @click="annotating.open('Review')">Review</button></template>
  </NoteBox>
</template>
