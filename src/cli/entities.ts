import type { Command } from 'commander'
import { LIST_OPTIONS } from '../api/options.ts'
import { isFolderPath } from '../batch/output.ts'
import type { EntityList } from '../document/entity-list.ts'
import { AnaphoraError } from '../document/error.ts'
import { countsByDocument, ENTITY_LIST_FORMATS, entityListPieces } from '../formats/entity-list-write.ts'
import type { Cast } from '../names/cast/cast.ts'
import { entityListOf } from '../names/cast/list.ts'
import { renderEntitiesPage } from '../report/entities-page.ts'
import { runBatch, writesToTerminal } from './batch.ts'
import { addBatchOptions, type BatchFlags, formatOf } from './batch-options.ts'
import { addFlags } from './flags.ts'
import { inline } from './resolve-text.ts'
import { table, warn } from './terminal.ts'

interface EntitiesFlags extends BatchFlags {
  readonly minCount?: number
}

const FORMATS = [...ENTITY_LIST_FORMATS, 'html', 'text'] as const

const UNLISTED =
  'its mentions are all in other documents, so only its names and aliases are used. If these are the same files, give them by the same paths.'

function textOf({ entities }: EntityList): string {
  const rows = entities.map((entity) => [
    inline(entity.name, 36),
    inline(entity.aliases.join(', '), 36),
    entity.type,
    ...[entity.count, entity.quotations, countsByDocument(entity).size].map(String),
  ])
  return `${table([['Name', 'Aliases', 'Type', 'Mentions', 'Quotations', 'Documents'], ...rows], 3)}\n`
}

function warnOfRepeatedId(casts: readonly Cast[]): void {
  const ids = new Set<string>()
  const repeated = casts.find(({ id }) => ids.has(id) || !ids.add(id))
  if (!repeated) return
  const message = `several documents have the id "${inline(repeated.id, 60)}", so the list cannot tell their mentions apart. Give each its own.`
  warn({ code: 'repeated-id', message })
}

function run(inputs: readonly string[], flags: EntitiesFlags): Promise<void> {
  const to = (formatOf(flags, FORMATS) ?? (writesToTerminal(flags) ? 'text' : 'json')) as (typeof FORMATS)[number]
  if (flags.out !== undefined && isFolderPath(flags.out))
    throw new AnaphoraError('bad-option', 'There is one list for all the inputs. Give --out a file, not a folder.')
  if (flags.resume || flags.onError === 'record') {
    const message = `One list has no use for ${flags.resume ? '--resume' : '--on-error record'}. Run "anaphora resolve" with it, and give its results to this command.`
    throw new AnaphoraError('bad-option', message)
  }
  function whole(casts: readonly Cast[]): Iterable<string> {
    warnOfRepeatedId(casts)
    if (casts.length > 0 && casts.every(({ isUnlisted }) => isUnlisted))
      warn({ code: 'other-documents', message: UNLISTED, file: flags.known })
    const list = entityListOf(casts, flags.minCount ?? 1)
    if (to === 'html' || to === 'text') return [(to === 'html' ? renderEntitiesPage : textOf)(list)]
    return entityListPieces(list, to)
  }
  return runBatch(inputs, flags, { command: 'entities', to: 'whole', views: { whole } })
}

export function define(command: Command): void {
  addBatchOptions(addFlags(command, LIST_OPTIONS), FORMATS, 'text on a terminal and json in a pipe').action(run)
  for (const option of command.options) if (option.long === '--resume') option.hideHelp()
}
