import { appendFileSync, existsSync, readdirSync, readFileSync } from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'
import { gzipSync } from 'node:zlib'
import { expect, onTestFinished, test, vi } from 'vitest'
import { resolve } from '../node/index.ts'
import { anaphora, jsonLines, parseLines, STORY, scratch, startResolve } from './testing/batch.ts'

const path = scratch()
const read = (name) => readFileSync(path(name), 'utf8')
const until = (condition) => vi.waitUntil(condition, { timeout: 100_000 })
const stories = (count, from = 0) =>
  jsonLines(Array.from({ length: count }, (_, n) => ({ id: from + n, text: STORY, pad: '.'.repeat(n % 3 ? 0 : 5000) })))

const FAULTY = Buffer.concat([
  Buffer.from('{"id": "cut", "text": "Mara\n\n{"id": "a", "text": "A."}\n[1]\n{"id": "b", "body": "B."}\n'),
  Buffer.from('{"text": "é é '),
  Buffer.from([0xff]),
  Buffer.from('"}\n\0\0\n{"id": "c", "text": "Too long."}\n{"id": "d", "text": "D."}'),
])

test('bad records are reported with their lines, and the rest go on', async () => {
  const file = path('faulty.jsonl.gz', gzipSync(FAULTY))
  const { stdout, stderr, status } = await anaphora('resolve', [file, '--max-length', '5'])
  expect([status, JSON.parse(stdout).map(({ id }) => id)]).toEqual([1, ['a', 'd']])
  expect(stderr.match(/(?<=faulty.jsonl.gz:)\d+/g)).toEqual(['1', '4', '5', '6', '7', '8'])
  expect(stderr).toMatch(/no "text" field \(it has: "id", "body"\).*--text-field.*6 of 8 documents failed/s)
})

test('--on-error record gives a line for every record, and succeeds', async () => {
  const args = ['--from', 'jsonl', '--to', 'jsonl', '--on-error', 'record', '--max-length', '5', '--first-line', '11']
  const { stdout, status } = await anaphora('resolve', args, { input: FAULTY })
  expect(status).toBe(0)
  expect(parseLines(stdout).map(({ id, error }) => [id, error?.line, error?.code])).toEqual([
    ['line:11', 11, 'bad-json'],
    ['a', undefined, undefined],
    ['line:14', 14, 'bad-record'],
    ['b', 15, 'bad-record'],
    ['line:16', 16, 'undecodable-file'],
    ['line:17', 17, 'bad-json'],
    ['c', 18, 'too-long'],
    ['d', undefined, undefined],
  ])
  expect(parseLines(stdout)[3].body).toBe('B.')
})

test('an archive that is cut short gives what it has, and fails', async () => {
  const file = path('cut.jsonl.gz', gzipSync(stories(20), { level: 0 }).subarray(0, -3000))
  const { stdout, stderr, status } = await anaphora('resolve', [file, '--to', 'jsonl'])
  expect([status, stderr]).toEqual([1, expect.stringContaining('the gzip data is damaged')])
  expect(parseLines(stdout)[0].id).toBe(0)
})

test('no records give no lines, and a total failure leaves the old output', async () => {
  const none = await anaphora('resolve', ['--from', 'jsonl', '--to', 'jsonl'])
  expect(none).toEqual({ stdout: '', stderr: '', status: 0 })
  await anaphora('resolve', [path('bad.jsonl', '{'), '--out', path('kept/out.jsonl', 'old')])
  expect([readdirSync(path('kept')), read('kept/out.jsonl')]).toEqual([['out.jsonl'], 'old'])
})

test.each(['out.json', 'out.jsonl', 'out.csv', 'out.txt', 'out/'])('%s can be resumed after a stop', async (out) => {
  const folder = `stopped-${out.replace(/\W/, '')}`
  path(`${folder}/in/a.jsonl`, stories(3))
  path(`${folder}/in/b.jsonl`, `${stories(2, 3)}{oops\n${stories(2, 5)}`)
  const run = (name, ...more) =>
    anaphora('resolve', [path(`${folder}/in`), '--out', path(`${folder}/${name}`), '--on-error', 'stop', ...more])
  // A folder's state is saved between files, and no more than once a second.
  let now = 0
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => (now += 1000))
  await expect(run(out)).rejects.toThrow(/b.jsonl:3: /)
  clock.mockRestore()
  const file = out.endsWith('/') ? `${out}b.json` : out
  expect(existsSync(path(`${folder}/${file}`))).toBe(false)

  await expect(run(out, '--resume', '--singletons')).rejects.toThrow(/singletons was not given .* now true/)
  path(`${folder}/in/a.jsonl`, stories(3, 1))
  await expect(run(out, '--resume')).rejects.toThrow(/not those of the earlier run/)
  path(`${folder}/in/a.jsonl`, stories(3))
  path(`${folder}/in/b.jsonl`, stories(2, 3) + stories(2, 5))
  expect((await run(out, '--resume')).stderr).toBe(`Resumed after ${file === out ? 5 : 3} of 7 documents.\n`)
  await run(`whole-${out}`)
  expect(read(`${folder}/${file}`)).toBe(read(`${folder}/whole-${file}`))
  expect(readdirSync(path(folder), { recursive: true }).filter((name) => /partial|resume/.test(name))).toEqual([])
})

