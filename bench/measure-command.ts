import { spawnSync } from 'node:child_process'

const TELL_USAGE = `data:text/javascript,process.on('exit', () => console.error('usage', JSON.stringify(process.resourceUsage())))`

export interface Usage {
  readonly seconds: number
  /** Of all threads together. */
  readonly processorSeconds: number
  /** The peak of the whole process. */
  readonly megabytes: number
}

/** Runs a `cli.js` in a folder. */
export function measureCommand(cli: string, command: string, folder: string): Usage {
  const started = performance.now()
  const program = ['--import', TELL_USAGE, cli, ...command.split(' ')]
  const { status, stderr } = spawnSync(process.execPath, program, { cwd: folder, encoding: 'utf8' })
  if (status !== 0) throw new Error(stderr)
  // Threads report too, and may do so before the peak.
  const reports = Array.from(stderr.matchAll(/^usage (.*)/gm), ([, json]) => JSON.parse(json) as NodeJS.ResourceUsage)
  return {
    seconds: (performance.now() - started) / 1000,
    processorSeconds: Math.max(...reports.map((usage) => usage.userCPUTime + usage.systemCPUTime)) / 1e6,
    megabytes: Math.round((1024 * Math.max(...reports.map((usage) => usage.maxRSS))) / 1e6),
  }
}
