import iconv from 'iconv-lite'
import { expect, test } from 'vitest'
import { decodeText } from './encoding.ts'

const text = 'Zoë said “it’s €5” – twice.\r\nShe left.'

test.each([
  ['utf8', false],
  ['utf8', true],
  ['utf16le', true],
  ['utf16be', true],
  ['utf16le', false],
  ['utf16be', false],
  ['windows-1252', false],
])('%s, with a byte-order mark: %s', (encoding, addBOM) => {
  expect(decodeText(iconv.encode(text, encoding, { addBOM }))).toBe(text)
})

const filler = 'The committee met on Tuesday and agreed the budget for the coming year. '.repeat(8)

test.each([
  ['windows-1252', 'José Muñoz sold his boat.'],
  ['windows-1252', 'Renée had crème brûlée at the café.'],
  ['windows-1252', 'Søren Åberg paid £5.'],
  ['windows-1252', 'François Müller met João in São Paulo.'],
  ['windows-1252', 'Þóra Guðmundsdóttir had ½ of it.'],
  ['windows-1252', 'Hélène paid £5 for 3 m³ à la carte.'],
  ['windows-1250', 'Paweł left.'],
  ['windows-1250', 'Łukasz Wałęsa left Łódź.'],
  ['windows-1250', 'Antonín Dvořák lived in Plzeň.'],
  ['windows-1250', 'Jiří Novák met Małgorzata Wiśniewska.'],
  ['windows-1251', 'Иван Петров sold his boat.'],
])('%s is told by the names in English text: %s', (encoding, names) => {
  for (const whole of [names, filler + names + filler]) expect(decodeText(iconv.encode(whole, encoding))).toBe(whole)
})

test('a named encoding is followed, and an unknown one is refused', () => {
  expect(decodeText(iconv.encode('Renée’s café', 'macintosh'), 'in.txt', 'macintosh')).toBe('Renée’s café')
  expect(() => decodeText(Buffer.from('a'), 'in.txt', 'klingon')).toThrow(/Unknown encoding "klingon"/)
})

test.each([
  ['a picture', Buffer.from('89504e470d0a1a0a0000000d49484452000000100000', 'hex'), { code: 'binary-file' }],
  ['damaged UTF-8', Buffer.concat([Buffer.from(text), Buffer.of(0xe2, 0x80)]), { code: 'undecodable-file', line: 2 }],
  ['bytes that Windows-1252 lacks', Buffer.of(0x61, 0x81, 0x8d), { code: 'undecodable-file', line: 1 }],
  ['UTF-16 cut short', Buffer.of(0xff, 0xfe, 0x61, 0, 0x62), { code: 'undecodable-file' }],
])('%s is refused', (_, bytes, error) => {
  expect(() => decodeText(bytes, 'in.txt')).toThrow(expect.objectContaining({ ...error, file: 'in.txt' }))
})

test('UTF-8 that holds replacement marks of its own is read as it is', () => {
  const scraped = 'The entr\uFFFDe was served at the caf\uFFFD.'
  expect(decodeText(Buffer.from(scraped), 'in.txt')).toBe(scraped)
})
