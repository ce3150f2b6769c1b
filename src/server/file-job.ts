import type { TextInput } from '../api/input.ts'
import type { Operation } from '../api/options.ts'
import type { Resolver } from '../api/resolver.ts'
import { AnaphoraError, type Warning } from '../document/error.ts'
import type { ResultWarning } from '../document/result.ts'
import { readDocument, readTable } from '../node/readers.ts'
import type { RewriteResult } from '../rewrite/types.ts'
import type { SentFile } from './file-body.ts'
import { readRequest } from './request.ts'

const NO_FIELDS = { bytes: Buffer.from('{}'), contentType: 'application/json' }

/** Does an operation on a file. A table gives a result for each row, and for `rewrite` also its own new `text`. */
export async function performOnFile(
  resolver: Resolver,
  operation: Operation,
  { bytes, name, fields }: SentFile,
  query: Readonly<Record<string, string>>,
  signal: AbortSignal,
): Promise<object> {
  const { textField, encoding, ...rest } = { ...fields, ...query }
  const { input, options } = readRequest(operation, NO_FIELDS, rest)
  const warnings: ResultWarning[] = []
  const onWarning = ({ code, message }: Warning): void => void warnings.push({ code, message })
  const reading = { name, encoding, textField, onWarning }
  const document = await readDocument(bytes, reading).catch((error: unknown) => {
    if (error instanceof AnaphoraError && error.code === 'table-file') return undefined
    throw error
  })
  if (document) {
    const given = { ...document, id: undefined, ...(input as Partial<TextInput>) }
    const result = await resolver[operation](given, { ...options, signal })
    warnings.push(...(result.meta.warnings ?? []))
    return warnings.length > 0 ? { ...result, meta: { ...result.meta, warnings } } : result
  }
  const { column, rows, write } = await readTable(bytes, reading)
  const results: object[] = []
  for (const row of rows) results.push(await resolver[operation](row, { ...options, signal }))
  const text = operation === 'rewrite' ? write((results as RewriteResult[]).map((result) => result.text)) : undefined
  return { column, text, rows: results }
}
