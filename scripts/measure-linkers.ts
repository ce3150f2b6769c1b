// Measures the small weights on text that they have not learnt from: `npx tsx scripts/measure-linkers.ts neural`, or
// `large`. They are fitted twice, each time without half of the dev documents, and that half is scored from raw text.
import { percent, print, table } from '../src/cli/terminal.ts'
import { loadCorpus, NON_COMMERCIAL } from '../src/corpora/load.ts'
import type { ParsedDocument } from '../src/document/document.ts'
import type { AnnotatedDocument, Entity } from '../src/document/entity.ts'
import { runToEnd } from '../src/document/steps.ts'
import type { Linkers } from '../src/engines/neural/model.ts'
import { scoreDocument } from '../src/engines/neural/scoring.ts'
import { entitiesOf } from '../src/names/entities.ts'
import { loadAnalysis } from '../src/node/analysis.ts'
import type { Scheme } from '../src/resolve/engine.ts'
import { type LinkSettings, linkMentionsOf } from '../src/resolve/entity-model.ts'
import type { ScoredMentions } from '../src/resolve/options.ts'
import { withQuotations } from '../src/resolve/quotations.ts'
import { NEURAL_1 } from '../src/resolve/version-1.ts'
import { evaluateRewriting } from '../src/rewrite/evaluate.ts'
import type { ResolvedDocument } from '../src/rewrite/types.ts'
import { projectEntities } from '../src/score/project.ts'
import { keyScorer } from '../src/score/tuning.ts'
import { countGroups } from '../src/train/entity-model/group-counts.ts'
import { asRawText } from '../src/train/entity-model/raw-text.ts'
import { SCORING } from '../src/train/entity-model/thresholds.ts'
import { parseHeldOut } from '../src/train/jackknife.ts'
import { openLocally } from '../src/train/neural/local.ts'
import { fitAfresh, fittingData, readShipped } from './linkers.ts'

const HAND_SET: LinkSettings = { weights: NEURAL_1.weights, threshold: 0.4, certainty: 0.45 }

const shipped = await readShipped(process.argv[2])
const { describer, syntax } = await loadAnalysis()
const [gum, litbank] = [await loadCorpus('gum:dev'), await loadCorpus('litbank:dev')]
const untrained = (await Promise.all(NON_COMMERCIAL.map((genre) => loadCorpus(`gum:train:${genre}`)))).flat()
const folds = new Map([...gum, ...litbank, ...untrained].map(({ document }, index) => [document.id, index % 2]))

const data = await fittingData()
const fitted: Linkers[] = []
for (const fold of [0, 1]) {
  const dev = data.dev.map(({ name, sources }) => ({
    name,
    sources: sources.filter(({ document }) => folds.get(document.id) !== fold),
  }))
  fitted.push(await fitAfresh(shipped, { ...data, dev }))
}

const network = await openLocally(shipped.model)
const score = shipped.cached((document, scheme) => scoreDocument(network, describer, document, { scheme }))

async function resolveAll(keys: readonly AnnotatedDocument[], scheme: Scheme) {
  const resolve = (document: ParsedDocument, scored: ScoredMentions, settings: LinkSettings) => {
    const resolution = runToEnd(withQuotations(document, runToEnd(linkMentionsOf(scored, settings))))
    return { document, entities: runToEnd(entitiesOf(document, resolution, SCORING[scheme])) }
  }
  const results: Record<'learnt' | 'handSet', ResolvedDocument>[] = []
  for (const { document } of await parseHeldOut(keys.map((key) => asRawText(key, syntax.isWord)))) {
    const scored = await score(document, scheme)
    const learnt = resolve(document, scored, fitted[folds.get(document.id)!]!.schemes[scheme]!)
    results.push({ learnt, handSet: resolve(document, scored, HAND_SET) })
  }
  const conllOf = (kind: 'learnt' | 'handSet'): string => {
    const responses = keys.map(
      (key, at): readonly Entity[] => projectEntities(results[at]![kind], key.document).entities,
    )
    return percent(keyScorer(keys, SCORING[scheme]).conll(responses))
  }
  return { readings: results.map(({ learnt }) => learnt), conll: [conllOf('handSet'), conllOf('learnt')] }
}

const [onGum, onLitbank, onUntrained] = [
  await resolveAll(gum, 'gum'),
  await resolveAll(litbank, 'litbank'),
  await resolveAll(untrained, 'gum'),
]
await network.release()

print(
  table([
    ['CoNLL F1', 'Hand-set', 'Learnt'],
    ['GUM dev', ...onGum.conll],
    ['LitBank dev', ...onLitbank.conll],
    ["GUM's untrained genres", ...onUntrained.conll],
  ]),
)

const [keys, readings] = [
  [...gum, ...untrained],
  [...onGum.readings, ...onUntrained.readings],
]
const curves = [evaluateRewriting(gum, onGum.readings).curve, evaluateRewriting(keys, readings).curve]
const rows = curves[0]!.map(({ minConfidence }, step) => [
  String(minConfidence),
  ...curves.flatMap(({ [step]: at }) => [percent(at!.precision), percent(at!.recall), String(at!.replaced)]),
])
const columns = ['Replaced rightly', 'Made']
print(table([['minConfidence', 'GUM dev: right', ...columns, 'With the untrained genres: right', ...columns], ...rows]))

const { right, found, marked } = countGroups(keys, readings)
print(`Groups in both: ${right} right of ${found} found, and of ${marked} marked.`)
