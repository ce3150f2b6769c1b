import { expect, test } from 'vitest'
import { createResolver } from '../node/index.ts'
import { pdfOf } from '../readers/testing/pdf.ts'
import { fileOfBody } from './file-body.ts'
import { performOnFile } from './file-job.ts'

const resolver = await createResolver({ engine: 'fast', minConfidence: 0 })
const [BEFORE, AFTER] = ['Oliver painted his fence.', "Oliver painted Oliver's fence."]

async function post(operation, content, type?, query = {}) {
  const sent = new Response(content)
  const body = {
    bytes: new Uint8Array(await sent.arrayBuffer()),
    contentType: type ?? sent.headers.get('Content-Type'),
  }
  return performOnFile(resolver, operation, await fileOfBody(body), query, new AbortController().signal)
}

test('a PDF is told by its bytes, and its unread pages are among the warnings', async () => {
  expect(await post('rewrite', pdfOf([[[50, 100, BEFORE]], []]))).toMatchObject({
    text: `${AFTER}\n`,
    meta: { warnings: [{ code: 'empty-pages' }] },
  })
})

test('a page is told by its type, and a form may hold a file and options', async () => {
  expect((await post('rewrite', `<b>${BEFORE}</b>`, 'text/html')).text).toBe(`<b>${AFTER}</b>`)
  const form = new FormData()
  form.set('file', new File([`<b>${BEFORE}</b> Rain fell.`], 'a.html'))
  form.set('maxSize', '30')
  expect(await post('chunk', form)).toMatchObject({ id: 'a.html', chunks: [{ text: BEFORE }, { text: 'Rain fell.' }] })
})

test('a table gives a result for each row, and itself rewritten', async () => {
  expect(await post('rewrite', `id,a,b\n1,${BEFORE},x\n2,He left.,y\n`, 'text/csv', { textField: 'a' })).toMatchObject({
    text: `id,a,b\n1,${AFTER},x\n2,He left.,y\n`,
    rows: [
      { id: '1', text: AFTER },
      { id: '2', edits: [] },
    ],
  })
})
