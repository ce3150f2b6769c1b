import { Form } from '../discourse/claims.ts'

/** Log-odds by the name of a fact. One under `classKey` is added for the mentions of that class only. */
export type Weights = Readonly<Record<string, number>>

export function weighed(facts: Readonly<Record<string, number | boolean>>, weights: Weights): number {
  let sum = 0
  for (const fact in facts) {
    const value = facts[fact]
    if (value) sum += (weights[fact] ?? 0) * (value === true ? 1 : value)
  }
  return sum
}

/** The classes of mention that may weigh a fact differently. */
const CLASSES: Readonly<Record<string, readonly number[]>> = {
  'I or you': [Form.i, Form.you],
  we: [Form.we],
  'he or she': [Form.he, Form.she],
  'it or they': [Form.it, Form.they],
  'other pronoun': [Form.demonstrative, Form.locative, Form.indefinitePronoun],
  name: [Form.name],
  definite: [Form.definite, Form.pointing, Form.possessed],
  indefinite: [Form.indefinite, Form.bare, Form.coordination],
}

export const CLASS_OF_FORM: readonly string[] = Object.values(Form).map(
  (form) => Object.keys(CLASSES).find((name) => CLASSES[name]!.includes(form))!,
)

const SEPARATOR = ' / '
export const classKey = (fact: string, name: string): string => fact + SEPARATOR + name
export const factOf = (key: string): string => key.split(SEPARATOR)[0]!

const tables = new WeakMap<Weights, readonly ReadonlyMap<string, number>[]>()

/** For each `Form`, the whole weight of each fact. */
export function weightsByForm(weights: Weights): readonly ReadonlyMap<string, number>[] {
  if (!tables.has(weights)) {
    const byClass = new Map(Object.keys(CLASSES).map((name) => [name, new Map<string, number>()]))
    for (const [key, weight] of Object.entries(weights)) {
      const [fact, only] = key.split(SEPARATOR) as [string, string?]
      for (const [name, table] of byClass) if (!only || only === name) table.set(fact, (table.get(fact) ?? 0) + weight)
    }
    tables.set(
      weights,
      CLASS_OF_FORM.map((name) => byClass.get(name)!),
    )
  }
  return tables.get(weights)!
}
