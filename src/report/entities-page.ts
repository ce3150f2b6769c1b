import { ENTITY_TYPES, type EntityType } from '../document/entity.ts'
import type { EntityList, ListedEntity, Relation } from '../document/entity-list.ts'
import { countsByDocument } from '../formats/entity-list-write.ts'
import { appendTo, sumOf } from '../names/cast/tally.ts'
import { HUES } from './colours.ts'
import { startEntities } from './entities-script.ts'
import { type NetworkEdge, networkSvg } from './network.ts'
import { escapeHtml, htmlPage, htmlParagraph, htmlSection } from './page.ts'
import { titlesOf } from './titles.ts'
import { counted } from './viewer.ts'

/** A browser slows down on a longer table. */
const MOST_ROWS = 20_000
const MOST_NODES = 30
/** Each node keeps its strongest edges, since all of them would hide the picture. */
const EDGES_OF_NODE = 4
const MOST_NAMED = 12
const BINS = 60

const STYLE = `
.controls { display: flex; flex-wrap: wrap; gap: .5rem; align-items: center }
.controls input { flex: 1 1 12rem; max-width: 24rem; min-width: 0 }
input, select, button { font: inherit; min-height: 2.75rem; padding: 0 .6rem; box-sizing: border-box }
#found, .faint, details p { color: var(--faint) }
#entities { width: 100%; margin: 1rem 0; min-width: 0 }
#entities th:first-child { width: 48% }
#entities td:first-child { overflow-wrap: anywhere }
summary { cursor: pointer; padding: .15rem 0 }
details p { margin: .3rem 0 .3rem 1rem }
.strip { display: block; width: 100%; min-width: 3rem; height: 1.5rem; border-bottom: 1px solid var(--rule) }
.network { overflow-x: auto }
.network svg { display: block; width: 100%; min-width: 46rem; max-width: 62rem }
.edge { stroke: var(--faint); opacity: .35 }
.edge.spoken { stroke: oklch(.66 .16 45); opacity: .6 }
.node { cursor: pointer }
.node text { font-size: 13px; text-anchor: middle; fill: var(--ink); stroke: var(--paper); stroke-width: 3px; paint-order: stroke }
.edge.faded, .node.faded { opacity: .1 }
@media (max-width: 40rem) { .wide { display: none } th, td { padding: .4rem .3rem } #entities { table-layout: fixed } details p { width: calc(100vw - 4.5rem) } }
`

const hueOf = (type: EntityType): number => HUES[[...ENTITY_TYPES, 'unknown'].indexOf(type)]!
const strengthOf = ({ together, exchanges }: Relation): number => together + exchanges

function someOf(label: string, items: readonly string[]): string {
  const rest = items.length > MOST_NAMED ? `, and ${(items.length - MOST_NAMED).toLocaleString('en')} more` : ''
  return items.length === 0 ? '' : htmlParagraph(`${label} ${items.slice(0, MOST_NAMED).join(', ')}${rest}.`)
}

