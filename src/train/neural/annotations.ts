import { isHeSheItOrThey } from '../../corpora/marked.ts'
import { compareSpans, NONE, type ParsedDocument } from '../../document/document.ts'
import { ENTITY_TYPES, type Entity, type EntityType, type Mention } from '../../document/entity.ts'
import type { Convention } from '../../engines/neural/profile.ts'
import { findMentions } from '../../mentions/find.ts'
import type { Phrase } from '../../mentions/phrase.ts'

/** What one corpus says of a document, in the form that the network learns from. */
export interface Annotation {
  readonly convention: Convention
  /** In reading order. */
  readonly phrases: readonly Phrase[]
  /** Every mention there is; absent where the corpus leaves some out, and so cannot teach what a mention is. */
  readonly spans?: readonly Mention[] | undefined
  /** For each phrase its position in `ENTITY_TYPES`, or `NONE`. */
  readonly types: readonly number[]
  /** Whether two phrases corefer; `undefined` where the corpus is silent. */
  corefer(anaphor: number, antecedent: number): boolean | undefined
  /** A teacher's probabilities, which the network learns in place of the phrases' bounds and of `corefer`. */
  readonly teacher?: {
    span(first: number, last: number): number
    antecedent(anaphor: number, antecedent: number): number
  }
}

type Describe = (mention: Mention) => Phrase

const spanKey = ({ start, end }: Mention): string => `${start}-${end}`
const headKey = ({ head, coordinated }: Phrase): number => 2 * head + Number(coordinated)

function labelled(entities: readonly Entity[], describe: Describe): { phrase: Phrase; entity: number }[] {
  const entries = entities.flatMap(({ mentions }, entity) =>
    mentions.filter(({ start, end }) => end > start).map((mention) => ({ phrase: describe(mention), entity })),
  )
  return [...new Map(entries.map((entry) => [spanKey(entry.phrase), entry])).values()]
}

/**
 * The annotation of a corpus that marks every link. `singletons` stand in for those that a scheme such as OntoNotes's
 * leaves unmarked: without them every mention would seem to need a link.
 */
export function fullAnnotation(
  entities: readonly Entity[],
  convention: Convention,
  describe: Describe,
  singletons: readonly Phrase[] = [],
): Annotation {
  const entries = labelled(entities, describe)
  const taken = new Set(entries.flatMap(({ phrase }) => [headKey(phrase), spanKey(phrase)]))
  for (const phrase of singletons) {
    if (!taken.has(headKey(phrase)) && !taken.has(spanKey(phrase))) entries.push({ phrase, entity: NONE })
  }
  entries.sort((a, b) => compareSpans(a.phrase, b.phrase))
  const types: readonly EntityType[] = ENTITY_TYPES
  return {
    convention,
    phrases: entries.map(({ phrase }) => phrase),
    spans: convention === 'base-phrases' ? undefined : entries.map(({ phrase }) => phrase),
    types: entries.map(({ entity }) => types.indexOf(entities[entity]?.type as EntityType)),
    corefer: (anaphor, antecedent) =>
      entries[anaphor]!.entity !== NONE && entries[anaphor]!.entity === entries[antecedent]!.entity,
  }
}

/**
 * The key's links over the mentions that a network found, right or wrong, so that the linker learns from the kind of
 * mentions that it will be given.
 */
export function predictedAnnotation(key: Annotation, phrases: readonly Phrase[]): Annotation {
  const bySpan = new Map(key.phrases.map((phrase, index) => [spanKey(phrase), index]))
  const byHead = new Map(key.phrases.map((phrase, index) => [headKey(phrase), index]))
  const matches = phrases.map((phrase) => bySpan.get(spanKey(phrase)) ?? byHead.get(headKey(phrase)) ?? NONE)
  return {
    convention: key.convention,
    phrases,
    spans: key.spans,
    types: matches.map((match) => key.types[match] ?? NONE),
    corefer(anaphor, antecedent) {
      const [own, other] = [matches[anaphor]!, matches[antecedent]!]
      return own !== NONE && other !== NONE && own !== other && key.corefer(own, other)
    },
  }
}

