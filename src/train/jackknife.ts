import { existsSync } from 'node:fs'
import { homedir } from 'node:os'
import { join } from 'node:path'
import { readModel, syntaxModelUrl } from '../api/analysis.ts'
import { loadCorpus } from '../corpora/load.ts'
import type { ParsedDocument } from '../document/document.ts'
import type { AnnotatedDocument } from '../document/entity.ts'
import { AnaphoraError, type WarningListener } from '../document/error.ts'
import { runToEnd } from '../document/steps.ts'
import { decodeModel, encodeModel, type LoadedModel } from '../learn/model-file.ts'
import { loadAnalysis } from '../node/analysis.ts'
import { readBytes, writeWhole } from '../node/files.ts'
import { withGivenSyntax } from '../syntax/given.ts'
import { createSyntax, type Syntax, type SyntaxData, syntaxFromModel, syntaxToModel } from '../syntax/model.ts'
import { type SyntaxSettings, trainSyntax } from '../syntax/train.ts'

const FOLDS = 3
/** Shorter than the shipped parser's training; these parsers only have to make the same kinds of mistake. */
const FOLD_SETTINGS: SyntaxSettings = { taggerEpochs: 4, parserEpochs: 6, labellerEpochs: 2 }

export interface JackknifeOptions {
  readonly progress?: ((stage: string, done: number) => void) | undefined
  readonly onWarning?: WarningListener | undefined
}

/** The documents of the given corpora, with their own trees. */
export async function loadTreebanks(specs: readonly string[]): Promise<ParsedDocument[]> {
  const corpora = await Promise.all(specs.map((spec) => loadCorpus(spec)))
  return corpora.flat().map(({ document }) => withGivenSyntax(document))
}

function cacheFolder(): string {
  return join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'anaphora', 'parsers')
}

/** Only GUM has both trees and coreference, so only its documents are ever held out. */
function foldsOf({ documents }: SyntaxData): Map<string, number> {
  return new Map(documents.filter((id) => id.startsWith('GUM_')).map((id, index) => [id, index % FOLDS]))
}

async function foldParser(shipped: LoadedModel, fold: number, { progress }: JackknifeOptions): Promise<Syntax> {
  const path = join(cacheFolder(), `${shipped.id}-${fold + 1}-of-${FOLDS}.model`)
  if (existsSync(path)) return createSyntax(syntaxFromModel(await decodeModel(await readBytes(path), path)))
  const full = syntaxFromModel(shipped)
  const folds = foldsOf(full)
  const data = trainSyntax({
    documents: (await loadTreebanks(shipped.provenance.data)).filter(({ id }) => folds.get(id) !== fold),
    lexicon: full.lexicon,
    seed: shipped.provenance.seed,
    settings: FOLD_SETTINGS,
    progress: (stage, done) => progress?.(`${stage} for fold ${fold + 1} of ${FOLDS}`, done),
  })
  await writeWhole(
    path,
    await encodeModel(syntaxToModel(data, { ...shipped.provenance, settings: { ...FOLD_SETTINGS, fold } })),
  )
  return createSyntax(data)
}

/**
 * Gives documents predicted syntax that is no better than a user's text will get. One that the shipped parser learnt
 * from is parsed by a parser trained without it; those are trained on first use and cached.
 */
export async function parseHeldOut(
  documents: readonly AnnotatedDocument[],
  options: JackknifeOptions = {},
): Promise<AnnotatedDocument<ParsedDocument>[]> {
  const { syntax } = await loadAnalysis()
  const shipped = await readModel(readBytes, syntaxModelUrl())
  const folds = foldsOf(syntaxFromModel(shipped))
  const parsers = new Map<number | undefined, Syntax>()
  try {
    for (const { document } of documents) {
      const fold = folds.get(document.id)
      if (fold !== undefined && !parsers.has(fold)) parsers.set(fold, await foldParser(shipped, fold, options))
    }
  } catch (error) {
    if (!(error instanceof AnaphoraError)) throw error
    const message = `The shipped parser has seen some of these documents, so their trees will be unrealistically good. No other could be trained: ${error.message}`
    options.onWarning?.({ code: 'no-jackknife', message })
  }
  return documents.map(({ document, entities }, index) => {
    options.progress?.('Parsing', index / documents.length)
    return { document: runToEnd((parsers.get(folds.get(document.id)) ?? syntax).parse(document)), entities }
  })
}
