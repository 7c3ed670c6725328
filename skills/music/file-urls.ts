import { nameOf, onDisk } from '../../src/skills/job-api.ts';

/** A player is given each file as an address, so that no name can be taken for an option or for another line of a playlist. */
export function urlOf(path: string): string {
  const bytes = Buffer.from(onDisk(path)).toString('latin1');
  const escape = (byte: string): string =>
    `%${Buffer.from(byte, 'latin1').toString('hex').toUpperCase()}`;
  return `file://${bytes.replace(/[^\w/.~-]/g, escape)}`;
}

/** Players differ in which characters they escape, so addresses are compared as paths. */
export function pathOf(url: string): string {
  const parts = url.replace(/^file:(?:\/\/(?:localhost)?)?/, '').split(/%([\da-f]{2})/i);
  return nameOf(Buffer.concat(parts.map((part, at) => Buffer.from(part, at % 2 ? 'hex' : 'utf8'))));
}
