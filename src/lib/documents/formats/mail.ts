import PostalMime, { type Address } from 'postal-mime';
import { Problem } from '../../errors.ts';
import { formatSize, oneLine } from '../../text/text.ts';
import { isBinaryDocumentName } from '../kinds.ts';
import { damaged, load, type Markdown, type Reading } from '../reader/reading.ts';
import { htmlAsMarkdown } from './html.ts';
import { heading, spaced } from './markdown.ts';

export async function* readMail(
  { name, bytes, ocr, notes }: Reading,
  readInner: (inner: Reading) => Markdown,
): Markdown {
  const mail = await PostalMime.parse(bytes).catch(() => {
    throw damaged(name, "it can't be read as a mail message");
  });
  const fields = {
    From: sayAddresses(mail.from && [mail.from]),
    To: sayAddresses(mail.to),
    Cc: sayAddresses(mail.cc),
    Date: mail.headers.find(({ key }) => key === 'date')?.value,
    Subject: mail.subject,
    Attachments: mail.attachments
      .filter(({ related }) => !related)
      .map(({ filename, mimeType, content }) => {
        return `${filename ?? mimeType} (${formatSize(Buffer.byteLength(content))})`;
      })
      .join(', '),
  };
  const head = Object.entries(fields).flatMap(([field, value]) =>
    value ? `${field}: ${oneLine(value)}` : [],
  );
  // The HTML is what the user sees, and its plain twin is often only a stub.
  const body = htmlAsMarkdown(mail.html ?? '') || (mail.text ?? '');
  if (head.length === 0 && body === '') throw damaged(name, "it isn't a mail message");
  yield* spaced([head.join('\n'), body]);
  for (const { filename, content } of mail.attachments) {
    if (
      !filename ||
      !(isBinaryDocumentName(filename) || /\.(txt|md|csv|ics|rtf|html?)$/i.test(filename))
    )
      continue;
    yield `\n\n${heading(1, `Attachment: ${filename}`)}\n\n`;
    try {
      const attached = typeof content === 'string' ? Buffer.from(content) : new Uint8Array(content);
      const inner = { ...(await load({ name: filename, bytes: attached }, {}, ocr)), notes };
      yield* readInner(inner);
      if (inner.unreadScans.length > 0)
        notes.add(`${filename} has scanned pages that were not read.`);
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      yield `[${error.message}]`;
    }
  }
}

function sayAddresses(addresses: Address[] = []): string {
  return addresses
    .flatMap((one) => one.group ?? [one])
    .map(({ name, address }) => (name ? `${name} <${address}>` : address))
    .join(', ');
}
