import type { ClassRow, DeterminerRow, EventCounts, HeadRow, MemberRow } from '../../engines/bayes/counts.ts'
import { headTallies, pooled, record } from '../../engines/bayes/counts.ts'
import { distanceOf, MATCH_COUNT, MAX_DISTANCE, SAME_HEAD, topicTracker } from '../../engines/bayes/evidence.ts'
import type { Discourse } from '../../resolve/loop.ts'
import { type Example, solve } from './example.ts'

/** Reads a document with the key's classes, and shows `visit` each phrase that has candidates. */
export function replay(
  example: Example,
  visit: (anaphor: number, candidates: readonly number[], discourse: Discourse) => void,
): void {
  const scorer = (anaphor: number, candidates: readonly number[], discourse: Discourse): undefined => {
    visit(anaphor, candidates, discourse)
  }
  solve({ example, scorer }, Infinity, example.classOf)
}

function stored<Key, Row>(rows: Map<Key, Row>, key: Key, row: Row): Row {
  rows.set(key, row)
  return row
}

interface Situation {
  readonly example: Example
  readonly anaphor: number
  readonly discourse: Discourse
}

const packed = (number: number, flag: boolean): number => number * 2 + (flag ? 1 : 0)

/** The rows of members and classes are filed under numbers that pack their contexts. */
class Counter {
  readonly heads = new Map<string, HeadRow>()
  readonly determiners = new Map<string, DeterminerRow>()
  /** By the phrase's determiner first. */
  readonly members = new Map<string, Map<number, MemberRow>>()
  readonly classes = new Map<number, ClassRow>()
  readonly #determinerIds = new Map<string, number>()
  readonly #topicalSize = topicTracker()

  add(example: Example): void {
    const { evidence, anaphoric } = example
    for (const [head, tally] of headTallies(evidence, anaphoric)) {
      const before = this.heads.get(head) ?? { hits: 0, total: 0, documents: 0 }
      this.heads.set(head, { head, documents: before.documents + 1, ...pooled([before, tally]) })
    }
    const [ids, rows] = [this.#determinerIds, this.determiners]
    const determinerIds = evidence.phrases.map(({ determiner }, phrase) => {
      record(rows.get(determiner) ?? stored(rows, determiner, { determiner, hits: 0, total: 0 }), anaphoric[phrase]!)
      return ids.get(determiner) ?? stored(ids, determiner, ids.size)
    })
    replay(example, (anaphor, candidates, discourse) => {
      const situation = { example, anaphor, discourse }
      const matches = evidence.matches(anaphor, candidates)
      const hasSameHead = new Map<number, boolean>()
      candidates.forEach((member, rank) => {
        this.#addMember(situation, member, determinerIds[member]!, matches[rank]!)
        const entity = discourse.entityOf[member]!
        if (!hasSameHead.get(entity)) hasSameHead.set(entity, (matches[rank]! & SAME_HEAD) !== 0)
      })
      for (const [entity, sameHead] of hasSameHead) this.#addClass(situation, discourse.entities[entity]!, sameHead)
    })
  }

  #addMember(situation: Situation, member: number, determinerId: number, match: number): void {
    const { example, anaphor, discourse } = situation
    const { determiner } = example.evidence.phrases[anaphor]!
    const memberDeterminer = example.evidence.phrases[member]!.determiner
    const anaphoric = example.anaphoric[anaphor]!
    const first = discourse.entities[discourse.entityOf[member]!]![0] === member
    const rows = this.members.get(determiner) ?? stored(this.members, determiner, new Map<number, MemberRow>())
    const context = packed(packed(determinerId * MATCH_COUNT + match, first), anaphoric)
    const row =
      rows.get(context) ??
      stored(rows, context, { anaphoric, match, first, determiner, memberDeterminer, hits: 0, total: 0 })
    record(row, example.classOf[member] === example.classOf[anaphor])
  }

  #addClass({ example, anaphor, discourse }: Situation, members: readonly number[], sameHead: boolean): void {
    const { long } = example.evidence
    const embedded = example.evidence.embedded[anaphor]!
    const anaphoric = example.anaphoric[anaphor]!
    const size = members.length
    const distance = distanceOf(anaphor, members)
    const topical = size >= this.#topicalSize(anaphor, discourse)
    const ofClass = packed(packed(size * (MAX_DISTANCE + 1) + distance, topical), sameHead)
    const context = packed(packed(packed(ofClass, anaphoric), embedded), long)
    const row =
      this.classes.get(context) ??
      stored(this.classes, context, { anaphoric, sameHead, size, distance, topical, embedded, long, hits: 0, total: 0 })
    record(row, example.classOf[members[0]!] === example.classOf[anaphor])
  }
}

export function countEvents(examples: readonly Example[]): EventCounts {
  const counter = new Counter()
  for (const example of examples) counter.add(example)
  return {
    heads: [...counter.heads.values()],
    determiners: [...counter.determiners.values()],
    members: [...counter.members.values()].flatMap((rows) => [...rows.values()]),
    classes: [...counter.classes.values()],
  }
}
