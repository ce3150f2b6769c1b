import type { EntityList, ListedEntity } from '../document/entity-list.ts'
import { oneOf } from '../document/error.ts'
import { csvRow } from './csv.ts'

export const ENTITY_LIST_FORMATS = ['json', 'csv', 'graphml'] as const
export type EntityListFormat = (typeof ENTITY_LIST_FORMATS)[number]

/** How many mentions an entity has in each document that has any. */
export function countsByDocument({ mentions }: ListedEntity): Map<string, number> {
  const counts = new Map<string, number>()
  for (const { document } of mentions) counts.set(document, (counts.get(document) ?? 0) + 1)
  return counts
}

function* jsonList<T>(items: readonly T[], indent: string, piecesOf: (item: T) => Iterable<string>): Generator<string> {
  for (const [position, item] of items.entries()) {
    yield `${position === 0 ? '[' : ','}\n${indent}  `
    yield* piecesOf(item)
  }
  yield items.length === 0 ? '[]' : `\n${indent}]`
}

const oneLine = (value: unknown): string[] => [JSON.stringify(value)]

/** A mention takes one line, so that a person can move it from one entity to another. */
function* json({ meta: { documents, ...meta }, entities, relations }: EntityList): Generator<string> {
  const fields = (object: object): string =>
    Object.entries(object)
      .map(([name, value]) => `"${name}": ${JSON.stringify(value)},\n`)
      .join('')
  yield `{\n  "meta": {\n${fields(meta).replace(/^(?=")/gm, '    ')}    "documents": `
  yield* jsonList(documents, '    ', oneLine)
  yield '\n  },\n  "entities": '
  yield* jsonList(entities, '  ', function* ({ mentions, ...entity }) {
    yield `{\n${fields(entity).replace(/(?<=^|\n)(?=")/g, '      ')}      "mentions": `
    yield* jsonList(mentions, '      ', oneLine)
    yield '\n    }'
  })
  yield ',\n  "relations": '
  yield* jsonList(relations, '  ', oneLine)
  yield '\n}\n'
}

/** A spreadsheet refuses a cell of more than 32,767 characters. */
const MOST_DOCUMENTS_IN_CELL = 100

function* csv({ entities }: EntityList): Generator<string> {
  yield '\uFEFFid,name,aliases,type,gender,count,quotations,documents,appears_in\r\n'
  for (const entity of entities) {
    const { id, name, aliases, type, gender, count, quotations } = entity
    const counts = [...countsByDocument(entity)].map(([document, count]) => `${document} (${count})`)
    const shown = counts.length > MOST_DOCUMENTS_IN_CELL ? [...counts.slice(0, MOST_DOCUMENTS_IN_CELL), '…'] : counts
    yield csvRow([id, name, aliases.join(' | '), type, gender, count, quotations, counts.length, shown.join(' | ')])
  }
}

/** XML 1.0 has no way to write most control characters, or half a surrogate pair. */
const xml = (value: string | number): string =>
  String(value)
    .replace(/(?![\t\n\r])[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu, '\uFFFD')
    .replace(/[&<>"\t\n\r]/g, (character) => `&#${character.charCodeAt(0)};`)

/** Gephi shows `label` and `weight` without being told to. */
const GRAPH_KEYS = {
  node: { label: 'string', aliases: 'string', type: 'string', gender: 'string', count: 'int', quotations: 'int' },
  edge: { relation: 'string', weight: 'double' },
}

function* graphml({ entities, relations }: EntityList): Generator<string> {
  const data = (values: Readonly<Record<string, string | number>>): string =>
    Object.entries(values)
      .map(([key, value]) => `<data key="${key}">${xml(value)}</data>`)
      .join('')
  yield '<?xml version="1.0" encoding="UTF-8"?>\n<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n'
  for (const [domain, keys] of Object.entries(GRAPH_KEYS))
    for (const [key, type] of Object.entries(keys))
      yield `  <key id="${key}" for="${domain}" attr.name="${key}" attr.type="${type}"/>\n`
  yield '  <graph id="entities" edgedefault="undirected">\n'
  for (const { id, name, aliases, type, gender, count, quotations } of entities)
    yield `    <node id="${xml(id)}">${data({ label: name, aliases: aliases.join(' | '), type, gender, count, quotations })}</node>\n`
  for (const { source, target, together, exchanges } of relations)
    for (const [relation, weight] of Object.entries({ together, speaking: exchanges }))
      if (weight > 0)
        yield `    <edge source="${xml(source)}" target="${xml(target)}">${data({ relation, weight })}</edge>\n`
  yield '  </graph>\n</graphml>\n'
}

/** The file in pieces, since that of a large folder is longer than a string can be. */
export const entityListPieces = (list: EntityList, format: EntityListFormat): Iterable<string> =>
  ({ json, csv, graphml })[format](list)

/** A result of `entities` as JSON to edit, as CSV with a row for each entity, or as a GraphML network. */
export function writeEntityList(list: EntityList, format: EntityListFormat): string {
  return [...entityListPieces(list, oneOf('format', format, ENTITY_LIST_FORMATS))].join('')
}
