<script setup lang="ts">
import { computed } from 'vue'
import { formatCount } from '../../src-main/wording'
import type { Plot } from '../charts/plot'
import PlotChart from '../charts/PlotChart.vue'

const { curve, iterations } = defineProps<{ curve: readonly number[]; iterations: number }>()
const MOST_POINTS = 600

const plot = computed((): Plot => {
  const stride = Math.ceil(curve.length / MOST_POINTS)
  // The random start is so far below the rest that it would flatten the curve.
  const points = curve
    .map((y, x) => ({ x, y }))
    .filter(({ x }) => x > 0 && (x % stride === 0 || x === curve.length - 1))
  return {
    x: { title: 'Iteration', min: 0, max: iterations || undefined, isWhole: true },
    y: { title: 'Log-likelihood', format: (value) => formatCount(Math.round(value)) },
    series: [{ name: 'Training', style: 'line', points }],
  }
})
</script>

<template>
  <PlotChart :plot="plot" label="Log-likelihood over the iterations of training" />
</template>
