// Model-written questions. `@` is a wording; {s}, {o} and {p} are its pronouns, and {is} and the like agree with it.
import type { EntityType } from '../../document/entity.ts'

const options = (text: string): string[] => text.trim().split(/\s*[|\n]\s*/)

export const OPENERS = options(`Tell me about @. | What can you tell me about @? | I'd like to learn about @.
  I have been reading about @. | Why {is} @ important? | What do we know about @? | I keep hearing about @. Can you explain?
  Could you give an overview of @? | What's the story behind @? | I'm writing a paper on @. Where should I start?
  What should I know about @? | A friend mentioned @ last week. What's the background? | How {has} @ been in the news?
  What are the main facts about @? | I'm curious about @. | What is special about @? | What's the history of @?`)

/** These leave it to the answer to bring up a topic. */
export const OPEN_QUESTIONS = options(`What happened next? | Can you give an example? | What else is there to know?
  What's a good case to look at? | Which one matters most? | What would you start with? | Is there anything new?`)

export const CHANGES = options(`You mentioned @. | Tell me more about @. | Let's talk about @. | I hadn't heard of @.
  Wait, what about @? | I'm more interested in @. | Go back to @. | I didn't know about @. | Now I'm curious about @.`)

export const REACTIONS =
  options(`Interesting. | Okay. | I see. | Thanks. | Wow. | Hmm. | Got it. | Good to know. | Really?
  Oh, cool! | That's a lot to take in. | Makes sense. | I had no idea. | That's not quite what I meant. | Fascinating!`)

export const OF_ANYTHING = options(`Why {is} {s} so important? | Tell me more about {o}. | What else is known about {o}?
  What do critics say about {o}? | How {has} {s} changed over the years? | Where can I read more about {o}?
  What makes {o} different? | What is {p} history? | {Is} {s} well known? | What do experts think of {o}?
  {Is} {s} controversial? | What is {p} role today? | {Does} {s} still matter? | What was {p} impact?
  Why do people care about {o}? | Has anyone studied {o}? | What are the arguments against {o}?`)

export const OF_TYPE: Readonly<Partial<Record<EntityType, readonly string[]>>> = {
  person:
    options(`Where {was} {s} born? | What did {s} do afterwards? | How old {was} {s} at the time? | Who influenced {o}?
    What {is} {s} best known for? | Did {s} have any enemies? | What did {s} believe? | How did {s} earn a living?`),
  organization: options(`Who founded {o}? | Who runs {o} now? | How {is} {s} funded? | How many people work for {o}?
    Where {is} {s} based? | Who are {p} competitors? | Can anyone join {o}? | When {was} {s} set up?`),
  place: options(`Where exactly {is} {s}? | How many people live in {o}? | {Is} {s} worth visiting? | How big {is} {s}?
    What is {p} climate like? | How far {is} {s} from the coast? | Can tourists get to {o}? | Who governs {o}?`),
  object: options(`How much {does} {s} cost? | Who invented {o}? | What {is} {s} made of? | How {does} {s} work?
    Where can I buy {o}? | How long {does} {s} last? | {Is} {s} hard to repair? | Who makes {o}? | {Is} {s} easy to use?`),
  event: options(`When did {s} start? | What caused {o}? | How long did {s} go on? | Could {s} have been prevented?
    Who took part in {o}? | How did {s} end? | What were {p} consequences? | Could {s} happen again?`),
  abstract:
    options(`Who came up with {o}? | How {is} {s} measured? | How {does} {s} affect ordinary people? | What causes {o}?
    What are {p} drawbacks? | {Is} {s} taught in schools? | How {does} {s} work in practice? | Can {s} be improved?`),
  substance: options(`{Is} {s} toxic? | How {is} {s} produced? | What {is} {s} used for? | {Does} {s} occur in nature?
    How should {s} be stored? | What are {p} side effects? | {Is} {s} safe to swallow?`),
  animal: options(`What {does} {s} eat? | How long {does} {s} live? | {Is} {s} endangered? | What hunts {o}?`),
  plant: options(`Where {does} {s} grow? | When {does} {s} flower? | Can I plant {o} at home? | {Is} {s} edible?`),
}
