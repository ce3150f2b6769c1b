import { expect, test } from 'vitest'
import { renderResultsPage } from './results-page.ts'
import { resultWith } from './testing/results.ts'
import { titlesOf } from './titles.ts'

test.each([
  [['/home/kim/clients/story.txt'], ['story.txt']],
  [
    ['C:\\Users\\kim\\notes', '../kim/news.jsonl:12', 'clients/acme/a.md'],
    ['notes', 'news.jsonl:12', 'a.md'],
  ],
  [
    ['/home/kim/2023/a.txt', '/home/kim/2024/a.txt', '/home/kim/b.txt'],
    ['2023/a.txt', '2024/a.txt', 'b.txt'],
  ],
  [
    ['/home/kim/a.txt', '/home/kim/a.txt'],
    ['a.txt', 'a.txt'],
  ],
  [['2024/05/01', 'bc/cctv/00/cctv_0000', 'https://example.com/a.html', '', '/'], undefined],
])('%j are called %j', (ids, titles = ids) => {
  expect(titlesOf(ids)).toEqual(titles)
})

test.each([1, 2])('a page of %d documents does not show their folder', (count) => {
  const results = ['one', 'two'].map((name) => resultWith('Ann', [], { id: `/home/kim/${name}.txt` }))
  const html = renderResultsPage(results.slice(0, count))
  expect([html.includes('one.txt'), html.includes('kim')]).toEqual([true, false])
})
