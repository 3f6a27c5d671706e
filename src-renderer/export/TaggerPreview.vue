<script setup lang="ts">
import TestButton from '../taggers/TestButton.vue'
import GlossaryLink from '../ui/GlossaryLink.vue'
</script>

<template>
  <h3>A tagger</h3>
  <p>
    A <GlossaryLink term="tagger">tagger</GlossaryLink> is a file that tags other texts in this language. To use it,
    close the project and choose <strong>Tag files…</strong> on the start screen. You can also start a new project from
    it.
  </p>
  <p>
    It contains your tag set, split rules, form labels and knowledge, and the annotators' names. It contains none of
    your sentences. It lists the forms that you labelled or that occur twice or more, with their lemmas and glosses.
    These may include names.
  </p>
  <p>If you have a tagged text that is not in this project, you can measure the tagger's accuracy on it.</p>
  <div class="row"><TestButton /></div>
</template>
