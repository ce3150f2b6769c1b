import { kinOf, titleOf } from '../discourse/name-titles.ts'
import type { ParsedDocument, ParsedWord } from '../document/document.ts'
import type { Phrase } from '../mentions/phrase.ts'
import { dependencyTree } from '../syntax/dependency-tree.ts'

const POSSESSIVE = /^(?:his|hers|its|theirs?|my|mine|yours?|ur|thy|thine)$/i
const BEGINS_NO_POSSESSION = /^(?:[.,;:!?)\]”—]|an?|the|to|and|that|this|with|for|of|at|from|as|if)$/i
const GIVING = /^(?:g[ai]ves?|giving|(?:offer|hand|wish)(?:ed|e?s)?|len[dt]s?|owe[sd]?)$/i
const TELLING = /^(?:ask(?:s|ed|ing)?|tell(?:s|ing)?|told)$/i
const THINGS_TOLD = /^(?:questions|stories|tales|lies|jokes|things)$/i
const TEACHING = /^(?:teach(?:es|ing)?|taught)$/i
const TREATING = /^(?:buy|bought|cook|ma[kd]|br[io][nu]g|serv|g[eo]t|fix|pour)/i
const MEAL = /^(?:breakfast|lunch|dinner|supper|tea|coffee|flowers|drinks)$/i
const NAMING = /^(?:ma[kd](?:es?|ing)|(?:elect|appoint|crown)(?:ed|s)?|name[ds]?)$/i
/** The verbs after which an object can be followed by a bare verb, an adjective or a second object. */
const TAKES_MORE =
  /^(?:let|ma[kd]|help|see|saw|hear|watch|feel|felt|ha[vsd]|b[ia]d|notic|observ|find|found|ke[ep][pt]|le[af][vt]|call|nam|consider|th[io][nu][kg]|believ|tell|told|ask|assur|warn|remind|inform|convinc|persuad|promis|show|g[aieo][vt]|sen[dt]|br[io][nu]g|cost|t[ao][ko]|sav|spar|den[yi]|grant|allow|earn|w[io]n|pa[yi]|charg|buy|bought|offer|wish|want)/i
const MOVING =
  /^(?:tak|took|bring|brought|sen[dt]|drive|driving|drove|lead|led$|carr[iy]|want|win|won$|walk|follow|escort|accompan|welcom|invit|help|pull|push|drag|hold|held|get|got|call|phon|ring|rang|text|writ|wrote|pay|paid|kiss)/i

const QUANTITY = String.raw`(?:\d+|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|\w+ty|several|many|some|countless|multiple|numerous|just|only|nearly|almost)`
const PERIOD = '(?:second|moment|minute|hour|day|night|morning|afternoon|evening|week|weekend|month|year|decade)'
const SEASON = '(?:spring|summer|autumn|fall|winter|(?:mon|tues|wednes|thurs|fri|satur|sun)day|time)'
/** Phrases that say when or how often, as they stand after an object: "met her three years later". */
const TIME_ADVERBIAL = new RegExp(
  `^(?:${[
    `(?:${QUANTITY} )*${PERIOD}s? (?:later|earlier|ago|afterwards?|prior)`,
    `(?:${QUANTITY} )+times`,
    `(?:one|some|every|each|all) (?:${PERIOD}|${SEASON})`,
    '(?:yesterday|today|tonight|tomorrow)',
  ].join('|')})(?! ['’]s)(?: |$)`,
  'i',
)
/** These too say when, unless they are themselves the object: "spent her two days before the exam", "her last year". */
const TIME_OR_POSSESSION = new RegExp(
  `^(?:(?:${QUANTITY} )+${PERIOD}s? (?:before|after)|(?:last|next) (?:${PERIOD}|${SEASON})(?! (?:of|as) ))(?: |$)`,
  'i',
)
const TAKES_A_PERIOD =
  /^(?:spen[dt]|pass|enjoy|wast|ruin|spoil|describ|recall|remember|finish|complet|beg[aiu]n|start|end|celebrat|was$|is$|be$|been$|of$|in$|on$|during$|for$|through|until$|since$|before$|after$)/i

/** Whether "her" receives what follows it, as in "he gave her flowers" but not "she gave her speech". */
function isRecipient(document: ParsedDocument, { head, sentence }: Phrase, fellows: readonly Phrase[]): boolean {
  const { words, sentences } = document
  const verb = words[head - 1]?.form ?? ''
  const rest = words.slice(head + 1, Math.min(head + 8, sentences[sentence]!.end))
  const { form, xpos } = rest[0]!
  const isReceived =
    GIVING.test(verb) ||
    (TELLING.test(verb) && THINGS_TOLD.test(form)) ||
    (TREATING.test(verb) && MEAL.test(form)) ||
    (TEACHING.test(verb) && xpos !== 'NNS' && !kinOf(form) && form !== 'class')
  if (!isReceived) return false
  // Another recipient follows: "gave her flowers to Tom", "gave her dog a bone".
  const next = rest.slice(1).find(({ upos }) => !/^(?:NOUN|ADJ)$/.test(upos))
  if (next && (/^(?:to|away|up|back|over|out)$/i.test(next.form) || /^(?:DET|NUM|PRON)$/.test(next.upos))) return false
  const subject = dependencyTree(document).childOf(head - 1, 'nsubj')
  return subject !== undefined && !fellows.some((fellow) => fellow.head === subject)
}

