import { FeatureList } from '../learn/hash.ts'
import { column } from './column.ts'
import { bucket, type TaggedSentence } from './parser.ts'
import type { Chooser } from './tagger.ts'

const features = new FeatureList(32)

/** Names each word's relation to its head, from left to right, with the whole unlabelled tree in view. */
export function labelSentence(sentence: TaggedSentence, heads: ArrayLike<number>, choose: Chooser): Uint8Array {
  const { length, words, tags, cues, classes } = sentence
  const none = length + 1
  const first = column(length + 2, none)
  const [second, last, nextSibling] = [first.slice(), first.slice(), first.slice()]
  for (let word = 0; word < length; word++) {
    const head = heads[word]!
    if (first[head] === none) first[head] = word
    else if (second[head] === none) second[head] = word
    nextSibling[last[head]!] = word
    last[head] = word
  }
  nextSibling[none] = none
  const labels = new Uint8Array(length)
  const latestLabel = column(length + 1, -1)
  for (let word = 0; word < length; word++) {
    const head = heads[word]!
    const side = head === length ? 0 : head > word ? 1 : 2
    const tag = tags[word]! * 3 + side
    const headTag = tags[head]!
    const form = words[word]!
    const marker = cues[first[word]!]!
    const lastSibling = last[head]!
    features.clear()
    features.add(tag, headTag)
    features.add(form, side)
    features.add(form, side, headTag)
    features.add(tag, words[head]!)
    features.add(form, words[head]!, side)
    features.add(tag, headTag, marker)
    features.add(tag, marker, cues[second[word]!]!)
    features.add(words[head]!, marker, side)
    features.add(tag, cues[last[word]!]!)
    features.add(tag, headTag, bucket(Math.abs(head - word)))
    features.add(tag, headTag, latestLabel[head]!)
    features.add(tag, headTag, cues[nextSibling[word]!]!)
    features.add(tag, cues[nextSibling[word]!]!, cues[nextSibling[nextSibling[word]!]!]!, headTag)
    features.add(tag, word > 0 ? cues[word - 1]! : 0)
    features.add(tag, cues[word + 1]!)
    features.add(classes[word]!, classes[head]!, side, marker)
    features.add(tag, headTag, cues[first[head]!]!)
    features.add(tag, headTag, head === length ? 0 : tags[heads[head]!]!)
    features.add(cues[word]!, headTag, tags[lastSibling]!, cues[first[lastSibling]!]!)
    features.add(cues[word]!, headTag, tags[nextSibling[head]!]!, cues[first[nextSibling[head]!]!]!)
    latestLabel[head] = labels[word] = choose(features, word)
  }
  return labels
}