test('after a kill, --resume loses and repeats nothing, whatever the number of jobs', async () => {
  const pieces = [`${stories(6)}{oops\n`, stories(1, 6), stories(30, 7)]
  const out = ['--out', path('killed/out.jsonl')]
  const state = () => existsSync(path('killed/out.jsonl.resume')) && JSON.parse(read('killed/out.jsonl.resume'))
  const { child, printed, ended } = startResolve(out)
  child.stdin.write(pieces[0])
  await until(() => printed.stderr.includes('input:7'))
  await sleep(1100)
  child.stdin.write(pieces[1])
  await until(() => state().documents >= 7)
  child.kill('SIGKILL')
  await ended
  expect(existsSync(path('killed/out.jsonl'))).toBe(false)
  appendFileSync(path(`killed/out.jsonl.${state().draft.tag}.partial`), '{"id":7,"text":"half a li')

  const second = startResolve([...out, '--resume', '--jobs', '2'])
  second.child.stdin.end(pieces.join(''))
  expect(await second.ended).toBe(1)
  expect(second.printed.stderr).toMatch(/^Resumed after [78] of 38 documents.\nerror: 1 of 38 documents failed.\n$/)
  const alone = await anaphora('resolve', ['--to', 'jsonl'], { input: pieces.join('') })
  expect([readdirSync(path('killed')), read('killed/out.jsonl')]).toEqual([['out.jsonl'], alone.stdout])
})

function about(pid, file) {
  try {
    return readFileSync(`/proc/${pid}/${file}`, 'utf8')
  } catch {
    return ''
  }
}

test.skipIf(process.platform !== 'linux')('dead workers are replaced, and a closed pipe ends quietly', async () => {
  const { child, printed, ended } = startResolve(['--to', 'jsonl', '--jobs', '2'])
  const answered = (count) => until(() => printed.stdout.split('\n').length > count)
  const workers = () =>
    readdirSync('/proc')
      .filter((pid) => about(pid, 'status').includes(`PPid:\t${child.pid}\n`) && /tinypool/.test(about(pid, 'cmdline')))
      .map(Number)
  child.stdin.write(stories(20))
  await answered(20)
  const first = workers()
  expect(first).toHaveLength(2)
  // Stopped first, so that they die holding tasks.
  for (const pid of first) process.kill(pid, 'SIGSTOP')
  child.stdin.write(stories(20, 20))
  await sleep(200)
  for (const pid of first) process.kill(pid, 'SIGKILL')
  await answered(40)
  expect(parseLines(printed.stdout).map(({ id, error }) => error ?? id)).toEqual([...Array(40).keys()])

  const last = workers()
  child.stdout.destroy()
  child.stdin.write(stories(20))
  expect([await ended, printed.stderr]).toEqual([0, ''])
  await until(() => last.every((pid) => about(pid, 'cmdline') === ''))
})

test('workers with the default engine give the results of the library', async () => {
  const records = Array.from({ length: 4 }, (_, n) => ({ id: `r${n}`, text: `${STORY} ${n}`, pad: '.'.repeat(5000) }))
  const { child, printed, ended } = startResolve([
    '--engine',
    'neural',
    '--threads',
    '1',
    '--to',
    'jsonl',
    '--jobs',
    '2',
  ])
  child.stdin.end(jsonLines(records))
  const expected = []
  for (const { pad, ...input } of records) expected.push({ pad, ...(await resolve(input, { threads: 1 })) })
  expect([await ended, parseLines(printed.stdout)]).toEqual([0, expected])
  expect(expected[0].entities[0].mentions.map(({ text }) => text)).toEqual(['Marie Curie', 'she', 'her'])
})

test.each(['Bun', 'Deno'])('under %s, --jobs gives a warning and the results of one job', async (host) => {
  const input = stories(3)
  const alone = await anaphora('resolve', ['--to', 'jsonl'], { input })
  process.versions[host.toLowerCase()] = '1.0.0'
  onTestFinished(() => void delete process.versions[host.toLowerCase()])
  expect(await anaphora('resolve', ['--to', 'jsonl', '--jobs', '2'], { input })).toEqual({
    ...alone,
    stderr: `warning: --jobs needs Node. Under ${host}, the work is done in one job.\n`,
  })
})

test('a run that the first release left unfinished is finished by the model that has replaced its own', async () => {
  const state = readFileSync('src/batch/fixtures/neural-1.resume', 'utf8')
  const done = readFileSync('src/batch/fixtures/neural-1.partial', 'utf8')
  const { settings, draft } = JSON.parse(state)
  path('upgraded/out.jsonl.resume', state)
  path(`upgraded/out.jsonl.${draft.tag}.partial`, done)
  const args = ['--engine', 'neural', '--on-error', 'stop', '--out', path('upgraded/out.jsonl'), '--resume']
  const input = readFileSync('src/batch/fixtures/stories.jsonl', 'utf8').split(/^/m).slice(0, 2).join('') + stories(2)
  const own = ['--model', 'src/engines/neural/fixtures/tiny-v1.model']
  await expect(anaphora('resolve', [...args, ...own], { input })).rejects.toThrow(`model was "${settings.model}"`)

  const { stderr } = await anaphora('resolve', args, { input })
  const { model } = (await resolve('')).meta
  expect(read('upgraded/out.jsonl').startsWith(done)).toBe(true)
  const models = parseLines(read('upgraded/out.jsonl')).map(({ meta }) => meta.model)
  expect(models).toEqual([settings.model, settings.model, model, model])
  expect(stderr).toMatch(new RegExp(`^warning: .*${settings.model}.*${model}`))
})
