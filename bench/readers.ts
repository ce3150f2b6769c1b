// npx tsx bench/readers.ts: how reading scales with a PDF's pages, and what an archive near or past the limit costs.
import { readFileSync } from 'node:fs'
import { strToU8, unzipSync, Zip, ZipDeflate, zipSync } from 'fflate'
import { readDocument } from '../src/node/readers.ts'
import { MAX_UNPACKED_BYTES } from '../src/readers/archive.ts'
import { column, pdfOf } from '../src/readers/testing/pdf.ts'
import { cpuStopwatch } from './stopwatch.ts'

const LINE = 'the council met in February and listened to the engineers for three hours, and then'

async function report(name: string, bytes: Uint8Array): Promise<void> {
  const elapsed = cpuStopwatch()
  const outcome = await readDocument(bytes).then(
    ({ text }) => `${text.length} characters`,
    ({ code }) => `refused as ${code}`,
  )
  const seconds = elapsed()
  const peak = Math.round(process.resourceUsage().maxRSS / 1024)
  console.log(`${name}: ${outcome}, ${seconds.toFixed(2)} s of CPU, peak so far ${peak} MB`)
}

/** A DOCX of 256 MB of spaces, which is never held whole. */
function inflatedDocx(): Uint8Array {
  const pieces: Uint8Array[] = []
  const zip = new Zip((_, piece) => void pieces.push(piece))
  const part = new ZipDeflate('word/document.xml', { level: 1 })
  zip.add(part)
  const spaces = new Uint8Array(2 ** 20).fill(32)
  for (let megabytes = 1; megabytes <= 256; megabytes++) part.push(spaces, megabytes === 256)
  zip.end()
  return Buffer.concat(pieces)
}

function docxOf(size: number): Uint8Array {
  const parts = unzipSync(readFileSync(new URL('../src/readers/testing/story.docx', import.meta.url)))
  const xml = new TextDecoder().decode(parts['word/document.xml'])
  const body = /<w:p>.*<\/w:p>/s.exec(xml)![0]
  return zipSync({ ...parts, 'word/document.xml': strToU8(xml.replace(body, body.repeat(size / body.length))) })
}

await report('DOCX of 256 MB', inflatedDocx())
const page = column(50, 80, Array(45).fill(LINE))
for (const count of [50, 50, 500]) await report(`PDF of ${count} pages`, pdfOf(Array(count).fill(page)))
await report('DOCX just within the limit', docxOf(0.95 * MAX_UNPACKED_BYTES))
