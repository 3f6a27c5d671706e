// hmmlearn, in a Python process of its own.
import { type ChildProcessByStdio, spawn } from 'node:child_process'
import { createInterface } from 'node:readline'
import type { Readable, Writable } from 'node:stream'
import { fileURLToPath } from 'node:url'
import type { Observations, Parameters } from '../src-main/hmm/model'

const ONE_THREAD = { OMP_NUM_THREADS: '1', OPENBLAS_NUM_THREADS: '1', MKL_NUM_THREADS: '1' }

export interface PeerRound {
  /** Processor time, for one iteration. */
  readonly milliseconds: number
  /** At the start of the last one. */
  readonly logLikelihood: number
  readonly peakBytes: number
}

export class Peer {
  readonly #process: ChildProcessByStdio<Writable, Readable, null>
  readonly #answers: AsyncIterator<string>

  constructor(python: string) {
    const script = fileURLToPath(new URL('hmmlearn-worker.py', import.meta.url))
    this.#process = spawn(python, [script], {
      stdio: ['pipe', 'pipe', 'inherit'],
      env: { ...process.env, ...ONE_THREAD },
    })
    // Whatever went wrong, the answers end, and `#ask` says so.
    for (const source of [this.#process, this.#process.stdin]) source.on('error', () => {})
    this.#answers = createInterface(this.#process.stdout)[Symbol.asyncIterator]()
  }

  /** hmmlearn has no weights, so it gets only the words. */
  start({ stateCount, formOf, sentenceStarts }: Observations, parameters: Parameters): Promise<{ version: string }> {
    return this.#ask({ stateCount, formOf, sentenceStarts, ...parameters })
  }

  /** Goes on from where the last round ended. */
  train(iterations: number): Promise<PeerRound> {
    return this.#ask({ iterations })
  }

  close(): void {
    this.#process.stdin.end()
  }

  async #ask<Answer>(request: object): Promise<Answer> {
    const line = JSON.stringify(request, (_, value) => (ArrayBuffer.isView(value) ? [...(value as Int32Array)] : value))
    this.#process.stdin.write(`${line}\n`)
    const { done, value } = await this.#answers.next()
    if (done) throw new Error('hmmlearn did not answer. Name a Python that has it with --python.')
    return JSON.parse(value) as Answer
  }
}
