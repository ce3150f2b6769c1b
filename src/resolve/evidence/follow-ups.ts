import { isFollowUp } from '../../discourse/follow-ups.ts'
import type { Evidence, Note } from './note.ts'
import { LOWEST_SCORE } from './scores.ts'

/** Begins the name of each fact that only chats have, and that only they teach. */
export const IN_CHAT = 'chat: '

export const followUpEvidence: Evidence = (
  { claims, topics, model, mentions, totalOdds },
  { entity, odds },
  noteAny,
) => {
  if (!topics) return
  const note: Note = (fact, value) => noteAny(IN_CHAT + fact, value)
  const facts = topics.get(entity)
  for (const fact in facts) note(fact, facts[fact]!)
  if (!isFollowUp(model.context.document, claims.phrase.sentence)) return
  note('in a follow-up', 1)
  note('pair scores in a follow-up', Math.max(Math.log(odds), LOWEST_SCORE) / 4)
  note('share of the odds in a follow-up', odds / totalOdds)
  note('doubtful pronoun in a follow-up', Math.log(mentions[claims.index]!.probability))
  note('never asked about', !facts?.['asked about'])
  if (!facts?.['asked about']) return
  // A long answer puts the topic out of the engine's sight, and not out of the asker's mind.
  const away = Math.log1p(Math.min(claims.phrase.sentence - entity.latest.phrase.sentence, 30))
  note('asked about, and not scored', odds === 0)
  note('asked about, sentences since', away)
  note('a topic, sentences since', (facts['current topic'] || facts['opening topic'] || 0) * away)
}