function tableOf({ meta, entities, relations }: EntityList, titles: ReadonlyMap<string, string>): string {
  const names = new Map(entities.map(({ id, name }) => [id, name]))
  const company = new Map<string, Relation[]>()
  for (const relation of relations) {
    appendTo(company, relation.source, relation)
    appendTo(company, relation.target, { ...relation, target: relation.source })
  }
  let total = 0
  const starts = new Map<string, number>()
  for (const { id, length } of meta.documents) {
    starts.set(id, total)
    total += length
  }

  function stripOf({ mentions, type }: ListedEntity): string {
    const bins = new Array<number>(BINS).fill(0)
    for (const { document, start } of mentions) bins[Math.floor(((starts.get(document)! + start) / total) * BINS)]!++
    const most = Math.max(...bins)
    const bars = bins.map((count, bin) => (count > 0 ? `M${bin}.5 20v-${Math.round(4 + (16 * count) / most)}` : ''))
    return `<svg class="strip" viewBox="0 0 ${BINS} 20" preserveAspectRatio="none" aria-hidden="true"><path d="${bars.join('')}" stroke="oklch(.66 .14 ${hueOf(type)})"/></svg>`
  }

  function rowOf(entity: ListedEntity): string {
    const { id, name, aliases, type, gender, count, quotations } = entity
    const ranking = (counts: readonly (readonly [string, number])[]): string[] =>
      counts.toSorted((a, b) => b[1] - a[1]).flatMap(([label, times]) => (times > 0 ? [`${label} (${times})`] : []))
    const partners = (field: 'together' | 'exchanges'): string[] =>
      ranking((company.get(id) ?? []).map((relation) => [names.get(relation.target)!, relation[field]]))
    const kind = [type, gender].filter((word) => word !== 'unknown' && word !== 'neuter')
    const details = [
      htmlParagraph([...kind, counted(quotations, 'quotation')].join(' · ')),
      aliases.length > 3 ? someOf('Also called', aliases) : '',
      titles.size > 1
        ? someOf(
            'In',
            ranking([...countsByDocument(entity)].map(([document, times]) => [titles.get(document)!, times])),
          )
        : '',
      someOf('Appears with', partners('together')),
      someOf('Speaks with', partners('exchanges')),
    ]
    const others =
      (aliases.length > 0 ? 'also ' : '') +
      escapeHtml(aliases.slice(0, 3).join(', ')) +
      (aliases.length > 3 ? ', …' : '')
    return [
      `<tr data-type="${type}" data-names="${escapeHtml([name, ...aliases].join(' '))}">`,
      `<td><details><summary><bdi>${escapeHtml(name)}</bdi> <bdi class="faint">${others}</bdi></summary>${details.join('')}</details></td>`,
      `<td class="wide">${type}</td><td class="figure">${count.toLocaleString('en')}</td>`,
      `<td class="figure wide">${quotations || ''}</td><td>${stripOf(entity)}</td></tr>`,
    ].join('')
  }

  const shown = entities.slice(0, MOST_ROWS)
  const options = [...new Set(shown.map(({ type }) => type))].map((type) => `<option>${type}</option>`)
  return `<div class="controls"><input id="search" type="search" placeholder="Search names and aliases" aria-label="Search names and aliases">
<select id="type" aria-label="Type"><option value="">all types</option>${options.join('')}</select><span id="found" role="status"></span></div>
<table id="entities"><thead><tr><th scope="col">Name</th><th scope="col" class="wide">Type</th><th scope="col" class="figure">Mentions</th>
<th scope="col" class="figure wide">Quotations</th><th scope="col">Where</th></tr></thead>
<tbody>\n${shown.map(rowOf).join('\n')}\n</tbody></table><button id="more" hidden>Show more</button>
${entities.length > shown.length ? htmlParagraph(`These are the ${counted(MOST_ROWS, 'most mentioned entity', 'most mentioned entities')}. JSON and CSV have them all.`) : ''}`
}

function pictureOf({ entities, relations }: EntityList): string {
  const related = new Set(relations.flatMap(({ source, target }) => [source, target]))
  const candidates = entities
    .slice(0, MOST_ROWS)
    .flatMap((entity, key) => (related.has(entity.id) ? [{ ...entity, key }] : []))
  // Those who act come before where they do it.
  const acts = ({ type, quotations }: ListedEntity): boolean =>
    /^(?:person|organization|animal)$/.test(type) || quotations > 0
  const weightOf = (entity: ListedEntity): number => entity.count / (acts(entity) ? 1 : 4)
  const chosen = candidates.sort((a, b) => weightOf(b) - weightOf(a)).slice(0, MOST_NODES)
  const positions = new Map(chosen.map(({ id }, position) => [id, position]))
  const degrees = chosen.map(() => 0)
  const edges = relations
    .filter(({ source, target }) => positions.has(source) && positions.has(target))
    .sort((a, b) => strengthOf(b) - strengthOf(a))
    .flatMap((relation): NetworkEdge[] => {
      const [source, target] = [positions.get(relation.source)!, positions.get(relation.target)!]
      const isKept = Math.min(degrees[source]!++, degrees[target]!++) < EDGES_OF_NODE
      return isKept ? [{ source, target, weight: strengthOf(relation), isSpoken: relation.exchanges > 0 }] : []
    })
  if (edges.length === 0) return ''
  const nodes = chosen.map(({ key, name, count, type }) => ({ key, label: name, size: count, hue: hueOf(type) }))
  return htmlSection(
    'Who appears with whom',
    '<p class="faint">The most mentioned, each with its strongest ties. An orange line joins two who speak to each other. Choose a name to see it in the table.</p>',
    `<div class="network">${networkSvg(nodes, edges, `A network of ${counted(nodes.length, 'entity', 'entities')}`)}</div>`,
  )
}

/** A self-contained page with a picture of the network, and a table to search that shows where each entity appears. */
export function renderEntitiesPage(list: EntityList): string {
  const { meta, entities } = list
  const ids = meta.documents.map(({ id }) => id)
  const titles = new Map(titlesOf(ids).map((title, position) => [ids[position]!, title]))
  const counts = [
    counted(entities.length, 'entity', 'entities'),
    counted(
      sumOf(entities, ({ count }) => count),
      'mention',
    ),
  ]
  return htmlPage({
    title: `Who is in ${titles.size === 1 ? [...titles.values()][0] : counted(titles.size, 'document')}`,
    body: [
      `<p class="faint">${counts.join(' · ')}</p>`,
      pictureOf(list),
      htmlSection(
        'Entities',
        '<p class="faint">The last column shows where each appears, from the start of the first document to the end of the last.</p>',
        tableOf(list, titles),
      ),
    ].join('\n'),
    style: STYLE,
    script: `const __name = (given) => given;(${startEntities})()`,
  })
}