/** The annotation of a corpus such as GAP, which says only whether a few pronouns refer to each of a few phrases. */
export function pronounAnnotation(
  document: ParsedDocument,
  entities: readonly Entity[],
  describe: Describe,
): Annotation {
  const marked = labelled(entities, describe)
  const found = findMentions(document).map(describe)
  const standsFor = (phrase: Phrase, mention: Phrase): boolean =>
    spanKey(phrase) === spanKey(mention) ||
    (!phrase.coordinated && phrase.head >= mention.start && phrase.head < mention.end)
  const missed = marked.filter(({ phrase }) => !found.some((other) => standsFor(other, phrase)))
  const phrases = [...found, ...missed.map(({ phrase }) => phrase)].sort(compareSpans)
  const entityOf = phrases.map((phrase) => marked.find((each) => standsFor(phrase, each.phrase))?.entity ?? NONE)
  const formsOf = ({ start, end }: Mention): string[] => document.words.slice(start, end).map(({ form }) => form)
  const wordsOf = entities.map((_, entity) =>
    marked.flatMap((each) => (each.entity === entity && each.phrase.kind !== 'pronoun' ? formsOf(each.phrase) : [])),
  )
  const isAsked = (index: number): boolean => entityOf[index] !== NONE && phrases[index]!.kind === 'pronoun'

  function refersTo(pronoun: number, other: number): boolean | undefined {
    if (entityOf[other] !== NONE) return entityOf[other] === entityOf[pronoun]
    const [phrase, own] = [phrases[other]!, wordsOf[entityOf[pronoun]!]!]
    if (phrases[pronoun]!.number === 'singular' && (phrase.coordinated || phrase.number === 'plural')) return false
    if (phrase.kind !== 'name' || own.length === 0) return undefined
    // A name that shares a word with the referent's may be the same person or a relative.
    return formsOf(phrase).some((form) => own.includes(form)) ? undefined : false
  }
  return {
    convention: 'gum',
    phrases,
    types: phrases.map(() => NONE),
    corefer(anaphor, antecedent) {
      if (isAsked(anaphor)) return refersTo(anaphor, antecedent)
      return isAsked(antecedent) && entityOf[anaphor] !== NONE ? refersTo(antecedent, anaphor) : undefined
    },
  }
}

/**
 * The annotation of a text that marks some pronouns, and every mention of what they stand for. With `found`, which are a
 * network's own mentions, it also teaches the marked ones that the network missed.
 */
export function markedAnnotation(
  document: ParsedDocument,
  entities: readonly Entity[],
  describe: Describe,
  found?: readonly Mention[],
): Annotation {
  const { words } = document
  const marked = labelled(entities, describe)
  const unmarked = (found ?? findMentions(document)).map(describe)
  const areSame = (a: Phrase, b: Phrase): boolean => spanKey(a) === spanKey(b) || headKey(a) === headKey(b)
  // A lone pronoun may be no mention at all, as in "it rained".
  const missed = marked.filter(
    ({ phrase, entity }) => entities[entity]!.mentions.length > 1 && !unmarked.some((other) => areSame(other, phrase)),
  )
  const phrases = [...unmarked, ...missed.map(({ phrase }) => phrase)].sort(compareSpans)
  const entityOf = phrases.map((phrase) => marked.find((each) => areSame(each.phrase, phrase))?.entity ?? NONE)
  const isSaidOf = (a: number, b: number): boolean => words[a]!.head === b && /^(?:nsubj|appos)/.test(words[a]!.deprel)
  // Predicates, appositions and modifiers are not marked, though GUM's scheme links them.
  const mayBe = ({ head }: Phrase, entity: number): boolean =>
    marked.some(
      ({ phrase: { head: own, kind }, entity: other }) =>
        other === entity &&
        (isSaidOf(head, own) ||
          isSaidOf(own, head) ||
          (kind !== 'pronoun' && words[own]!.lemma === words[head]!.lemma)),
    )
  return {
    convention: 'gum',
    phrases,
    spans: found && phrases,
    types: phrases.map(() => NONE),
    corefer(anaphor, antecedent) {
      const [{ kind, head }, entity] = [phrases[anaphor]!, entityOf[anaphor]!]
      if (entity === NONE || kind !== 'pronoun' || !isHeSheItOrThey(words[head]!.form)) return undefined
      if (entityOf[antecedent] !== NONE) return entityOf[antecedent] === entity
      return mayBe(phrases[antecedent]!, entity) ? undefined : false
    },
  }
}
