import { FeatureList } from '../learn/hash.ts'
import type { Perceptron } from '../learn/perceptron.ts'
import type { Classifier, Scores } from '../learn/sparse-weights.ts'
import { type Column, column } from './column.ts'
import type { Traits } from './traits.ts'
import { LEFT, MOVE_COUNT, ParseState, RIGHT, SHIFT } from './transitions.ts'

/** A tagged sentence as the parser reads it, with two more places: the root and the missing word. */
export interface TaggedSentence {
  readonly length: number
  readonly words: Column
  readonly tags: Column
  /** The word where it is of a closed class, else its tag. */
  readonly cues: Column
  /** A noun's WordNet class, else its universal tag. */
  readonly classes: Column
  /** For each position, the next finite verb or auxiliary after it, as its tag and how far off it is. */
  readonly nextVerbs: Column
}

/** What the parser needs to know of each tag. */
export interface TagFacts {
  readonly universal: number
  readonly isClosed: boolean
  readonly isNoun: boolean
  readonly isTensed: boolean
}

const features = new FeatureList(96)

export const bucket = (distance: number): number => (distance < 5 ? distance : distance < 8 ? 5 : distance < 14 ? 6 : 7)

export function taggedSentence(
  traits: readonly Traits[],
  tagIds: Uint8Array,
  facts: readonly TagFacts[],
): TaggedSentence {
  const { length } = traits
  const words = column(length + 2, -1)
  words[length + 1] = -2
  const [tags, cues, classes, nextVerbs] = [words.slice(), words.slice(), words.slice(), words.slice()]
  let verb = -1
  for (let position = length - 1; position >= 0; position--) {
    const { word, nounClass } = traits[position]!
    const tag = tagIds[position]!
    const { universal, isClosed, isNoun, isTensed } = facts[tag]!
    words[position] = word
    tags[position] = tag
    cues[position] = isClosed ? word : tag
    classes[position] = isNoun ? 32 + nounClass : universal
    nextVerbs[position] = verb < 0 ? 0 : bucket(verb - position)
    if (isTensed) verb = position
  }
  return { length, words, tags, cues, classes, nextVerbs }
}

