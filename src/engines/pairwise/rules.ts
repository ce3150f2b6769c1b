import { NONE } from '../../document/document.ts'
import { aliasEntries, aliasQueries } from './alias.ts'
import { specialNouns } from './features/anaphoricity.ts'
import { agreement, animacy, inApposition, number, prednom, syntax } from './features/grammatical.ts'
import { modifier } from './features/lexical.ts'
import { wnClass } from './features/semantic.ts'
import { C, I } from './features/values.ts'
import type { Markable } from './markable.ts'

// Ng and Cardie did not publish their rules. These follow the rebuild in Reconcile (Stoyanov et al. 2010).

const SENTENCES_BACK = 3
/** Keeps the work for one phrase bounded, even in text without sentence breaks. */
const MARKABLES_BACK = 80

const sole = (candidates: readonly Markable[]): Markable | undefined =>
  candidates.length === 1 ? candidates[0] : undefined
const isSubject = ({ role }: Markable): boolean => role === 'subject'

/** `recent` is nearest first. The first rule that names an antecedent wins. */
function resolveThirdPerson(j: Markable, recent: readonly Markable[]): Markable | undefined {
  const candidates = recent.filter(
    (i) =>
      i.person === 3 &&
      (!i.isEmbedded || i.isPronoun) &&
      agreement(i, j) !== I &&
      animacy(i, j) !== I &&
      wnClass(i, j) !== I &&
      !syntax(i, j),
  )
  const current = candidates.filter(({ sentence }) => sentence === j.sentence)
  const previous = candidates.filter(({ sentence }) => sentence === j.sentence - 1)
  const isPossessive = j.role === 'possessor'
  return (
    (j.isReflexive ? candidates[0] : undefined) ??
    sole(candidates) ??
    sole([...current, ...previous]) ??
    (isPossessive ? sole(previous.filter(({ text }) => text === j.text)) : undefined) ??
    sole(current) ??
    sole(current.filter(({ clauses }) => j.clauses.includes(clauses[0]!))) ??
    (isSubject(j) ? sole(previous.filter(isSubject)) : undefined) ??
    (isPossessive ? current.find(isSubject) : undefined)
  )
}

function resolveDescription(j: Markable, recent: readonly Markable[]): Markable | undefined {
  if (specialNouns(j)) return undefined
  const similar = recent.filter((i) => !i.isPronoun && modifier(i, j) && !syntax(i, j))
  return (
    recent.find((i) => inApposition(i, j) || prednom(i, j)) ??
    similar.find((i) => i.headForm === j.headForm && j.sentence - i.sentence <= 2) ??
    similar.find((i) => hasNarrowClass(j) && i.semanticClass === j.semanticClass && number(i, j) === C)
  )
}

/** To share the class of all objects is no sign of being the same one. */
const hasNarrowClass = ({ semanticClass }: Markable): boolean => !['unknown', 'object'].includes(semanticClass)

/** "I", "me" and "my" are alike if one voice says them: in one quotation, or in one speaker's unquoted turns. */
function voiceKey({ person, number, quotation, speaker }: Markable): string {
  return `VOICE ${person} ${person === 1 ? number : ''} ${quotation ? quotation.start : `by ${speaker}`}`
}

function entriesOf(np: Markable): string[] {
  if (np.isPronoun) return np.person === 3 ? [] : [voiceKey(np)]
  return [`TEXT ${np.text}`, ...aliasEntries(np.aliasKeys)]
}

/** Makes a function that gives each markable's antecedent by rule, or `NONE`. Call it in reading order. */
export function ruleResolver(markables: readonly Markable[]): (j: Markable) => number {
  const latest = new Map<string, Markable>()
  const byNode = new Map<number | undefined, Markable>()

  const resolve = (j: Markable): Markable | undefined => {
    if (j.isPronoun && j.person !== 3) {
      return latest.get(voiceKey(j)) ?? (j.person === 1 ? byNode.get(j.quotation?.speaker) : undefined)
    }
    const recent = markables
      .slice(Math.max(0, j.index - MARKABLES_BACK), j.index)
      .filter(({ sentence }) => j.sentence - sentence <= SENTENCES_BACK)
      .reverse()
    if (j.isPronoun) return resolveThirdPerson(j, recent)
    if (j.kind === 'pronoun') return undefined
    if (!j.isName && (j.opening === 'definite' || j.opening === 'demonstrative')) return resolveDescription(j, recent)
    const equated = recent.find((i) => inApposition(i, j) || (!j.isName && prednom(i, j)))
    const namesakes = [`TEXT ${j.text}`, ...aliasQueries(j.aliasKeys)].flatMap((key) => latest.get(key) ?? [])
    namesakes.sort((a, b) => b.index - a.index)
    return [equated, ...namesakes].find((i) => i && (!j.isName || wnClass(i, j) !== I))
  }

  return (j) => {
    const antecedent = resolve(j)
    for (const key of entriesOf(j)) latest.set(key, j)
    byNode.set(j.node, j)
    return antecedent?.index ?? NONE
  }
}
