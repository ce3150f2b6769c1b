import type { ConversationState } from '../src/api/public.ts'
import type { TurnReply, TurnRequest } from './messages.ts'
import { rewrittenNodes } from './rewritten.ts'

type Ask = (request: Omit<TurnRequest, 'engine'>) => Promise<TurnReply>

const node = (tag: string, className: string, ...children: (Node | string)[]): HTMLElement => {
  const made = Object.assign(document.createElement(tag), { className })
  made.append(...children)
  return made
}

/** Runs the chat in `card`. The page holds its state, so it outlives a worker and a change of engine. */
export function startChat(card: HTMLElement, ask: Ask): void {
  const part = <T extends HTMLElement>(id: string): T => card.querySelector<T>(`#chat-${id}`)!
  const [log, status, input] = [part('log'), part('status'), part<HTMLInputElement>('text')]
  const [send, clear] = [part<HTMLButtonElement>('send'), part<HTMLButtonElement>('clear')]
  let state: ConversationState | undefined

  part('form').onsubmit = async (event) => {
    event.preventDefault()
    const message = { role: part<HTMLSelectElement>('role').value, content: input.value }
    if (message.content.trim() === '') return
    send.disabled = clear.disabled = input.readOnly = true
    status.textContent = 'Working'
    const reply = await ask({ state, message })
    send.disabled = clear.disabled = input.readOnly = false
    status.textContent = 'failure' in reply ? reply.failure : ''
    if ('failure' in reply) return
    state = reply.state
    input.value = ''
    const reasons = reply.answer.edits.map(({ start, end, replacement, confidence }) => ({
      start,
      end,
      replacement,
      isOtherName: false,
      why: `For “${message.content.slice(start, end)}”, ${Math.floor(confidence * 100)}% sure`,
    }))
    const turn = node(
      'li',
      '',
      node('b', '', message.role),
      node('p', 'alone', rewrittenNodes(message.content, reasons)),
    )
    if (reasons.length > 0) turn.append(node('p', 'help', `Typed: ${message.content}`))
    log.append(turn)
    log.scrollTop = log.scrollHeight
  }
  clear.onclick = () => {
    state = undefined
    log.replaceChildren()
    input.focus()
  }
}
