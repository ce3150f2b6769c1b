import { setFlagsFromString } from 'node:v8'
import { runInNewContext } from 'node:vm'
import { expect, test } from 'vitest'
import { createResolver } from '../node/index.ts'

setFlagsFromString('--expose-gc')
const collect = runInNewContext('gc')
const [DOCUMENTS, LENGTH] = [40, 250_000]

function heapSize() {
  collect()
  return process.memoryUsage().heapUsed
}

test.each(['fast', 'neural', 'pairwise', 'bayes'])('%s keeps no document after it is done', async (engine) => {
  const resolver = await createResolver({ engine, threads: 1 })
  // V8 makes a slice, and no copy, of 13 characters or more.
  const read = (n) => {
    const word = `unheardof${engine}word${[...String(n)].map((digit) => 'abcdefghij'[digit]).join('')}`
    return resolver.rewrite(`Mara X${word} saw the ${word}, and she liked it.${' '.repeat(LENGTH)}`)
  }
  await read(0)
  const before = heapSize()
  for (let n = 1; n <= DOCUMENTS; n++) await read(n)
  expect(heapSize() - before).toBeLessThan((DOCUMENTS * LENGTH) / 2)
  await resolver.dispose()
})
