import { readText } from '../node/files.ts'
import type { InputFile } from './listing.ts'
import { isObject } from './records.ts'

/** Settings and manifests are small. A larger file is taken for data. */
const LARGEST = 2 ** 22
const TEXT_KEYS = ['text', 'turns', 'messages', 'sentences', 'tokens']

/** Whether a `.json` file holds no document, as `settings.json` and `package.json` do not. */
export async function isStrayJson({ path, size = Infinity }: InputFile, textField?: string): Promise<boolean> {
  if (!/\.json$/i.test(path) || size > LARGEST) return false
  const keys = textField === undefined ? TEXT_KEYS : [textField, textField.split('.')[0]!]
  const text = await readText(path)
  try {
    const holdsText = (record: unknown): boolean => isObject(record) && keys.some((key) => Object.hasOwn(record, key))
    return ![JSON.parse(text)].flat().some(holdsText)
  } catch {
    // Settings may have comments, and broken records must still be reported.
    return !keys.some((key) => text.includes(JSON.stringify(key)))
  }
}
