import { expect, test } from 'vitest'
import { readRequest } from './request.ts'

const read = (content, contentType?, query = {}, operation = 'resolve') =>
  readRequest(operation, { bytes: Buffer.from(content), contentType }, query)
const JSON_TYPE = 'application/json'
const FORM_TYPE = 'application/x-www-form-urlencoded'

test.each([
  ['JSON', '{"text":"a+b"}', 'application/json; charset=UTF-8', { text: 'a+b' }],
  ['JSON with a byte-order mark', '\uFEFF{"text":"a"}', JSON_TYPE, { text: 'a' }],
  ['a JSON string', '"a"', JSON_TYPE, { text: 'a' }],
  ['null for what is unset', '{"text":"a","id":null,"threshold":null}', JSON_TYPE, { text: 'a' }],
  ['JSON as curl labels it', '{"text":"a+b %41"}', FORM_TYPE, { text: 'a+b %41' }],
  ['JSON as fetch labels it', '{"text":"a"}', 'text/plain;charset=UTF-8', { text: 'a' }],
  ['text as curl labels it', 'C++ is 100%', FORM_TYPE, { text: 'C++ is 100%' }],
  ['a form', 'text=Zo%C3%AB+%26+C%2B%2B&id=7', FORM_TYPE, { text: 'Zoë & C++', id: '7' }],
  ['a form in Latin-1', 'text=Zo%EB', `${FORM_TYPE}; charset=iso-8859-1`, { text: 'Zoë' }],
  ['a form as typed', 'text=Zoë & C++ are 100%&id=7', FORM_TYPE, { text: 'Zoë & C++ are 100%', id: '7' }],
  ['text that only begins like a form', 'E=mc2, he said', FORM_TYPE, { text: 'E=mc2, he said' }],
  ['plain text that spells a form', 'text=a', 'text/plain', { text: 'text=a' }],
  ['text without a type', 'Zoë', undefined, { text: 'Zoë' }],
  ['text that only begins like JSON', '{"Hi," she said.}', 'text/plain', { text: '{"Hi," she said.}' }],
  ['Markdown', '# a', 'text/markdown', { text: '# a', format: 'markdown' }],
  ['a stated character set', Buffer.from([0xa3, 0xf3]), 'text/plain; charset=iso-8859-2', { text: 'Łó' }],
  ['Windows text', Buffer.from([0x93, 0x61, 0x94]), 'text/plain', { text: '“a”' }],
])('reads %s', (_, content, type, input) => {
  expect(read(content, type)).toEqual({ input, options: {} })
})

test('options come from the query and the body, which wins', () => {
  const query = { id: '7', annotate: '', speakers: 'False', maxSize: '50', overlap: '5', boundaries: '3,9' }
  expect(read('{"text":"a","maxSize":80}', JSON_TYPE, query, 'chunk')).toEqual({
    input: { id: '7', text: 'a' },
    options: { annotate: true, speakers: false, maxSize: 80, overlap: 5, boundaries: [3, 9] },
  })
  expect(read('singletons=true&text=a', FORM_TYPE, { singletons: '0' }).options).toEqual({ singletons: true })
  expect(read('a', undefined, { threshold: '' }).options).toEqual({ threshold: '' })
})

test.each(['model', 'engine', 'runtime', 'threads', 'maxLength', 'signal', 'options', '__proto__', 'maxSize'])(
  'a request to /resolve cannot set "%s"',
  (name) => {
    const refusal = expect.objectContaining({ code: 'bad-option', message: expect.stringContaining(`"${name}"`) })
    expect(() => read(`{"text":"a","${name}":"x"}`, JSON_TYPE)).toThrow(refusal)
    expect(() => read('a', undefined, Object.fromEntries([[name, 'x']]))).toThrow(refusal)
  },
)

test.each([
  ['{"text":', JSON_TYPE, 'bad-json'],
  ["{'text':'a'}", FORM_TYPE, 'bad-json'],
  ['treshold=1&text=a', FORM_TYPE, 'bad-option'],
  ['turns=a', FORM_TYPE, 'bad-input'],
  ['', JSON_TYPE, 'bad-json'],
  ['["a"]', JSON_TYPE, 'bad-input'],
  ['null', JSON_TYPE, 'bad-input'],
  ['%PDF-1.7', 'text/plain', 'bad-encoding'],
  ['a', 'multipart/form-data; boundary=x', 'unsupported-media-type'],
  ['a', 'text/plain; charset=unheard-of', 'unsupported-media-type'],
  ['a', 'json', 'unsupported-media-type'],
])('refuses %j as %s with %s', (content, type, code) => {
  expect(() => read(content, type)).toThrow(expect.objectContaining({ code }))
})
