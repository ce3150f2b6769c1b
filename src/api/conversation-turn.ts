import { firstEndingAfter, type TextRange } from '../document/document.ts'
import { offsetConverter } from '../document/offsets.ts'
import type { ResultEntity, ResultMention } from '../document/result.ts'
import type { ResolvedEntity } from '../names/entities.ts'
import { indexOfKnown, type KnownEntity } from '../resolve/known-index.ts'
import { applyEdits, createEditor } from '../rewrite/editor.ts'
import type { RewriteOptions } from '../rewrite/options.ts'
import type { Edit } from '../rewrite/types.ts'
import { MESSAGE, type Message, turnOf, withText } from '../text/messages.ts'
import { TURN_SEPARATOR, type Turn } from '../text/segment-layout.ts'
import { contextFor, type Placed, remembered } from './conversation-memory.ts'
import type { ConversationState, Excerpt } from './conversation-state.ts'
import { checked, TURN, type TurnsInput } from './input.ts'
import type { ResolveOptions } from './options.ts'
import { checkLength, type Pipeline, type Resolved } from './pipeline.ts'
import { locator, resultOf, rounded } from './result.ts'

export interface TurnOptions extends Omit<ResolveOptions, 'explain'>, RewriteOptions, Pick<TurnsInput, 'format'> {
  /** Entities that any turn may mention, besides the resolver's own. They are not saved. */
  readonly known?: readonly Omit<KnownEntity, 'mentions'>[] | undefined
}

/** Offsets into the text of one turn, which is given by its position in the conversation. */
export interface TurnRange extends TextRange {
  readonly turn: number
}

/** What is made of one turn. Offsets refer to its own original text, and ids hold for the whole conversation. */
export interface TurnResult {
  /** Its position in the conversation, from 0. */
  readonly turn: number
  /** The turn, standing alone. */
  readonly text: string
  readonly edits: readonly (Edit & { readonly source: TurnRange })[]
  /** Those that it mentions, with its mentions of them. */
  readonly entities: readonly (Omit<ResultEntity, 'mentions'> & {
    readonly mentions: readonly (ResultMention & { readonly nameSource?: TurnRange })[]
  })[]
  /** If it was given as a message: that, with its new text. */
  readonly message?: Message
}

/** Begins the id of an entity of the context that no answer has reported. */
const UNHEARD = 'earlier '

/**
 * Gives each entity the id that most of its earlier mentions were given, so that no answer is revised.
 * `pinned` are the ids of the caller's own entities.
 */
function idsOf({ document, entities }: Resolved, context: readonly Placed[], pinned: ReadonlySet<string | undefined>) {
  const heads = context.flatMap(({ excerpt, start }) =>
    excerpt.heads.map(([from, , id]) => [start + from, id] as const),
  )
  const given = new Map(heads)
  const ids = new Map<string, string>()
  for (const { id, mentions } of entities) {
    const votes = new Map<string, number>()
    for (const { head, coordinated } of mentions) {
      // A coordination shares its head with its first conjunct, and is filed one character on.
      const earlier = given.get(document.words[head]!.start + Number(coordinated))
      // Of two that are level, the later wins.
      if (earlier !== undefined) votes.set(earlier, (votes.get(earlier) ?? 0) + 1 + head / document.words.length)
    }
    const [best] = [...votes].sort((a, b) => b[1] - a[1])
    if (pinned.has(id) || best) ids.set(id, pinned.has(id) ? id : best![0])
  }
  return ids
}

/** An excerpt with the ids of its mentions. Those that it has stay. */
function withHeads({ document }: Resolved, entities: readonly ResolvedEntity[], { excerpt, start }: Placed): Placed {
  const heads = new Map(excerpt.heads.map((head) => [head[0], head]))
  for (const { id, mentions } of entities) {
    for (const { head, coordinated } of mentions) {
      const word = document.words[head]!
      const [from, to] = [word.start - start + Number(coordinated), word.end - start]
      if (word.start >= start && from < to && to <= excerpt.text.length && !heads.has(from))
        heads.set(from, [from, to, id])
    }
  }
  return { start, excerpt: { ...excerpt, heads: [...heads.values()].sort((a, b) => a[0] - b[0]) } }
}

