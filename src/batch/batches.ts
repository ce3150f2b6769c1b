import { type ReadingOptions, readItems } from './items.ts'
import { contentOf, type Item } from './job.ts'
import type { InputFile } from './listing.ts'

/** Items of one file that go to a worker together. */
export interface Batch {
  readonly file: InputFile
  readonly items: readonly Item[]
  readonly characters: number
  /** The share of all input that lies before its start and its end. Absent if a pipe hides the total. */
  readonly extent: readonly [from: number, to: number] | undefined
}

/** Enough that a message between processes costs little beside the work, and no more, so that work is shared evenly. */
export const BATCH_CHARACTERS = 8192
/** What even an empty document costs, in characters. */
const ITEM_COST = 64

const costOf = (item: Item): number => contentOf(item).length + ITEM_COST

/** Reads the files in order. No batch waits for input that has not yet arrived. */
export async function* batchesOf(files: readonly InputFile[], options: ReadingOptions): AsyncGenerator<Batch, void> {
  const total = files.reduce((sum, { size }) => sum + (size ?? Number.NaN), 0)
  let before = 0
  let reached = 0
  for (const file of files) {
    for await (const { items, done } of readItems(file, options)) {
      const end = (before + done * (file.size ?? 0)) / total
      const perCharacter = (end - reached) / items.reduce((sum, item) => sum + costOf(item), 0)
      for (let start = 0; start < items.length; ) {
        let [stop, characters] = [start, 0]
        do characters += costOf(items[stop++]!)
        while (stop < items.length && characters + costOf(items[stop]!) <= BATCH_CHARACTERS)
        const from = reached
        reached += characters * perCharacter
        yield { file, items: items.slice(start, stop), characters, extent: total > 0 ? [from, reached] : undefined }
        start = stop
      }
    }
    before += file.size ?? 0
  }
}