/** Whether "her" is possessive before words that can be either a noun or an adverb; undefined before any others. */
function beforeNounOrAdverb(previous: string, following: string): boolean | undefined {
  if (TIME_ADVERBIAL.test(following)) return false
  if (TIME_OR_POSSESSION.test(following)) return TAKES_A_PERIOD.test(previous)
  if (/^every (?:move|word|step|wish|whim|need|thought)\b/i.test(following)) return true
  // "Walked her home" and "called her back", against "sold her home" and "rubbed her back".
  if (/^(?:home|back)(?:$| [.,;:!?]| (?:and|to|from|after|in|with|at|on) )/i.test(following))
    return !MOVING.test(previous)
  return undefined
}

/** What the verb before "her" allows, which the tagger gets wrong where a word can be a noun or a verb: "her claims". */
function afterVerb(verb: ParsedWord, [next, after]: readonly ParsedWord[]): boolean | undefined {
  const { form, upos, xpos } = next!
  const endsPhrase = !after || /^(?:PUNCT|ADP|SCONJ|PART|ADV|PRON|DET)$/.test(after.upos)
  if (/^good-?(?:bye|night)$/i.test(form) && /^(?:kiss|hug|wav|b[ia]d)/i.test(verb.form)) return false
  if (NAMING.test(verb.form) && endsPhrase && titleOf(form) && !kinOf(form)) return false
  if (TAKES_MORE.test(verb.form))
    return upos === 'ADJ' && xpos === 'JJ' && endsPhrase && after?.form !== ',' && after?.form !== '-'
      ? false
      : undefined
  // In "the man who loves her claims so", the next verb is another clause's.
  if (upos === 'VERB' && /^VB[ZP]?$/.test(xpos) && !/^(?:acl|csubj)/.test(verb.deprel)) return true
  return upos === 'NOUN' || (/^["“‘]$/.test(form) && /^\p{L}/u.test(after?.form ?? '') && next!.end === after!.start)
    ? true
    : undefined
}

/**
 * Whether a pronoun is possessive. For "her" the words around it settle the plain cases, and the network the
 * rest. Where no network has said, rules over the parse do.
 * `fellows` are the mentions of its entity.
 */
export function isPossessive(document: ParsedDocument, pronoun: Phrase, fellows: readonly Phrase[]): boolean {
  const { words, sentences } = document
  const { head, sentence } = pronoun
  const { form, xpos, deprel } = words[head]!
  if (form.toLowerCase() !== 'her') return POSSESSIVE.test(form)
  const rest = words.slice(head + 1, Math.min(head + 7, sentences[sentence]!.end))
  const next = rest[0]
  if (!next || BEGINS_NO_POSSESSION.test(next.form)) return false
  if (next.form.toLowerCase() === 'own') return true
  if (pronoun.possessive !== undefined) return pronoun.possessive
  // "Part of her died": a verb in the past is no adjective unless a noun follows.
  const isPast = next.xpos === 'VBD' && !/^(?:NOUN|ADJ)$/.test(rest[1]?.upos ?? '')
  const isVerb = isPast || (next.upos === 'AUX' && /^VB[DZP]$/.test(next.xpos))
  if (isVerb || next.upos === 'PRON' || isRecipient(document, pronoun, fellows)) return false
  const previous = words[head - 1]
  const settled = beforeNounOrAdverb(previous?.form ?? '', rest.map((word) => word.form).join(' '))
  if (settled !== undefined) return settled
  const allowed = previous?.upos === 'VERB' ? afterVerb(previous, rest) : undefined
  if (allowed !== undefined) return allowed
  // After a preposition, "her very first song" can only be one phrase.
  const noun = rest.find(({ upos, form }) => !/^(?:ADJ|NUM)$/.test(upos) && !/^(?:very|most)$/i.test(form))
  if (previous?.upos === 'ADP' && noun?.upos === 'NOUN' && !/^(?:every|all)$/i.test(next.form)) return true
  const isTagged = xpos === 'PRP$'
  return isTagged === (deprel === 'nmod:poss') ? isTagged : /^(?:NOUN|PROPN|ADJ|NUM)$/.test(next.upos)
}
