import fc from 'fast-check'
import { expect, test } from 'vitest'
import { faultLine, idOf, indented, inputOf, isStoredResult, lineOf, parseRecord } from './records.ts'

const RESULT = { id: 'x', text: 'T', meta: { version: 1 }, entities: [] }

test('fields pass through as they were written', () => {
  const record = parseRecord('{ "id": 12345678901234567890,\n "body": "T", "n": 1.50, "__proto__": {"a":\n [1e2]} }')
  expect(idOf(record)).toBe('12345678901234567890')
  const line = lineOf(RESULT, record, ['body'])
  expect(line).toBe(
    '{"id":12345678901234567890,"n":1.50,"__proto__":{"a":[1e2]},"text":"T","meta":{"version":1},"entities":[]}',
  )
  expect(indented(line)).toContain('"id": 12345678901234567890,\n  "n": 1.50,')
})

test('a field whose name the result needs moves under "input"', () => {
  const tweet = parseRecord('{"text": "T", "entities": [{"tag": "a"}], "error": null, "input": 1}')
  expect(isStoredResult(tweet)).toBe(false)
  expect(JSON.parse(lineOf(RESULT, tweet, ['text']))).toEqual({
    ...RESULT,
    input: { entities: [{ tag: 'a' }], error: null, input: 1 },
  })
  expect(JSON.parse(faultLine('x', { code: 'c', message: 'm' }, tweet))).toMatchObject({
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
    const line = lineOf({ id: 'x' }, parseRecord(written))
    expect(indented(line)).toBe(JSON.stringify({ id: 'x', fields }, null, 2))
    expect([...parseRecord(JSON.stringify(fields)).members.keys()]).toEqual(Object.keys(fields))
  })
  fc.assert(property, { seed: 1 })
})
