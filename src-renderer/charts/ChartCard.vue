<script setup lang="ts">
import { useTemplateRef } from 'vue'
import { isolated } from '../ui/isolating'
import type { Plot } from './plot'
import PlotChart from './PlotChart.vue'
import { useChartTheme } from './theme'

const { title } = defineProps<{ title: string; caption?: string; plot: Plot }>()
const card = useTemplateRef('card')
const theme = useChartTheme()

/** A chart's canvas is transparent, so it is drawn on a background first. */
function savePicture(): void {
  const chart = card.value?.querySelector('canvas')
  if (!chart) return
  const picture = Object.assign(document.createElement('canvas'), { width: chart.width, height: chart.height })
  const pen = picture.getContext('2d')
  if (!pen) return
  pen.fillStyle = theme.value.surface
  pen.fillRect(0, 0, picture.width, picture.height)
  pen.drawImage(chart, 0, 0)
  Object.assign(document.createElement('a'), {
    href: picture.toDataURL(),
    download: `${title.replace(/[.:]/g, '')}.png`,
  }).click()
}
</script>

<template>
  <figure ref="card" class="panel padded stack tight" :aria-label="title">
    <div class="row">
      <h2 class="grow">{{ title }}</h2>
      <slot />
      <button class="button quiet small" title="Save the chart as a picture" @click="savePicture">PNG</button>
    </div>
    <figcaption class="soft small">{{ caption && isolated(caption) }}</figcaption>
    <PlotChart class="plot" :plot="plot" :label="title" />
  </figure>
</template>

<style scoped>
h2 {
  font-size: var(--size-body);
}
.plot {
  height: 320px;
  margin-top: auto;
}
</style>
