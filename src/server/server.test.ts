import { once } from 'node:events'
import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { request } from 'node:http'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { text as readAll } from 'node:stream/consumers'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { startServer } from './server.ts'

const until = (check) => vi.waitFor(check, { timeout: 30_000, interval: 20 })
const failure = async (answer) => [(await answer).status, (await (await answer).json()).error.code]

function folderWith(files) {
  const folder = mkdtempSync(join(tmpdir(), 'anaphora-'))
  onTestFinished(() => rmSync(folder, { recursive: true }))
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true })
    writeFileSync(join(folder, path), content)
  }
  return folder
}

async function launch(options = {}) {
  const logged = []
  const server = await startServer({
    ...{ host: '127.0.0.1', port: 0, engine: {}, jobs: 1, queue: 1, maxBody: 100, timeout: 60, origins: [] },
    log: (message) => logged.push(message),
    workerScript: new URL('testing/fake-worker.mjs', import.meta.url),
    ...options,
  })
  onTestFinished(() => server.close())
  const get = (path, init?) => fetch(`${server.url}${path}`, init)
  const post = (body, init?) => get('/resolve', { method: 'POST', body, ...init })
  const health = async () => (await get('/health')).json()
  const reach = (state) => until(async () => expect(await health()).toMatchObject(state))
  const workerPid = async () => (await (await post('')).json()).pid
  return { server, logged, get, post, health, reach, workerPid }
}

async function start(options = {}) {
  const launched = await launch(options)
  await launched.server.loaded
  return launched
}

describe('the queue', () => {
  test('refuses what does not fit, while health answers and the rest wait their turn', async () => {
    const { post, reach, workerPid } = await start()
    const pid = await workerPid()
    const held = post('hold')
    await reach({ working: 1 })
    const queued = post('next')
    await reach({ waiting: 1 })
    const refused = await post('one too many')
    expect(await failure(refused)).toEqual([503, 'busy'])
    expect(refused.headers.get('Retry-After')).toBe('1')
    process.kill(pid, 'SIGUSR2')
    expect(await (await held).json()).toEqual({ held: true })
    expect((await (await queued).json()).text).toBe('next')
  })

  test('gives each of many clients its own answer', async () => {
    const { post } = await start({ jobs: 2, queue: 40 })
    const texts = Array.from({ length: 40 }, (_, index) => `text ${index}`)
    const answers = await Promise.all(texts.map(async (text) => (await post(text)).json()))
    expect(answers.map(({ text }) => text)).toEqual(texts)
  })

  test('frees the place and the worker of a client that leaves', async () => {
    const { post, reach, logged } = await start()
    const leave = new AbortController()
    const left = Promise.allSettled([post('wait', { signal: leave.signal }), post('wait', { signal: leave.signal })])
    await reach({ working: 1, waiting: 1 })
    leave.abort()
    await left
    await reach({ working: 0, waiting: 0, restarts: 0 })
    expect((await Promise.all([post('a'), post('b')])).map(({ status }) => status)).toEqual([200, 200])
    expect(logged).toEqual([])
  })
})

