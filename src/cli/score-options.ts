import { type Command, Option } from 'commander'
import { loadCorpus } from '../corpora/load.ts'
import type { AnnotatedDocument } from '../document/entity.ts'
import { AnaphoraError, type WarningListener } from '../document/error.ts'
import { READABLE_FORMATS } from '../formats/format.ts'
import { nameOf, STDIN } from '../node/files.ts'
import {
  MATCHES,
  type Match,
  MISSING_HEADS,
  type MissingHeads,
  PRESET_NAMES,
  type Preset,
  type ScoreOptions,
} from '../score/settings.ts'
import type { ResamplingOptions } from '../score/significance.ts'
import { note, warn } from './terminal.ts'

export interface ScoringFlags {
  readonly match?: Match
  readonly keepSingletons?: boolean
  readonly dropSingletons?: boolean
  readonly preset?: Preset
  readonly missingHeads?: MissingHeads
}

export interface SideFlags {
  readonly keyFormat?: string
  readonly responseFormat?: string
}

export interface ScoreFlags extends ScoringFlags, SideFlags, ResamplingOptions {
  readonly json?: boolean
  readonly perDocument?: boolean
  readonly intervals?: boolean
  readonly compare?: string
}

/** One result, for programs and for people. */
export interface Printout {
  readonly data: unknown
  readonly tables: readonly string[]
}

/** The options of every command that scores. */
export function addScoringOptions(command: Command): Command {
  const match = 'how mentions must agree (default: head for a CoNLL-U key, else exact)'
  const keep = 'score entities of one mention (the default, unless the key is CoNLL-U)'
  const preset = 'conll2012: exact, no singletons; corefud: head, no singletons; litbank: exact, singletons'
  const heads = "where a file gives no heads: take them from trees (default), or as CorefUD's scorer does"
  return command
    .addOption(new Option('--match <how>', match).choices(MATCHES))
    .addOption(new Option('--keep-singletons', keep).conflicts('dropSingletons'))
    .option('--drop-singletons', 'leave out entities of one mention, on both sides')
    .addOption(new Option('--preset <name>', preset).choices(PRESET_NAMES))
    .addOption(new Option('--missing-heads <from>', heads).choices(MISSING_HEADS))
}

/** The arguments of a command that reads a key and a response. */
export function addSides(command: Command): Command {
  const format = (side: string): Option =>
    new Option(`--${side}-format <format>`, `the ${side}'s format, if it is not detected`).choices(READABLE_FORMATS)
  return command
    .argument('<key>', 'the right answers: a file, a folder, or a corpus such as gum:dev')
    .argument('<response>', 'the answers to judge: a file, a folder, or - for standard input')
    .addOption(format('key'))
    .addOption(format('response'))
}

const MOST_WARNINGS_OF_A_KIND = 20

/** Skips repeats, since a comparison goes through the key twice, and floods, which would bury the result. */
export function sparingWarner(): WarningListener {
  const seen = new Map<string, Set<string>>()
  return (warning) => {
    const ofKind = seen.get(warning.code) ?? new Set()
    const identity = JSON.stringify(warning)
    if (ofKind.has(identity)) return
    seen.set(warning.code, ofKind.add(identity))
    if (ofKind.size <= MOST_WARNINGS_OF_A_KIND) warn(warning)
    else if (ofKind.size === MOST_WARNINGS_OF_A_KIND + 1)
      note(`warning: further ${warning.code} warnings are not shown.`)
  }
}

export function scoreOptionsOf(flags: ScoringFlags): ScoreOptions {
  const { match, preset, missingHeads } = flags
  const singletons = flags.dropSingletons ? false : flags.keepSingletons
  return { match, singletons, preset, missingHeads, onWarning: sparingWarner() }
}

/** `responses` are the paths that will be read after it. */
export async function loadKey(
  path: string,
  responses: readonly (string | undefined)[],
  { keyFormat }: SideFlags,
): Promise<AnnotatedDocument[]> {
  if ([path, ...responses].filter((each) => each === STDIN).length > 1) {
    throw new AnaphoraError('bad-option', 'Standard input can be read only once. Give the other side as a file.')
  }
  const keys = await loadCorpus(path, { format: keyFormat, role: 'key', onWarning: warn })
  if (keys.length > 0) return keys
  throw new AnaphoraError('empty-key', 'the key has no documents. Check the path.', { file: nameOf(path) })
}

export function loadResponse(path: string, { responseFormat }: SideFlags): Promise<AnnotatedDocument[]> {
  return loadCorpus(path, { format: responseFormat, role: 'response', onWarning: warn })
}
