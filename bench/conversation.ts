import type { Resolver, Turn } from '../src/api/public.ts'
import { print, table } from '../src/cli/terminal.ts'
import { loadCorpus } from '../src/corpora/load.ts'
import { rangeOf, type TextRange } from '../src/document/document.ts'
import type { AnnotatedDocument } from '../src/document/entity.ts'
import { oneOf } from '../src/document/error.ts'
import { createResolver } from '../src/node/index.ts'
import { conllOf } from './peers/accuracy.ts'
import type { Cluster } from './peers/driver.ts'

const TURNS = [100, 500]
/** One turn may be long or short, so each figure is the mean of so many, and both are taken over the same texts. */
const SAMPLE = 20

function turnsOf({ document }: AnnotatedDocument): (Turn & TextRange)[] {
  const turns: (Turn & TextRange)[] = []
  for (const sentence of document.sentences) {
    const { speaker = '' } = sentence
    const { start, end } = rangeOf(document, sentence)
    const from = turns.at(-1)?.speaker === speaker ? turns.pop()!.start : start
    turns.push({ speaker, start: from, end, text: document.text.slice(from, end) })
  }
  return turns
}

/** A chat made of real conversations, one after another, in which the turns before each measure are the same. */
async function cost(resolver: Resolver, keys: readonly AnnotatedDocument[]): Promise<void> {
  const spoken = keys.flatMap(turnsOf).filter(({ text }) => text.length < 300)
  const chat = resolver.conversation()
  const figures: [milliseconds: number, bytes: number][] = []
  let turn = 0
  for (const last of TURNS) {
    let [time, bytes] = [0, 0]
    for (; turn < last; turn++) {
      const { speaker, text } = spoken[(last - turn <= SAMPLE ? turn - last + TURNS[0]! : turn) % spoken.length]!
      const started = process.cpuUsage()
      await chat.add({ speaker, text })
      const { user, system } = process.cpuUsage(started)
      if (last - turn > SAMPLE) continue
      time += (user + system) / 1000 / SAMPLE
      bytes += Buffer.byteLength(JSON.stringify(chat)) / SAMPLE
    }
    figures.push([time, bytes])
  }
  const [early, late] = figures as [[number, number], [number, number]]
  const row = (name: string, at: 0 | 1): string[] => [
    name,
    early[at].toFixed(0),
    late[at].toFixed(0),
    (late[at] / early[at]).toFixed(2),
  ]
  print(table([['', ...TURNS.map((count) => `Turn ${count}`), 'Ratio'], row('CPU (ms)', 0), row('Saved (bytes)', 1)]))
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
