import { type CheckedInput, checkInput } from '../../api/input.ts'
import { readInputs } from '../../corpora/files.ts'
import { AnaphoraError, type WarningListener } from '../../document/error.ts'
import { jsonRecords } from '../../formats/json-records.ts'

/** Text files, folders and JSON Lines records, as `resolve` takes them. Of a corpus file, only the text is used. */
export async function readUnlabelled(paths: readonly string[], onWarning: WarningListener): Promise<CheckedInput[]> {
  const inputs: CheckedInput[] = []
  for await (const input of readInputs(paths, { onWarning })) {
    const { file } = input
    if ('documents' in input) {
      for (const { document } of input.documents) inputs.push({ id: document.id, text: document.text, format: 'text' })
    } else if (input.format !== 'jsonl') inputs.push({ id: file, text: input.text, format: input.format })
    else for (const { value } of jsonRecords(input.text, { file })) inputs.push(checkInput(value) as CheckedInput)
  }
  const kept = inputs.filter((input) => !('text' in input) || input.text.trim() !== '')
  if (kept.length === 0)
    throw new AnaphoraError('bad-input', 'there is no text here to label.', { file: paths.join(', ') })
  return kept
}
