import { spawn } from 'node:child_process'
import { delimiter, join } from 'node:path'
import { createInterface } from 'node:readline'
import { fileURLToPath } from 'node:url'
import { AnaphoraError } from '../../document/error.ts'

const TRAINER_FOLDER = fileURLToPath(new URL('../../../training', import.meta.url))
const KEPT_ERROR_CHARACTERS = 4000

/** A line that the trainer writes. */
export interface TrainerMessage {
  readonly progress?: number
  readonly report?: string
}

function failure(python: string, errors: string, status: number | string | null): AnaphoraError {
  const lastLine = errors.trim().split('\n').at(-1) || `it ended with ${status}`
  if (/ModuleNotFoundError|ENOENT/.test(lastLine)) {
    const install = `python3 -m venv .venv && .venv/bin/pip install -r "${join(TRAINER_FOLDER, 'requirements.txt')}"`
    const message = `Training the neural engine needs Python 3.11 or later with PyTorch, and "${python}" will not do (${lastLine}). Run: ${install}; then add --python .venv/bin/python.`
    return new AnaphoraError('missing-python', message)
  }
  return new AnaphoraError('training-failed', `The trainer failed: ${lastLine}`, { cause: errors })
}

/** Runs `training/anaphora_training` with the given interpreter. */
export function runTrainer(python: string, args: readonly string[], listen?: (message: TrainerMessage) => void) {
  const env = {
    // Otherwise glibc hands large tensors back to the system after each step, and takes them again in the next.
    MALLOC_MMAP_THRESHOLD_: String(2 ** 30),
    MALLOC_TRIM_THRESHOLD_: String(2 ** 31),
    ...process.env,
    PYTHONDONTWRITEBYTECODE: '1',
    PYTHONPATH: [TRAINER_FOLDER, process.env.PYTHONPATH].filter(Boolean).join(delimiter),
  }
  const child = spawn(python, ['-m', 'anaphora_training', ...args], { env, stdio: ['ignore', 'pipe', 'pipe'] })
  let errors = ''
  child.stderr.setEncoding('utf8').on('data', (text: string) => {
    errors = (errors + text).slice(-KEPT_ERROR_CHARACTERS)
  })
  createInterface({ input: child.stdout }).on('line', (line) => {
    if (line.startsWith('{"')) listen?.(JSON.parse(line) as TrainerMessage)
  })
  return new Promise<void>((resolve, reject) => {
    child.on('error', (error) => reject(failure(python, error.message, null)))
    child.on('close', (code, signal) => (code === 0 ? resolve() : reject(failure(python, errors, signal ?? code))))
  })
}
