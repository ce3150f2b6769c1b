import { expect, test, vi } from 'vitest'
import { createResolver } from '../node/fast.ts'
import { findWords } from '../text/words.ts'

vi.mock('../text/words.ts', { spy: true })

test("a resolver's known entities are split into words once, however many documents it reads", async () => {
  const name = 'Zora Quill'
  const resolver = await createResolver({ known: [{ id: 'z', name }] })
  for (const day of ['Monday', 'Tuesday', 'Friday']) {
    const { entities } = await resolver.resolve(`${name} sold her car on ${day}.`)
    expect(entities.map(({ id }) => id)).toContain('z')
  }
  expect(vi.mocked(findWords).mock.calls.filter(([text]) => text === name)).toHaveLength(1)
})
