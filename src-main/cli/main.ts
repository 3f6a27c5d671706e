#!/usr/bin/env node
import { existsSync } from 'node:fs'
import { resolve } from 'node:path'
import { Command } from 'commander'
import { describeProblem, problemOf } from '../errors'
import { manifest } from '../workbench/installation'
import { addAnnotationCommands } from './annotation-commands'
import { addAnnotatorCommands } from './annotators'
import { addAuditCommand } from './audit'
import { addCommands, withProject } from './commands'
import { addExperimentCommand } from './experiment'
import { overwriteOption } from './options'
import { addProjectCommands } from './project-commands'
import { addProofreadCommand } from './proofread'
import { showSample } from './sample'
import { addSearchCommand } from './search'
import { addEvaluateCommand } from './taggers'
import { say } from './terminal'
import { openWindow } from './window'

const { version, description } = manifest()

const program = new Command('tagwright')
  .description(description)
  .version(version)
  .helpCommand(true)
  .enablePositionalOptions()
  .configureOutput({ outputError: (message, write) => write(message.replace(/^error:/, 'tagwright:')) })

addCommands(program)
addAnnotationCommands(program)
addAuditCommand(program)
addProofreadCommand(program)
addAnnotatorCommands(program)
addSearchCommand(program)
addEvaluateCommand(program)
addProjectCommands(program)
addExperimentCommand(program)

program
  .command('sample')
  .description('open the window on Moby Dick, or tag it in the terminal where no window can open')
  .option('--terminal', 'do not try the window')
  .addOption(overwriteOption())
  .action(showSample)

program.argument('[project]', 'open the window, on this project').action(async (project?: string) => {
  if (project && !existsSync(project) && !/[./\\]/.test(project)) {
    const commands = program.commands.map((command) => command.name()).join(', ')
    program.error(`error: "${project}" is neither a command nor a project. The commands are: ${commands}.`)
  }
  // An invalid project is reported here in the terminal, before the window opens.
  if (project) await withProject(project, async () => {})
  await openWindow(project ? [resolve(project)] : [])
})

// A reader such as `head` may stop early.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') say(`tagwright: The output could not be written (${error.code}).`)
  process.exit(error.code === 'EPIPE' ? 0 : 1)
})

let running = program
program.hook('preAction', (_, command) => void (running = command))

function withFlag(option: string): string | undefined {
  const flag = running.options.find((candidate) => candidate.attributeName() === option)
  return flag && ` with ${flag.long}`
}

try {
  await program.parseAsync()
} catch (error) {
  const problem = problemOf(error)
  say(`tagwright: ${describeProblem(problem, withFlag)}`)
  process.exitCode = problem.code === 'cancelled' ? 130 : 1
}
