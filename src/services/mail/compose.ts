// Checks what goes into a message, and writes it out. No text that was given can become a header.
import { randomUUID } from 'node:crypto';
import { domainToASCII } from 'node:url';
import addressparser from 'nodemailer/lib/addressparser';
import MailComposer from 'nodemailer/lib/mail-composer';
import { encodeWord } from 'nodemailer/lib/mime-funcs';
import { Problem } from '../../lib/errors.ts';
import type { Outgoing, Person } from './types.ts';

const ATOM = String.raw`[\p{L}\p{M}\p{N}#$&'*+/=?^_\x60{|}~-]+`;
const LOCAL_PART = new RegExp(`^${ATOM}(\\.${ATOM})*$`, 'u');
const DOMAIN = /^[\p{L}\p{M}\p{N}-]+(\.[\p{L}\p{M}\p{N}-]+)*$/u;
const MAX_ADDRESS = 254;
const MAX_NAME = 100;
/** A name with these could pass for an address, or be decoded into other words. */
const MISLEADING_NAME = /[@<>\p{Cc}\p{Bidi_Control}]|=\?/u;
const ENCODED_WORD_LENGTH = 52;

/** Reads addresses as people write them, such as `Ann Lee <ann@example.org>, bo@example.org`. */
export function parsePeople(text: string): Person[] {
  if (/[\p{Cc}\p{Zl}\p{Zp}]/u.test(text))
    throw new Problem("An address can't hold a line break. Give each one by itself.");
  const parsed = addressparser(text.replace(/\bmailto:/gi, ''));
  return parsed.map((one) => {
    // The parser would take a second address for the name, and so drop a recipient.
    const isTwo = one.name.includes('@') && !text.includes(`<${one.address ?? ''}>`);
    if (!one.address || isTwo) throw notAnAddress(text);
    return checked(one);
  });
}

/** Gives the person as they will be written. A domain is put in ASCII, so that a lookalike shows for what it is. */
export function checked({ name, address }: Person): Person {
  const at = address.lastIndexOf('@');
  const [local, domain] = [address.slice(0, at), address.slice(at + 1)];
  const ascii = DOMAIN.test(domain) ? domainToASCII(domain) : '';
  if (
    at < 0 ||
    !LOCAL_PART.test(local) ||
    local.includes('=?') ||
    !ascii ||
    address.length > MAX_ADDRESS
  )
    throw notAnAddress(address);
  const isFit = name.length <= MAX_NAME && !MISLEADING_NAME.test(name);
  return { name: isFit ? name : '', address: `${local}@${ascii}` };
}

export interface Composed {
  messageId: string;
  /** This goes to the recipients, and has no Bcc header. */
  source: Buffer;
  /** This is the user's own copy, which has one. */
  copy: Buffer;
}

export async function compose(message: Outgoing): Promise<Composed> {
  const { from, to, cc, bcc, subject, text, inReplyTo, references, files } = message;
  // The library would put this computer's name in the id.
  const messageId = `<${randomUUID()}@${from.address.slice(from.address.lastIndexOf('@') + 1)}>`;
  const date = new Date();
  const build = (keepBcc: boolean): Promise<Buffer> => {
    const root = new MailComposer({
      // The library changes the addresses that it is given.
      ...structuredClone({ from, to, cc, bcc }),
      // A reader would decode such a subject, and see other words than the user approved.
      subject: subject.includes('=?') ? encodeWord(subject, 'B', ENCODED_WORD_LENGTH) : subject,
      text: `${text}\n`,
      messageId,
      date,
      inReplyTo,
      references: references.length > 0 ? references : undefined,
      attachments: files.map(({ name, type, bytes }) => ({
        filename: name,
        contentType: type,
        content: bytes,
        contentDisposition: 'attachment',
      })),
      newline: 'windows',
      disableFileAccess: true,
      disableUrlAccess: true,
    }).compile();
    root.keepBcc = keepBcc;
    return root.build();
  };
  const source = await build(false);
  return { messageId, source, copy: bcc.length > 0 ? await build(true) : source };
}

function notAnAddress(text: string): Problem {
  return new Problem(
    `"${text.slice(0, MAX_ADDRESS)}" is not a mail address. Give one such as ann@example.org, with commas between several. If you know only a name, search the mail for it or ask the user.`,
  );
}
