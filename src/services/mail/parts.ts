// Tells a message's text from its attachments by the server's outline of it, so that neither is downloaded for the other.
import type { MessageStructureObject as Node } from 'imapflow';
import { detectExtension } from 'nodemailer/lib/mime-funcs';
import type { Attachment } from './types.ts';

export type TextPart = Node & { part: string };

export interface Parts {
  /** These make up the text, in order. */
  texts: TextPart[];
  attachments: Attachment[];
  isFormatted: boolean;
  isEncrypted: boolean;
}

/** A plain version this short beside a long HTML one tends to say only "open this in a browser". */
const STUB = { plainBytes: 200, htmlBytes: 1000, blankBytes: 6 };
/** Base64 writes 57 bytes as a line of 78. */
const BASE64_SHARE = 57 / 78;
const MAX_NAME = 200;

export function partsOf(root: Node | undefined): Parts {
  const leaves = root ? leavesOf(root) : [];
  return {
    texts: (root ? textsOf(root) : []).map((node) => ({ ...node, part: node.part ?? '1' })),
    attachments: leaves
      .filter((node) => !isText(node) && !isAlternativeView(node))
      .map(attachmentOf),
    isFormatted: leaves.some((node) => isText(node) && node.type === 'text/html'),
    isEncrypted: /^(multipart\/encrypted|application\/(x-)?pkcs7-mime)$/.test(root?.type ?? ''),
  };
}

/** An attached message has parts of its own, but counts as one attachment. */
function childrenOf({ type, childNodes }: Node): Node[] | undefined {
  return type.startsWith('multipart/') ? (childNodes ?? []) : undefined;
}

function leavesOf(node: Node): Node[] {
  return childrenOf(node)?.flatMap(leavesOf) ?? [node];
}

function textsOf(node: Node): Node[] {
  const children = childrenOf(node);
  if (!children) return isText(node) ? [node] : [];
  if (node.type !== 'multipart/alternative') return children.flatMap(textsOf);
  const versions = children.map(textsOf).filter(({ length }) => length > 0);
  const plain = versions.find((parts) => parts.every(({ type }) => type === 'text/plain'));
  const html = versions.findLast((parts) => parts !== plain);
  if (!plain || !html) return plain ?? html ?? [];
  const isStub =
    sizeOf(plain) <= STUB.blankBytes ||
    (sizeOf(plain) < STUB.plainBytes && sizeOf(html) > STUB.htmlBytes);
  return isStub ? html : plain;
}

function sizeOf(parts: Node[]): number {
  return parts.reduce((sum, { size = 0 }) => sum + size, 0);
}

function nameOf({ dispositionParameters, parameters }: Node): string | undefined {
  return dispositionParameters?.filename ?? parameters?.name;
}

function isText(node: Node): boolean {
  return (
    /^text\/(plain|html)$/.test(node.type) && node.disposition !== 'attachment' && !nameOf(node)
  );
}

function isAlternativeView({ type }: Node): boolean {
  return /^text\/(x-amp-html|watch-html)$/.test(type);
}

function attachmentOf(node: Node): Attachment {
  const { part = '1', type, size = 0, encoding, envelope } = node;
  const extension = type === 'message/rfc822' ? 'eml' : detectExtension(type);
  const name = nameOf(node) ?? `${envelope?.subject ?? 'attachment'}.${extension}`;
  return {
    part,
    type,
    isIncidental:
      type.endsWith('-signature') ||
      (type.startsWith('image/') && node.id !== undefined && node.disposition !== 'attachment'),
    name: asFileName(name) || `attachment.${extension}`,
    size: Math.round(encoding === 'base64' ? size * BASE64_SHARE : size),
  };
}

/** The sender chose the name, so it is kept from leading to another folder, hiding or reordering itself. */
function asFileName(name: string): string {
  return name
    .replace(/[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/gu, '')
    .replace(/[/\\]/g, '_')
    .slice(-MAX_NAME)
    .replace(/^[.\s]+/, '')
    .trim()
    .toWellFormed();
}
