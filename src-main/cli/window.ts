import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { installedPath } from '../workbench/choices'
import { noWindow, obtainElectron } from './electron'

const LIBRARIES = 'On Debian or Ubuntu: sudo apt install libgtk-3-0 libnss3 libasound2 libgbm1 fonts-noto-core'
/** The desktop app prints this once its window is on the screen. */
const SHOWN = 'tagwright: window shown'

/** Runs the desktop app until it is closed. It looks for a display before it downloads anything. */
export async function openWindow(appArguments: readonly string[]): Promise<void> {
  const { DISPLAY, WAYLAND_DISPLAY, ELECTRON_RUN_AS_NODE: _, ...environment } = process.env
  if (process.platform === 'linux' && !DISPLAY && !WAYLAND_DISPLAY) {
    throw noWindow('There is no display to open a window on.', 'Run this on a desktop, or over ssh -X.')
  }
  // Chromium refuses to run as root with its sandbox.
  const flags = process.getuid?.() === 0 ? ['--no-sandbox'] : []
  const app = spawn(await obtainElectron(), [installedPath(), ...flags, ...appArguments], {
    env: { ...environment, DISPLAY, WAYLAND_DISPLAY, TAGWRIGHT_SAY_WHEN_SHOWN: SHOWN },
    stdio: ['ignore', 'pipe', 'pipe'],
  })
  let [wasShown, complaints] = [false, '']
  app.stdout.on('data', (chunk) => (wasShown ||= String(chunk).includes(SHOWN)))
  app.stderr.on('data', (chunk) => (complaints = (complaints + String(chunk)).slice(-4000)))
  const [status] = await once(app, 'close').catch((error: Error) => [(complaints = error.message)])
  if (wasShown || status === 0) return

  const library = /error while loading shared libraries: ([^:]+)/.exec(complaints)?.[1]
  if (library) throw noWindow(`Electron needs ${library}, which is missing.`, LIBRARIES)
  if (/Missing X server|cannot open display|platform failed to initialize/i.test(complaints)) {
    throw noWindow(
      `The display ${DISPLAY ?? WAYLAND_DISPLAY} does not answer.`,
      'Run this on a desktop, or over ssh -X.',
    )
  }
  if (/sandbox/i.test(complaints)) {
    throw noWindow(
      "The system does not allow Electron's sandbox.",
      'Allow unprivileged user namespaces, or make the chrome-sandbox beside Electron setuid root.',
    )
  }
  throw noWindow(`Electron ended without showing a window: ${complaints.trim().split('\n').at(-1)}`, LIBRARIES)
}
