import { escapeHtml } from './page.ts'

export interface NetworkNode {
  /** Ours, not the user's. */
  readonly key: number
  readonly label: string
  readonly size: number
  readonly hue: number
}

/** Its ends are positions among the nodes. */
export interface NetworkEdge {
  readonly source: number
  readonly target: number
  readonly weight: number
  readonly isSpoken: boolean
}

interface Point {
  x: number
  y: number
}

const [WIDTH, HEIGHT] = [900, 560]
const MARGIN = { x: 80, y: 34 }
const ROUNDS = 300
const LONGEST_LABEL = 24
/** What a node with its label takes up: per character across, and down. */
const ROOM = { x: 7.5, y: 44 }

const shortened = (label: string): string =>
  [...label].length > LONGEST_LABEL ? `${[...label].slice(0, LONGEST_LABEL - 1).join('')}…` : label

/** Fruchterman and Reingold (1991), from a spiral so that the picture is the same every time. */
function forceLayout(count: number, edges: readonly NetworkEdge[], most: number): Point[] {
  const points = Array.from({ length: count }, (_, at) => ({
    x: Math.sqrt(at) * Math.cos(at * 2.4),
    y: Math.sqrt(at) * Math.sin(at * 2.4),
  }))
  for (let round = 0; round < ROUNDS; round++) {
    const moves = points.map(({ x, y }) => ({ x: -x / 2, y: -y / 2 }))
    const push = (a: number, b: number, forceAt: (distance: number) => number): void => {
      const [x, y] = [points[a]!.x - points[b]!.x, points[a]!.y - points[b]!.y]
      const distance = Math.hypot(x, y) || 0.01
      const force = forceAt(distance) / distance
      moves[a] = { x: moves[a]!.x + x * force, y: moves[a]!.y + y * force }
      moves[b] = { x: moves[b]!.x - x * force, y: moves[b]!.y - y * force }
    }
    for (let a = 0; a < count; a++) for (let b = 0; b < a; b++) push(a, b, (distance) => 1 / distance)
    for (const { source, target, weight } of edges)
      push(source, target, (distance) => -(distance ** 2) * 0.4 * Math.sqrt(weight / most))
    moves.forEach(({ x, y }, at) => {
      const share = Math.min(1, (0.5 * (1 - round / ROUNDS)) / (Math.hypot(x, y) || 1))
      points[at] = { x: points[at]!.x + x * share, y: points[at]!.y + y * share }
    })
  }
  return points
}

/** Stretches the points over the picture, and then moves apart those whose labels would overlap. */
function fitted(points: readonly Point[], labels: readonly string[]): Point[] {
  const scale = (axis: keyof Point, size: number): number[] => {
    const values = points.map((point) => point[axis])
    const [least, range] = [Math.min(...values), Math.max(...values) - Math.min(...values)]
    const span = (size - 2 * MARGIN[axis]) * Math.min(1, points.length / 8)
    return values.map((value) => size / 2 + (range > 0 ? (value - least) / range - 0.5 : 0) * span)
  }
  const [xs, ys] = [scale('x', WIDTH), scale('y', HEIGHT)]
  const placed = xs.map((x, at) => ({ x, y: ys[at]! }))
  for (let round = 0; round < ROUNDS; round++)
    placed.forEach((a, one) => {
      placed.slice(0, one).forEach((b, other) => {
        const across = (ROOM.x * (labels[one]!.length + labels[other]!.length + 2)) / 2 - Math.abs(a.x - b.x)
        const down = ROOM.y - Math.abs(a.y - b.y)
        if (across <= 0 || down <= 0) return
        const axis = across < down ? 'x' : 'y'
        const step = (Math.min(across, down) / 2) * (a[axis] < b[axis] ? -1 : 1)
        a[axis] += step
        b[axis] -= step
      })
      a.x = Math.min(Math.max(a.x, MARGIN.x), WIDTH - MARGIN.x)
      a.y = Math.min(Math.max(a.y, MARGIN.y), HEIGHT - MARGIN.y)
    })
  return placed
}

/** A picture of a few dozen nodes. The area of a node and the width of an edge show their size and weight. */
export function networkSvg(nodes: readonly NetworkNode[], edges: readonly NetworkEdge[], description: string): string {
  const [largest, heaviest] = [
    Math.max(...nodes.map(({ size }) => size)),
    Math.max(...edges.map(({ weight }) => weight)),
  ]
  const labels = nodes.map(({ label }) => shortened(label))
  const points = fitted(forceLayout(nodes.length, edges, heaviest), labels)
  const at = (node: number): string => `${points[node]!.x.toFixed(0)} ${points[node]!.y.toFixed(0)}`
  const lines = edges.map(({ source, target, weight, isSpoken }) => {
    const width = (0.6 + 6 * (weight / heaviest) ** 0.7).toFixed(1)
    const ends = `${nodes[source]!.key} ${nodes[target]!.key}`
    return `<path class="edge${isSpoken ? ' spoken' : ''}" data-ends="${ends}" d="M${at(source)}L${at(target)}" stroke-width="${width}"/>`
  })
  const dots = nodes.map(({ key, label, size, hue }, node) => {
    const radius = Math.round(4 + 13 * Math.sqrt(size / largest))
    const dot = `<circle r="${radius}" fill="oklch(.66 .14 ${hue})"/><text y="${radius + 14}">${escapeHtml(labels[node]!)}</text>`
    return `<g class="node" data-row="${key}" transform="translate(${at(node)})" tabindex="0" role="button"><title>${escapeHtml(label)}</title>${dot}</g>`
  })
  return `<svg viewBox="0 0 ${WIDTH} ${HEIGHT}" role="group" aria-label="${escapeHtml(description)}">\n${[...lines, ...dots].join('\n')}\n</svg>`
}
