import { AnaphoraError } from '../document/error.ts'
import { type Parts, unpack } from './archive.ts'
import { blocksOf } from './html-blocks.ts'
import { type Attributes, parseMarkup } from './html-walk.ts'
import { markdownOf } from './markdown-writer.ts'

const MEDIA = /\.(?:jpe?g|png|gif|webp|svg|[ot]tf|woff2?|mp[34]|m4a|css|js)$/i

function textOf(parts: Parts, name: string): string {
  const part = Object.hasOwn(parts, name) ? parts[name] : undefined
  if (!part) throw new AnaphoraError('damaged-file', `the book lacks its part ${JSON.stringify(name)}. Copy it again.`)
  // EPUB allows only UTF-8, and UTF-16 with a byte-order mark.
  return new TextDecoder(part[0] === 0xff ? 'utf-16le' : part[0] === 0xfe ? 'utf-16be' : 'utf-8').decode(part)
}

/** The attributes of each element of that name, whatever its prefix. */
function elementsOf(xml: string, wanted: string): Attributes[] {
  const found: Attributes[] = []
  const open = (name: string, attributes: Attributes): void => {
    if (name.split(':').at(-1) === wanted) found.push(attributes)
  }
  parseMarkup(xml, { open, close() {}, text() {} }, true)
  return found
}

/** The name in the archive of what a part refers to. The base only lets URL do the arithmetic. */
function resolved(reference: string, from = ''): string {
  const { pathname } = new URL(reference, `file:///${encodeURI(from)}`)
  return pathname.slice(1).replace(/(?:%[\da-f]{2})+/gi, decodeURIComponent)
}

/** A book as Markdown: its chapters in reading order, without its table of contents. */
export function readEpub(bytes: Uint8Array): string {
  const parts = unpack(bytes, (name) => !MEDIA.test(name))
  const root = elementsOf(textOf(parts, 'META-INF/container.xml'), 'rootfile')[0]?.['full-path'] ?? 'content.opf'
  const book = textOf(parts, root)
  const items = new Map(elementsOf(book, 'item').map((item) => [item.id, item]))
  const contents = elementsOf(book, 'reference').flatMap(({ type, href = '' }) =>
    type === 'toc' && !href.includes('#') ? href : [],
  )
  const chapters = elementsOf(book, 'itemref').flatMap(({ idref }) => {
    const { href, properties = '', 'media-type': type = '' } = items.get(idref) ?? {}
    return href && /html/.test(type) && !/\bnav\b/.test(properties) && !contents.includes(href)
      ? resolved(href, root)
      : []
  })
  const encryption = 'META-INF/encryption.xml' in parts ? textOf(parts, 'META-INF/encryption.xml') : ''
  if (elementsOf(encryption, 'CipherReference').some(({ URI = '' }) => chapters.includes(resolved(URI))))
    throw new AnaphoraError('encrypted-file', 'the book is protected by DRM. Give a copy without it.')
  return markdownOf([...new Set(chapters)].flatMap((name) => blocksOf(textOf(parts, name))))
}
