import type { TurnOptions, TurnResult } from '../api/conversation.ts'
import type { ConversationState } from '../api/conversation-state.ts'
import type { Resolver } from '../api/resolver.ts'
import { AnaphoraError } from '../document/error.ts'
import type { Message } from '../text/messages.ts'
import type { Turn } from '../text/segment.ts'

interface TurnRequest extends Pick<TurnOptions, 'known' | 'format'> {
  readonly message?: Message
  readonly turn?: Turn
  readonly state?: ConversationState
}

/** Answers one turn of a conversation whose state the client holds. The library checks the request's fields. */
export async function addTurn(
  resolver: Resolver,
  request: unknown,
  options: TurnOptions,
): Promise<TurnResult & { readonly state: ConversationState }> {
  const { message, turn, state, known, format } = request as TurnRequest
  if ((message === undefined) === (turn === undefined))
    throw new AnaphoraError('bad-input', 'The body must have either "message" or "turn".')
  const chat = resolver.conversation(state, { ...options, known, format })
  return { ...(await chat.add(message ?? turn!)), state: chat.toJSON() }
}
