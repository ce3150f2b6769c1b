// CoreNLP's JSON. Within a sentence, tokens count from 1, except in `entitymentions`; ends are exclusive.
import { nameOf } from '../discourse/name-mention.ts'
import { titleOf } from '../discourse/name-titles.ts'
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

interface ChainMention {
  readonly type: (typeof TYPES)[keyof typeof TYPES] | 'LIST'
  readonly startIndex: number
  readonly endIndex: number
  readonly headIndex: number
  readonly sentNum: number
}

/**
 * As CoreNLP's `CorefChain`, for a mention against an earlier one. A name displaces any other type, and a description
 * only a pronoun. Within a type, more words before the head win, then more words, then the earlier head.
 */
function displaces(next: ChainMention, best: ChainMention): boolean {
  if (next.type !== best.type) return next.type === 'PROPER' || (next.type === 'NOMINAL' && best.type === 'PRONOMINAL')
  const advantage =
    next.headIndex - next.startIndex - (best.headIndex - best.startIndex) ||
    next.endIndex - next.startIndex - (best.endIndex - best.startIndex) ||
    best.sentNum - next.sentNum ||
    best.headIndex - next.headIndex
  return advantage > 0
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
      const chain = mentions.toSorted(compareSpans).map((mention) => {
        const { id, inSentence } = numbers.get(mention)!
        const sentence = sentences[mention.sentence]!
        const end = Math.min(mention.end, sentence.end)
        const start = Math.max(mention.start, sentence.start)
        return {
          id,
          text: Array.from(words.slice(start, end), ({ form }) => form).join(' '),
          type: mention.coordinated ? ('LIST' as const) : TYPES[mention.kind],
          number: number.toUpperCase(),
          gender: GENDERS[gender],
          animacy: animacyOf(type),
          startIndex: start - sentence.start + 1,
          endIndex: end - sentence.start + 1,
          headIndex: headOf(words, mention) - sentence.start + 1,
          sentNum: mention.sentence + 1,
          position: [mention.sentence + 1, inSentence],
        }
      })
      const representative = chain.reduce((best, next) => (displaces(next, best) ? next : best))
      return [chain[0]!.id, chain.map((each) => ({ ...each, isRepresentativeMention: each === representative }))]
    })
  return Object.fromEntries(chains)
}

/** The name in a mention. As in CoreNLP, a person's is without titles. */
function nameIn(document: ParsedDocument, mention: Phrase, isPersonal: boolean): Span | undefined {
  const { words } = document
  const found = nameOf(document, mention, isPersonal)
  if (
    !found ||
    found.gap ||
    !words.slice(found.start, found.end).some(({ upos }) => mention.kind === 'name' || upos === 'PROPN')
  )
    return undefined
  let { start } = found
  while (isPersonal && start + 1 < found.end && titleOf(words[start]!.form)?.isAlsoName === false) start++
  return { start, end: found.end }
}

/** For each sentence its names, in order. */
function namesOf(document: ParsedDocument, entities: readonly ResolvedEntity[]) {
  const names = document.sentences.map((): (Span & { readonly ner: string })[] => [])
  const found = entities.flatMap(({ mentions, type }) =>
    mentions.flatMap((mention) => {
      const name = nameIn(document, mention, type === 'person')
      return name ? [{ ...name, sentence: mention.sentence, ner: NAME_CLASSES[type] ?? 'MISC' }] : []
    }),
  )
  // The outer name takes its words: "England" is no place in "Bank of England".
  for (const name of found.sort(compareSpans)) {
    const earlier = names[name.sentence]!
    if (name.start >= (earlier.at(-1)?.end ?? 0)) earlier.push(name)
  }
  return names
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
