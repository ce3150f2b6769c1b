import { htmlPage, htmlParagraph, htmlSection, htmlTable } from '../../report/page.ts'
import { linePlot, type Series } from '../../report/plot.ts'
import type { Figures } from '../../score/counts.ts'
import type { CurvePoint } from './batch.ts'
import { findings } from './conclusions.ts'
import { LEARNER_NAMES } from './plan.ts'
import { baselineOf, type DataSetResult, type GridResult, type SystemResult } from './result.ts'
import { LEGEND, settingOf, sizeText, tablesOf } from './tables.ts'

const INTRODUCTION =
  'Ng (2004) couples an anaphoricity classifier to a mention-pair resolver as a constraint (CB) or as a feature (FB), ' +
  'and leaves it at its default (locally optimised, LO) or tunes it for coreference on held-out documents (globally ' +
  'optimised, GO). The plots show test scores over the grid; the ring marks the value chosen on the held-out documents.'

function curvePlot({ name, systems }: DataSetResult, system: SystemResult): string {
  const isCostRatio = system.anaphoricityLearner === 'ripper'
  const pointOf = ({ parameter, test }: CurvePoint, figure: keyof Figures) => ({
    x: isCostRatio ? Number(Math.log2(parameter).toFixed(2)) : parameter,
    y: 100 * test[figure],
  })
  const line = (label: string, figure: keyof Figures): Series => ({
    name: label,
    points: system.curve.map((point) => pointOf(point, figure)),
  })
  const f = line('F', 'f1')
  const baseline = 100 * baselineOf(systems, system).muc.f1
  const chosen = system.curve.find(({ parameter }) => parameter === system.parameter)!
  return linePlot({
    title: `${name}: ${system.family}, L = ${LEARNER_NAMES[system.learner]}, by ${isCostRatio ? 'cost ratio' : 'threshold'}`,
    xLabel: isCostRatio ? 'log₂ of the cost ratio cr' : 'threshold t',
    yLabel: 'MUC, %',
    series: [
      line('Recall', 'recall'),
      line('Precision', 'precision'),
      f,
      { name: "Baseline's F", points: f.points.map(({ x }) => ({ x, y: baseline })), dashed: true },
    ],
    marks: [{ ...pointOf(chosen, 'f1'), label: settingOf(system) }],
  })
}

function dataSetSection(dataSet: DataSetResult): string {
  const tuned = dataSet.systems.filter(({ curve, definiteness }) => curve.length > 0 && !definiteness)
  return htmlSection(
    dataSet.name,
    htmlParagraph(sizeText(dataSet)),
    ...tablesOf(dataSet).map(htmlTable),
    ...tuned.map((system) => curvePlot(dataSet, system)),
  )
}

export function gridPage({ settings, dataSets }: GridResult): string {
  const conclusions = htmlTable({
    header: ["Ng's conclusion", 'Here'],
    rows: findings(dataSets).map(({ claim, evidence }, index) => [`${index + 1}. ${claim}`, evidence]),
    textColumns: 2,
  })
  const used = Object.entries(settings).map(([name, value]) => `${name} ${String(value) || 'none'}`)
  return htmlPage({
    title: 'Anaphoricity and coreference, after Ng (2004)',
    body: [
      htmlParagraph(INTRODUCTION),
      htmlParagraph(LEGEND),
      htmlParagraph(`Settings: ${used.join('; ')}.`),
      htmlSection('The eight conclusions', conclusions),
      ...dataSets.map(dataSetSection),
    ].join('\n'),
  })
}
