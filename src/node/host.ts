/** Bun or Deno, if one stands in for Node. Neither can pass the message ports by which Tinypool reaches its workers. */
export function otherHost(): 'Bun' | 'Deno' | undefined {
  return process.versions.bun ? 'Bun' : process.versions.deno ? 'Deno' : undefined
}
