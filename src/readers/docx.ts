import { zipSync } from 'fflate'
import mammoth from 'mammoth'
import { AnaphoraError, messageOf } from '../document/error.ts'
import { unpack } from './archive.ts'
import { blocksOf } from './html-blocks.ts'
import { parseMarkup } from './html-walk.ts'
import { markdownOf } from './markdown-writer.ts'

const STYLES = [
  "p[style-name='Title'] => h1:fresh",
  "p[style-name='Source Code'] => pre:separator('\\n')",
  "p[style-name='Preformatted Text'] => pre:separator('\\n')",
  "p[style-name='HTML Preformatted'] => pre:separator('\\n')",
  "p[style-name^='toc '] => !",
  "p[style-name^='Contents '] => !",
  "r[style-name='Verbatim Char'] => code",
]
const ignore = (): void => {}

/** A Word document as Markdown, with its tracked changes accepted and without its page headers and comments. */
export async function readDocx(bytes: Uint8Array): Promise<string> {
  const parts = unpack(bytes, (name) => /^(?:\[Content_Types\]\.xml|_rels\/.*|word\/.*\.(?:xml|rels))$/.test(name))
  for (const part of Object.values(parts))
    parseMarkup(new TextDecoder().decode(part), { open: ignore, close: ignore, text: ignore }, true)
  // mammoth has no limits of its own, so it gets only the parts that were checked.
  const { buffer } = zipSync(parts, { level: 0 })
  const { value } = await mammoth
    .convertToHtml({ buffer, arrayBuffer: buffer } as { arrayBuffer: ArrayBuffer }, {
      styleMap: STYLES,
      includeEmbeddedStyleMap: false,
      externalFileAccess: false,
      convertImage: mammoth.images.imgElement(async () => ({ src: '' })),
    })
    .catch((cause: unknown) => {
      const reason = messageOf(cause).replace(/\s+/g, ' ').slice(0, 100)
      throw new AnaphoraError('damaged-file', `the Word document is damaged (${reason}). Save it again.`, { cause })
    })
  return markdownOf(blocksOf(value.replace(/<a href="#(?:foot|end)note-ref-\d+">↑<\/a>/g, '')))
}
