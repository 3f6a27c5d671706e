<script setup lang="ts">
/** The first row has the headings. */
defineProps<{ rows: readonly (readonly unknown[])[] }>()
</script>

<template>
  <div class="scroll grow" tabindex="0" role="group" aria-label="The first rows">
    <table class="data small">
      <thead>
        <tr>
          <th v-for="(heading, column) in rows[0]" :key="column" class="start">{{ heading }}</th>
        </tr>
      </thead>
      <tbody>
        <tr v-for="(cells, row) in rows.slice(1)" :key="row">
          <td v-for="(cell, column) in cells" :key="column" class="start">
            <bdi class="clipped">{{ cell }}</bdi>
          </td>
        </tr>
      </tbody>
    </table>
  </div>
</template>

<style scoped>
bdi {
  display: block;
  width: max-content;
  max-width: 40ch;
}
</style>