describe('limits', () => {
  test('a body may have the limit and no more, with or without a stated length', async () => {
    const { post } = await start()
    expect((await post('x'.repeat(100))).status).toBe(200)
    expect(await failure(post('x'.repeat(101)))).toEqual([413, 'body-too-large'])
    const streamed = (size) => post(new Blob(['x'.repeat(size)]).stream(), { duplex: 'half' })
    expect((await streamed(100)).status).toBe(200)
    expect(await failure(streamed(101))).toEqual([413, 'body-too-large'])
  })

  test('a compressed body is refused as such', async () => {
    const { post } = await start()
    expect(await failure(post('x', { headers: { 'Content-Encoding': 'gzip' } }))).toEqual([
      415,
      'unsupported-media-type',
    ])
  })

  test('a body that never arrives gets 408', async () => {
    const { server } = await start({ timeout: 0.1 })
    const upload = request(`${server.url}/resolve`, { method: 'POST', headers: { 'Content-Length': 50 } })
    upload.write('part')
    const [answer] = await once(upload, 'response')
    expect([answer.statusCode, JSON.parse(await readAll(answer)).error.code]).toEqual([408, 'upload-timeout'])
    upload.destroy()
  })

  test('work that times out is cancelled, and its worker is kept', async () => {
    const { post, reach } = await start({ timeout: 0.5 })
    expect(await failure(post('wait'))).toEqual([504, 'timeout'])
    await reach({ working: 0, workers: 1, restarts: 0 })
  })

  test('a worker that will not stop is replaced, and a request that waited in vain gets 503', async () => {
    const { post, reach } = await start({ timeout: 0.5 })
    expect(await failure(post('ignore'))).toEqual([504, 'timeout'])
    expect(await failure(post('next'))).toEqual([503, 'busy'])
    await reach({ workers: 1, restarts: 1 })
  })
})

describe('workers', () => {
  test('one that dies fails only its own request', async () => {
    const { post, reach, workerPid, logged } = await start()
    const pid = await workerPid()
    const held = post('hold')
    await reach({ working: 1 })
    const queued = post('next')
    await reach({ waiting: 1 })
    process.kill(pid, 'SIGKILL')
    expect(await failure(held)).toEqual([500, 'worker-died'])
    expect((await (await queued).json()).text).toBe('next')
    expect(logged).toEqual([`worker ${pid} ended (SIGKILL); starting another`])
  })

  test('a replacement that cannot load is tried again, and the server is not ready meanwhile', async () => {
    const model = join(folderWith({ model: 'fine' }), 'model')
    const { get, post, reach, logged } = await start({ engine: { model } })
    writeFileSync(model, 'broken')
    expect(await failure(post('die'))).toEqual([500, 'worker-died'])
    await until(() => expect(logged.join()).toContain('The model is broken.'))
    expect(await failure(get('/ready'))).toEqual([503, 'not-ready'])
    writeFileSync(model, 'fine')
    await reach({ workers: 1 })
    expect(await (await get('/ready')).text()).toBe('ready\n')
  })

  test('while they load, the server is alive but not ready', async () => {
    const { server, get } = await launch({ engine: { model: join(folderWith({ model: 'slow' }), 'model') } })
    server.loaded.catch(() => {})
    const answers = await Promise.all(['/health', '/live', '/ping', '/ready'].map((path) => get(path)))
    expect(answers.map(({ status }) => status)).toEqual([200, 200, 200, 503])
  })

  test('a fault of ours goes to the log, and not to the client', async () => {
    const { post, logged } = await start()
    const answer = await post('throw')
    expect([answer.status, await answer.text()]).toEqual([500, expect.not.stringContaining('secret')])
    expect(logged.join()).toContain('/secret/path.js')
  })
})

describe('shutting down', () => {
  test('answers the requests in hand, refuses new ones, and ends the workers', async () => {
    const { server, get, post, reach, workerPid } = await start()
    const pid = await workerPid()
    const held = post('hold')
    await reach({ working: 1 })
    const queued = post('next')
    await reach({ waiting: 1 })
    const closed = server.close()
    expect(await failure(post('late'))).toEqual([503, 'shutting-down'])
    expect(await failure(get('/ready'))).toEqual([503, 'shutting-down'])
    process.kill(pid, 'SIGUSR2')
    expect([(await held).status, (await queued).status]).toEqual([200, 200])
    await closed
    expect(() => process.kill(pid, 0)).toThrow('ESRCH')
  })

  test('lets a slow reader finish a long answer', async () => {
    const { server, post } = await start()
    const answer = await post('large')
    const closed = server.close()
    expect((await answer.json()).length).toBe(20_000_000)
    await closed
  })
})

