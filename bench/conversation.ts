import { RECENT } from '../src/api/conversation-memory.ts'
import type { Resolver, Turn } from '../src/api/public.ts'
import { print, table } from '../src/cli/terminal.ts'
import { loadCorpus } from '../src/corpora/load.ts'
import type { TextRange } from '../src/document/document.ts'
import type { AnnotatedDocument } from '../src/document/entity.ts'
import { oneOf } from '../src/document/error.ts'
import { createResolver } from '../src/node/index.ts'
import { conllOf } from './peers/accuracy.ts'
import type { Cluster } from './peers/driver.ts'
import { cpuStopwatch } from './stopwatch.ts'
import { turnsOf } from './text.ts'

const TURNS = [100, 500]
/** One turn may be long or short, so each figure is the mean of so many, and both are taken over the same texts. */
const SAMPLE = 20
/** A turn is read after the recent ones, so those are the same too. Only what is older differs. */
const REPEATED = SAMPLE + RECENT.excerpts

/** Two chats made of real conversations, one after another. They take their last turns alternately, since a machine's speed drifts. */
async function cost(resolver: Resolver, keys: readonly AnnotatedDocument[]): Promise<void> {
  const spoken = keys
    .flatMap(turnsOf)
    .filter(({ text }) => text.length < 300)
    .map(({ speaker, text }) => ({ speaker, text }))
  const turnAt = (turn: number): Turn => spoken[turn % spoken.length]!
  const chats = TURNS.map((last) => ({ last, chat: resolver.conversation(), milliseconds: 0, bytes: 0 }))
  for (const { last, chat } of chats) for (let turn = 0; turn < last - REPEATED; turn++) await chat.add(turnAt(turn))
  for (let left = REPEATED; left > 0; left--) {
    for (const each of chats) {
      const elapsed = cpuStopwatch()
      await each.chat.add(turnAt(TURNS[0]! - left))
      if (left > SAMPLE) continue
      each.milliseconds += (1000 * elapsed()) / SAMPLE
      each.bytes += Buffer.byteLength(JSON.stringify(each.chat)) / SAMPLE
    }
  }
  const [early, late] = [chats[0]!, chats[1]!]
  const row = (name: string, at: 'milliseconds' | 'bytes'): string[] => [
    name,
    early[at].toFixed(0),
    late[at].toFixed(0),
    (late[at] / early[at]).toFixed(2),
  ]
  print(
    table([
      ['', ...TURNS.map((count) => `Turn ${count}`), 'Ratio'],
      row('CPU (ms)', 'milliseconds'),
      row('Saved (bytes)', 'bytes'),
    ]),
  )
}

async function accuracy(resolver: Resolver, keys: readonly AnnotatedDocument[]): Promise<void> {
  const [whole, stepwise]: [Cluster[][], Cluster[][]] = [[], []]
  for (const key of keys) {
    const turns = turnsOf(key)
    const moved = (mention: TextRange & { head: TextRange }, by: number) => ({
      start: mention.start + by,
      end: mention.end + by,
      head: { start: mention.head.start + by, end: mention.head.end + by },
    })
    const given = turns.map(({ speaker, text }) => ({ speaker, text }))
    const result = await resolver.resolve({ turns: given })
    whole.push(
      result.entities.map(({ mentions }) =>
        mentions.map((each) => moved(each, turns[each.turn!]!.start - result.turns![each.turn!]!.start)),
      ),
    )
    const chat = resolver.conversation()
    const found = new Map<string, Cluster>()
    for (const [turn, own] of given.entries()) {
      for (const { id, mentions } of (await chat.add(own)).entities)
        found.set(id, [...(found.get(id) ?? []), ...mentions.map((each) => moved(each, turns[turn]!.start))])
    }
    stepwise.push([...found.values()])
  }
  const [name, scores] = [
    `CoNLL F1, ${keys.length} documents`,
    [whole, stepwise].map((each) => (100 * conllOf(keys, each)).toFixed(1)),
  ]
  print(
    table([
      ['', 'Whole', 'Turn by turn'],
      [name, ...scores],
    ]),
  )
}

/** What a turn costs early and late in a chat, and what is lost by going turn by turn. Further arguments: a part, and a model. */
export async function run(): Promise<void> {
  const parts = { cost, accuracy }
  const [part = 'all', model] = process.argv.slice(3)
  oneOf('part', part, ['all', ...Object.keys(parts)])
  const keys = (await loadCorpus('gum:dev')).filter(
    ({ document }) => new Set(document.sentences.flatMap(({ speaker }) => speaker ?? [])).size > 1,
  )
  const resolver = await createResolver({ model, threads: 1 })
  for (const [name, measure] of Object.entries(parts))
    if (part === 'all' || part === name) await measure(resolver, keys)
  await resolver.dispose()
}