/** Zhang and Nivre's (2011) templates, adapted: s is the stack from its top, b the buffer, l and r their dependents. */
function describe(state: ParseState, { words, tags, cues, classes, nextVerbs }: TaggedSentence): FeatureList {
  const { left1, left2, right1, right2, leftCount, rightCount, none } = state
  const s0 = state.stacked(0)
  const s1 = state.stacked(1)
  const s2 = state.stacked(2)
  const b0 = state.next
  const b1 = Math.min(b0 + 1, none)
  const b2 = Math.min(b0 + 2, none)
  const s0w = words[s0]!
  const s0t = tags[s0]!
  const s1w = words[s1]!
  const s1t = tags[s1]!
  const s2t = tags[s2]!
  const b0w = words[b0]!
  const b0t = tags[b0]!
  const b1t = tags[b1]!
  const b2t = tags[b2]!
  const s0l = cues[left1[s0]!]!
  const s0l2 = cues[left2[s0]!]!
  const s0r = cues[right1[s0]!]!
  const s1l = cues[left1[s1]!]!
  const s1r = cues[right1[s1]!]!
  const b0l = cues[left1[b0]!]!
  const ahead = bucket(b0 - s0)
  const behind = s1 === none ? 0 : bucket(s0 - s1)
  features.clear()
  features.add(s0w, s0t)
  features.add(s1w, s1t)
  features.add(b0w, b0t)
  features.add(words[b1]!, b1t)
  features.add(cues[b2]!)
  features.add(s0t, b0t)
  features.add(s0t, s1t)
  features.add(s0w, b0w)
  features.add(s0w, s1w)
  features.add(s0w, b0t)
  features.add(s0t, b0w)
  features.add(s0w, s1t)
  features.add(s0t, s1w)
  features.add(s1t, s0t, b0t)
  features.add(s1t, s0t, b0w)
  features.add(s1t, s0w, b0t)
  features.add(s1w, s0t, b0t)
  features.add(s2t, s1t, s0t)
  features.add(cues[s2]!, cues[s1]!, s0t, b0t)
  features.add(s0t, b0t, b1t)
  features.add(s0t, cues[b0]!, words[b1]!)
  features.add(s0w, b0t, b1t)
  features.add(s1t, s0t, b0t, b1t)
  features.add(b0t, b1t, b2t)
  features.add(s0t, cues[b0]!, b1t, b2t)
  features.add(cues[b0]!, b1t, b2t, tags[Math.min(b0 + 3, none)]!)
  features.add(s0t, s0l, b0t)
  features.add(s0t, s0r, b0t)
  features.add(s0t, s0l, s1t)
  features.add(s0t, s0r, s1t)
  features.add(s0t, s1t, s1l)
  features.add(s0t, s1t, s1r)
  features.add(s0t, b0t, b0l)
  features.add(s0t, s0l, s0l2)
  features.add(s0t, s0r, cues[right2[s0]!]!)
  features.add(s1t, s1r, cues[right2[s1]!]!)
  features.add(b0t, b0l, cues[left2[b0]!]!)
  features.add(s1w, s0l)
  features.add(s0w, s0l)
  features.add(s0w, b0l)
  features.add(b0w, b0l)
  features.add(s0w, s0r)
  features.add(s1t, s1l, s0t, s0l)
  features.add(s1t, s1r, s0t, s0l)
  features.add(s0t, s0l, b0t, b0l)
  features.add(s1t, s0l, s0l2, s0t)
  features.add(s2t, s1t, s0l)
  features.add(words[s2]!, s0l)
  features.add(s0t, s0l, cues[b0]!, b1t)
  features.add(s0w, cues[b0]!, cues[b1]!)
  features.add(classes[s1]!, classes[s0]!, s0l)
  features.add(classes[s0]!, classes[b0]!, b0l)
  features.add(classes[s0]!, cues[b0]!, classes[b1]!)
  features.add(classes[s0]!, cues[b0]!, classes[b2]!)
  features.add(s0t, b0t, ahead)
  features.add(s0w, ahead)
  features.add(b0w, ahead)
  features.add(s0t, s1t, behind)
  features.add(s1t, s0l, behind)
  features.add(s0t, leftCount[s0]!, rightCount[s0]!)
  features.add(s1t, leftCount[s1]!, rightCount[s1]!)
  features.add(s0w, rightCount[s0]!)
  features.add(b0t, leftCount[b0]!, s0t)
  features.add(s0t, cues[b0]!, nextVerbs[b0]!)
  features.add(s1t, s0t, s0l, nextVerbs[b0]!)
  features.add(s0t, b0t, b0 > 0 ? cues[b0 - 1]! : 0)
  features.add(s0t, cues[b0]!, Math.min(state.stack.length, 4), Math.min(state.length - b0, 3))
  return features
}

function bestMove(state: ParseState, scores: Scores, accept?: (move: number) => boolean): number {
  let best = -1
  for (let move = 0; move < MOVE_COUNT; move++) {
    if (state.allows(move) && (!accept || accept(move)) && (best < 0 || scores[move]! > scores[best]!)) best = move
  }
  return best
}

function onlyMove(state: ParseState): number | undefined {
  if (state.stack.length === 0) return SHIFT
  if (state.next < state.length) return undefined
  return state.stack.length > 1 ? RIGHT : LEFT
}

/** Parses greedily, in two moves a word. The result gives each word's head; the root is the sentence's length. */
export function parseSentence(sentence: TaggedSentence, classifier: Classifier): Column {
  const state = new ParseState(sentence.length)
  while (!state.done) state.apply(onlyMove(state) ?? bestMove(state, classifier.score(describe(state, sentence))))
  return state.heads.slice(0, sentence.length)
}

/** Learns from one sentence. With `explore` the parser follows its own mistakes, and so learns to recover. */
export function learnSentence(sentence: TaggedSentence, gold: Int32Array, learner: Perceptron, explore: boolean): void {
  const state = new ParseState(sentence.length)
  const costs = [0, 0, 0]
  while (!state.done) {
    const forced = onlyMove(state)
    if (forced !== undefined) {
      state.apply(forced)
      continue
    }
    for (let move = 0; move < MOVE_COUNT; move++) costs[move] = state.allows(move) ? state.cost(move, gold) : Infinity
    const least = Math.min(costs[0]!, costs[1]!, costs[2]!)
    const seen = describe(state, sentence)
    const scores = learner.score(seen)
    const right = bestMove(state, scores, (move) => costs[move] === least)
    learner.learn(
      seen,
      right,
      bestMove(state, scores, (move) => costs[move]! > least),
    )
    state.apply(explore ? bestMove(state, scores) : right)
  }
}
