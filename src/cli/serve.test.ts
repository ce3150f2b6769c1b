import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { fileURLToPath } from 'node:url'
import { Command } from 'commander'
import { afterAll, beforeAll, expect, test, vi } from 'vitest'
import { createResolver, type Resolver } from '../node/index.ts'
import { departures } from '../server/testing/conforms.ts'
import { define } from './serve.ts'

const TEXT = '🙂 Marie Curie moved to Paris. She met her husband there.'

function launch(...args) {
  const main = fileURLToPath(new URL('main.ts', import.meta.url))
  const command = ['--import', 'tsx', main, 'serve', '--port', '0', '--jobs', '1', ...args]
  // In a group of its own, so that the test can signal it as a terminal does.
  const child = spawn(process.execPath, command, { detached: true })
  const run = { child, log: '', closed: once(child, 'close') }
  child.stderr.on('data', (data) => {
    run.log += data
  })
  return run
}

let server: ReturnType<typeof launch>
let url: string
let library: Resolver
const post = (path, body, type = 'application/json') =>
  fetch(`${url}${path}`, {
    method: 'POST',
    headers: { 'Content-Type': type },
    body: typeof body === 'string' ? body : JSON.stringify(body),
  })

beforeAll(async () => {
  server = launch('--threads', '1', '--max-length', '100000')
  library = await createResolver({ threads: 1 })
  await vi.waitFor(() => expect(server.log).toContain('Listening'), { timeout: 100_000 })
  url = /http:\S+/.exec(server.log)[0]
})
afterAll(() => void server.child.kill('SIGKILL'))

test('it listens on loopback', () => {
  expect(server.log).toMatch(/^Listening on http:\/\/127\.0\.0\.1:\d+ with the neural engine/)
})

test.each([
  ['resolve', { id: 'a', text: TEXT }, { singletons: true, offsets: 'codepoints', explain: true }],
  ['resolve', { sentences: [['Ann', 'lost', 'her', 'keys']], known: [{ id: 'ann', name: 'Ann' }] }, {}],
  ['resolve', { turns: [{ speaker: 'Ann', text: 'I lost my keys.' }] }, {}],
  ['resolve', { text: '' }, {}],
  ['rewrite', { text: TEXT }, { minConfidence: 0 }],
  ['rewrite', { turns: [{ speaker: 'Ann', text: 'I have my keys.' }] }, { speakers: true }],
  ['rewrite', { messages: [{ role: 'user', content: [{ type: 'text', text: TEXT }] }] }, { minConfidence: 0 }],
  ['chunk', { text: TEXT }, { maxSize: 50, minConfidence: 0 }],
])('/%s answers %j as the library does, and as OpenAPI describes', async (operation, input, options) => {
  const answer = await (await post(`/${operation}`, { ...input, ...options })).json()
  expect(answer).toEqual(await library[operation](input, options))
  const { paths, components } = await (await fetch(`${url}/openapi.json`)).json()
  const { schema } = paths[`/${operation}`].post.responses[200].content['application/json']
  expect(departures(answer, schema, components.schemas)).toEqual([])
})

test('/conversation goes on from the state that it gave, as the library does', async () => {
  const chat = library.conversation(null, { minConfidence: 0 })
  const { components } = await (await fetch(`${url}/openapi.json`)).json()
  let state = null
  for (const given of [
    { message: { role: 'user', content: 'Who was Marie Curie?' } },
    { turn: { speaker: 'user', text: 'Where was she born?' } },
  ]) {
    const answer = await (await post('/conversation?minConfidence=0', { ...given, state })).json()
    expect(answer).toEqual({ ...(await chat.add(given.message ?? given.turn)), state: chat.toJSON() })
    expect(departures(answer, components.schemas.TurnResult, components.schemas)).toEqual([])
    state = answer.state
  }
  const refusal = async (body) => (await (await post('/conversation', body)).json()).error.code
  expect(await refusal({ state })).toBe('bad-input')
  expect(await refusal({ message: { role: 'user', content: 'Hi' }, state: { version: 1 } })).toBe('bad-state')
})

