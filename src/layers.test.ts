import { readdirSync, readFileSync } from 'node:fs'
import { dirname, join, normalize, sep } from 'node:path'
import { expect, test } from 'vitest'

const PORTABLE =
  'document learn text syntax mentions readers discourse formats score resolve names engines rewrite report api'.split(
    ' ',
  )
const NODE_ONLY = 'node corpora batch server train experiments cli'.split(' ')
const LAYERS = [...PORTABLE, ...NODE_ONLY]

const sources = readdirSync('src', { recursive: true, encoding: 'utf8' })
  .filter((file) => file.endsWith('.ts') && !file.endsWith('.test.ts') && !file.split(sep).includes('testing'))
  .map((file) => {
    const code = readFileSync(join('src', file), 'utf8')
    const specifiers = [...code.matchAll(/(?:from |import\()'([^']+)'/g)].map((match) => match[1])
    const local = specifiers
      .filter((name) => name.startsWith('.'))
      .map((name) => normalize(join(dirname(file), name)).split(sep))
    return { file, parts: file.split(sep), code, specifiers, local }
  })

test('every source file is in a known folder', () => {
  expect(sources.length).toBeGreaterThan(100)
  expect(sources.filter(({ parts }) => !LAYERS.includes(parts[0])).map(({ file }) => file)).toEqual([])
})

test('a folder imports only from those above it', () => {
  const faults = sources.flatMap(({ file, parts, local }) =>
    local
      .filter((target) => LAYERS.indexOf(target[0]) > LAYERS.indexOf(parts[0]))
      .map((target) => `${file} -> ${target.join('/')}`),
  )
  expect(faults).toEqual([])
})

test('no file imports itself, by way of others or for types alone', () => {
  const imports = new Map(sources.map(({ file, local }) => [file, local.map((parts) => join(...parts))]))
  const [done, cycles] = [new Set(), []]
  function visit(file, path) {
    if (path.includes(file)) cycles.push([...path.slice(path.indexOf(file)), file].join(' -> '))
    else if (!done.has(file)) for (const next of imports.get(file) ?? []) visit(next, [...path, file])
    done.add(file)
  }
  for (const file of imports.keys()) visit(file, [])
  expect(cycles).toEqual([])
})

test('commands, batches and the server go through the public resolver', () => {
  const faults = sources.filter(
    ({ parts, specifiers }) =>
      ['batch', 'server', 'cli'].includes(parts[0]) &&
      specifiers.some((name) => /api\/(?:pipeline|result|rewriting)\.ts$/.test(name)),
  )
  expect(faults.map(({ file }) => file)).toEqual([])
})

test('no engine imports from another', () => {
  const faults = sources.filter(
    ({ parts, local }) =>
      parts[0] === 'engines' && local.some((target) => target[0] === 'engines' && target[1] !== parts[1]),
  )
  expect(faults.map(({ file }) => file)).toEqual([])
})

test("only node/ and the folders below it use Node's modules, and only cli/ prints", () => {
  const outside = (...folders) => sources.filter(({ parts }) => !folders.includes(parts[0]))
  expect(
    outside(...NODE_ONLY)
      .filter(({ specifiers }) => specifiers.some((name) => name.startsWith('node:')))
      .map(({ file }) => file),
  ).toEqual([])
  expect(
    outside('cli')
      .filter(({ code }) => /console\.\w+\(|process\.std(?:out|err)\.write/.test(code))
      .map(({ file }) => file),
  ).toEqual([])
})
