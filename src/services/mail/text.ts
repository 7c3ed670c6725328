import { decode } from 'agent-harness/encoding';
import PostalMime, { type Email } from 'postal-mime';
import { htmlToText } from '../../lib/documents/documents.ts';
import type { TextPart } from './parts.ts';

/** Newsletters pad their preview with long runs of characters that show nothing. One alone may join letters or emoji. */
const PADDING =
  /[\p{Cf}\u034f\u2800](?:[\p{Cf}\u034f\u2800]|[^\S\n]{1,3}(?=[\p{Cf}\u034f\u2800]))+/gu;
const UNSEEN = /[\u00ad\u200b\ufeff]|[^\P{Cc}\n\t]/gu;

/** Gives the words of each part, from its bytes as they came from the server. */
export async function textsOf(
  fetched: Map<TextPart, Buffer>,
  signal: AbortSignal,
): Promise<Map<TextPart, string>> {
  const texts = new Map<TextPart, string>();
  for (const [part, raw] of fetched) texts.set(part, await decodePart(part, raw));
  const pages = [...texts].filter(([{ type }]) => type === 'text/html');
  const converted = await htmlToText(
    pages.map(([, html]) => html),
    signal,
  );
  for (const [at, [part]] of pages.entries()) texts.set(part, converted[at] ?? '');
  return new Map([...texts].map(([part, text]) => [part, tidy(text)]));
}

function tidy(text: string): string {
  return text
    .replace(/\r\n?/g, '\n')
    .replace(PADDING, ' ')
    .replace(UNSEEN, '')
    .trimEnd()
    .replace(/^\s*\n/, '');
}

async function decodePart({ parameters = {}, encoding }: TextPart, raw: Buffer): Promise<string> {
  const parseAs = (type: string): Promise<Email> => {
    const head = `Content-Type: ${type}\r\nContent-Transfer-Encoding: ${token(encoding)}\r\n\r\n`;
    return PostalMime.parse(Buffer.concat([Buffer.from(head), raw]));
  };
  const { format, delsp } = parameters;
  // Servers report ASCII for a part that names no charset, whatever it holds.
  const charset = token(parameters.charset).replace(/^((us-)?ascii|utf-?8)?$/i, 'utf-8');
  const { text = '' } = await parseAs(
    `text/plain; charset="${charset}"; format="${token(format)}"; delsp="${token(delsp)}"`,
  );
  if (charset !== 'utf-8' || !text.includes('\ufffd')) return text;
  const content = (await parseAs('application/octet-stream')).attachments[0]?.content;
  return (content instanceof ArrayBuffer ? decode(Buffer.from(content))?.text : undefined) ?? text;
}

function token(value = ''): string {
  return value.replace(/[^\w.:-]/g, '');
}
