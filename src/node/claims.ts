import { fstatSync, statSync } from 'node:fs'
import { AnaphoraError } from '../document/error.ts'

/** A path, or the descriptor of a standard stream. */
type File = string | 0 | 1
type Role = 'input' | 'output'

/** The files that this command uses, by device and inode, which no link or other path disguises. */
let claims: Map<string, { readonly role: Role; readonly file: File }> | undefined

/** Begins a command. The library claims nothing, since it writes nothing. */
export function startClaims(): void {
  claims = new Map()
}

function identityOf(file: File): string | undefined {
  try {
    const stats = typeof file === 'string' ? statSync(file, { bigint: true }) : fstatSync(file, { bigint: true })
    // The shell has already emptied the file of `> out`; only `>> out` leaves something to harm.
    return stats.isFile() && (file !== 1 || stats.size > 0) ? `${stats.dev}:${stats.ino}` : undefined
  } catch {
    return undefined
  }
}

/** Notes that the command reads or will write a file, and refuses one that it would do both to. */
export function claim(role: Role, file: File): void {
  const identity = claims && identityOf(file)
  if (!claims || !identity) return
  const earlier = claims.get(identity)
  if (!earlier) claims.set(identity, { role, file })
  if (!earlier || earlier.role === role) return
  const input = role === 'input' ? file : earlier.file
  throw new AnaphoraError('bad-option', 'the output would replace this input. Write to another path.', {
    file: typeof input === 'string' ? input : 'standard input',
  })
}

/** What a worker has read, for its parent to claim. */
export function claimedPaths(): string[] {
  return [...(claims?.values() ?? [])].flatMap(({ file }) => (typeof file === 'string' ? file : []))
}
