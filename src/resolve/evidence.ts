import { type Claims, Form, Role } from '../discourse/claims.ts'
import {
  genderClash,
  isAgreeingNeighbour,
  isContrasted,
  isSaidToBeAnother,
  numberClash,
  personClash,
  pronounClash,
  sharesVerb,
} from '../discourse/clashes.ts'
import type { DiscourseModel } from '../discourse/discourse-model.ts'
import type { EntityState } from '../discourse/entity-state.ts'
import { isFollowUp } from '../discourse/follow-ups.ts'
import { haveRivalModifiers } from '../discourse/modifiers.ts'
import { agrees, compareNames, conflicts, NAME_RELATIONS } from '../discourse/name-relation.ts'
import { isFamilyOf, isStrangersName } from '../discourse/other-people.ts'
import {
  addresseeMatch,
  attributionFit,
  isOtherQuotedSpeaker,
  isOwnListener,
  labelFit,
  quotedAddresseeOf,
  quotedSpeakerFit,
  speakerClash,
  speakerMatch,
  uttererOf,
} from '../discourse/participants.ts'
import { relationOf } from '../discourse/structure.ts'
import { NONE } from '../document/document.ts'
import type { Anaphor, Option } from './options.ts'

/** Takes one fact about a mention and an entity. Its name is that of its weight, and what `explain` shows. */
export type Note = (fact: string, value: number | boolean) => void

/** States the facts that bear on whether a mention joins an entity. */
export type Evidence = (anaphor: Anaphor, option: Option, note: Note) => void

/** Beyond this, one of the engine's log-odds says no more than that a link is unlikely. */
export const LOWEST_SCORE = -8
const LEAST_POSSESSOR_SHARE = 0.1

const pooledOf = ({ odds }: Option): number => Math.max(Math.log(odds), LOWEST_SCORE)
/** The most words from a name's head to a fuller name in the bracket after it. */
const BRACKET_REACH = 6

const differ = (a: string, b: string): boolean => a !== b && a !== 'unknown' && b !== 'unknown'

function shareOf(words: readonly number[], among: readonly number[]): number {
  let shared = 0
  for (const word of words) if (among.includes(word)) shared++
  return shared / (words.length || 1)
}

const scoreEvidence: Evidence = ({ mentions, claims, totalOdds, bestOdds, later }, option, note) => {
  const { entity, antecedent, odds, scores } = option
  const [own, other] = [mentions[claims.index]!, mentions[antecedent.index]!]
  const pooled = pooledOf(option)
  note('link', 1)
  note('pair scores', pooled)
  note('low pair scores', Math.min(pooled + 2, 0))
  note('high pair scores', Math.max(pooled - 2, 0))
  note('share of the odds', odds / totalOdds)
  note('behind the best', odds > 0 && Math.min(Math.log(bestOdds) - pooled, 3))
  note('scored mentions', Math.log1p(scores.length))
  let inFavour = 0
  let latest: number | undefined
  for (const { antecedent, score } of scores) {
    if (score > 0) inFavour++
    if (antecedent === entity.latest.index) latest ??= score
  }
  note('mentions in favour', Math.log1p(inFavour))
  if (scores.length > 0) {
    note('worst pair score', Math.max(scores.at(-1)!.score, LOWEST_SCORE, scores[0]!.score - 8) - scores[0]!.score)
    note('latest mention scores less', latest === undefined ? 1 : Math.min(scores[0]!.score - latest, 6) / 6)
  } else note('not scored', 1)
  note('doubtful mention', Math.log(own.probability))
  note('doubtful antecedent', entity.size === 1 && Math.log(other.probability))
  note('doubtful bounds', Math.log(own.exactness / own.probability))
  note('referred to later', later.referred)
  const fit = later.fit.get(entity) ?? 0
  note('later mention fits both', fit)
  note('later mention fits only one', later.referred - fit)
  note('later mention fits another', later.bestFit - fit)
}

const salienceEvidence: Evidence = ({ claims }, { entity, antecedent }, note) => {
  const { latest } = entity
  note('entity size', Math.log(Math.min(entity.size, 20)))
  note('mentioned once', entity.size === 1)
  note('sentences since', Math.log1p(Math.min(claims.phrase.sentence - latest.phrase.sentence, 30)))
  note('same sentence', claims.phrase.sentence === latest.phrase.sentence)
  note('other paragraph', claims.paragraph !== latest.paragraph)
  note('was the subject', latest.role === Role.subject)
  note('was a modifier', antecedent.role === Role.compound)
  note('is a modifier', claims.role === Role.compound)
  note('is a predicate', claims.role === Role.predicate)
  note('antecedent is a pronoun', antecedent.phrase.kind === 'pronoun')
  note('has only pronouns', !entity.description)
  note('has a name', claims.phrase.kind === 'pronoun' && entity.names.length > 0)
}

