import { existsSync } from 'node:fs'
import { stat } from 'node:fs/promises'
import { basename, relative, resolve, sep } from 'node:path'
import { AnaphoraError } from '../document/error.ts'
import { isPlainFormat } from '../formats/format.ts'
import { claimInput, fileError, listFiles, STDIN } from '../node/files.ts'

export interface InputFile {
  readonly path: string
  /** Its path from the folder that was named, or else its own name. */
  readonly name: string
  /** Absent for a pipe. */
  readonly size: number | undefined
  readonly isNamed: boolean
  /** Set if `path` is no file but names a public corpus, as `gum:dev` does. */
  readonly isCorpusName?: true
}

const CORPUS_NAME = /^[a-z]{2,}:(?:train|dev|test|all)(?::\w+)?$/

/** Whether the file is the output, lies in it, or is one of the working files beside it. */
function belongsTo(out: string, path: string): boolean {
  const [target, file] = [resolve(out), resolve(path)]
  const rest = file.startsWith(target) ? file.slice(target.length) : undefined
  return rest !== undefined && (rest === '' || rest.startsWith(sep) || /^\.(?:resume|.*partial)$/.test(rest))
}

/** Of a brat pair only one file is read: the text if plain text is wanted, and otherwise the annotations. */
function withoutPartners(files: readonly InputFile[], from: string | undefined): InputFile[] {
  const paths = new Set(files.map(({ path }) => path))
  const [dropped, kept] = from !== undefined && isPlainFormat(from) ? ['.ann', '.txt'] : ['.txt', '.ann']
  return files.filter(({ path, isNamed }) => {
    if (path.endsWith(dropped) && paths.has(path.slice(0, -dropped.length) + kept)) return false
    return from !== 'brat' || isNamed || path.endsWith('.ann')
  })
}

/** The files to read, in order. Output that lies in one of the folders is never taken for input. */
export async function listInputs(
  paths: readonly string[],
  { from, out }: { readonly from?: string | undefined; readonly out?: string | undefined },
): Promise<InputFile[]> {
  const files: InputFile[] = []
  for (const named of paths) {
    if (CORPUS_NAME.test(named) && !existsSync(named)) {
      // It is read at once, so any size serves for the progress within it.
      files.push({ path: named, name: named.replaceAll(':', '-'), size: 1, isNamed: true, isCorpusName: true })
      continue
    }
    const found = await listFiles([named])
    const holdsOutput = out !== undefined && !belongsTo(out, named)
    for (const path of found) {
      const isNamed = path === named
      if (!isNamed && holdsOutput && belongsTo(out, path)) continue
      claimInput(path)
      const stats =
        path === STDIN
          ? undefined
          : await stat(path).catch((cause: unknown) => {
              throw fileError('read', path, cause)
            })
      const size = stats?.isFile() ? stats.size : undefined
      // Reading a socket or a pipe that merely lies in a folder would never end.
      if (isNamed || size !== undefined)
        files.push({ path, name: isNamed ? basename(path) : relative(named, path), size, isNamed })
    }
  }
  if (files.length > 0) return withoutPartners(files, from)
  throw new AnaphoraError('empty-input', 'there are no files here. Check the path.', { file: paths.join(', ') })
}
