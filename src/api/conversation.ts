import type { Message } from '../text/messages.ts'
import type { Turn } from '../text/segment-layout.ts'
import { type ConversationState, checkState, NEW_STATE } from './conversation-state.ts'
import type { TurnOptions, TurnResult } from './conversation-turn.ts'
import type { Pipeline } from './pipeline.ts'

export type { TurnOptions, TurnRange, TurnResult } from './conversation-turn.ts'

/** A chat that is resolved as it goes, at a cost for each turn that does not grow. */
export interface Conversation {
  /** Reads the next turn. Calls are taken in order, and one that fails changes nothing. */
  add(turn: Message | Turn, options?: TurnOptions): Promise<TurnResult>
  /** The state after the turns that have been answered, from which `resolver.conversation` goes on. */
  toJSON(): ConversationState
}

/** `settingsFor` checks the options of a call, and adds the defaults. */
export function conversationOf(
  pipeline: Pipeline,
  saved: unknown,
  settingsFor: (options: TurnOptions | undefined) => TurnOptions,
): Conversation {
  let state = saved === undefined || saved === null ? NEW_STATE : checkState(saved)
  let previous: Promise<unknown> = Promise.resolve()
  return {
    add(turn, options) {
      const answered = previous.then(async () => {
        const { advance } = await import('./conversation-turn.ts')
        const [answer, next] = await advance(pipeline, state, turn, settingsFor(options))
        state = next
        return answer
      })
      previous = answered.catch(() => undefined)
      return answered
    },
    toJSON: () => structuredClone(state),
  }
}