/** What somebody is, and not somebody else: "a chemist" after "was" or "as", and "lecturer" without an article. */
function isRole({ context: { document, tree } }: DiscourseModel, { phrase, form, role }: Claims): boolean {
  if (phrase.kind !== 'nominal') return false
  const isAfterAs = document.words[tree.childOf(phrase.head, 'case') ?? NONE]?.lemma === 'as'
  return role === Role.predicate || isAfterAs || (form === Form.bare && role !== Role.subject)
}

const isOnePerson = ({ description }: EntityState): boolean =>
  description?.kind === 'name' && description.type === 'person' && description.number === 'singular'

/** A gender that is guessed from a name may be wrong, but not one that the text has kept to. */
const isKnownAsOther = (form: number, { pronouns }: EntityState): boolean =>
  pronouns[form === Form.he ? Form.she : Form.he]! > 1 + 4 * pronouns[form]!

const isPerson = ({ description }: EntityState): boolean => description?.type === 'person'

const isThing = ({ type, pronouns }: EntityState): boolean =>
  type !== 'person' && type !== 'animal' && pronouns[Form.he]! + pronouns[Form.she]! === 0

const agreementEvidence: Evidence = ({ claims, agreeing, model }, { entity, antecedent }, note) => {
  const { phrase, form } = claims
  const isGendered = form === Form.he || form === Form.she
  const isAnimal = entity.description?.type === 'animal'
  note('other gender', genderClash(claims, entity))
  note('same gender', phrase.gender !== 'unknown' && phrase.gender !== 'neuter' && phrase.gender === entity.gender)
  note('other pronouns', pronounClash(claims, entity))
  note('long known as the other sex', isGendered && isKnownAsOther(form, entity))
  note('same pronoun', form <= Form.they && entity.pronouns[form]! > 0)
  note('other number', numberClash(claims, entity))
  note('singular and plural', differ(phrase.number, entity.number))
  note('they for one person', form === Form.they && entity.pronouns[form] === 0 && isOnePerson(entity))
  note('other person', personClash(claims, entity))
  // An engine doubts a first "he" for a dog, but must not be overruled where a person will do: tales have both.
  const isFirstGendered = isGendered && entity.pronouns[Form.he]! + entity.pronouns[Form.she]! === 0
  note('he or she for an animal', isAnimal && isFirstGendered && !agreeing.some(isPerson))
  note('he or she for a thing', isGendered && isThing(entity))
  note('he or she for a role', isGendered && entity.size === 1 && isRole(model, antecedent))
  note('other type', !(isGendered && isAnimal) && differ(phrase.type, entity.description?.type ?? entity.type))
  note('is a person', phrase.type === 'person')
  if (agreeing.includes(entity)) note(agreeing.length === 1 ? 'only one that agrees' : 'one of several that agree', 1)
  note('contrast', isContrasted(claims, entity, antecedent))
}

const syntaxEvidence: Evidence = (
  { claims, ownSubject, clauseSubject, governingSubject, possessors, model },
  { entity, antecedent },
  note,
) => {
  const { phrase } = claims
  const { latest } = entity
  const isApposed = model.context.document.words[phrase.head]!.deprel === 'appos'
  // A pronoun that is a verb's second subject often repeats the first ("Our friend, he called"), but an object cannot.
  const asPronoun = claims.role === Role.subject ? 'second subject' : 'same verb'
  note(phrase.kind === 'pronoun' ? asPronoun : 'same verb, no pronoun', sharesVerb(claims, entity))
  note('own subject', entity === ownSubject && (claims.isReflexive ? 1 : -1))
  note("its clause's subject", entity === clauseSubject && claims.role === Role.possessor)
  if (entity === governingSubject && claims.form <= Form.she && isAgreeingNeighbour(claims, entity))
    note('governing subject, whose name shows no gender', entity.gender === 'unknown' && entity.names.length > 0)
  note('same role', claims.role === latest.role && claims.role <= Role.object)
  note('own possessor', claims.possessed === antecedent.phrase.head || (possessors.get(entity) ?? 0))
  note('apposition', isApposed && claims.governor === antecedent.phrase.head)
  note('inside the entity', phrase.kind !== 'pronoun' && phrase.end <= latest.phrase.end)
  note('same head word', phrase.head === latest.phrase.head)
}

