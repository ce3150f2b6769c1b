import type { Table } from '../../report/page.ts'
import type { Figures } from '../../score/counts.ts'
import { parameterText } from '../../train/pairwise/system.ts'
import { percent, signed } from '../figures.ts'
import { SIGNIFICANCE } from './conclusions.ts'
import { LEARNER_NAMES } from './plan.ts'
import { type DataSetResult, findSystem, type SystemResult } from './result.ts'
import { spreadTable } from './seeds.ts'

const STRONG_SIGNIFICANCE = 0.01

export const LEGEND =
  'R, P and F are MUC, with mentions matched by head. L is the coreference learner. A cr row has a RIPPER anaphoricity ' +
  `classifier, and a t row a maximum-entropy one. * and ** mark a difference from the baseline at p ≤ ${SIGNIFICANCE} and ${STRONG_SIGNIFICANCE}.`

const stars = (p = 1): string => (p <= STRONG_SIGNIFICANCE ? '**' : p <= SIGNIFICANCE ? '*' : '')

export function settingOf({ anaphoricityLearner, parameter }: SystemResult): string {
  return anaphoricityLearner === null || parameter === null ? '' : parameterText(anaphoricityLearner, parameter)
}

export function sizeText({ documents, trainingPairs, positivePairs, markables, anaphoric }: DataSetResult): string {
  const count = (number: number): string => number.toLocaleString('en-US')
  return (
    `${documents.fit} + ${documents.heldOut} training documents give ${count(trainingPairs)} pairs, ` +
    `${percent(positivePairs / trainingPairs)}% positive. ${documents.test} test documents have ${count(markables)} ` +
    `noun phrases, ${percent(anaphoric / Math.max(markables, 1))}% anaphoric.`
  )
}

function systemsTable({ name, systems }: DataSetResult): Table {
  const row = (system: SystemResult): string[] => {
    // Figure spaces keep the digits in line, in a terminal and on the page.
    const cell = (figure: keyof Figures): string =>
      percent(system.muc[figure]) + stars(system.p?.[figure]).padEnd(2, '\u2007')
    const { family, learner, conll } = system
    return [
      family,
      LEARNER_NAMES[learner],
      settingOf(system),
      cell('recall'),
      cell('precision'),
      cell('f1'),
      percent(conll),
    ]
  }
  return {
    caption: `${name}: the systems`,
    header: ['System', 'L', 'Setting', ...['R', 'P', 'F'].map((figure) => figure.padEnd(3, '\u2007')), 'CoNLL'],
    rows: systems.filter(({ definiteness }) => !definiteness).map(row),
    textColumns: 3,
  }
}

function anaphoricityTable({ name, anaphoricity, systems }: DataSetResult): Table {
  const compared = (plain: number, extended: number | undefined, p: number | undefined): string[] =>
    extended === undefined
      ? [percent(plain)]
      : [percent(plain), percent(extended), signed(extended - plain), p!.toFixed(4)]
  const accuracies = anaphoricity.map(({ learner, phrases, accuracy, withDefiniteness }) => [
    LEARNER_NAMES[learner],
    `Accuracy on ${phrases} NPs`,
    ...compared(accuracy, withDefiniteness?.accuracy, withDefiniteness?.p),
  ])
  const extended = systems.filter(({ family, definiteness }) => family === 'CBGO' && definiteness)
  const scores = extended.map((system) => [
    LEARNER_NAMES[system.anaphoricityLearner!],
    `F of CBGO with L = ${LEARNER_NAMES[system.learner]}`,
    ...compared(findSystem(systems, { ...system, definiteness: false })!.muc.f1, system.muc.f1, system.pWithout!.f1),
  ])
  return {
    caption: `${name}: the anaphoricity classifier`,
    header: [
      'Learner',
      'Measure',
      '37 features',
      ...(extended.length > 0 ? ['+ definite probability', 'Change', 'p'] : []),
    ],
    rows: [...accuracies, ...scores],
    textColumns: 2,
  }
}

export const tablesOf = (dataSet: DataSetResult): Table[] => [
  systemsTable(dataSet),
  anaphoricityTable(dataSet),
  ...(dataSet.spread ? [spreadTable(dataSet.name, dataSet.spread)] : []),
]
