/** It starts as a path does, or ends in a file's extension and perhaps a record's line. An address is no path. */
const PATH = /^(?![a-z]+:\/\/)(?:(?:[a-z]:|~|\.{1,2})?[/\\]|.*\.[a-z]\w{0,8}(?::\d+)?$)/is

/** What to call documents on a page that may be shared. A path keeps only the folders that tell it from another. */
export function titlesOf(ids: readonly string[]): string[] {
  const endings = new Map(
    ids.map((id) => {
      const parts = PATH.test(id) ? id.split(/[/\\]/).filter(Boolean) : [id]
      return [id, parts.map((_, more) => parts.slice(-1 - more).join('/'))]
    }),
  )
  const uses = new Map<string, number>()
  for (const ending of [...endings.values()].flat()) uses.set(ending, (uses.get(ending) ?? 0) + 1)
  return ids.map((id) => endings.get(id)!.find((ending) => uses.get(ending) === 1) ?? endings.get(id)!.at(-1) ?? id)
}
