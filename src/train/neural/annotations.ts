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
  /** False where the corpus leaves mentions out, so that the phrases cannot teach what a mention is. */
  readonly isComplete: boolean
  /** For each phrase its position in `ENTITY_TYPES`, or `NONE`. */
  readonly types: readonly number[]
  /** Whether two phrases corefer; `undefined` where the corpus is silent. */
  corefer(anaphor: number, antecedent: number): boolean | undefined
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
    isComplete: convention !== 'base-phrases',
    types: entries.map(({ entity }) => types.indexOf(entities[entity]?.type as EntityType)),
    corefer: (anaphor, antecedent) =>
      entries[anaphor]!.entity !== NONE && entries[anaphor]!.entity === entries[antecedent]!.entity,
  }
}

/** The annotation of a corpus such as GAP, which says only whether one pronoun refers to each of a few names. */
export function pronounAnnotation(
  document: ParsedDocument,
  entities: readonly Entity[],
  describe: Describe,
): Annotation {
  const marked = labelled(entities, describe)
  const pronoun = marked.find(({ phrase }) => phrase.kind === 'pronoun')
  const names = marked.filter((entry) => entry !== pronoun)
  const found = findMentions(document).map(describe)
  const within = (outer: Mention, word: number): boolean => word >= outer.start && word < outer.end
  const standsFor = (phrase: Phrase, mention: Mention): boolean => !phrase.coordinated && within(mention, phrase.head)
  const missed = marked.filter(({ phrase }) => !found.some((other) => standsFor(other, phrase)))
  const phrases = [...found, ...missed.map(({ phrase }) => phrase)].sort(compareSpans)
  const formsOf = ({ start, end }: Mention): string[] => document.words.slice(start, end).map(({ form }) => form)
  const referent = names.find(({ entity }) => entity === pronoun?.entity)?.phrase

  /** Whether a phrase is what the pronoun refers to. */
  const verdicts = phrases.map((phrase): boolean | undefined => {
    const name = names.find((each) => standsFor(phrase, each.phrase))
    if (name) return name.phrase === referent
    if (phrase.coordinated || phrase.number === 'plural') return false
    if (phrase.kind !== 'name' || !referent) return undefined
    // A name that shares a word with the referent's may be the same person or a relative.
    return formsOf(phrase).some((form) => formsOf(referent).includes(form)) ? undefined : false
  })
  const asked = phrases.findIndex((phrase) => pronoun && spanKey(phrase) === spanKey(pronoun.phrase))
  const isMarkedName = (index: number): boolean => names.some(({ phrase }) => standsFor(phrases[index]!, phrase))
  return {
    convention: 'gum',
    phrases,
    isComplete: false,
    types: phrases.map(() => NONE),
    corefer(anaphor, antecedent) {
      if (anaphor === asked) return verdicts[antecedent]
      return antecedent === asked && isMarkedName(anaphor) ? verdicts[anaphor] : undefined
    },
  }
}
