import { sharedAnalysis } from '../api/analysis.ts'
import { ALL_ENGINES } from '../api/engines.ts'
import { loadPipeline, type Pipeline, type Resolved } from '../api/pipeline.ts'
import { resultOf } from '../api/result.ts'
import { chunksOf, rewriteOf } from '../api/rewriting.ts'
import { readStoredResult, type StoredReading } from '../api/stored-result.ts'
import type { AnnotatedDocument, Mention } from '../document/entity.ts'
import { AnaphoraError } from '../document/error.ts'
import type { Supervision } from '../document/steps.ts'
import { nodePlatform } from '../node/platform.ts'
import type { ChunkOptions, ChunkResult } from '../rewrite/types.ts'
import { projectEntities } from '../score/project.ts'
import { faultOf, type Item, isCorpusOutput, type Job, type Outcome, type Processor } from './job.ts'
import { measureOf } from './measure.ts'
import { faultLine, type InputRecord, lineOf, parseRecord } from './records.ts'
import { type Subject, subjectOf } from './subject.ts'

/** The entities as a corpus holds them, over the words of `key` where there is one. */
function annotatedOf({ document, entities }: Resolved, { key }: Subject, job: Job): AnnotatedDocument {
  const plain = ({ start, end, head, parts, emptyNodes }: Mention): Mention => ({
    start,
    end,
    ...(head !== undefined && { head }),
    ...(parts && { parts }),
    ...(emptyNodes && { emptyNodes }),
  })
  const found = entities.map(({ id, type, mentions }) => ({
    id,
    mentions: mentions.map(plain),
    ...(type !== 'unknown' && { type }),
  }))
  if (key && job.use === 'text') return projectEntities({ document, entities: found }, key.document)
  return { document: key?.document ?? document, entities: found }
}

/** Works in this process, one item at a time. Models are loaded when they are first needed. */
export function localProcessor(job: Job): Processor {
  const { command, to, known } = job
  const loads: Promise<unknown>[] = []
  function once<T>(load: () => Promise<T>): () => Promise<T> {
    let loading: Promise<T> | undefined
    return () => {
      if (!loading) {
        loading = load()
        loads.push(loading)
      }
      return loading
    }
  }
  let loaded: Pipeline | undefined
  const pipeline = once(async () => {
    loaded = await loadPipeline(nodePlatform, ALL_ENGINES, job.options)
    return loaded
  })
  const analysis = once(() => sharedAnalysis(nodePlatform.read))
  const measure = once(() => measureOf(job.sizeUnit))

  async function resolve({ input, key }: Subject, options: Job['options']): Promise<Resolved> {
    if (input) return (await pipeline()).resolveInput(input, options)
    const singletons = options.singletons ?? (isCorpusOutput(to) || undefined)
    return (await pipeline()).resolveCorpusDocument(key!, job.use ?? 'tokens', { ...options, singletons }, known)
  }

  async function chunk(reading: Resolved | StoredReading, { input }: Subject, own: unknown): Promise<ChunkResult> {
    const options = { ...job.options, measure: await measure() }
    if (!Array.isArray(own)) return chunksOf(reading, options, input)
    const boundaries = own as ChunkOptions['boundaries']
    return chunksOf(reading, { ...options, boundaries }, input).catch((error: unknown) => {
      // A record's own boundaries are input, and cost only that record.
      const { code, message } = faultOf(error)
      throw code === 'bad-option' ? new AnaphoraError('bad-record', message.replace(/^options\./, '')) : error
    })
  }

  async function resultFor(
    subject: Subject,
    record: InputRecord | undefined,
    options: Job['options'],
  ): Promise<object> {
    const { input, stored } = subject
    if (command === 'resolve') return resultOf(await resolve(subject, options), options.offsets ?? 'utf16', input)
    const reading = stored ? await readStoredResult(await analysis(), stored, options) : await resolve(subject, options)
    return command === 'rewrite'
      ? rewriteOf(reading, options, input)
      : chunk(reading, subject, record?.fields.boundaries)
  }

  async function outcomeOf(item: Item, onProgress: Supervision['onProgress']): Promise<Outcome> {
    const options = { ...job.options, onProgress }
    let record: InputRecord | undefined
    try {
      record = item.kind === 'record' ? parseRecord(item.raw) : undefined
      const subject = await subjectOf(item, record, job)
      if (isCorpusOutput(to)) return { annotated: annotatedOf(await resolve(subject, options), subject, job) }
      return { json: lineOf(await resultFor(subject, record, options), record, subject.used) }
    } catch (error) {
      // A model that cannot be loaded, like a wrong option, is the fault of no item, and ends the run.
      await Promise.all(loads)
      const fault = faultOf(error, item)
      if (fault.code === 'bad-option') throw error
      return { json: faultLine(item.id, fault, record), fault }
    }
  }

  return {
    async process(items, onProgress) {
      const outcomes: Outcome[] = []
      for (const item of items) outcomes.push(await outcomeOf(item, items.length === 1 ? onProgress : undefined))
      return outcomes
    },
    async describe() {
      await measure()
      const { name, model, threshold, runtime = 'javascript' } = (await pipeline()).engine
      return { engine: name, model, threshold: job.options.threshold ?? threshold, runtime }
    },
    close: async () => loaded?.engine.dispose(),
  }
}
