import fc from 'fast-check'
import { expect, test } from 'vitest'
import { faultOutcome, idOf, inputOf, jsonOf, looksLikeResult, parseRecord } from './records.ts'

const RESULT = { id: 'x', text: 'T', meta: { version: 1 }, entities: [] }

test('fields pass through as they were written', () => {
  const record = parseRecord('{ "id": 12345678901234567890,\n "body": "T", "n": 1.50, "__proto__": {"a":\n [1e2]} }')
  expect(idOf(record)).toBe('12345678901234567890')
  const line = jsonOf(RESULT, 'jsonl', record, ['body'])
  expect(line).toBe(
    '{"id":12345678901234567890,"n":1.50,"__proto__":{"a":[1e2]},"text":"T","meta":{"version":1},"entities":[]}',
  )
  expect(jsonOf(RESULT, 'json', record, ['body'])).toContain('"id": 12345678901234567890,\n  "n": 1.50,')
})

test('a field whose name the result needs moves under "input"', () => {
  const raw = '{"text": "T", "entities": [{"tag": "a"}], "error": null, "input": 1}'
  const tweet = parseRecord(raw)
  expect(looksLikeResult(tweet)).toBe(false)
  expect(JSON.parse(jsonOf(RESULT, 'json', tweet, ['text']))).toEqual({
    ...RESULT,
    input: { entities: [{ tag: 'a' }], error: null, input: 1 },
  })
  expect(
    JSON.parse(faultOutcome({ kind: 'record', id: 'x', raw }, { code: 'c', message: 'm' }, 'jsonl').value),
  ).toMatchObject({
    text: 'T',
    error: { code: 'c' },
    input: { error: null },
  })
})

test('the text may be nested, and fields that only share a name with the input are left alone', () => {
  const record = parseRecord('{"post": {"body": "T"}, "text": "U", "format": "pdf", "turns": 3, "sentences": ["U"]}')
  expect(inputOf(record, 'post.body').input).toEqual({ text: 'T' })
  expect(inputOf(record, undefined)).toEqual({ input: { text: 'U' }, used: ['text'] })
  expect(() => inputOf(record, 'turns')).toThrow('"turns" must be a string, but is 3.')
  expect(() => inputOf(record, 'constructor')).toThrow('has no "constructor" field')
})

test('any JSON passes through, and is laid out as JSON.stringify does', () => {
  const property = fc.property(fc.dictionary(fc.string(), fc.jsonValue()), (fields) => {
    const written = JSON.stringify({ fields }, null, 2)
    const json = jsonOf({ id: 'x', own: fields }, 'json', parseRecord(written))
    expect(json).toBe(JSON.stringify({ id: 'x', fields, own: fields }, null, 2))
    expect([...parseRecord(JSON.stringify(fields)).members.keys()]).toEqual(Object.keys(fields))
  })
  fc.assert(property, { seed: 1 })
})
