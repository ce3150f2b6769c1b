#!/usr/bin/env node
import { readFileSync } from 'node:fs'
import { Command, CommanderError } from 'commander'
import { AnaphoraError, messageOf } from '../document/error.ts'
import { guardInputs } from './outputs.ts'
import { note, printable } from './terminal.ts'

/** What each command's file exports. */
interface CommandModule {
  /** Adds the command's arguments, options and action. */
  define(command: Command): void | Promise<void>
}

/** Each command is defined in the file of its name, `experiment hall` in `experiment-hall.ts`. */
const COMMANDS: Readonly<Record<string, string>> = {
  resolve: 'find what every name, description and pronoun refers to',
  rewrite: 'replace pronouns with names',
  chunk: 'split text into passages that make sense on their own',
  entities: 'list who and what is in a book or a folder',
  serve: 'answer requests over HTTP',
  score: 'score a response against a key',
  errors: 'classify the wrong decisions of a response',
  convert: 'convert between corpus formats',
  evaluate: 'score an engine on a corpus',
  train: 'train a model on annotated documents',
  corpus: 'manage the public corpora',
  experiment: "repeat the papers' experiments",
  'experiment hall': "Hall's (2001) cross-validation and further work",
  'experiment ng': "Ng's (2004) grid of anaphoricity systems",
  'experiment bad-heads': "mine Hall's bad head nouns from unlabelled text",
}

const EXIT_FAILURE = 1
const EXIT_USAGE = 2

async function buildProgram(args: readonly string[]): Promise<Command> {
  const manifest = readFileSync(new URL('../../package.json', import.meta.url), 'utf8')
  const { version } = JSON.parse(manifest) as { version: string }
  const program = new Command('anaphora').description('Coreference resolution for English.').version(version)
  guardInputs(program).exitOverride().showHelpAfterError('Add --help for usage.')
  program.configureOutput({ outputError: (message, write) => write(printable(message)) })
  const asked = `${args.filter((arg) => arg !== 'help').join(' ')} `
  const groups = new Map<string | undefined, Command>([[undefined, program]])
  for (const [path, summary] of Object.entries(COMMANDS)) {
    const names = path.split(' ')
    const command = groups.get(names.at(-2))!.command(names.at(-1)!).description(summary)
    groups.set(path, command)
    const isGroup = Object.keys(COMMANDS).some((other) => other.startsWith(`${path} `))
    // Only the command that was asked for is loaded, which keeps start-up short.
    if (!isGroup && asked.startsWith(`${path} `)) {
      const extension = import.meta.url.slice(import.meta.url.lastIndexOf('.'))
      const module = (await import(`./${names.join('-')}${extension}`)) as CommandModule
      await module.define(command)
    }
  }
  return program
}

// A reader that has seen enough, such as `head`, closes the pipe; that is no failure.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') note(`error: cannot write to standard output: ${error.message}`)
  process.exit(error.code === 'EPIPE' ? 0 : EXIT_FAILURE)
})

try {
  await (await buildProgram(process.argv.slice(2))).parseAsync()
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : EXIT_USAGE
  } else {
    note(`error: ${process.env.ANAPHORA_DEBUG && error instanceof Error ? error.stack : messageOf(error)}`)
    process.exitCode = error instanceof AnaphoraError && error.code === 'bad-option' ? EXIT_USAGE : EXIT_FAILURE
  }
}
