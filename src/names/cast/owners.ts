import type { ParsedDocument } from '../../document/document.ts'
import { quotationAt } from '../names.ts'
import type { Appearance } from './appearances.ts'
import { type Bearer, type Bearers, DECISIVE } from './bearers.ts'
import type { Form } from './forms.ts'
import { addTo, appendTo, areOpposite, ranked, verdictOf } from './tally.ts'

/** For so many words after one Musgrove has been named in full, a linked "Musgrove" is that one. */
const REACH = 300
/** So many of the bearers that a chain has named last can be what its pronoun means. */
const REMEMBERED = 4

/** The bearer of each name in one chain. */
function namedIn(
  chain: readonly Appearance[],
  bearersFor: (at: Appearance) => readonly Bearer[],
): Map<Appearance, Bearer> {
  const owners = new Map<Appearance, Bearer>()
  const namedAt = new Map<Bearer, number>()
  for (const appearance of chain) {
    const bearers = bearersFor(appearance)
    const { start } = appearance.phrase
    const recent = bearers.filter((bearer) => start - (namedAt.get(bearer) ?? -Infinity) <= REACH)
    const owner = recent.sort((a, b) => namedAt.get(b)! - namedAt.get(a)!)[0] ?? bearers[0]
    if (owner) owners.set(appearance, owner)
    if (owner && (bearers.length === 1 || owner === bearers[0])) namedAt.set(owner, start)
  }
  return owners
}

/**
 * Whose each appearance is. A name goes to its bearer whatever chain it is in, and any other mention follows the name
 * before it in its chain, so a wrong link costs only the pronouns up to the next name. A chain with no name has none.
 */
export function ownersOf(
  document: ParsedDocument,
  appearances: readonly Appearance[],
  forms: ReadonlyMap<Appearance, Form>,
  bearers: Bearers,
  fixed: ReadonlyMap<Appearance, Bearer>,
): Map<Appearance, Bearer> {
  const chains = new Map<number, Appearance[]>()
  for (const appearance of appearances) appendTo(chains, appearance.chain, appearance)
  const owners = new Map<Appearance, Bearer>()
  for (const chain of chains.values()) {
    const named = namedIn(chain, (at) => (fixed.has(at) ? [fixed.get(at)!] : (bearers.get(forms.get(at)!) ?? [])))
    const uses = new Map<Bearer, number>()
    for (const bearer of named.values()) addTo(uses, bearer)
    const [main] = ranked(uses)
    if (!main) continue
    let latest = [...uses.keys()].slice(0, 1)
    for (const appearance of chain) {
      const { person, head, gender, kind } = appearance.phrase
      const own = named.get(appearance)
      if (own && own !== latest[0]) latest = [own, ...latest.filter((other) => other !== own)].slice(0, REMEMBERED)
      const isNarrator = person === 1 && quotationAt(document, head) < 0
      const fitting = latest.find(({ genders }) => !areOpposite(gender, verdictOf(genders, DECISIVE)))
      // What looks like a name but is nobody's, such as "a President", is too often linked by its words alone.
      const owner = own ?? (kind === 'name' ? undefined : isNarrator ? main : fitting)
      if (owner) owners.set(appearance, owner)
    }
  }
  return owners
}