test('/rewrite takes a corrected answer of /resolve', async () => {
  const result = await (await post('/resolve', 'Mara lost her keys.', 'text/plain')).json()
  result.entities[0].name = 'Ms. Lee'
  const { text } = await (await post('/rewrite?minConfidence=0', result)).json()
  expect(text).toBe("Mara lost Ms. Lee's keys.")
})

test.each([
  [{ text: 5 }, 400, 'bad-input'],
  [{ text: 'a', threshold: 2 }, 400, 'bad-option'],
  [{ text: 'a', model: 'own.model' }, 400, 'bad-option'],
  [{ text: 'a'.repeat(100_001) }, 413, 'too-long'],
])("the library's refusals keep their codes (%#)", async (body, status, code) => {
  const answer = await post('/resolve', body)
  expect([answer.status, (await answer.json()).error.code]).toEqual([status, code])
})

test("CoreNLP's indexes lead to the library's mentions", async () => {
  const { sentences, corefs } = await (await post('/', TEXT, 'text/plain')).json()
  const chains = Object.values(corefs).map((chain) =>
    chain.map(({ sentNum, startIndex, endIndex }) => {
      const tokens = sentences[sentNum - 1].tokens.slice(startIndex - 1, endIndex - 1)
      return TEXT.slice(tokens[0].characterOffsetBegin, tokens.at(-1).characterOffsetEnd)
    }),
  )
  const { entities } = await library.resolve(TEXT)
  expect(chains).toEqual(entities.map(({ mentions }) => mentions.map(({ text }) => text)))
  expect(chains[0]).toContain('She')
  expect(sentences[0].tokens[Object.values(corefs)[0][0].headIndex - 1].word).toBe('Curie')
  expect(sentences[0].entitymentions).toContainEqual(expect.objectContaining({ text: 'Paris', ner: 'LOCATION' }))
  expect(sentences[1].basicDependencies[0]).toMatchObject({ dep: 'ROOT', governor: 0, dependent: 2 })
})

test.each([
  ['text/plain', 'A+b %26 c', 'A+b %26 c'],
  ['text/plain', '\uFEFFIt rained.\r\n', '\uFEFFIt rained.\r\n'],
  ['application/x-www-form-urlencoded', 'A+b %26 c', 'A b & c'],
  ['application/x-www-form-urlencoded', 'A+b 5%', 'A+b 5%'],
])("CoreNLP's tokens for %s %j spell %j", async (type, body, text) => {
  const [{ tokens }] = (await (await post('/', body, type)).json()).sentences
  expect(tokens[0].before + tokens.map(({ originalText, after }) => originalText + after).join('')).toBe(text)
})

test('Ctrl-C lets the request in hand finish', async () => {
  const answer = post('/resolve', { text: 'Mara lost her keys. '.repeat(4000) })
  const working = async () => (await (await fetch(`${url}/health`)).json()).working
  await vi.waitFor(async () => expect(await working()).toBe(1), { timeout: 30_000, interval: 1 })
  process.kill(-server.child.pid, 'SIGINT')
  expect((await (await answer).json()).text).toHaveLength(80_000)
  expect(await server.closed).toEqual([0, null])
})

test('a model that cannot be loaded ends the command, with the cause', async () => {
  const run = launch('--model', 'no-such.model')
  expect(await run.closed).toEqual([1, null])
  expect(run.log).toMatch(/^error: .*no-such\.model: cannot read.*\n$/)
})

test('sizes and origins are read as people write them, and bad values are refused', () => {
  const parse = (...args) => {
    const command = new Command().exitOverride().configureOutput({ writeErr: () => {} })
    define(command)
    command.parseOptions(args)
    return command.opts()
  }
  expect(parse('--max-body', '1.5MB', '--cors', 'https://A.example/', '--cors', '*')).toMatchObject({
    maxBody: 1_572_864,
    cors: ['https://a.example', '*'],
  })
  for (const args of [
    ['--host', ''],
    ['--port', '65536'],
    ['--max-body', 'big'],
    ['--cors', 'localhost:3000'],
    ['--timeout', '0'],
  ]) {
    expect(() => parse(...args)).toThrow('is invalid')
  }
})
