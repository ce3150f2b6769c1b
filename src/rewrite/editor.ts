import { statementAt } from '../discourse/name-aliases.ts'
import { isEditable } from '../discourse/structure.ts'
import { compareSpans, firstEndingAfter, rangeOf, type TextRange } from '../document/document.ts'
import { mapInSteps, type Steps } from '../document/steps.ts'
import type { Phrase } from '../mentions/phrase.ts'
import { pronounOf } from '../mentions/pronouns.ts'
import type { ResolvedEntity } from '../names/entities.ts'
import type { Core } from '../names/name-core.ts'
import { keyOf, wordingOf } from '../names/names.ts'
import { withoutDoubling } from './doubling.ts'
import type { Label } from './labels.ts'
import { createNamer } from './namer.ts'
import type { RewriteOptions } from './options.ts'
import { annotation, type Change, replaceableSpan, replacePhrase, replacePronoun } from './replace.ts'
import type { Edit, Reference, ResolvedDocument } from './types.ts'
import { areEquated, introduces, isCount, isFixed, personalPronoun, standsAlone } from './usage.ts'

/** Decides the edits of a document, or of any stretch of it that is to be read alone. */
export interface Editor {
  /** Does the long part of `editsIn` for the whole document beforehand. */
  prepare(): Steps<unknown>
  /** In order. With `once`, only the first mention that the range has of each entity is replaced. */
  editsIn(range: TextRange, once?: boolean): Edit[]
  /** Those mentioned in a range, in order of first mention there. */
  entitiesIn(range: TextRange): ResolvedEntity[]
  nameOf(entity: ResolvedEntity): string | null
}

/** What would be done to one mention. */
interface Proposal {
  /** The mention's own edit comes first. */
  readonly edits: readonly Edit[]
  /** What the text has named once it is made: the entity, or the key of another wording. */
  readonly names: ResolvedEntity | string
}

/** A speaker's "I" and "you" can be named even where the engine linked them to nothing. */
function looseParticipants({ document, entities }: ResolvedDocument): Reference[] {
  const taken = new Set(
    entities.flatMap(({ mentions }) => mentions.filter(({ start, end }) => end - start === 1).map(({ head }) => head)),
  )
  const entity: ResolvedEntity = {
    id: '',
    name: null,
    type: 'person',
    gender: 'unknown',
    number: 'singular',
    mentions: [],
  }
  return document.sentences.flatMap(({ start, end, speaker }, sentence) =>
    document.words.slice(start, speaker ? end : start).flatMap(({ form, upos }, offset): Reference[] => {
      const head = start + offset
      const pronoun = pronounOf(form, upos)
      if (!pronoun || pronoun.person === 3 || taken.has(head)) return []
      const { person, number, gender } = pronoun
      const place = { start: head, end: head + 1, head, sentence }
      const attributes = { kind: 'pronoun', type: 'person', person, number, gender, coordinated: false } as const
      return [{ entity, mention: { ...place, ...attributes, confidence: 1, nameConfidence: undefined } }]
    }),
  )
}

