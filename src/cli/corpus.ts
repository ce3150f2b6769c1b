import { join } from 'node:path'
import type { Command } from 'commander'
import { fetchCorpus, GITHUB, isFetched } from '../corpora/fetch.ts'
import { CORPUS_NAMES, CORPUS_SOURCES, corporaFolder } from '../corpora/sources.ts'
import { AnaphoraError, oneOf } from '../document/error.ts'
import { note, print, table } from './terminal.ts'

const STOP_SIGNALS = ['SIGINT', 'SIGTERM'] as const
const FETCHABLE = CORPUS_NAMES.filter((name) => CORPUS_SOURCES[name].snapshots.length > 0)

async function fetchAll(given: readonly string[], { mirror }: { readonly mirror: string }): Promise<void> {
  const names = given.length > 0 ? given.map((name) => oneOf('corpus to fetch', name, FETCHABLE)) : FETCHABLE
  const folder = corporaFolder()
  const controller = new AbortController()
  const stop = (): void => controller.abort(new AnaphoraError('interrupted', 'Stopped. No unfinished corpus was kept.'))
  for (const signal of STOP_SIGNALS) process.once(signal, stop)
  try {
    for (const [source, name] of new Map(names.map((name) => [CORPUS_SOURCES[name], name]))) {
      print(`${source.title}\n  Licence: ${source.licence}`)
      for (const { repository, commit } of source.snapshots) print(`  Source: ${repository} at ${commit.slice(0, 7)}`)
      const isThere = await isFetched(source, folder)
      if (!isThere) {
        note('  Downloading…')
        await fetchCorpus(name, source, { folder, mirror, signal: controller.signal })
      }
      print(`  ${isThere ? 'Already in' : 'Saved in'} ${join(folder, source.folder)}`)
    }
  } finally {
    for (const signal of STOP_SIGNALS) process.off(signal, stop)
  }
}

async function list(): Promise<void> {
  const folder = corporaFolder()
  const rows = CORPUS_NAMES.map(async (name) => {
    const source = CORPUS_SOURCES[name]
    return [name, (await isFetched(source, folder)) ? 'yes' : 'no', source.title, source.licence]
  })
  print(`${table([['name', 'here', 'corpus', 'licence'], ...(await Promise.all(rows))], 4)}\n\nFolder: ${folder}`)
}

export function define(command: Command): void {
  command
    .command('fetch')
    .description('download public corpora at their pinned commits, with git')
    .argument('[names...]', `any of ${FETCHABLE.join(', ')} (default: all)`)
    .option('--mirror <address>', 'an address or folder that has the repositories as OWNER/NAME', GITHUB)
    .addHelpText('after', '\nThey go into ANAPHORA_CORPORA if that is set, and otherwise into your cache folder.')
    .action(fetchAll)
  command.command('list').description('show the corpora, their licences, and which are here').action(list)
}
