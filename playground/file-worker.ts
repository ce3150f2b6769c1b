// Takes the text out of one file, away from the page. Nothing is sent anywhere.
import { readDocument, readTable } from '../src/api/readers.ts'
import { AnaphoraError, messageOf, type Warning } from '../src/document/error.ts'
import type { FileReply } from './messages.ts'

/** Each row of a table becomes a text in the menu. */
const MOST_ROWS = 100

async function open(file: File): Promise<FileReply> {
  const notes: string[] = []
  const onWarning = ({ message }: Warning): void => void notes.push(`${file.name}: ${message}`)
  try {
    return { texts: [[file.name, (await readDocument(file, { onWarning })).text]], notes }
  } catch (error) {
    if (!(error instanceof AnaphoraError) || error.code !== 'table-file') throw error
  }
  const { column, rows } = await readTable(file)
  const shown = rows.slice(0, MOST_ROWS)
  return {
    texts: shown.map(({ text }, row) => [`${file.name}, row ${row + 1}`, text]),
    notes: [`${file.name}: the menu has the column “${column}” of ${shown.length} of its ${rows.length} rows.`],
  }
}

addEventListener('message', async ({ data: file }: MessageEvent<File>) => {
  postMessage(await open(file).catch((error: unknown): FileReply => ({ texts: [], notes: [messageOf(error)] })))
})