/** `placeOf` gives the offsets by which a mention is cited as a source. */
export function createEditor(
  resolved: ResolvedDocument,
  options: RewriteOptions,
  placeOf = (mention: Phrase): TextRange => rangeOf(resolved.document, mention),
): Editor {
  const { document, entities } = resolved
  const { minConfidence, speakers = false, descriptions, oncePerSentence, annotate } = options
  const namer = createNamer(resolved, { minConfidence, speakers })
  const references = entities
    .flatMap((entity) => entity.mentions.map((mention): Reference => ({ mention, entity })))
    .concat(speakers ? looseParticipants(resolved) : [])
    .sort((a, b) => compareSpans(a.mention, b.mention))
  const starts = references.map(({ mention }) => ({ end: document.words[mention.start]!.start + 1 }))
  const proposals = new Map<Reference, Proposal | undefined>()
  const bySentence = new Map<number, Reference[]>()
  for (const reference of references) {
    const { sentence } = reference.mention
    if (!bySentence.get(sentence)?.push(reference)) bySentence.set(sentence, [reference])
  }

  const coreOf = ({ mention, entity }: Reference): Core | undefined => namer.namesakeOf(entity).coreOf(mention)

  /** Whether a mention spells its entity's name itself. */
  function saysName(reference: Reference): boolean {
    const { name, sourceFor } = namer.namesakeOf(reference.entity)
    const core = name && coreOf(reference)
    return (
      !!core &&
      (sourceFor(reference.mention) === reference.mention || keyOf(wordingOf(document, core)) === keyOf(name.wording))
    )
  }

  /** "She is Ada" must not become "Ada is Ada", nor "the poet Ada" "Ada Ada". */
  function standsBesideName(reference: Reference, { source }: Label): boolean {
    const { mention, entity } = reference
    return bySentence.get(mention.sentence)!.some((other) => {
      if (other === reference || other.entity !== entity) return false
      if (
        mention.kind === 'nominal' &&
        other.mention.kind !== 'nominal' &&
        introduces(document, mention, other.mention)
      )
        return true
      if (other.mention.kind === 'pronoun') return false
      const overlaps = other.mention.start < mention.end && mention.start < other.mention.end
      if (overlaps && mention.kind !== 'pronoun') return other.mention.kind === 'name' || mention.kind === 'nominal'
      const isBracketed = document.words[mention.start - 1]?.form === '(' && other.mention.end === mention.start - 1
      return (
        isBracketed ||
        (areEquated(document, mention.head, other.mention.head) &&
          (saysName(other) || other.mention.kind === 'name' || other.mention.head === source.head))
      )
    })
  }

  function propose(reference: Reference): Proposal | undefined {
    const { mention, entity } = reference
    const pronoun = personalPronoun(document, mention)
    const countsGroup = !!namer.membersOf(entity) && isCount(document, mention)
    const isWanted = pronoun
      ? !pronoun.reflexive && (pronoun.person === 3 || speakers) && !isFixed(document, mention)
      : countsGroup
        ? standsAlone(document, mention)
        : descriptions && coreOf(reference) && !saysName(reference) && !statementAt(document, 'alias', mention.head)
    const naming = isWanted && isEditable(document, mention.head) ? namer.namingOf(reference) : undefined
    if (!naming || standsBesideName(reference, naming.label)) return undefined
    const { label, confidence } = naming
    const span = pronoun || countsGroup ? mention : replaceableSpan(document, mention, coreOf(reference)!, label)
    // "The Work by You" says more than "the Work".
    if (!span || (!pronoun && ` ${keyOf(wordingOf(document, span))} `.includes(` ${keyOf(label.text)} `)))
      return undefined
    let changes: Change[]
    if (annotate) changes = [annotation(document, span, label)]
    else if (pronoun) changes = replacePronoun(document, reference, label, namer)
    else changes = [replacePhrase(document, mention, span, label, namer)]
    const own = annotate ? changes[0] : withoutDoubling(document, changes[0]!)
    if (!own) return undefined
    changes[0] = own
    const source = placeOf(label.source)
    const edits = changes.map(({ replacement, agreement, ...words }) => ({
      ...rangeOf(document, words),
      replacement,
      source: { start: source.start, end: source.end },
      ...(entity.id !== '' && { entity: entity.id }),
      confidence,
      ...(agreement && { agreement }),
    }))
    return { edits, names: naming.isEntityName ? entity : keyOf(label.text) }
  }

  function proposalFor(reference: Reference): Proposal | undefined {
    if (!proposals.has(reference)) proposals.set(reference, propose(reference))
    return proposals.get(reference)
  }

  const referencesIn = ({ start, end }: TextRange): Reference[] =>
    references
      .slice(firstEndingAfter(starts, start), firstEndingAfter(starts, end))
      .filter(({ mention }) => document.words[mention.head]!.end <= end)

  function editsIn(range: TextRange, once = false): Edit[] {
    const edits = new Map<number, Edit>()
    const named = new Set<ResolvedEntity | string>()
    let sentence = -1
    let replacedTo = range.start
    for (const reference of referencesIn(range)) {
      const { mention, entity } = reference
      if (oncePerSentence && mention.sentence !== sentence) named.clear()
      sentence = mention.sentence
      if (document.words[mention.head]!.start < replacedTo) continue
      const proposal = proposalFor(reference)
      // Within one sentence a short name is name enough.
      if (!proposal && (once || oncePerSentence) && (saysName(reference) || (!once && mention.kind === 'name')))
        named.add(entity)
      const core = !proposal && (once || oncePerSentence) ? coreOf(reference) : undefined
      if (core) named.add(keyOf(wordingOf(document, core)))
      if (!proposal || ((once || oncePerSentence) && named.has(proposal.names))) continue
      const own = proposal.edits[0]!
      if (own.start < replacedTo || own.end > range.end) continue
      named.add(proposal.names)
      replacedTo = own.end
      for (const edit of proposal.edits)
        if (edit.start >= range.start && edit.end <= range.end) edits.set(edit.start, edit)
    }
    let end = range.start
    return [...edits.values()]
      .sort((a, b) => a.start - b.start)
      .filter((edit) => {
        if (edit.start < end) return false
        end = edit.end
        return true
      })
  }

  return {
    prepare: () => mapInSteps(references, proposalFor, 4),
    editsIn,
    nameOf: (entity) => entity.name ?? namer.namesakeOf(entity).name?.wording ?? null,
    entitiesIn: (range) =>
      [...new Set(referencesIn(range).map(({ entity }) => entity))].filter(({ mentions }) => mentions.length > 0),
  }
}

/** A range of the text with those of the edits, which are in order, that lie within it. */
export function applyEdits(text: string, { start, end }: TextRange, edits: readonly Edit[]): string {
  let result = ''
  let copied = start
  for (let index = firstEndingAfter(edits, start); index < edits.length && edits[index]!.end <= end; index++) {
    const edit = edits[index]!
    if (edit.start < copied) continue
    result += text.slice(copied, edit.start) + edit.replacement
    copied = edit.end
  }
  return result + text.slice(copied, end)
}
