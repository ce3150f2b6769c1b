import { minimise } from '../../learn/lbfgs.ts'
import type { Note } from '../../resolve/evidence/note.ts'
import type { Weights } from '../../resolve/weights.ts'

interface Option {
  readonly facts: Int32Array
  readonly values: Float32Array
  readonly isRight: boolean
}

/** A choice among some options and "none of them", which is right if no option is. */
interface Choice {
  readonly options: readonly Option[]
  readonly weight: number
}

/** How the weight of a fact is made up in one cell, which is a kind of choice. */
export interface Prior {
  /** The weight when there is no data. */
  readonly mean: number
  /** The terms that are added to it, by key, with each one's variance. Cells that share a term learn from each other. */
  readonly terms: Weights
}

/** The negative log-probability of all the right options together. Adds its gradient to `slopes`. */
function lossOf({ options, weight }: Choice, weights: Float64Array, slopes: Float64Array): number {
  let [total, right] = [1, Number(!options.some(({ isRight }) => isRight))]
  const odds = options.map(({ facts, values, isRight }) => {
    let sum = 0
    for (let at = 0; at < facts.length; at++) sum += weights[facts[at]!]! * values[at]!
    const own = Math.exp(Math.max(-200, Math.min(sum, 200)))
    total += own
    if (isRight) right += own
    return own
  })
  options.forEach(({ facts, values, isRight }, option) => {
    const slope = weight * odds[option]! * (1 / total - (isRight ? 1 / right : 0))
    for (let at = 0; at < facts.length; at++) slopes[facts[at]!]! += slope * values[at]!
  })
  return weight * Math.log(total / right)
}

/** Learns the weights of named facts from choices, under a Gaussian prior. With one option it is logistic regression. */
export class SoftmaxLearner<Cell extends string = string> {
  readonly #facts = new Map<string, number>()
  readonly #cells = new Map<Cell, Choice[]>()

  add<T>(
    cell: Cell,
    weight: number,
    items: readonly T[],
    describe: (item: T, note: Note) => void,
    isRight: (item: T) => boolean,
  ): void {
    const options = items.map((item) => {
      const [facts, values]: [number[], number[]] = [[], []]
      describe(item, (fact, value) => {
        if (!value) return
        if (!this.#facts.has(fact)) this.#facts.set(fact, this.#facts.size)
        facts.push(this.#facts.get(fact)!)
        values.push(Number(value))
      })
      return { facts: Int32Array.from(facts), values: Float32Array.from(values), isRight: isRight(item) }
    })
    if (!this.#cells.get(cell)?.push({ options, weight })) this.#cells.set(cell, [{ options, weight }])
  }

  /** The likeliest value of each term. */
  fit(priorOf: (fact: string, cell: Cell) => Prior): Weights {
    const keys = new Map<string, number>()
    const variances: number[] = []
    const cells = [...this.#cells].map(([cell, choices]) => {
      const priors = [...this.#facts.keys()].map((fact) => priorOf(fact, cell))
      const terms = priors.map((prior) =>
        Object.entries(prior.terms).map(([key, variance]) => {
          if (!keys.has(key)) keys.set(key, variances.push(variance) - 1)
          return keys.get(key)!
        }),
      )
      return { choices, priors, terms }
    })
    // A typical choice is all but settled, so it adds little to the curvature.
    const curvature = Float64Array.from(variances, (variance) => 1 / variance)
    for (const { choices, terms } of cells) {
      for (const { facts, values } of choices.flatMap(({ options }) => options))
        for (let at = 0; at < facts.length; at++)
          for (const term of terms[facts[at]!]!) curvature[term]! += 0.01 * values[at]! ** 2
    }
    const objective = (point: Float64Array, gradient: Float64Array): number => {
      let loss = 0
      point.forEach((value, term) => {
        loss += value ** 2 / (2 * variances[term]!)
        gradient[term] = value / variances[term]!
      })
      for (const { choices, priors, terms } of cells) {
        const weights = Float64Array.from(priors, ({ mean }, fact) =>
          terms[fact]!.reduce((sum, term) => sum + point[term]!, mean),
        )
        const slopes = new Float64Array(weights.length)
        for (const choice of choices) loss += lossOf(choice, weights, slopes)
        slopes.forEach((slope, fact) => {
          for (const term of terms[fact]!) gradient[term]! += slope
        })
      }
      return loss
    }
    const best = minimise(objective, new Float64Array(keys.size), { curvature, maxIterations: 200, tolerance: 2e-5 })
    return Object.fromEntries([...keys].map(([key, term]) => [key, best[term]!]))
  }

  /** The weights, where all choices are of one kind. */
  fitFrom(prior: Weights, variance: number): Weights {
    return summed(
      prior,
      this.fit((fact) => ({ mean: prior[fact] ?? 0, terms: { [fact]: variance } })),
    )
  }
}

/** Rounded and in order, so that a model's file is small and repeatable. */
export function summed(...all: readonly Weights[]): Weights {
  const sums = new Map<string, number>()
  for (const [key, weight] of all.flatMap(Object.entries)) sums.set(key, (sums.get(key) ?? 0) + weight)
  const rounded = [...sums].map(([key, sum]) => [key, Number(sum.toFixed(2))] as const)
  return Object.fromEntries(rounded.filter(([, sum]) => sum !== 0).sort(([a], [b]) => (a < b ? -1 : 1)))
}

export function noteAll(facts: Readonly<Record<string, number | boolean>>, note: Note): void {
  for (const [fact, value] of Object.entries(facts)) note(fact, value)
}