describe('access', () => {
  test('a token guards the work, but not the probes', async () => {
    const { get } = await start({ token: 's3:cret' })
    const statuses = (Authorization) =>
      Promise.all(
        ['/resolve', '/rewrite'].map((path) => get(path, { method: 'POST', headers: { Authorization } })),
      ).then((answers) => answers.map(({ status }) => status))
    for (const wrong of ['', 'Bearer', 'Bearer s3', 's3:cret']) expect(await statuses(wrong)).toEqual([401, 401])
    for (const right of ['Bearer s3:cret', `Basic ${btoa('ann:s3:cret')}`]) {
      expect(await statuses(right)).toEqual([200, 200])
    }
    for (const path of ['/', '/chunk']) {
      const refused = await get(path, { method: 'POST' })
      expect([refused.status, refused.headers.get('WWW-Authenticate')]).toEqual([401, 'Bearer'])
    }
    expect((await get('/health')).status).toBe(200)
    expect((await (await get('/openapi.json')).json()).security).toEqual([{ token: [] }])
  })

  test('an empty token is refused, and does not leave the server open', async () => {
    await expect(launch({ token: '' })).rejects.toMatchObject({ code: 'bad-option' })
  })

  test('CORS is off by default, and then only for the origins named', async () => {
    const allowed = async ({ get }, method, Origin) =>
      (await get('/resolve', { method, headers: { Origin } })).headers.get('Access-Control-Allow-Origin')
    const [closed, open] = await Promise.all([start(), start({ origins: ['https://a.example'], token: 't' })])
    for (const method of ['OPTIONS', 'POST']) {
      expect(await allowed(closed, method, 'https://a.example')).toBeNull()
      expect(await allowed(open, method, 'https://a.example')).toBe('https://a.example')
      expect(await allowed(open, method, 'https://b.example')).toBeNull()
    }
  })

  test('a wrong route, a wrong method and a taken port are named', async () => {
    const { server, get } = await start()
    expect(await failure(get('/nothing'))).toEqual([404, 'not-found'])
    const wrong = await get('/resolve')
    expect([...(await failure(wrong)), wrong.headers.get('Allow')]).toEqual([405, 'method-not-allowed', 'POST'])
    await expect(launch({ port: Number(new URL(server.url).port) })).rejects.toThrow('the port is in use')
  })
})

test('the playground is served from its three folders, and from nowhere else', async () => {
  const root = folderWith({
    'dist/playground/index.html': 'page',
    'dist/engines/neural/onnxruntime-web/loader.mjs': 'loader',
    'models/fast.model': 'weights',
    'models-private/a': 'outside',
    'dist/a': 'outside',
    a: 'outside',
  })
  symlinkSync(join(root, 'a'), join(root, 'models/link'))
  const { server, get } = await start({ root })
  for (const path of ['/', '/playground', '/playground/']) expect(await (await get(path)).text()).toBe('page')
  expect((await get('/playground/runtime/loader.mjs')).headers.get('Content-Type')).toMatch('text/javascript')
  const model = await get('/playground/models/fast.model')
  expect(Object.fromEntries(model.headers)).toMatchObject({
    'content-length': '7',
    'cross-origin-embedder-policy': 'require-corp',
  })
  expect(
    (await get('/playground/models/fast.model', { headers: { 'If-None-Match': model.headers.get('ETag') } })).status,
  ).toBe(304)

  // Sent as written, since fetch would tidy them.
  const tails = [
    '../a',
    '..%2fa',
    '%2e%2e/a',
    '..\\a',
    'models/../../a',
    'models/..%2fmodels-private/a',
    'models/link',
    '%00',
    'models',
  ]
  for (const tail of tails) {
    const [answer] = await once(request(server.url, { path: `/playground/${tail}` }).end(), 'response')
    expect(await readAll(answer), tail).not.toContain('outside')
    expect([400, 404], tail).toContain(answer.statusCode)
  }
})
