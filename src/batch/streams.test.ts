import { setTimeout as sleep } from 'node:timers/promises'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { linesIn } from './byte-source.ts'
import { inOrder } from './in-order.ts'

async function* each(values) {
  yield* values
}

async function linesOf(pieces, limit) {
  const lines = []
  for await (const some of linesIn(each(pieces.map((piece) => Buffer.from(piece))), limit)) lines.push(...some)
  return lines.map(({ number, bytes }) => [number, bytes?.toString()])
}

test('lines do not depend on where chunks end', async () => {
  const pieces = fc.array(fc.string({ unit: fc.constantFrom('a', '\r', '\n') }))
  const property = fc.asyncProperty(pieces, async (chunks) => {
    const lines = `${chunks.join('')}z`.split(/\r\n|\r|\n/)
    expect(await linesOf([...chunks, 'z'], 1000)).toEqual(lines.map((line, index) => [index + 1, line]))
  })
  await fc.assert(property, { seed: 1 })
})

test('a line over the limit is dropped, and the next is read', async () => {
  expect(await linesOf(['abc', 'def', '\ngh'], 4)).toEqual([
    [1, undefined],
    [2, 'gh'],
  ])
})

test('results keep their order, and no more is started than the window holds', async () => {
  let [started, taken, most] = [0, 0, 0]
  const run = (task) => {
    most = Math.max(most, ++started - taken)
    return sleep((task * 7) % 5, task)
  }
  for await (const result of inOrder(each(Array(40).keys()), run, { capacity: 4, weightOf: () => 1 }))
    expect(result).toBe(taken++)
  expect([taken, most]).toEqual([40, 4])
})

test('a failure comes in its turn', async () => {
  const run = (task) => (task === 2 ? Promise.reject(new Error('two')) : sleep(5, task))
  const results = inOrder(each([1, 2, 3]), run, { capacity: 4, weightOf: () => 1 })
  expect((await results.next()).value).toBe(1)
  await expect(results.next()).rejects.toThrow('two')
})
