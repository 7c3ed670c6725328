import { DomUtils, parseDocument } from 'htmlparser2';

/** XML can't hold these characters, and an office suite refuses a file that has one. */
export function fitForXml(text: string): string {
  return text
    .toWellFormed()
    .replace(/^\ufeff/, '')
    .replace(/\r\n?/g, '\n')
    .replace(/[^\P{Cc}\n\t]|[\ufffe\uffff]/gu, '');
}

export function withEntitiesDecoded(text: string): string {
  return fitForXml(
    text.replace(/&#?\w{1,30};/g, (entity) => DomUtils.textContent(parseDocument(entity))),
  );
}
