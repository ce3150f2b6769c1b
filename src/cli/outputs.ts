import type { Command } from 'commander'
import { claim, startClaims } from '../node/claims.ts'
import { STDIN } from '../node/files.ts'

/** The flags, of any command, that name a file to write. */
const OUTPUT_FLAGS = ['out', 'page']

/** Claims a command's outputs before it starts, so that reading one of them ends it with nothing lost. */
export function guardInputs(program: Command): Command {
  return program.hook('preAction', (_, command) => {
    startClaims()
    claim('output', 1)
    for (const flag of OUTPUT_FLAGS) {
      const path: unknown = command.getOptionValue(flag)
      if (typeof path === 'string' && path !== STDIN) claim('output', path)
    }
  })
}
