import type { Tally } from '../../engines/bayes/counts.ts'
import { htmlPage, htmlParagraph, htmlSection, htmlTable, type Table } from '../../report/page.ts'
import { barPlot, linePlot } from '../../report/plot.ts'
import type { Results, Study, Summary } from './experiment.ts'
import {
  comparisonTable,
  corpusTable,
  distanceTable,
  errorTable,
  exampleTable,
  fullModelOf,
  gainOf,
  headTable,
  metricTable,
  pairTable,
  rateTable,
  transferTable,
  vilainTable,
} from './tables.ts'
import type { Row } from './validator.ts'

/** One part of the report. The terminal shows all but the plots. */
export interface Section {
  readonly title: string
  readonly note?: string
  readonly tables: readonly Table[]
  /** HTML. */
  readonly plots?: readonly string[]
}

/** A rate from fewer events than this is too noisy to plot. */
const FEWEST_EVENTS_PLOTTED = 30

function scorePlot({ name, baselines, models }: Summary): string {
  const bars = [...baselines.slice(1), ...models].map((row) => ({ label: row.name, value: 100 * row.scores.vilain.f1 }))
  return barPlot({ title: `Vilain F on ${name}`, valueLabel: 'F', bars })
}

function gainPlot(title: string, rows: readonly Row[], full: Row): string {
  const bars = rows.map((row) => ({ label: row.name, value: gainOf(row, full) }))
  return barPlot({ title, valueLabel: 'Change in Vilain F against the full model', bars })
}

function thresholdPlot({ thresholdCurve }: Study): string {
  const points = thresholdCurve.map(({ threshold, f1 }) => ({ x: threshold, y: 100 * f1 }))
  const series = [{ name: 'Full model, mean over folds', points }]
  return linePlot({
    title: 'Tuning the threshold',
    xLabel: 'Threshold',
    yLabel: 'Vilain F on training documents',
    series,
  })
}

/** One plot for each condition and its opposite. */
function distancePlots({ statistics: { distanceGiven } }: Study): string[] {
  const pointsOf = (tallies: readonly Tally[]) =>
    tallies.flatMap(({ hits, total }, x) => (total >= FEWEST_EVENTS_PLOTTED ? { x, y: hits / total } : []))
  const series = distanceGiven.map(({ given, byDistance }) => ({ name: given, points: pointsOf(byDistance) }))
  return Array.from({ length: series.length / 2 }, (_, pair) => series.slice(2 * pair, 2 * pair + 2)).map((two) =>
    linePlot({
      title: `Distance: ${two.map(({ name }) => name).join(' or ')}`,
      xLabel: 'log₂ of the distance in noun phrases',
      yLabel: 'P(coreferent | anaphoric)',
      series: two,
    }),
  )
}

function statisticsSection({ name, statistics }: Study): Section {
  const given = (what: string): string => `P(coreferent | anaphoric, ${what})`
  return {
    title: `${name}: Hall's statistics`,
    note: "Rates of pairs are given over the model's candidates and over all earlier phrases. Hall does not say which pairs he counted, so compare orderings and not sizes. His column is our reading: the two rows of his Table 2 are swapped, and the labels of the last rows of his Table 5 are guessed.",
    tables: [
      headTable(statistics),
      pairTable(`Table 2: ${given('head match')}`, 'Pair', statistics.headMatch),
      rateTable('Table 4: P(anaphoric | determiner)', statistics.determiners),
      pairTable(`Table 4: ${given('determiners')}`, 'Pair', statistics.determinerPairs),
      rateTable('P(determiner | anaphoric)', statistics.determinersOfAnaphors),
      pairTable(`Table 5: ${given('open-class words')}`, 'Against the earlier phrase', statistics.openClass),
      pairTable(`Table 6: ${given('distance')}`, 'Phrases between', statistics.distance),
      pairTable(`Table 7: ${given('class size')}`, 'Size', statistics.classSize),
    ],
  }
}

function studySections(study: Study, summary: Summary): Section[] {
  const { name, statistics } = study
  const full = fullModelOf(summary)
  return [
    {
      title: `${name}: results`,
      tables: [vilainTable(summary), metricTable(summary), errorTable(study), exampleTable(study)],
      plots: [scorePlot(summary), thresholdPlot(study)],
    },
    statisticsSection(study),
    {
      title: `${name}: what the paper leaves open`,
      note: 'Each row changes the full model by the option that it names. --plain takes the plainest reading throughout.',
      tables: [comparisonTable('Other readings', study.choices, full)],
      plots: [gainPlot('Other readings', study.choices, full)],
    },
    {
      title: `${name}: a linear SVM`,
      note: 'It has the same folds, candidates and features, and distance too.',
      tables: [comparisonTable('The two learners, with thresholds tuned for either figure', study.learners, full)],
    },
    {
      title: `${name}: distance`,
      tables: [comparisonTable('Distance, plain and conditioned', study.distance, full), distanceTable(statistics)],
      plots: distancePlots(study),
    },
    {
      title: `${name}: the strength of each feature`,
      note: "A feature on its own still chooses only among the model's candidates.",
      tables: [
        comparisonTable('One feature alone', study.alone, full),
        comparisonTable('All but one feature', study.without, full),
      ],
      plots: [gainPlot('One feature alone', study.alone, full), gainPlot('All but one feature', study.without, full)],
    },
    {
      title: `${name}: further cues`,
      note: 'Hall conjectures that mentions of one entity do not take different prepositions. "Same words", which tells equal sets of open-class words from containment, is not in the paper.',
      tables: [
        pairTable('P(coreferent | anaphoric, prepositions)', 'Pair', statistics.prepositions),
        comparisonTable('Added to the full model', study.cues, full),
      ],
    },
  ]
}

export function sectionsOf(results: Results): Section[] {
  const { plan, corpora, studies } = results
  const others = corpora.slice(studies.length)
  const protocol = {
    title: 'Protocol',
    note: `${plan.folds}-fold cross-validation by document, with seed ${plan.seed}. Scores are percentages, and means over the folds unless pooled. Pronouns are left out, and the key is restricted to the noun phrases. p is for the difference in Vilain F from the full model, by approximate randomisation.`,
    tables: [corpusTable(results)],
  }
  const generality = {
    title: 'Other corpora',
    tables: [...others.flatMap((summary) => [vilainTable(summary), metricTable(summary)]), transferTable(results)],
    plots: others.map(scorePlot),
  }
  const studied = studies.flatMap((study, place) => studySections(study, corpora[place]!))
  return [protocol, ...studied, ...(corpora.length > 1 ? [generality] : [])]
}

export function pageOf(results: Results): string {
  const sections = sectionsOf(results).map(({ title, note, tables, plots = [] }) =>
    htmlSection(title, ...(note ? [htmlParagraph(note)] : []), ...plots, ...tables.map(htmlTable)),
  )
  return htmlPage({ title: "Hall's (2001) model of nominal anaphora", body: sections.join('\n') })
}
