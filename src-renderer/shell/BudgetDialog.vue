<script setup lang="ts">
import { ref } from 'vue'
import { api } from '../client'
import FormField from '../ui/FormField.vue'
import ModalDialog from '../ui/ModalDialog.vue'
import { useProject } from './project'

const budget = ref(useProject().overview?.budget ?? 1)
</script>

<template>
  <ModalDialog title="Your budget" confirm="Save" :submit="() => api.setBudget({ budget })">
    <p class="soft">
      The budget is the number of decisions that you plan to make. An answer is one decision, and so is a label for a
      form or for many lines at once. Accepting a sentence does not count.
    </p>
    <FormField label="Budget"><input v-model="budget" type="number" min="1" max="1000000" required /></FormField>
  </ModalDialog>
</template>