const RIVAL_MODIFIERS = [
  ['another kind of it', 'compound'],
  ['another adjective', 'amod'],
  ['another complement', 'nmod'],
  ['another quantity', 'nummod'],
] as const

const descriptionEvidence: Evidence = ({ claims, possessors, model, pointedAt }, { entity, antecedent }, note) => {
  if (claims.phrase.kind === 'pronoun') return
  if (pointedAt) note('the former or the latter', model.entityOf(pointedAt) === entity ? 1 : -0.5)
  if (!entity.description) return
  const hasHead = entity.lemmas.includes(claims.lemma)
  const known = shareOf(claims.content, entity.content)
  note('same noun', hasHead)
  note('words it has had', known)
  note('same noun, new modifiers', hasHead && known < 1)
  if (hasHead && known < 1 && !claims.name) {
    const earlier = antecedent.lemma === claims.lemma ? antecedent.phrase : entity.description
    for (const [fact, relation] of RIVAL_MODIFIERS)
      note(fact, haveRivalModifiers(model.context, claims.phrase, earlier, relation))
  }
  const isRepeated = known === 1 && claims.content.length > 1 && claims.content.join() === antecedent.content.join()
  note('same wording', isRepeated)
  if (claims.phrase.coordinated && antecedent.phrase.coordinated)
    note(isRepeated ? 'same conjuncts' : 'other conjuncts', 1)
  note('other relative', !!claims.kin && !!entity.kin && claims.kin !== entity.kin)
  const possessor = model.entityOf(model.mentionAt(entity.possessor))
  if (possessor && claims.possessor !== NONE) {
    const isSame = possessors.get(possessor) ?? 0
    note('same possessor', hasHead && isSame)
    note('doubtful possessor', 1 - isSame)
    const isOther = isSame < LEAST_POSSESSOR_SHARE || [...possessors.values()].some((share) => share > isSame)
    note(claims.kin ? "another's relative" : 'other possessor', isOther && hasHead && possessor.names.length > 0)
  }
}

const nameEvidence: Evidence = ({ claims, model }, { entity }, note) => {
  const { name, alias } = claims
  if (alias !== NONE && entity.alias !== NONE) note(alias === entity.alias ? 'stated alias' : 'other stated alias', 1)
  note('its family', isFamilyOf(model.context, claims, entity))
  if (!name) return
  note('another of the name', isSaidToBeAnother(claims))
  if (entity.names.length === 0) return note('first name for it', 1)
  const isPersonal = name.isPersonal && entity.names.some((other) => other.name.isPersonal)
  // "Helen called Nora" and "Helen and Nora" are two people, though Nora can be short for Helen.
  const isBeside =
    sharesVerb(claims, entity) ||
    (claims.governor === entity.latest.phrase.head &&
      model.context.document.words[claims.phrase.head]!.deprel === 'conj')
  const relations = entity.names.map((other) => {
    const relation = compareNames(name, other.name)
    return isBeside && relation === 'nickname' ? 'unrelated' : relation
  })
  const closest = NAME_RELATIONS.find((relation) => relations.includes(relation))!
  note(`${isPersonal ? 'personal name' : 'name'}: ${closest}`, 1)
  note("a stranger's name", closest === 'unrelated' && isStrangersName(model.context, claims, entity))
  // "Mrs. Lee" is a variant of "Lee", but not if that Lee has also been "Mr. Lee".
  const conflict = closest === 'same' || !agrees(closest) ? undefined : relations.find(conflicts)
  if (conflict) note(`${isPersonal ? 'personal name' : 'name'}: ${conflict}`, 1)
  // This grows with how often the entity has gone by quite other names, so that one wrong link merges nobody.
  const balance = entity.names.reduce((sum, { uses }, at) => sum + (agrees(relations[at]!) ? -2 : 1) * uses, 0)
  note(isPersonal ? 'other personal names' : 'other names', Math.log2(1 + Math.max(balance, 0)))
  const surnames = entity.names.flatMap((other) => other.name.surname || [])
  note(
    'has another surname',
    !!name.surname && surnames.length > 0 && !agrees(closest) && !surnames.includes(name.surname),
  )
  const whole = entity.size === 1 && entity.first.role === Role.compound && model.mentionAt(entity.first.governor)?.name
  note('only part of a name', !!whole && compareNames(name, whole) === 'short form')
  // A text gives a full name first. A fuller one later is often a relative's, unless a bracket after the name spells it out.
  const isFuller = isPersonal && name.words.length > (entity.fullest?.name?.words.length ?? 0)
  note('fuller personal name', isFuller && !opensBracketAfter(model, claims, entity.latest))
  const holder = model.entityOf(model.holderOf(name))
  if (holder) note(isPersonal ? 'usual bearer of the personal name' : 'usual bearer of the name', holder === entity)
  if (holder && isPersonal) note('name has another bearer', holder !== entity)
}

