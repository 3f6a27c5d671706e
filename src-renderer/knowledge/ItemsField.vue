<script setup lang="ts">
// A list of words typed between spaces. One that has a space in it goes in quotes.
import { ref } from 'vue'

const items = defineModel<readonly string[] | undefined>({ required: true })
defineProps<{ long?: boolean }>()
const text = ref((items.value ?? []).map((item) => (/\s/.test(item) ? `"${item}"` : item)).join(' '))

function update(event: Event): void {
  text.value = (event.target as HTMLInputElement).value
  const typed = Array.from(text.value.matchAll(/"([^\s"]+(?:\s[^\s"]+)+)"|\S+/g), ([whole, quoted]) => quoted ?? whole)
  items.value = typed.length > 0 ? typed : undefined
}
</script>

<template>
  <component
    :is="long ? 'textarea' : 'input'"
    class="text"
    dir="auto"
    :rows="long ? 2 : undefined"
    :value="text"
    @input="update"
  />
</template>
