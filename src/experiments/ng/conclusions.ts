import type { Figures } from '../../score/counts.ts'
import { DEFAULT_PARAMETER } from '../../train/pairwise/system.ts'
import { signed } from '../figures.ts'
import { type Family, isInPaper } from './plan.ts'
import { baselineOf, type DataSetResult, type SystemResult } from './result.ts'

export const SIGNIFICANCE = 0.05

/** One of Ng's conclusions, and what this run has to say about it. */
export interface Finding {
  readonly claim: string
  readonly evidence: string
}

interface Cell extends SystemResult {
  /** Its MUC scores less its baseline's. */
  readonly gain: Figures
}

const share = <T>(items: readonly T[], holds: (item: T) => boolean): string =>
  `${items.filter(holds).length} of ${items.length}`

function cellsOf(dataSets: readonly DataSetResult[], wanted: (system: SystemResult) => boolean): Cell[] {
  return dataSets.flatMap(({ systems }) =>
    systems.filter(wanted).map((system) => {
      const gainIn = (figure: keyof Figures): number => system.muc[figure] - baselineOf(systems, system).muc[figure]
      return { ...system, gain: { recall: gainIn('recall'), precision: gainIn('precision'), f1: gainIn('f1') } }
    }),
  )
}

function effectOnF(cells: readonly Cell[]): string {
  const gains = cells.map(({ gain }) => gain.f1)
  const significant = cells.filter(({ p }) => p!.f1 <= SIGNIFICANCE)
  const [better, worse] = [1, -1].map((sign) => significant.filter(({ gain }) => sign * gain.f1 > 0).length)
  const range = `${signed(Math.min(...gains))} to ${signed(Math.max(...gains))}`
  return `F changes by ${range}; significantly better in ${better} of ${cells.length} cells and worse in ${worse}`
}

function bestSystem({ name, systems }: DataSetResult): string {
  const bestOf = (some: SystemResult[]): SystemResult => some.reduce((a, b) => (b.muc.f1 > a.muc.f1 ? b : a))
  const best = bestOf(systems.filter(isInPaper))
  const baseline = bestOf(systems.filter((system) => isInPaper(system) && system.family === 'Baseline'))
  return `${name}: ${best.family}, ${signed(best.muc.f1 - baseline.muc.f1)} on the better baseline`
}

function trend(cells: readonly Cell[]): string {
  const changesIn = (figure: keyof Figures): number[] =>
    cells.flatMap(({ curve }) => curve.slice(1).map(({ test }, step) => test[figure] - curve[step]!.test[figure]))
  const moved = (figure: keyof Figures): number[] => changesIn(figure).filter((change) => change !== 0)
  const recall = share(moved('recall'), (change) => change > 0)
  const precision = share(moved('precision'), (change) => change < 0)
  return `recall rises in ${recall} steps that move it, and precision falls in ${precision}`
}

/** The evidence on each of the eight conclusions, by MUC on the test documents. */
export function findings(dataSets: readonly DataSetResult[]): Finding[] {
  const family = (name: Family, learner?: string): Cell[] =>
    cellsOf(
      dataSets,
      (system) => isInPaper(system) && system.family === name && (learner ?? system.learner) === system.learner,
    )
  const tradesRecall = share(family('CBLO'), ({ gain }) => gain.precision > 0 && gain.recall < 0)
  const aboveDefault = share(family('CBGO'), (cell) => cell.parameter! > DEFAULT_PARAMETER[cell.anaphoricityLearner!])
  return [
    {
      claim: 'CBLO buys precision with recall, and seldom lifts F',
      evidence: `precision up and recall down in ${tradesRecall} cells; ${effectOnF(family('CBLO'))}`,
    },
    {
      claim: 'FBLO is no dependable gain',
      evidence: `with RIPPER, ${effectOnF(family('FBLO', 'ripper'))}; with ME, ${effectOnF(family('FBLO', 'maxent'))}`,
    },
    { claim: 'CBGO is mostly better than its baseline, and never worse', evidence: effectOnF(family('CBGO')) },
    { claim: 'CBGO has the best F on every data set', evidence: dataSets.map(bestSystem).join('; ') },
    {
      claim: 'Default classifiers are too reluctant to say "anaphoric"',
      evidence: `CBGO's tuned value is above the default in ${aboveDefault} cells`,
    },
    { claim: 'FBGO does little for the baseline', evidence: effectOnF(family('FBGO')) },
    { claim: 'Under a constraint, recall rises and precision falls with cr or t', evidence: trend(family('CBGO')) },
    {
      claim: 'The tuned filter also suits a rule-based resolver',
      evidence: effectOnF(cellsOf(dataSets, (system) => system.learner === 'rules' && system.family === 'CBGO')),
    },
  ]
}
