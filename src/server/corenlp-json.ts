// CoreNLP's JSON. Within a sentence, tokens count from 1, except in `entitymentions`; ends are exclusive.
import { compareSpans, type ParsedDocument, ROOT, rangeOf, type Span, textOf } from '../document/document.ts'
import type { EntityType } from '../document/entity.ts'
import type { Phrase } from '../mentions/phrase.ts'
import type { ResolvedEntity } from '../names/entities.ts'

export interface CoreNlpDocument {
  readonly sentences: readonly object[]
  readonly corefs?: Readonly<Record<string, readonly object[]>>
}

const TYPES = { name: 'PROPER', nominal: 'NOMINAL', pronoun: 'PRONOMINAL' } as const
const GENDERS = { feminine: 'FEMALE', masculine: 'MALE', neuter: 'NEUTRAL', unknown: 'UNKNOWN' } as const
const KIND_RANKS = { name: 2, nominal: 1, pronoun: 0 } as const
const NAME_CLASSES: Partial<Record<EntityType, string>> = {
  person: 'PERSON',
  place: 'LOCATION',
  organization: 'ORGANIZATION',
  time: 'DATE',
}

function animacyOf(type: EntityType): string {
  if (type === 'unknown') return 'UNKNOWN'
  return type === 'person' || type === 'animal' ? 'ANIMATE' : 'INANIMATE'
}

/** In CoreNLP a name's last word is its head, and not its first. */
function headOf(words: ParsedDocument['words'], { head, end }: Phrase): number {
  const last = words.slice(head, end).findLastIndex((word) => word.head === head && word.deprel.startsWith('flat'))
  return head + Math.max(last, 0)
}

/** CoreNLP's order of preference: by kind, then the most words before the head, the longest, and the earliest. */
function representativeOf(mentions: readonly Phrase[]): Phrase {
  const advantage = (a: Phrase, b: Phrase): number =>
    KIND_RANKS[a.kind] - KIND_RANKS[b.kind] ||
    a.head - a.start - (b.head - b.start) ||
    a.end - a.start - (b.end - b.start)
  return mentions.reduce((best, next) => (advantage(next, best) > 0 ? next : best))
}

/** `entities` includes those mentioned once, since every mention counts in the numbering. */
export function corefsOf(
  { words, sentences }: ParsedDocument,
  entities: readonly ResolvedEntity[],
  singletons: boolean,
): NonNullable<CoreNlpDocument['corefs']> {
  const numbers = new Map<Phrase, { id: number; inSentence: number }>()
  const counts = new Int32Array(sentences.length)
  for (const mention of entities.flatMap(({ mentions }) => mentions).sort(compareSpans)) {
    numbers.set(mention, { id: numbers.size, inSentence: ++counts[mention.sentence]! })
  }
  const chains = entities
    .filter(({ mentions }) => singletons || mentions.length > 1)
    .map(({ mentions, gender, number, type }) => {
      const representative = representativeOf(mentions)
      const chain = mentions.map((mention) => {
        const { id, inSentence } = numbers.get(mention)!
        const sentence = sentences[mention.sentence]!
        const end = Math.min(mention.end, sentence.end)
        const start = Math.max(mention.start, sentence.start)
        return {
          id,
          text: Array.from(words.slice(start, end), ({ form }) => form).join(' '),
          type: mention.coordinated ? 'LIST' : TYPES[mention.kind],
          number: number.toUpperCase(),
          gender: GENDERS[gender],
          animacy: animacyOf(type),
          startIndex: start - sentence.start + 1,
          endIndex: end - sentence.start + 1,
          headIndex: headOf(words, mention) - sentence.start + 1,
          sentNum: mention.sentence + 1,
          position: [mention.sentence + 1, inSentence],
          isRepresentativeMention: mention === representative,
        }
      })
      return [chain[0]!.id, chain]
    })
  return Object.fromEntries(chains)
}

/** For each sentence its names, in order: the run of proper nouns around the head of each named mention. */
function namesOf({ words, sentences }: ParsedDocument, entities: readonly ResolvedEntity[]) {
  const names = sentences.map((): (Span & { readonly ner: string })[] => [])
  const isTaken = new Uint8Array(words.length)
  const named = entities.flatMap(({ mentions, type }) =>
    mentions.filter(({ kind }) => kind === 'name').map((mention) => ({ mention, ner: NAME_CLASSES[type] ?? 'MISC' })),
  )
  // The outer name takes its words first: "York" is no place in "New York Times".
  for (const { mention, ner } of named.sort((a, b) => compareSpans(a.mention, b.mention))) {
    if (isTaken[mention.head]) continue
    const belongs = (word: number): boolean =>
      word >= mention.start && word < mention.end && !isTaken[word] && words[word]!.upos === 'PROPN'
    let [start, end] = [mention.head, mention.head + 1]
    while (belongs(start - 1)) start--
    while (belongs(end)) end++
    isTaken.fill(1, start, end)
    names[mention.sentence]!.push({ start, end, ner })
  }
  return names.map((inSentence) => inSentence.sort(compareSpans))
}

export function sentencesOf(document: ParsedDocument, entities: readonly ResolvedEntity[]): object[] {
  const { text, words } = document
  const names = namesOf(document, entities)
  const classes = words.map(() => 'O')
  for (const { start, end, ner } of names.flat()) classes.fill(ner, start, end)

  return document.sentences.map(({ start, end }, index) => {
    const own = words.slice(start, end)
    const dependencies = own.map(({ head, deprel, form }, offset) => ({
      dep: head === ROOT ? 'ROOT' : deprel,
      governor: head === ROOT ? 0 : head - start + 1,
      governorGloss: head === ROOT ? 'ROOT' : words[head]!.form,
      dependent: offset + 1,
      dependentGloss: form,
    }))
    return {
      index,
      // Clients take the first dependency for the root.
      basicDependencies: dependencies.sort((a, b) => Number(b.governor === 0) - Number(a.governor === 0)),
      entitymentions: names[index]!.map((name) => ({
        docTokenBegin: name.start,
        docTokenEnd: name.end,
        tokenBegin: name.start - start,
        tokenEnd: name.end - start,
        text: textOf(document, name),
        characterOffsetBegin: rangeOf(document, name).start,
        characterOffsetEnd: rangeOf(document, name).end,
        ner: name.ner,
      })),
      tokens: own.map((word, offset) => ({
        index: offset + 1,
        word: word.form,
        originalText: text.slice(word.start, word.end),
        lemma: word.lemma ?? word.form,
        characterOffsetBegin: word.start,
        characterOffsetEnd: word.end,
        pos: word.xpos,
        ner: classes[start + offset],
        before: text.slice(words[start + offset - 1]?.end ?? 0, word.start),
        after: text.slice(word.end, words[start + offset + 1]?.start),
      })),
    }
  })
}
