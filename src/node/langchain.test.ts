import { BaseDocumentTransformer, Document } from '@langchain/core/documents'
import { HumanMessage } from '@langchain/core/messages'
import { RunnableLambda } from '@langchain/core/runnables'
import { expect, test, vi } from 'vitest'
import { createResolver } from './index.ts'
import { AnaphoraStandalone, AnaphoraTextSplitter, AnaphoraTransformer } from './langchain.ts'

const engine = 'fast'
const TEXT = '\n🎉 Marie Curie moved to Paris.\n\nShe studied physics\nand chemistry.\n'
const CHUNKS = ['🎉 Marie Curie moved to Paris.', 'Marie Curie studied physics\nand chemistry.']

test('the transformer rewrites documents in a chain, and leaves the originals alone', async () => {
  const original = new Document({ pageContent: 'Oliver painted his fence.', metadata: { source: 'a.txt' }, id: '7' })
  const transformer = new AnaphoraTransformer({ engine })
  const [document] = await RunnableLambda.from(() => [original])
    .pipe(transformer)
    .invoke(undefined)
  expect(transformer).toBeInstanceOf(BaseDocumentTransformer)
  expect(document).toBeInstanceOf(Document)
  expect({ ...document }).toEqual({
    pageContent: "Oliver painted Oliver's fence.",
    metadata: { source: 'a.txt' },
    id: '7',
  })
  expect(original.pageContent).toBe('Oliver painted his fence.')
})

test("the splitter takes LangChain's names for its options", async () => {
  expect(await new AnaphoraTextSplitter({ engine, chunkSize: 45 }).splitText(TEXT)).toEqual(CHUNKS)
  const lengthFunction = async (text) => text.split(/\s+/).length
  expect(await new AnaphoraTextSplitter({ engine, chunkSize: 6, lengthFunction }).splitText(TEXT)).toEqual(CHUNKS)
  expect(() => new AnaphoraTextSplitter({ chunkSize: 10, chunkOverlap: 10 })).toThrow(/overlap/)
})

test('a rewritten chunk knows its lines and offsets in the original, and keeps its metadata', async () => {
  const given = [
    new Document({ pageContent: TEXT, metadata: { source: 'a.pdf', loc: { pageNumber: 3 } } }),
    new Document({ pageContent: '' }),
  ]
  const splitter = new AnaphoraTextSplitter({ engine, chunkSize: 45 })
  const documents = await splitter.splitDocuments(given)
  expect(documents.map(({ pageContent }) => pageContent)).toEqual(CHUNKS)
  expect(documents[1].metadata).toEqual({
    source: 'a.pdf',
    loc: { pageNumber: 3, lines: { from: 4, to: 5 }, start: TEXT.indexOf('She'), end: TEXT.length - 1 },
    entities: ['Marie Curie'],
  })
  expect(await splitter.invoke(given)).toEqual(documents)
  expect(await splitter.transformDocuments(given)).toEqual(documents)
})

test("createDocuments takes headers, a cast and the caller's resolver", async () => {
  const resolver = await createResolver({ engine })
  const splitter = new AnaphoraTextSplitter({
    resolver,
    chunkSize: 45,
    known: [{ name: 'Maria', aliases: ['Marie Curie'] }],
  })
  const documents = await splitter.createDocuments([TEXT], [{ n: 1 }], {
    chunkHeader: 'Bio: ',
    appendChunkOverlapHeader: true,
  })
  expect(documents[1].pageContent).toBe("Bio: (cont'd) Maria studied physics\nand chemistry.")
  expect(documents[1].metadata.n).toBe(1)
})

test('an aborted call stops', async () => {
  const signal = AbortSignal.abort(new Error('enough'))
  await expect(
    new AnaphoraTransformer({ engine }).invoke([new Document({ pageContent: TEXT })], { signal }),
  ).rejects.toThrow('enough')
})

test.each([
  [[['system', 'Ada is here.'], new HumanMessage('Who was Marie Curie?'), { role: 'user', content: 'Was she rich?' }]],
  [{ messages: [new HumanMessage('Who was Marie Curie?'), new HumanMessage('Was she rich?')] }],
  [{ input: 'Was she rich?', chat_history: [['human', 'Who was Marie Curie?']] }],
])('the runnable makes the last message stand alone (%#)', async (chat) => {
  const chain = new AnaphoraStandalone({ engine, minConfidence: 0 }).pipe((query) => `Found: ${query}`)
  expect(await chain.invoke(chat)).toBe('Found: Was Marie Curie rich?')
})

test('the runnable refuses what is no chat', async () => {
  await expect(new AnaphoraStandalone({ engine }).invoke([])).rejects.toThrow('Give a list of messages')
  await expect(new AnaphoraStandalone({ engine }).invoke([5])).rejects.toThrow('messages[0] is no message')
})

test('the splitter follows separators, and then sentence ends where a piece is still too long', async () => {
  const text = 'Rain fell. Snow fell.\n---\nHail fell.\n---\nThe sun rose at six. The sea shone all day.'
  const split = (options) => new AnaphoraTextSplitter({ engine, chunkSize: 33, ...options }).splitText(text)
  expect(await split({ separators: ['\n---\n'] })).toEqual([
    'Rain fell. Snow fell.',
    '---\nHail fell.',
    '---\nThe sun rose at six.',
    'The sea shone all day.',
  ])
  expect(await split({ separator: '---' })).toEqual([
    'Rain fell. Snow fell.',
    'Hail fell.',
    'The sun rose at six.',
    'The sea shone all day.',
  ])
})

test('the splitter warns of an option that it cannot follow, and gives headings and pages', async () => {
  const warning = vi.spyOn(process, 'emitWarning').mockImplementation(() => {})
  const splitter = new AnaphoraTextSplitter({ engine, encodingName: 'gpt2', headingPath: true, chunkSize: 30 })
  expect(warning.mock.calls.map(([message]) => message)).toEqual([expect.stringContaining('"encodingName"')])
  warning.mockRestore()
  const [, second] = await splitter.createDocuments(['# Weather\n\nRain fell all day.\n\fSnow fell too.'])
  expect(second).toMatchObject({
    pageContent: 'Weather\n\nSnow fell too.',
    metadata: { headings: ['Weather'], page: 2 },
  })
})
