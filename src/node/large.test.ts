import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { expect, onTestFinished, test } from 'vitest'
import { largeModelPath } from './large.ts'

test('the large model is found beside the package, and without it the error says what to install', () => {
  const project = mkdtempSync(join(tmpdir(), 'anaphora-test-'))
  onTestFinished(() => rmSync(project, { recursive: true }))
  const module = pathToFileURL(join(project, 'node_modules/anaphora/dist/node/large.js')).href
  expect(() => largeModelPath(module)).toThrow(/npm install anaphora-large/)
  const folder = join(project, 'node_modules', 'anaphora-large')
  mkdirSync(folder, { recursive: true })
  writeFileSync(join(folder, 'large.model'), '')
  expect(largeModelPath(module)).toBe(join(folder, 'large.model'))
})
