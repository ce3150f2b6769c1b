import type { ParsedDocument } from '../document/document.ts'
import type { Gender } from '../document/entity.ts'
import type { Phrase } from '../mentions/phrase.ts'
import { pronounOf } from '../mentions/pronouns.ts'
import { dependencyTree } from '../syntax/dependency-tree.ts'
import { casedLike, thirdSingular } from './english.ts'
import { cliticAfter } from './usage.ts'

const REFLEXIVES: Readonly<Record<Gender, string>> = {
  feminine: 'herself',
  masculine: 'himself',
  neuter: 'itself',
  unknown: 'themselves',
}
const PLURAL_AUXILIARY = /^(?:am|are|were|have|do)$/i
/** Past forms that a tagger can take for the present. */
const PAST =
  /^(?:\w{3,}[^e]ed|[sr]ang|st?ank|drank|swam|ran|sat|began|[fb]led|[lf]ed|met|won|[bf]ought|[ct]aught|[dg]rew|[fb]lew|threw|knew|wore|tore|swore|rode|wrote|drove|rose|spoke|broke|chose|froze|woke|shook|took|stood|held|fell|hung|dug|stuck|struck|hid|ate|gave|came|went|saw|made)$/i
const AUXILIARY =
  /^(?:am|is|are|was|were|ai|ha(?:ve|s|d)|do(?:es)?|did|will|wo|would|can?|could|sha(?:ll)?|should|may|might|must)$/i

/** The verbs that show the number of a subject: the first of its clause, and of each clause that shares it. */
function verbsOf(document: ParsedDocument, { head: subject, sentence }: Phrase): number[] {
  const { words } = document
  const tree = dependencyTree(document)
  const { head, deprel } = words[subject]!
  const auxiliaryOf = (predicate: number): number | undefined =>
    tree.childrenOf(predicate).find((child) => /^(?:aux|cop)/.test(words[child]!.deprel))
  const isBare = (word: number): boolean => /^VBP?$/.test(words[word]!.xpos) && words[word]!.form !== 'be'
  const isJoined =
    /^(?:and|or|nor)$/i.test(words[subject + 1]?.form ?? '') || tree.childOf(subject, 'conj') !== undefined
  if (isJoined) return []

  let next = subject + 1
  while (words[next]?.upos === 'ADV') next++
  const isInverted = subject > document.sentences[sentence]!.start && isAuxiliaryBefore(document, subject)
  if (!deprel.startsWith('nsubj') || head < 0) {
    // The parser has missed the clause, but "they" is a subject all the same.
    const isSubjectForm = /^(?:they|i)$/i.test(words[subject]!.form)
    return isSubjectForm && !isInverted && words[next] && (isBare(next) || words[next]!.form === 'were') ? [next] : []
  }
  const auxiliary = auxiliaryOf(head)
  // The tagger may take a verb for a noun: "they work".
  const first = auxiliary ?? (words[head]!.upos === 'NOUN' && head !== next ? undefined : head)
  if (first === undefined) return []
  const isPresent = first === head && !isInverted && (isBare(head) || words[head]!.xpos === 'NN')
  const verbs = isPresent || PLURAL_AUXILIARY.test(words[first]!.form) ? [first] : []
  const sharesAuxiliary = auxiliary !== undefined && isBare(head)
  for (const conjunct of tree.childrenOf(head)) {
    if (words[conjunct]!.deprel !== 'conj') continue
    if (tree.childrenOf(conjunct).some((child) => /^(?:[nc]subj|expl)/.test(words[child]!.deprel))) continue
    const own = auxiliaryOf(conjunct)
    const isPast = words[first]!.xpos === 'VBD'
    if (own !== undefined) {
      if (PLURAL_AUXILIARY.test(words[own]!.form)) verbs.push(own)
    } else if (/^(?:am|are|were)$/i.test(words[conjunct]!.form) || (!sharesAuxiliary && !isPast && isBare(conjunct))) {
      verbs.push(conjunct)
    }
  }
  return verbs
}

function isAuxiliaryBefore({ words }: ParsedDocument, subject: number): boolean {
  const before = words[/^n['’]t$/i.test(words[subject - 1]!.form) ? subject - 2 : subject - 1]
  return before?.upos === 'AUX' && AUXILIARY.test(before.form) && before.head === words[subject]!.head
}

/** The new forms of the words that must change when "they", "I" or "you" gives way to a singular name. */
export function agreementWith(document: ParsedDocument, pronoun: Phrase, gender: Gender): Map<number, string> {
  const { words, sentences } = document
  const changes = new Map<number, string>()
  const clitic = cliticAfter(document, pronoun.head)
  for (const verb of verbsOf(document, pronoun)) {
    const { form } = words[verb]!
    if (
      verb !== clitic &&
      !PAST.test(form) &&
      /^\p{L}+$/u.test(form) &&
      (PLURAL_AUXILIARY.test(form) || !AUXILIARY.test(form))
    )
      changes.set(verb, casedLike(form, thirdSingular(form.toLowerCase())))
  }
  const { family, person } = pronounOf(words[pronoun.head]!.form)!
  if (person === 3) return changes
  // "I taught myself" cannot become "Ada taught myself".
  for (let word = pronoun.head + 1; word < sentences[pronoun.sentence]!.end; word++) {
    const other = pronounOf(words[word]!.form, words[word]!.upos)
    if (other?.family !== family) continue
    if (other.reflexive) changes.set(word, casedLike(words[word]!.form, REFLEXIVES[gender]))
    else if (words[word]!.deprel.startsWith('nsubj')) break
  }
  return changes
}
