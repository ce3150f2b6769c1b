import type { TextRange } from '../document/document.ts'
import type { Decision, Factor } from '../document/result.ts'
import { type Colours, inline } from './resolve-text.ts'

type Cited = Decision['mention']

const INDENT = '  '

const cite = ({ text, start }: Cited): string => `"${inline(text)}" at ${start}`
const keyOf = ({ start, end }: TextRange): string => `${start}-${end}`
const figure = (value: number): string => (value > 0 && value < 0.001 ? value.toExponential(1) : value.toFixed(3))

function factorLines(factors: readonly Factor[], colours: Colours): string[] {
  return factors.map(({ name, value, contribution }) => {
    // A factor that decides alone is infinite.
    const amount = Number.isFinite(contribution) ? `${contribution > 0 ? '+' : ''}${contribution.toFixed(2)}` : '∞'
    const paint = contribution > 0 ? colours.green : contribution < 0 ? colours.red : colours.dim
    return `${INDENT.repeat(2)}${paint(amount.padStart(6))}  ${inline(value ? `${name}: ${value}` : name, 400)}`
  })
}

/** Each decision, with the evidence that the mention refers back at all, and its rival classes as they then stood. */
export function decisionsText(decisions: readonly Decision[], colours: Colours): string {
  const classes = new Map<string, Cited[]>()
  const blocks = decisions.map(({ mention, antecedent, anaphoricity, rivals }) => {
    const lines = [`${colours.bold(cite(mention))} ${antecedent ? `refers to ${cite(antecedent)}` : 'is new'}`]
    if (anaphoricity)
      lines.push(
        `${INDENT}refers back: ${figure(anaphoricity.probability)}`,
        ...factorLines(anaphoricity.factors, colours),
      )
    const joined = antecedent && classes.get(keyOf(antecedent))
    for (const rival of rivals) {
      const members = classes.get(keyOf(rival.antecedent))
      const others = members && members.length > 1 ? `, one of ${members.length} since ${cite(members[0]!)}` : ''
      const role = antecedent && keyOf(rival.antecedent) === keyOf(antecedent) ? 'chosen' : 'rival'
      lines.push(`${INDENT}${role} ${cite(rival.antecedent)}${others}: ${figure(rival.score)}`)
      lines.push(...factorLines(rival.factors, colours))
    }
    const own = joined ?? (antecedent ? [antecedent] : [])
    own.push(mention)
    classes.set(keyOf(mention), own)
    if (antecedent) classes.set(keyOf(antecedent), own)
    return lines.join('\n')
  })
  const heading = colours.dim('Decisions. Each signed figure is what a factor added to the log-odds.')
  return `${[heading, ...blocks].join('\n\n')}\n`
}
