import { posix } from 'node:path';
import { crc32 } from 'node:zlib';
import { throwIfBug } from 'agent-harness/bugs';
import { fromBufferPromise, type Entry, type ZipFile } from 'yauzl';
import { attempt, Problem } from '../../../errors.ts';
import { formatCount, formatSize } from '../../../text/text.ts';
import { LIMITS } from '../../limits.ts';
import { damaged, locked, type Reading } from '../../reader/reading.ts';
import { descendants, parseXml, type Element } from './xml.ts';

/** Says where one part of an Office file finds another. The `target` is a part's name, or else an address. */
export interface Relation {
  /** This is the last word of its type, such as "styles". */
  type: string;
  target: string;
}

export type Relations = Map<string, Relation>;

/** Office files and e-books are zip archives of XML parts. */
export class Archive {
  readonly #name: string;
  readonly #zip: ZipFile;
  readonly #entries: Map<string, Entry>;

  private constructor(name: string, zip: ZipFile, entries: Map<string, Entry>) {
    this.#name = name;
    this.#zip = zip;
    this.#entries = entries;
  }

  static async open({ name, bytes }: Reading): Promise<Archive> {
    const entries = new Map<string, Entry>();
    let unpacked = 0;
    try {
      const zip = await fromBufferPromise(bytes);
      if (zip.entryCount > LIMITS.parts)
        throw new Problem(
          `${name} has over ${formatCount(LIMITS.parts)} parts, which is more than Jarvis can read.`,
        );
      for await (const entry of zip.eachEntry()) {
        entries.set(entry.fileName.toLowerCase(), entry);
        unpacked += entry.uncompressedSize;
      }
      // The library stops an entry that grows past its stated size, so these sizes can be believed.
      if (unpacked > LIMITS.unpackedBytes) {
        throw new Problem(
          `${name} unpacks to ${formatSize(unpacked)}, over the limit of ${formatSize(LIMITS.unpackedBytes)}.`,
        );
      }
      return new Archive(name, zip, entries);
    } catch (error) {
      throwIfBug(error);
      throw error instanceof Problem
        ? error
        : damaged(name, "it is cut short or can't be unpacked");
    }
  }

  parts(): string[] {
    return [...this.#entries.keys()];
  }

  has(part: string): boolean {
    return this.#entries.has(part.toLowerCase());
  }

  /** Gives a part's text as UTF-8 bytes, if it was UTF-16. */
  async read(part: string): Promise<Buffer> {
    const entry = this.#entries.get(part.toLowerCase());
    if (!entry) throw damaged(this.#name, 'a part of it is missing');
    if (entry.isEncrypted()) throw locked(this.#name);
    const size = entry.uncompressedSize;
    if (size > LIMITS.textBytes && size > LIMITS.timesPacked * entry.compressedSize) {
      throw new Problem(
        `${this.#name} unpacks to ${formatSize(size)}, over the limit of ${LIMITS.timesPacked} times its packed size.`,
      );
    }
    const bytes = Buffer.allocUnsafe(size);
    let filled = 0;
    try {
      for await (const chunk of await this.#zip.openReadStreamPromise(entry))
        filled += (chunk as Buffer).copy(bytes, filled);
    } catch (error) {
      throwIfBug(error);
      filled = -1;
    }
    if (filled !== size || crc32(bytes) !== entry.crc32)
      throw damaged(this.#name, "a part of it can't be unpacked");
    const utf16 = { fffe: 'utf-16le', feff: 'utf-16be' }[bytes.toString('hex', 0, 2)];
    return utf16 ? Buffer.from(new TextDecoder(utf16).decode(bytes)) : bytes;
  }

  /** A part that isn't there gives nothing. */
  async xml(part: string | undefined): Promise<Element | undefined> {
    return part !== undefined && this.has(part) ? parseXml(await this.read(part)) : undefined;
  }

  /** The relations of the whole file are those of the part "". */
  async relationsOf(part: string): Promise<Relations> {
    const list = await this.xml(
      posix.join(posix.dirname(part), '_rels', `${posix.basename(part)}.rels`),
    );
    return new Map(
      descendants(list, 'Relationship').map(({ attributes }) => {
        const { Id = '', Type = '', Target = '', TargetMode } = attributes;
        const target = TargetMode === 'External' ? Target : this.locate(part, Target);
        return [Id, { type: posix.basename(Type), target }];
      }),
    );
  }

  /** Gives the name of the part that a link in another part leads to. */
  locate(from: string, link: string): string {
    const part = posix.resolve('/', posix.dirname(from), link).slice(1);
    return this.has(part) ? part : (attempt(() => decodeURIComponent(part)) ?? part);
  }
}

export function targetsOf(relations: Relations, type: string): string[] {
  return [...relations.values()].filter((one) => one.type === type).map(({ target }) => target);
}