/** As in "Ann Lee (Ann Marie Lee, 1901–1980)" and "Ann Lee (born Ann Marie Roe)". */
function opensBracketAfter({ context }: DiscourseModel, { phrase }: Claims, earlier: Claims): boolean {
  const { head, end } = earlier.phrase
  if (phrase.start - head > BRACKET_REACH) return false
  return context.document.words.slice(head, Math.min(end + 1, phrase.start)).some(({ form }) => form === '(')
}

const isSameAddressee = (claims: Claims, { lastAsYou }: EntityState): boolean =>
  uttererOf(claims) !== undefined && uttererOf(lastAsYou) !== undefined && claims.addressee === lastAsYou!.addressee

function isAddressed(model: DiscourseModel, claims: Claims, { latest }: EntityState): boolean {
  return (
    latest.utterance === claims.utterance && model.context.document.words[latest.phrase.head]!.deprel === 'vocative'
  )
}

const speakerEvidence: Evidence = ({ claims, quotedSpeaker, model }, { entity }, note) => {
  const { form } = claims
  note('speaker of the quotation', attributionFit(claims, entity))
  note('named as the label', labelFit(claims, entity))
  if (form > Form.you) return
  const last = form === Form.i ? entity.lastAsI : form === Form.you ? entity.lastAsYou : undefined
  note('quoted speaker', quotedSpeakerFit(claims, entity, quotedSpeaker))
  note('other quoted speaker', isOtherQuotedSpeaker(model, claims, entity))
  note('own listener', isOwnListener(claims, entity))
  note('same speaker', speakerMatch(claims, entity))
  note('other speaker', speakerClash(claims, entity))
  note('listener', addresseeMatch(claims, entity))
  note('same breath', last?.utterance === claims.utterance)
  note('is quoted', claims.quotation !== NONE)
  note('narrator in a quotation', claims.quotation !== NONE && entity.narratedAs[1] > 0)
  if (form === Form.i)
    note('was addressed', !!uttererOf(entity.lastAsYou) && entity.lastAsYou!.addressee === uttererOf(claims))
  if (form !== Form.we) note('called by name', isAddressed(model, claims, entity) && (form === Form.you ? 1 : -1))
  if (form !== Form.you) return
  note('same addressee', isSameAddressee(claims, entity))
  note('quoted addressee', quotedAddresseeOf(model, claims) === entity)
}

const thirdPersonEvidence: Evidence = ({ claims, quotedSpeaker, model }, { entity }, note) => {
  const { latest } = entity
  note('tag of a quotation that speaks of it', latest.attribution === claims.phrase.head && latest.phrase.person === 3)
  if ((claims.form !== Form.he && claims.form !== Form.she) || isThing(entity)) return
  if (claims.quotation === NONE)
    return note('narrated after being spoken of', latest.quotation !== NONE && latest.phrase.person === 3)
  note('speaker as he or she', entity === quotedSpeaker || entity.lastAsI?.paragraph === claims.paragraph)
  note(
    'addressee as he or she',
    quotedAddresseeOf(model, claims) === entity || entity.lastAsYou?.utterance === claims.utterance,
  )
  note('last spoken of', latest.quotation !== NONE && latest.phrase.person === 3)
  note('last narrated', latest.quotation === NONE)
}

/** Begins the name of each fact that only chats have, and that only they teach. */
export const IN_CHAT = 'chat: '

