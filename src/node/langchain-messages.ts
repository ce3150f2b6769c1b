import { type BaseMessage, type BaseMessageLike, coerceMessageLikeToMessage } from '@langchain/core/messages'
import { Runnable, type RunnableConfig } from '@langchain/core/runnables'
import type { MessagesInput } from '../api/input.ts'
import { checkOptions, checkRewriteOptions, type LoadOptions, type ResolveOptions } from '../api/options.ts'
import type { Resolver } from '../api/resolver.ts'
import { AnaphoraError, messageOf } from '../document/error.ts'
import type { RewriteOptions } from '../rewrite/options.ts'
import { type Message, turnOf } from '../text/messages.ts'
import { rewrite } from './index.ts'

export interface AnaphoraStandaloneOptions
  extends LoadOptions,
    ResolveOptions,
    RewriteOptions,
    Pick<MessagesInput, 'format' | 'known'> {
  /** A loaded model, in place of `engine` and `model`. The caller disposes of it. */
  readonly resolver?: Resolver | undefined
}

/** The messages so far; LangGraph's state; or the input of LangChain's history-aware retriever. */
export type ChatInput =
  | readonly BaseMessageLike[]
  | { readonly messages: readonly BaseMessageLike[] }
  | { readonly input: string; readonly chat_history?: readonly BaseMessageLike[] | undefined }

const ROLES: Readonly<Record<string, string>> = { human: 'user', ai: 'assistant' }
/** Older messages are not read once there are this many, of this much text, so a long chat costs no more. */
const ENOUGH = { messages: 5, characters: 6000 }

function plain(given: BaseMessageLike, index: number): Message {
  try {
    const message: BaseMessage & { role?: string } = coerceMessageLikeToMessage(given)
    const role = message.role ?? message.getType()
    return { role: ROLES[role] ?? role, name: message.name, content: message.content } as Message
  } catch (cause) {
    throw new AnaphoraError('bad-input', `messages[${index}] is no message: ${messageOf(cause)}`, { cause })
  }
}

function latestOf(chat: ChatInput): Message[] {
  const { messages, input, chat_history: history = [] } = Array.isArray(chat) ? { messages: chat } : Object(chat)
  const all: unknown = messages ?? (typeof input === 'string' && Array.isArray(history) && [...history, input])
  if (!Array.isArray(all) || all.length === 0)
    throw new AnaphoraError('bad-input', 'Give a list of messages, { messages }, or { input, chat_history }.')
  const latest: Message[] = []
  let [count, length] = [0, 0]
  for (let index = all.length - 1; index >= 0 && (count < ENOUGH.messages || length < ENOUGH.characters); index--) {
    latest.unshift(plain(all[index], index))
    const { text } = turnOf(latest[0]!)
    count += Number(text !== '')
    length += text.length
  }
  return latest
}

/**
 * Gives the text of a chat's last message, rewritten to stand alone.
 * @example new AnaphoraStandalone().pipe(retriever).invoke(messages)
 */
export class AnaphoraStandalone extends Runnable<ChatInput, string> {
  lc_namespace = ['anaphora', 'runnables']
  readonly #options: AnaphoraStandaloneOptions

  constructor(options: AnaphoraStandaloneOptions = {}) {
    super()
    checkOptions(options)
    checkRewriteOptions(options)
    this.#options = options
  }

  invoke(chat: ChatInput, config?: Partial<RunnableConfig>): Promise<string> {
    const { resolver = { rewrite }, format, known, ...options } = this.#options
    const signal = config?.signal ?? options.signal
    const work = async (given: ChatInput): Promise<string> => {
      const { turns } = await resolver.rewrite({ messages: latestOf(given), format, known }, { ...options, signal })
      return turns!.at(-1)!.text
    }
    return this._callWithConfig(work, chat, config)
  }
}
