import PostalMime, { type Address } from 'postal-mime'
import { AnaphoraError, messageOf, type WarningListener } from '../document/error.ts'
import { blocksOf } from './html-blocks.ts'

function written(addresses: readonly Address[] = []): string {
  return addresses
    .flatMap((address) => address.group ?? [address])
    .map(({ name, address }) =>
      name ? `${/[,;]/.test(name) ? `"${name}"` : name}${address ? ` <${address}>` : ''}` : address,
    )
    .join(', ')
}

/** A MIME message as plain mail: its main headers, and its text or else its HTML. */
export async function readMime(bytes: Uint8Array, onWarning: WarningListener): Promise<string> {
  const mail = await PostalMime.parse(bytes).catch((cause: unknown) => {
    throw new AnaphoraError('damaged-file', `the mail is damaged (${messageOf(cause)}). Save it again.`, { cause })
  })
  if (!mail.text && !mail.html && mail.attachments.some(({ mimeType }) => /pkcs7-mime|pgp-encrypted/.test(mimeType)))
    throw new AnaphoraError('encrypted-file', 'the mail is encrypted. Save a decrypted copy.')
  const attached = mail.attachments.filter(({ mimeType }) => !/^image\/|signature/.test(mimeType))
  if (attached.length > 0) {
    const names = attached.slice(0, 5).map(({ filename, mimeType }) => JSON.stringify(filename ?? mimeType))
    onWarning({
      code: 'attachments',
      message: `its attachments are not read: ${names.join(', ')}. Save them as files.`,
    })
  }
  const fields = {
    From: written(mail.from && [mail.from]),
    To: written(mail.to),
    Cc: written(mail.cc),
    Date: mail.headers.find(({ key }) => key === 'date')?.value,
    Subject: mail.subject,
  }
  const header = Object.entries(fields).flatMap(([name, value]) =>
    value ? `${name}: ${value.replace(/\s+/g, ' ')}\n` : [],
  )
  const paragraphs = (html: string): string[] =>
    blocksOf(html, { isMail: true }).flatMap((block) => ('text' in block ? block.text : []))
  const body = mail.text?.trim() ? mail.text.trimEnd() : paragraphs(mail.html ?? '').join('\n\n')
  return `${header.join('')}\n${body}\n`
}
