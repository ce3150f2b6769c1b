import { readFileSync, writeFileSync } from 'node:fs'
import { fileURLToPath } from 'node:url'
import loadWabt from 'wabt'

const SOURCE = new URL('../src/learn/kernel.wat', import.meta.url)
const TARGET = new URL('../src/learn/kernel-bytes.ts', import.meta.url)

/** The kernel's binary, in base 64. It is part of a module so that bundlers and browsers need no further file. */
export async function assembleKernel(): Promise<string> {
  const module = (await loadWabt()).parseWat('kernel.wat', readFileSync(SOURCE, 'utf8'))
  module.validate()
  return Buffer.from(module.toBinary({}).buffer).toString('base64')
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const head = '/** Written by scripts/build-kernel.ts from kernel.wat. */'
  writeFileSync(TARGET, `${head}\nexport const KERNEL_BYTES: string =\n  '${await assembleKernel()}'\n`)
}
