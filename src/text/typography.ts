/** A text with the typesetter's changes undone, and the way back to the original. */
export interface PlainText {
  readonly text: string
  /** For each unit of `text`, its offset in the original; absent where the two are the same. */
  readonly origins?: Int32Array
}

/** Tells whether a lower-case string is an English word or name. */
export type Vocabulary = (word: string) => boolean

const ARTEFACT =
  /[\uFB00-\uFB06]|[\u200B\u2060\uFEFF]|\u00AD(?:[ \t]{0,8}\r?\n[ \t]{0,80})?|(?<=\p{L})[-\u2010][ \t]{0,8}\r?\n[ \t]{0,80}(?=\p{L})/gu
const LONGEST_PART = 40

const fold = (text: string): string => text.normalize('NFKC').toLowerCase()

/** Makes a test of whether the hyphen at a line's end is the author's own, as in "well-known". */
export function hyphenJudge(text: string, isWord: Vocabulary): (before: string, after: string) => boolean {
  let used: Set<string> | undefined
  return (before, after) => {
    const left = /\p{L}*$/u.exec(before)![0]
    const right = /^\p{L}*/u.exec(after)![0]
    used ??= new Set(fold(text).match(/\p{L}{1,40}(?:-\p{L}{1,40})?/gu))
    const [first, second] = [fold(left), fold(right)]
    if (used.has(`${first}-${second}`)) return true
    if (/\p{Ll}$/u.test(left) && /^\p{Lu}/u.test(right)) return !/^Ma?c$/.test(left) && !used.has(first + second)
    if (used.has(first + second) || isWord(first + second)) return false
    if (/\p{L}-\p{L}+$/u.test(before)) return isWord(first) && isWord(second)
    // An unknown capitalised word is most likely a name, whatever its syllables spell.
    if (/^\p{Lu}/u.test(left) && !/(?:ed|ing|born|known|made|wide|style|led)$/.test(second)) return false
    return isWord(first) && isWord(second) && !/^(?:ing|ed|er|ers|es|ly|ness|able|al)$/.test(second)
  }
}

/** Expands ligatures, drops invisible characters and rejoins words that were split across lines. */
export function undoTypesetting(text: string, isWord: Vocabulary): PlainText {
  const artefacts = [...text.matchAll(ARTEFACT)]
  if (artefacts.length === 0) return { text }
  const isOwnHyphen = hyphenJudge(text, isWord)
  const pieces: string[] = []
  const origins = new Int32Array(text.length + 2 * artefacts.length)
  let length = 0
  let copied = 0
  const copyUpTo = (end: number): void => {
    pieces.push(text.slice(copied, end))
    while (copied < end) origins[length++] = copied++
  }
  for (const { 0: found, index } of artefacts) {
    copyUpTo(index)
    copied += found.length
    let replacement = ''
    if (/^[\uFB00-\uFB06]/.test(found)) replacement = found.normalize('NFKC')
    else if (
      /^[-\u2010]/.test(found) &&
      isOwnHyphen(text.slice(Math.max(0, index - LONGEST_PART), index), text.slice(copied, copied + LONGEST_PART))
    )
      replacement = '-'
    pieces.push(replacement)
    origins.fill(index, length, length + replacement.length)
    length += replacement.length
  }
  copyUpTo(text.length)
  return { text: pieces.join(''), origins }
}
