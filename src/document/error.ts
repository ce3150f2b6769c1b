/** Where in a user's files a fault lies. Lines count from 1. */
export interface Place {
  readonly file?: string | undefined
  readonly line?: number | undefined
}

/** Something that did not stop the work, but that the user should hear of. */
export interface Warning extends Place {
  readonly code: string
  readonly message: string
}

export type WarningListener = (warning: Warning) => void

/** `file:line: message`, with whichever parts are known. */
export function locate({ file, line }: Place, message: string): string {
  if (file === undefined) return line === undefined ? message : `line ${line}: ${message}`
  return line === undefined ? `${file}: ${message}` : `${file}:${line}: ${message}`
}

/** A fault in what the caller gave us. The message says where, what was found and what to do; `code` is stable. */
export class AnaphoraError extends Error {
  override readonly name = 'AnaphoraError'
  readonly code: string
  readonly file: string | undefined
  readonly line: number | undefined

  constructor(code: string, message: string, { cause, ...place }: Place & { readonly cause?: unknown } = {}) {
    super(locate(place, message), cause === undefined ? undefined : { cause })
    this.code = code
    this.file = place.file
    this.line = place.line
  }

  /** The same error, at the given place unless it names its own. */
  at({ file, line }: Place): AnaphoraError {
    const place = { file: this.file ?? file, line: this.line ?? line, cause: this.cause }
    return new AnaphoraError(this.code, this.message.slice(locate(this, '').length), place)
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error)
}

/** Returns `name` if it is one of `choices`, and otherwise refuses it and lists them. */
export function oneOf<T extends string>(what: string, name: unknown, choices: readonly T[]): T {
  if (choices.includes(name as T)) return name as T
  throw new AnaphoraError('bad-option', `Unknown ${what} ${JSON.stringify(name)}. Choose from: ${choices.join(', ')}.`)
}
