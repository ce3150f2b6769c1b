import { isEditable } from '../discourse/structure.ts'
import { firstEndingAfter, rangeOf, type TextRange } from '../document/document.ts'
import { shownText } from '../document/shown.ts'
import type { Phrase } from '../mentions/phrase.ts'
import { passageText } from './chunk-text.ts'
import { createNamer } from './namer.ts'
import type { RewriteOptions } from './options.ts'
import { isPossessive } from './possessive.ts'
import type { Edit, Reference, ResolvedDocument } from './types.ts'
import { cliticAfter, expansionOf, isFixed, personalPronoun } from './usage.ts'

const LONGEST_DESCRIPTION = 7
const DEFINITE = /^(?:the|this|that|these|those|my|our|your|his|her|its|their)$/i

const GREETING = /^(?:dear|dearest|hi|hello|hey)$/i

const capitalisedWords = (text: string): string[] => text.match(/\p{Lu}[\p{L}\p{N}]+/gu) ?? []

/**
 * Makes a function that adds to a chunk's edits a name in brackets, for each named entity that the chunk still leaves
 * unnamed because no name can take its mention's place: "I (Dana Whitlock)", "here (Portland)".
 */
export function glossAdder(
  resolved: ResolvedDocument,
  { minConfidence, speakers, annotate }: RewriteOptions,
  placeOf: (mention: Phrase) => TextRange,
): (range: TextRange, edits: readonly Edit[]) => readonly Edit[] {
  const { document, entities } = resolved
  const { words, sentences } = document
  const namer = createNamer(resolved, { minConfidence, speakers: true })

  function takesGloss({ mention }: Reference): boolean {
    const { start, end, head, sentence, kind, coordinated } = mention
    const { heading, turn } = sentences[sentence]!
    if (heading || coordinated || !isEditable(document, head)) return false
    const pronoun = personalPronoun(document, mention)
    // A turn comes with its speaker.
    if (pronoun)
      return (
        pronoun.person < 3 &&
        !pronoun.reflexive &&
        speakers !== false &&
        turn === undefined &&
        !isFixed(document, mention)
      )
    if (end - start === 1 && /^t?here$/i.test(words[head]!.form)) return words[head]!.deprel !== 'expl'
    const isPlain = /^(?:nsubj|obj|iobj|obl|nmod)/.test(words[head]!.deprel) && end - start <= LONGEST_DESCRIPTION
    return kind === 'nominal' && isPlain && DEFINITE.test(words[start]!.form)
  }

  /** A name that is known only from "Dear Hannah" or "Thanks, Kendra" is unlikely to be the speaker's. */
  const isAddressed = ({ start, head }: Phrase): boolean =>
    words[head]!.deprel === 'vocative' || [start - 1, start].some((word) => GREETING.test(words[word]?.form ?? ''))

  function glossOf(reference: Reference): (Edit & { readonly name: string }) | undefined {
    const { mention, entity } = reference
    const naming = takesGloss(reference) ? namer.namingOf(reference) : undefined
    if (!naming?.label.isName || capitalisedWords(naming.label.text).length === 0) return undefined
    const { label, confidence } = naming
    if (mention.person === 1 && isAddressed(label.source)) return undefined
    const last = mention.end - 1
    if (label.text.toLowerCase().split(' ').includes(words[mention.head]!.form.toLowerCase())) return undefined
    const isPronoun = mention.kind === 'pronoun'
    const possesses = isPronoun ? isPossessive(document, mention, entity.mentions) : words[last]!.xpos === 'POS'
    if (words[last + 1]?.xpos === 'POS' || words[last + 1]?.form === '(') return undefined
    const name = possesses ? namer.possessiveOf(label) : label.text
    const clitic = isPronoun && !possesses ? cliticAfter(document, last) : undefined
    const verb = clitic === undefined ? '' : ` ${expansionOf(document, clitic)}`
    const { start, end } = placeOf(label.source)
    return {
      ...rangeOf(document, { start: last, end: (clitic ?? last) + 1 }),
      replacement: `${shownText(document, words[last]!)} ${annotate ? `[${name}]` : `(${name})`}${verb}`,
      source: { start, end },
      entity: entity.id,
      confidence,
      name: label.text,
    }
  }

  const glosses = entities
    .flatMap((entity) => entity.mentions.flatMap((mention) => glossOf({ mention, entity }) ?? []))
    .sort((a, b) => a.end - b.end)

  return (range, edits) => {
    const held = glosses.slice(firstEndingAfter(glosses, range.start), firstEndingAfter(glosses, range.end))
    if (held.length === 0) return edits
    const said = new Set(capitalisedWords(passageText(document, { ...range, edits })))
    const all = [...edits]
    for (const { name, ...gloss } of held) {
      const parts = capitalisedWords(name)
      const isTaken = all.some(({ start, end }) => start < gloss.end && gloss.start < end)
      if (gloss.start < range.start || isTaken || parts.some((part) => said.has(part))) continue
      all.push(gloss)
      for (const part of parts) said.add(part)
    }
    return all.sort((a, b) => a.start - b.start)
  }
}