const followUpEvidence: Evidence = ({ claims, topics, model, mentions, totalOdds }, { entity, odds }, noteAny) => {
  if (!topics) return
  const note: Note = (fact, value) => noteAny(IN_CHAT + fact, value)
  const facts = topics.get(entity)
  for (const fact in facts) note(fact, facts[fact]!)
  if (!isFollowUp(model.context.document, claims.phrase.sentence)) return
  note('in a follow-up', 1)
  note('pair scores in a follow-up', Math.max(Math.log(odds), LOWEST_SCORE) / 4)
  note('share of the odds in a follow-up', odds / totalOdds)
  note('doubtful pronoun in a follow-up', Math.log(mentions[claims.index]!.probability))
  note('never asked about', !facts?.['asked about'])
  if (!facts?.['asked about']) return
  // A long answer puts the topic out of the engine's sight, and not out of the asker's mind.
  const away = Math.log1p(Math.min(claims.phrase.sentence - entity.latest.phrase.sentence, 30))
  note('asked about, and not scored', odds === 0)
  note('asked about, sentences since', away)
  note('a topic, sentences since', (facts['current topic'] || facts['opening topic'] || 0) * away)
}

/** A heading supplies what a pronoun is about only until the section's own text has a subject that fits. */
function hasSubjectBelowHeading({ claims, structure, agreeing, ownSubject }: Anaphor): boolean {
  const { sectionOf, isHeading } = structure
  return agreeing.some((entity) => {
    const { role, phrase } = entity.latest
    const isBelow = !isHeading[phrase.sentence] && sectionOf[phrase.sentence] === sectionOf[claims.phrase.sentence]
    const isBarred = sharesVerb(claims, entity) || (entity === ownSubject && !claims.isReflexive)
    return isBelow && role === Role.subject && !isBarred
  })
}

/** Under "Mia Chen", "She" or "The engineer" may be her, but "the firm" or an object like "the doctor" is not. */
const mayTakeUpHeading = ({ phrase, role }: Claims, { type }: EntityState): boolean =>
  phrase.kind === 'pronoun' || (role === Role.subject && !differ(phrase.type, type))

const structureEvidence: Evidence = (anaphor, { entity }, note) => {
  const { claims, structure } = anaphor
  // A name means the same under any heading.
  if (claims.name || claims.form <= Form.you) return
  const relation = relationOf(structure, entity.latest.phrase.sentence, claims.phrase.sentence)
  if (relation.ownHeading && mayTakeUpHeading(claims, entity))
    note(hasSubjectBelowHeading(anaphor) ? 'in its heading, above a subject' : 'in its heading', 1)
  note('in an outer heading', relation.outerHeading)
  note('in an outer section', relation.outerSection)
  note('in an ended section', relation.closedSection)
  note('in its row', relation.sameRow)
  note('in an ended row', relation.closedRow)
  note('in its list item', relation.sameItem)
  note('in an ended list item', relation.closedItem)
}

/** The facts that may overrule the engine: for a link if 1, and against it if -1. */
export const DECISIVE = new Map(
  Object.entries({
    'stated alias': 1,
    'the former or the latter': 1,
    'same conjuncts': 1,
    'name: acronym': 1,
    'name: short form': 1,
    'personal name: nickname': 1,
    'same verb': -1,
    'other possessor': -1,
    'another kind of it': -1,
    "another's relative": -1,
    'has another surname': -1,
    "a stranger's name": -1,
    'its family': -1,
    'name: other number': -1,
    'personal name: other title': -1,
    'personal name: other given name': -1,
  }).map(([fact, sign]) => [fact, { sign, despite: `${fact}, despite the scores` }]),
)

/**
 * An engine judges pairs of mentions. This judges a mention against all that is known of an entity. A decisive fact
 * comes with a second one, which grows with the engine's disagreement, so that its weight can cancel that.
 */
export const evidence: Evidence = (anaphor, option, note) => {
  const weigh: Note = (fact, value) => {
    if (!value) return
    note(fact, value)
    const decisive = DECISIVE.get(fact)
    if (decisive && Number(value) > 0) note(decisive.despite, Math.max(0, -decisive.sign * pooledOf(option)) / 4)
  }
  scoreEvidence(anaphor, option, note)
  salienceEvidence(anaphor, option, note)
  agreementEvidence(anaphor, option, note)
  // Only these three kinds have decisive facts.
  syntaxEvidence(anaphor, option, weigh)
  descriptionEvidence(anaphor, option, weigh)
  nameEvidence(anaphor, option, weigh)
  speakerEvidence(anaphor, option, note)
  thirdPersonEvidence(anaphor, option, note)
  followUpEvidence(anaphor, option, note)
  structureEvidence(anaphor, option, note)
}
