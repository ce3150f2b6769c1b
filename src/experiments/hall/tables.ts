import type { Tally } from '../../engines/bayes/counts.ts'
import type { Table } from '../../report/page.ts'
import { meanOf, percent } from '../figures.ts'
import { ERROR_KINDS, type ErrorKind } from './accuracy.ts'
import type { Results, Study, Summary } from './experiment.ts'
import type { PairRate, Rate, Statistics } from './statistics.ts'
import type { Row } from './validator.ts'

/** Hall's (2001) Table 9 as precision, recall and F, in the order of our models. */
const HALLS_TABLE_9 = ['54.3 / 53.8 / 54.0', '65.3 / 61.5 / 63.3', '69.4 / 61.5 / 65.2']
const ERROR_NAMES: Readonly<Record<ErrorKind, string>> = {
  spurious: 'Spurious link',
  missed: 'Missed link',
  wrongClass: 'Wrong class',
}

const rate = ({ hits, total }: Tally): string => (total === 0 ? '' : (hits / total).toFixed(3))
const halls = ({ hall }: Rate | PairRate): string => hall?.toFixed(3) ?? ''

export const fullModelOf = ({ models }: Summary): Row => models.at(-1)!

/** In points of Vilain F. */
export const gainOf = (row: Row, full: Row): number => 100 * (row.scores.vilain.f1 - full.scores.vilain.f1)

export function corpusTable({ corpora }: Results): Table {
  const rows = corpora.map(({ name, syntax, match, size }) => [
    name,
    `${syntax}, ${match} match`,
    ...[size.documents, size.words, size.sentences, size.phrases, size.classes, size.inClasses].map(String),
  ])
  return {
    caption: 'Table 8: the corpora. A class here has two noun phrases or more.',
    header: ['Corpus', 'Noun phrases from', 'Documents', 'Words', 'Sentences', 'Phrases', 'Classes', 'In classes'],
    rows: [...rows, ["Hall's", 'trees', '', '14722', '556', '3314', '210', '907']],
    textColumns: 2,
  }
}

export function vilainTable({ name, baselines, models }: Summary): Table {
  const line = ({ name: system, scores: { vilain }, p }: Row, hall = ''): string[] => [
    system,
    ...[vilain.precision, vilain.recall, vilain.geometricMean, vilain.f1, vilain.deviation, vilain.pooledF1].map(
      percent,
    ),
    p?.toFixed(3) ?? '',
    hall,
  ]
  return {
    caption: `Table 9: Vilain scores on ${name}`,
    header: ['System', 'P', 'R', '√PR', 'F', 'SD of F', 'Pooled F', 'p', "Hall's P / R / F"],
    rows: [...baselines.map((row) => line(row)), ...models.map((row, place) => line(row, HALLS_TABLE_9[place]))],
  }
}

export function metricTable({ name, baselines, models }: Summary): Table {
  const line = ({ name: system, scores }: Row): string[] => {
    const { vilain, bcub, bcubPlain, predications, predicationsPlain, accuracy } = scores
    const fs = [vilain, bcub, bcubPlain, predications, predicationsPlain].map(({ f1 }) => f1)
    return [system, ...[...fs, accuracy.all, accuracy.anaphoric, accuracy.new].map(percent)]
  }
  return {
    caption: `The four metrics on ${name}. "Plain" counts each class once; accuracy is also split by kind of phrase.`,
    header: ['System', 'Vilain F', 'B³ F', 'plain', 'Predications F', 'plain', 'Accuracy', 'anaphoric', 'new'],
    rows: [...baselines, ...models].map(line),
  }
}

export function comparisonTable(caption: string, rows: readonly Row[], full: Row): Table {
  const line = (row: Row): string[] => {
    const { vilain, accuracy, thresholdByFold } = row.scores
    const gain = gainOf(row, full)
      .toFixed(1)
      .replace(/^-(?=0\.0$)/, '')
    return [
      row.name,
      ...[vilain.precision, vilain.recall, vilain.f1].map(percent),
      ...(row.p === null ? ['', ''] : [Number(gain) > 0 ? `+${gain}` : gain, row.p.toFixed(3)]),
      percent(accuracy.all),
      meanOf(thresholdByFold, (threshold) => threshold).toFixed(2),
    ]
  }
  return {
    caption,
    header: ['System', 'P', 'R', 'F', 'Change', 'p', 'Accuracy', 'Threshold'],
    rows: (rows.some(({ p }) => p === null) ? rows : [full, ...rows]).map(line),
  }
}

export function headTable({ heads, rareHead }: Statistics): Table {
  const rows = heads.map((head) => [head.given, head.estimate.toFixed(3), String(head.total), halls(head)])
  return {
    caption: 'Table 1: P(anaphoric | head), smoothed',
    header: ['Head', 'Ours', 'Phrases', "Hall's"],
    rows: [...rows, ['a rare head', rareHead.toFixed(3), '', '0.353']],
  }
}

export function rateTable(caption: string, rates: readonly Rate[]): Table {
  const rows = rates.map((one) => [one.given, rate(one), String(one.total), halls(one)])
  return { caption, header: ['Determiner', 'Ours', 'Phrases', "Hall's"], rows }
}

export function pairTable(caption: string, given: string, rates: readonly PairRate[]): Table {
  const cells = (tally: Tally): string[] => [rate(tally), String(tally.total)]
  const rows = rates.map((one) => [one.given, ...cells(one.candidates), ...cells(one.everyEarlier), halls(one)])
  return { caption, header: [given, 'Candidates', 'events', 'All earlier', 'events', "Hall's"], rows }
}

export function distanceTable({ distance, distanceGiven }: Statistics): Table {
  return {
    caption: 'P(coreferent | anaphoric, phrases between, condition), over all earlier classes',
    header: ['Condition', ...distance.map(({ given }) => given)],
    rows: distanceGiven.map(({ given, byDistance }) => [given, ...byDistance.map(rate)]),
  }
}

export function errorTable({ decisions }: Study): Table {
  const errors = ERROR_KINDS.reduce((sum, kind) => sum + decisions[kind], 0)
  const line = (kind: ErrorKind): string[] => [
    ERROR_NAMES[kind],
    String(decisions[kind]),
    errors === 0 ? '' : percent(decisions[kind] / errors),
  ]
  return {
    caption: "The full model's errors, given the key's classes so far. Hall finds over 80% in the first two kinds.",
    header: ['Error', 'Count', 'Share'],
    rows: ERROR_KINDS.map(line),
  }
}

const LONGEST_EXAMPLE = 40

function shortened(text: string | null): string {
  const characters = [...(text ?? '').replace(/\s+/g, ' ')]
  return characters.length > LONGEST_EXAMPLE ? `${characters.slice(0, LONGEST_EXAMPLE).join('')}…` : characters.join('')
}

export function exampleTable({ errorExamples }: Study): Table {
  return {
    caption: 'Examples',
    header: ['Error', 'Phrase', 'Linked to', 'Belongs with'],
    rows: errorExamples.map(({ kind, phrase, linkedTo, belongsWith }) => [
      ERROR_NAMES[kind],
      ...[phrase, linkedTo, belongsWith].map(shortened),
    ]),
    textColumns: 4,
  }
}

export function transferTable({ corpora, transfer }: Results): Table {
  return {
    caption: "The full model's Vilain F when trained on one corpus (row) and tested on another (column)",
    header: ['Trained on', ...corpora.map(({ name }) => name)],
    rows: corpora.map(({ name }, source) => [name, ...transfer[source]!.map(percent)]),
  }
}
