import * as v from 'valibot'
import { AnaphoraError, messageOf } from '../document/error.ts'
import { COUNT } from '../document/option.ts'
import { checked } from './input.ts'

export const STATE_VERSION = 1

/** Far above what is ever saved, so that these can change. They bound the work that a forged state can ask for. */
const MOST_EXCERPTS = 200
const MOST_CHARACTERS = 50_000

const EXCERPT = v.object({
  /** The position in the conversation of the turn that it is from. */
  turn: COUNT,
  speaker: v.string(),
  /** Where in that turn it starts. */
  offset: v.object({ utf16: COUNT, codepoints: COUNT }),
  text: v.string(),
  /** The head word of each mention, in UTF-16 offsets into `text`, and the id that its entity was given. */
  heads: v.array(v.tuple([COUNT, COUNT, v.string()])),
})
const NOTE = v.object({
  ...EXCERPT.entries,
  /** The entities that it is kept for: those that it names, and those that it only describes. */
  names: v.array(v.string()),
  describes: v.array(v.string()),
  /** The words that call it to mind. */
  cues: v.array(v.string()),
  /** The last turn to mention one of its entities. */
  lastUse: COUNT,
})
const STATE = v.object({
  version: v.literal(STATE_VERSION),
  turnCount: COUNT,
  entityCount: COUNT,
  notes: v.array(NOTE),
  recent: v.array(EXCERPT),
})

/** A turn, or some sentences of one. */
export type Excerpt = v.InferOutput<typeof EXCERPT>
/** An older sentence, which is read again when its entities come up. */
export type Note = v.InferOutput<typeof NOTE>
/** All that a conversation remembers. It holds text and ids, and nothing that depends on the model. */
export type ConversationState = v.InferOutput<typeof STATE>

export const NEW_STATE: ConversationState = {
  version: STATE_VERSION,
  turnCount: 0,
  entityCount: 0,
  notes: [],
  recent: [],
}

const REMEDY = 'Give what toJSON() returned, unchanged, or start a new conversation.'

function stateOf(saved: unknown): ConversationState {
  const value: unknown = typeof saved === 'string' ? JSON.parse(saved) : saved
  const { version } = checked(v.object({ version: COUNT }), value, 'bad-state', 'state')
  if (version > STATE_VERSION) {
    const message = `This conversation was saved in version ${version}, and this release reads up to ${STATE_VERSION}. Upgrade anaphora.`
    throw new AnaphoraError('unsupported-version', message)
  }
  const state = checked(STATE, value, 'bad-state', 'state')
  const excerpts = [...state.notes, ...state.recent]
  if (excerpts.length > MOST_EXCERPTS || excerpts.reduce((sum, { text }) => sum + text.length, 0) > MOST_CHARACTERS)
    throw new Error('state holds more text than is ever saved.')
  for (const list of ['notes', 'recent'] as const) {
    state[list].forEach(({ turn, text, heads }, index) => {
      if (turn >= state.turnCount) throw new Error(`state.${list}[${index}].turn is past state.turnCount.`)
      if (heads.some(([start, end]) => start >= end || end > text.length))
        throw new Error(`state.${list}[${index}].heads points outside its text.`)
    })
  }
  return state
}

/** A checked copy of what `toJSON` returned, or of its JSON. */
export function checkState(saved: unknown): ConversationState {
  try {
    return stateOf(saved)
  } catch (cause) {
    if (cause instanceof AnaphoraError && cause.code !== 'bad-state') throw cause
    const reason = cause instanceof SyntaxError ? 'it is not valid JSON.' : messageOf(cause)
    throw new AnaphoraError('bad-state', `The saved conversation is damaged: ${reason} ${REMEDY}`, { cause })
  }
}
