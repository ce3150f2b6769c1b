import { Parser } from 'htmlparser2'
import type { TextRange } from '../document/document.ts'
import { AnaphoraError } from '../document/error.ts'

/** The most elements that may lie one inside another. Browsers stop nesting at 512. */
export const MAX_DEPTH = 1000

export type Attributes = Readonly<Record<string, string | undefined>>

export interface Visitor {
  open(name: string, attributes: Attributes, range: TextRange): void
  /** Called for every element that was opened, whether or not the source closes it. */
  close(name: string, range: TextRange): void
  /** `content` differs from the source at `range` only for a character reference. */
  text(content: string, range: TextRange): void
}

const setOf = (names: string): ReadonlySet<string> => new Set(names.split(/\s+/))

export const BLOCKS = setOf(`address article aside blockquote body caption center dd details dialog div dl dt fieldset
  figcaption figure footer form h1 h2 h3 h4 h5 h6 header hgroup hr legend li main menu ol p pre section summary table ul`)
const UNSEEN = setOf(`title script style template noscript svg math iframe object canvas video audio nav button select
  textarea datalist rt rp`)
const CONTENT = setOf('article main section aside blockquote figure')
const NAVIGATION_ROLE = /\b(?:navigation|banner|contentinfo|search|menu(?:bar)?|doc-(?:toc|pagebreak|backlink))\b/
const NAVIGATION_NAME =
  /(?:^|\s)(?:(?:site|main|top|page)[-_]?)?(?:nav(?:bar|igation|header|footer)?|menu|breadcrumbs?|sidebar|toc|footer|cookie-banner|skip-link|headerlink|mw-editsection)(?:\s|$)/i

export const headingLevel = (name: string): number | undefined => (/^h[1-6]$/.test(name) ? Number(name[1]) : undefined)

/** Reads markup, and refuses it if it is nested too deeply. */
export function parseMarkup(source: string, visitor: Visitor, xmlMode = false): void {
  let depth = 0
  let isOpening = false
  const range = (): TextRange => ({ start: parser.startIndex, end: parser.endIndex + 1 })
  const parser = new Parser(
    {
      onopentagname() {
        isOpening = true
      },
      onopentag(name, attributes) {
        isOpening = false
        if (++depth > MAX_DEPTH) {
          const message = `the markup is nested more than ${MAX_DEPTH.toLocaleString('en')} elements deep. Check for tags that are never closed.`
          throw new AnaphoraError('too-deep', message)
        }
        visitor.open(name, attributes, range())
      },
      onclosetag(name) {
        // A tag that the source cuts short is closed, though it was never reported as open.
        if (!isOpening) {
          depth--
          visitor.close(name, range())
        }
        isOpening = false
      },
      ontext: (content) => visitor.text(content, range()),
    },
    { xmlMode, recognizeSelfClosing: true },
  )
  parser.end(source)
}

function isOutside(name: string, attributes: Attributes, isInContent: boolean): boolean {
  const { hidden, role = '', style = '', id = '', class: classes = '', 'epub:type': kind = '' } = attributes
  if (UNSEEN.has(name) || (name === 'footer' && !isInContent)) return true
  if (/^(?:html|body|main|article|h\d)$/.test(name)) return false
  return (
    (hidden !== undefined && hidden !== 'until-found') ||
    attributes['aria-hidden'] === 'true' ||
    /display\s*:\s*none/i.test(style) ||
    /\b(?:pagebreak|toc|landmarks)\b/.test(kind) ||
    NAVIGATION_ROLE.test(role) ||
    // A section about navigation has that as its id.
    NAVIGATION_NAME.test(name === 'section' ? classes : `${classes} ${id}`)
  )
}

/** Visits what a page says: not its scripts, controls and navigation, and of its banner only the headings. */
export function walkHtml(source: string, visitor: Visitor): void {
  const page = { isHidden: false, isInContent: false, isBanner: false }
  const open: (typeof page)[] = []
  parseMarkup(source, {
    open(name, attributes, range) {
      const outer = open.at(-1) ?? page
      const isHidden = outer.isHidden || isOutside(name, attributes, outer.isInContent)
      // pandoc and others put a document's title, byline and abstract in a header of their own.
      const opensBanner = name === 'header' && !outer.isInContent && !/title/.test(attributes.id ?? '')
      const isBanner = opensBanner || (outer.isBanner && !headingLevel(name))
      open.push({ isHidden, isBanner, isInContent: outer.isInContent || CONTENT.has(name) })
      if (!isHidden) visitor.open(name, attributes, range)
    },
    close(name, range) {
      if (!open.pop()!.isHidden) visitor.close(name, range)
    },
    text(content, range) {
      const { isHidden, isBanner } = open.at(-1) ?? page
      if (!isHidden && !isBanner) visitor.text(content, range)
    },
  })
}
