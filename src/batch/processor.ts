import { castInStored } from '../api/entities.ts'
import type { Input } from '../api/input.ts'
import type { Resolver } from '../api/resolver.ts'
import type { AnnotatedDocument, Mention } from '../document/entity.ts'
import { AnaphoraError } from '../document/error.ts'
import type { Result } from '../document/result.ts'
import type { Supervision } from '../document/steps.ts'
import { loadAnalysis } from '../node/analysis.ts'
import * as library from '../node/index.ts'
import { createTunedResolver } from '../node/tuned-resolver.ts'
import type { ChunkOptions } from '../rewrite/options.ts'
import { projectEntities } from '../score/project.ts'
import { type ItemInput, inputOfItem } from './item-input.ts'
import { faultOf, type Item, isCorpusOutput, type Job, type Outcome, type Processor } from './job.ts'
import { measureOf } from './measure.ts'
import { faultOutcome, type InputRecord, jsonOf, parseRecord } from './records.ts'

/** The entities as a corpus holds them, over the input's own words where it has any. */
async function annotate(resolver: Resolver, input: Input, options: Job['options']): Promise<AnnotatedDocument> {
  const corpus = typeof input === 'object' && 'annotated' in input ? input : undefined
  const singletons = options.singletons ?? corpus !== undefined
  const { document, entities } = await resolver.resolveWords(input, { ...options, singletons })
  const plain = ({ start, end, head, parts, emptyNodes }: Mention): Mention => ({
    start,
    end,
    ...(head !== undefined && { head }),
    ...(parts && { parts }),
    ...(emptyNodes && { emptyNodes }),
  })
  const found = entities.map(({ id, type, splitAntecedents, mentions }) => ({
    id,
    mentions: mentions.map(plain),
    ...(type !== 'unknown' && { type }),
    ...(splitAntecedents && { splitAntecedents }),
  }))
  if (corpus?.use === 'text') return projectEntities({ document, entities: found }, corpus.annotated.document)
  return { document: corpus?.annotated.document ?? document, entities: found }
}

/** Works in this process, one batch at a time. The model is loaded when it is first needed. */
export function localProcessor(job: Job): Processor {
  const { command, to, known } = job
  let loading: Promise<Resolver> | undefined
  let measuring: ReturnType<typeof measureOf> | undefined
  const resolver = (): Promise<Resolver> => (loading ??= createTunedResolver({ ...job.options, known }))
  const measure = (): ReturnType<typeof measureOf> => (measuring ??= measureOf(job.sizeUnit))

  async function resultOf({ input, stored }: ItemInput, own: unknown, options: Job['options']): Promise<object> {
    if (isCorpusOutput(to)) return annotate(await resolver(), input!, options)
    if (command === 'resolve') return (await resolver()).resolve(input!, options)
    // A stored result needs no engine.
    if (command === 'entities')
      return stored
        ? castInStored(await loadAnalysis(), stored, options, known)
        : (await resolver()).cast(input, options)
    const { rewrite, chunk } = stored ? library : await resolver()
    if (command === 'rewrite') return rewrite(stored ?? input, options)
    const chunking = { ...options, measure: await measure() }
    if (!Array.isArray(own)) return chunk(stored ?? input, chunking)
    return chunk(stored ?? input, { ...chunking, boundaries: own as ChunkOptions['boundaries'] }).catch((error) => {
      // A record's own boundaries are input, and cost only that record.
      const { message } = faultOf(error)
      throw message.startsWith('options.boundaries')
        ? new AnaphoraError('bad-record', message.slice('options.'.length))
        : error
    })
  }

  async function outcomeOf(item: Item, onProgress: Supervision['onProgress']): Promise<Outcome> {
    let record: InputRecord | undefined
    try {
      record = item.kind === 'record' ? parseRecord(item.raw) : undefined
      const given = await inputOfItem(item, record, job)
      const value = await resultOf(given, record?.fields.boundaries, { ...job.options, onProgress })
      const warnings = (value as Partial<Result>).meta?.warnings
      return { value: to === 'json' || to === 'jsonl' ? jsonOf(value, to, record, given.used) : value, warnings }
    } catch (error) {
      // A model that cannot be loaded, like a wrong option, is the fault of no item, and ends the run.
      await Promise.all([loading, measuring])
      const fault = faultOf(error, item)
      if (fault.code === 'bad-option') throw error
      return faultOutcome(item, fault, to)
    }
  }

  return {
    // The short items of a batch go through each stage together, which keeps its code and weights in the caches.
    process: (items, onProgress) =>
      Promise.all(items.map((item) => outcomeOf(item, items.length === 1 ? onProgress : undefined))),
    async describe() {
      const [{ engine, model, threshold, runtime }] = await Promise.all([resolver(), measure()])
      return { engine, model, threshold: job.options.threshold ?? threshold, runtime }
    },
    close: async () => (await loading?.catch(() => undefined))?.dispose(),
  }
}
