import { open } from 'node:fs/promises'
import { join } from 'node:path'
import { fileError, writeWhole } from '../../node/files.ts'
import type { Example, Table } from './examples.ts'

/** Version of the files that `training/anaphora_training/examples.py` reads. */
const FORMAT_VERSION = 2

export interface ExampleCorpus {
  readonly name: string
  /** Its part of the training text, relative to the other corpora: in the run's first stage, and in its last. */
  readonly shares: readonly [number, number]
  /** For each document its copies, of which the trainer takes one at each pass. They are made as they are written. */
  readonly documents: AsyncIterable<readonly Example[]>
}

export interface ExampleSet {
  readonly sizes: Readonly<Record<string, number>>
  readonly train: readonly ExampleCorpus[]
  readonly dev: readonly ExampleCorpus[]
}

/** Writes every table, end to end, to `examples.bin`, and then where each lies to `examples.json`. */
export async function writeExamples(folder: string, { sizes, train, dev }: ExampleSet): Promise<void> {
  const path = join(folder, 'examples.bin')
  const file = await open(path, 'w').catch((cause: unknown) => {
    throw fileError('write', path, cause)
  })
  let offset = 0
  let pending: Uint8Array[] = []
  const place = ({ values, columns }: Table): object => {
    const shape = columns ? [values.length / columns, columns] : [values.length]
    const entry = {
      type: values instanceof Uint8Array ? 'u1' : values instanceof Int32Array ? '<i4' : '<f4',
      shape,
      offset,
    }
    const padding = new Uint8Array(-values.byteLength & 3)
    pending.push(new Uint8Array(values.buffer, values.byteOffset, values.byteLength), padding)
    offset += values.byteLength + padding.length
    return entry
  }
  const placeAll = (tables: Example['tables']): object =>
    Object.fromEntries(Object.entries(tables).map(([name, table]) => [name, place(table)]))
  const entryOf = ({ tables, annotations }: Example): object => ({
    arrays: placeAll(tables),
    annotations: annotations.map(({ scheme, tables }) => ({ scheme, arrays: placeAll(tables) })),
  })
  const writeAll = async (corpora: readonly ExampleCorpus[]): Promise<object[]> => {
    const written: object[] = []
    for (const { name, shares, documents } of corpora) {
      const entries: object[][] = []
      for await (const copies of documents) {
        const distinct = new Map([...new Set(copies)].map((copy) => [copy, entryOf(copy)]))
        entries.push(copies.map((copy) => distinct.get(copy)!))
        await file.appendFile(Buffer.concat(pending))
        pending = []
      }
      written.push({ name, shares, documents: entries })
    }
    return written
  }
  try {
    const index = { version: FORMAT_VERSION, sizes, train: await writeAll(train), dev: await writeAll(dev) }
    await writeWhole(join(folder, 'examples.json'), JSON.stringify(index))
  } finally {
    await file.close()
  }
}
