import { type Document, spanOf, type TextRange } from '../../document/document.ts'
import type { AnnotatedDocument, EntityType } from '../../document/entity.ts'
import type { Random } from '../../learn/random.ts'
import type { FirstNames } from '../neural/variation.ts'
import * as phrases from './phrases.ts'

/** For each pronoun its subject, object, possessive and reflexive forms. */
export const PRONOUN_FORMS = {
  I: ['I', 'me', 'my', 'myself'],
  you: ['you', 'you', 'your', 'yourself'],
  we: ['we', 'us', 'our', 'ourselves'],
  she: ['she', 'her', 'her', 'herself'],
  he: ['he', 'him', 'his', 'himself'],
  it: ['it', 'it', 'its', 'itself'],
  they: ['they', 'them', 'their', 'themselves'],
} as const

/** Someone or something in a made-up text. */
export interface Character {
  readonly type: EntityType
  readonly pronoun: keyof typeof PRONOUN_FORMS
  /** How it is first mentioned, and how later, when not by a pronoun. */
  readonly first: string
  readonly later: string
  /** For "my sister": a possessive pronoun for the narrator comes first. */
  readonly isRelative?: boolean
  /** For "A and B". */
  readonly members?: readonly [Character, Character]
}

export const pick = <T>(items: readonly T[], random: Random): T => items[Math.floor(random() * items.length)]!

export const capitalised = (text: string): string => text.replace(/^./, (letter) => letter.toUpperCase())

const indefinite = (noun: string): string => `${/^[aeiou]/.test(noun) ? 'an' : 'a'} ${noun}`

export function inventedName(random: Random): string {
  const syllables = Array.from({ length: random() < 0.5 ? 2 : 3 }, () => pick(phrases.SYLLABLES, random))
  return capitalised(syllables.join(''))
}

/** Tags each "her" as a treebank would. `possessives` are the offsets at which the possessive pronouns begin. */
export function withPossessiveTags(document: Document, possessives: ReadonlySet<number>): Document {
  const words = document.words.map((word) =>
    /^her$/i.test(word.form) ? { ...word, xpos: possessives.has(word.start) ? 'PRP$' : 'PRP' } : word,
  )
  return { ...document, words }
}

/** A written text with its links. `mentions` has each entity's ranges of characters, by its id. */
export function annotated(document: Document, mentions: ReadonlyMap<string, readonly TextRange[]>): AnnotatedDocument {
  const entities = [...mentions].map(([id, ranges]) => ({
    id,
    mentions: ranges.map((range) => spanOf(document, range)),
  }))
  return { document, entities }
}

/** How a person is referred to: by a name, by words that show the gender, or by words that do not. */
export type Style = 'named' | 'gendered' | 'any'

export function person(gender: keyof FirstNames, style: Style, names: FirstNames, random: Random): Character {
  const base = { type: 'person', pronoun: gender === 'feminine' ? 'she' : 'he' } as const
  const constant = (text: string): Character => ({ ...base, first: text, later: text })
  const described = (noun: string): Character => ({
    ...base,
    first: random() < 0.4 ? indefinite(noun) : `the ${noun}`,
    later: `the ${noun.split(' ').at(-1)}`,
  })
  const [given, surname] = [pick(names[gender], random) ?? inventedName(random), inventedName(random)]
  const roll = random() * { named: 0.4, gendered: 0.7, any: 1.2 }[style]
  if (roll < 0.4) return constant(given)
  if (roll < 0.5) return { ...base, first: `${given} ${surname}`, later: pick([given, surname], random) }
  if (roll < 0.56) return constant(`${pick(phrases.TITLES[gender], random)} ${surname}`)
  if (roll < 0.63) return described(pick(phrases.STRANGERS[gender], random))
  if (roll < 0.7) return { ...constant(pick(phrases.RELATIVES[gender], random)), isRelative: true }
  if (roll < 1) return described(pick(phrases.ROLES, random))
  if (roll < 1.06) return constant(`${pick(['Dr.', 'Professor', 'Captain'], random)} ${surname}`)
  const invented = inventedName(random)
  return { ...base, first: random() < 0.5 ? invented : `${invented} ${surname}`, later: invented }
}

/** Characters for the slots other than `A` and `B`. At most one is "it" and one "they", so no pronoun is ambiguous. */
export function supportingCast(pair: readonly [Character, Character] | undefined, random: Random) {
  const cast: Record<string, Character> = {}
  const roll = random()
  if (roll < 0.45) {
    const [noun, general = noun] = pick(phrases.THINGS, random).split('/') as [string, string?]
    const first = random() < 0.5 ? indefinite(noun) : `the ${noun}`
    cast.T = { type: 'object', pronoun: 'it', first, later: `the ${pick([noun, general], random)}` }
  } else if (roll < 0.6) {
    const noun = pick(phrases.ANIMALS, random)
    cast.N = {
      type: 'animal',
      pronoun: 'it',
      first: pick([indefinite(noun), `the ${noun}`], random),
      later: `the ${noun}`,
    }
  } else if (roll < 0.8) {
    const invented = `${inventedName(random)} ${pick(phrases.COMPANY_ENDINGS, random)}`
    const first = random() < 0.5 ? invented : pick(phrases.COMPANIES, random)
    cast.C = { type: 'organization', pronoun: 'it', first, later: `the ${pick(phrases.COMPANY_NOUNS, random)}` }
  }
  if (pair && random() < 0.3) {
    cast.G = { type: 'person', pronoun: pair[1].pronoun === 'I' ? 'we' : 'they', first: '', later: '', members: pair }
  } else if (random() < 0.15) {
    const group = `the ${pick(phrases.GROUPS, random)}`
    cast.G = { type: 'person', pronoun: 'they', first: group, later: group }
  } else if (!cast.T && random() < 0.5) {
    const noun = pick(phrases.PLURAL_THINGS, random)
    cast.T = {
      type: 'object',
      pronoun: 'they',
      first: `${pick(['some', 'the'], random)} ${noun}`,
      later: `the ${noun}`,
    }
  }
  return cast
}
