import { createHash } from 'node:crypto'
import { readFileSync } from 'node:fs'
import { InferenceSession } from 'onnxruntime-node'
import { expect, test, vi } from 'vitest'
import { decodeModel } from '../../learn/model-file.ts'
import { loadAnalysis } from '../../node/analysis.ts'
import { readBytes } from '../../node/files.ts'
import { segmentTurns } from '../../text/segment.ts'
import { loadEngine } from './index.ts'

const TURNS = [
  { speaker: 'Ann', text: 'Dr. Mary Okafor, the head of Zentra Ltd., met Mr. Lee in Paris. She thanked him herself.' },
  {
    speaker: 'Ben',
    text: '"I like these two plans," Okafor said. You and I know that the company sold them. It is late.',
  },
]
/** These hold the network's own output. */
const COMPUTED = ['words', 'memory']

test('a version 1 network is given the inputs that it was trained on', async () => {
  const hashes = {}
  const create = InferenceSession.create.bind(InferenceSession)
  vi.spyOn(InferenceSession, 'create').mockImplementation(async (...args) => {
    const session = await create(...args)
    const run = (feeds) => {
      for (const [name, { data }] of Object.entries(feeds)) {
        if (COMPUTED.includes(name)) continue
        hashes[name] ??= createHash('sha256')
        hashes[name].update(data.join())
      }
      return session.run(feeds)
    }
    return { run, release: () => session.release() }
  })
  const { describer, parse } = await loadAnalysis()
  const model = await decodeModel(readFileSync(new URL('fixtures/tiny-v1.model', import.meta.url)))
  const engine = await loadEngine(model, { describer, read: readBytes, platform: 'node', threads: 1 })
  const document = parse(segmentTurns(TURNS))
  const isNominal = (word) => /^(?:NOUN|PROPN|PRON)$/.test(document.words[word].upos)
  const mentions = [...document.words.keys()].filter(isNominal).map((start) => ({ start, end: start + 1 }))
  await engine.resolve(document, { mentions })
  await engine.dispose()
  const digests = Object.entries(hashes).map(([name, hash]) => [name, hash.digest('hex').slice(0, 12)])
  // Recorded with the first release. A change here needs a new feature set and new weights.
  expect(Object.fromEntries(digests)).toEqual({
    features: '7842447cf973',
    mention_features: '0dfa34af983f',
    mentions: '2ae653034189',
    pair_features: '3249d673bc64',
    pairs: '6af4bc024aa9',
    pieces: '605e7fb804a6',
    same_window: '0656040d99cd',
    span_features: '1715523f9fd5',
    spans: '7c01691d53eb',
    word_pieces: '43b762bb1559',
  })
})