/** The last turn's part of what was found. Entities that this reading parts, and earlier ones did not, stay one. */
function answerOf(reading: Resolved, placed: readonly Placed[], options: TurnOptions, message?: Message): TurnResult {
  const { document } = reading
  const { offsets = 'utf16' } = options
  const { toCaller } = offsetConverter(document.text, offsets)
  const { excerpt: own, start: base } = placed.at(-1)!
  const ranges = placed.map(({ excerpt, start }) => ({ start, end: start + excerpt.text.length }))
  function located(range: TextRange): TurnRange {
    const { excerpt, start: from } = placed[firstEndingAfter(ranges, range.start)]!
    const shift = excerpt.offset[offsets] - toCaller({ start: from, end: from }).start
    const { start, end } = toCaller(range)
    return { turn: excerpt.turn, start: start + shift, end: end + shift }
  }
  const moved = <T extends TextRange>(range: T): T => {
    const { start, end } = located(range)
    return { ...range, start, end }
  }
  const edits = createEditor(reading, options, locator(document, 'utf16')).editsIn(ranges.at(-1)!)
  const textAt = ({ start, end }: TextRange): string =>
    applyEdits(document.text, { start: base + start, end: base + end }, edits)
  const entities = new Map<string, TurnResult['entities'][number]>()
  for (const entity of resultOf(reading, 'utf16').entities) {
    const mentions = entity.mentions
      .filter(({ start }) => start >= base)
      .map(({ nameSource, ...mention }) => ({
        ...moved(mention),
        head: moved(mention.head),
        turn: own.turn,
        ...(mention.parts && { parts: mention.parts.map(moved) }),
        ...(nameSource && { nameSource: located(nameSource) }),
      }))
    if (mentions.length === 0 || (options.singletons === false && entity.mentions.length === 1)) continue
    const same = entities.get(entity.id)
    const all = [...(same?.mentions ?? []), ...mentions].sort((a, b) => a.start - b.start)
    entities.set(entity.id, { ...(same?.name ? same : entity), mentions: all })
  }
  return {
    turn: own.turn,
    text: textAt({ start: 0, end: own.text.length }),
    edits: edits.map((edit) => ({
      ...moved(edit),
      source: located(edit.source),
      confidence: rounded(edit.confidence),
    })),
    entities: [...entities.values()].sort((a, b) => a.mentions[0]!.start - b.mentions[0]!.start),
    ...(message && { message: withText(message, textAt) }),
  }
}

/** Reads one turn after what the state remembers. The same state and turn always give the same answer and state. */
export async function advance(
  pipeline: Pipeline,
  state: ConversationState,
  given: Message | Turn,
  options: TurnOptions,
): Promise<[TurnResult, ConversationState]> {
  const isTurn = typeof given === 'object' && given !== null && 'speaker' in given && !('role' in given)
  checked(isTurn ? TURN : MESSAGE, given, 'bad-input', isTurn ? 'turn' : 'message')
  const message = isTurn ? undefined : (given as Message)
  const { speaker, text } = message ? turnOf(message) : (given as Turn)
  checkLength(text.length, options)
  const [turn, turnCount] = [state.turnCount, state.turnCount + 1]
  if (text.trim() === '') {
    const answer = { turn, text, edits: [], entities: [], ...(message && { message: { ...message } }) }
    return [answer, { ...state, turnCount }]
  }
  const own: Excerpt = { turn, speaker, offset: { utf16: 0, codepoints: 0 }, text, heads: [] }
  const turns = [...contextFor(state, speaker, text), own]
  const placed: Placed[] = []
  let length = 0
  for (const excerpt of turns) {
    placed.push({ excerpt, start: length })
    length += excerpt.text.length + TURN_SEPARATOR.length
  }
  const { known = [], format } = options
  const settings = { ...options, singletons: true, explain: false, maxLength: Infinity }
  const resolved = await pipeline.resolveInput({ turns, known, format }, settings)

  const pinned = indexOfKnown(known).ids
  const ids = idsOf(resolved, placed, pinned)
  let { entityCount } = state
  const start = resolved.document.words.findIndex((word) => word.start >= placed.at(-1)!.start)
  const mentioned = resolved.entities.filter(({ mentions }) => start >= 0 && mentions.at(-1)!.start >= start)
  for (const id of mentioned.flatMap(({ id, splitAntecedents = [] }) => [id, ...splitAntecedents])) {
    if (ids.has(id)) continue
    while (pinned.has(`e${entityCount}`)) entityCount++
    ids.set(id, `e${entityCount++}`)
  }
  const idOf = (id: string): string => ids.get(id) ?? UNHEARD + id
  const entities = resolved.entities.map((entity) => ({
    ...entity,
    id: idOf(entity.id),
    ...(entity.splitAntecedents && { splitAntecedents: entity.splitAntecedents.map(idOf) }),
  }))
  const labelled = entities.filter(({ id }) => !id.startsWith(UNHEARD))
  const quotations = resolved.quotations.map(({ speaker, addressee, ...rest }) => ({
    ...rest,
    speaker: speaker && idOf(speaker),
    addressee: addressee && idOf(addressee),
  }))
  const recent = placed
    .filter(({ excerpt }) => excerpt === own || state.recent.includes(excerpt))
    .map((each) => withHeads(resolved, labelled, each))
  const memory = remembered({ document: resolved.document, entities: labelled }, recent, state.notes)
  return [
    answerOf({ ...resolved, entities, quotations }, placed, options, message),
    { ...state, turnCount, entityCount, ...memory },
  ]
}
