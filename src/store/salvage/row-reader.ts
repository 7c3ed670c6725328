import { attempt } from '../../lib/errors.ts';
import { PAGE_BYTES, type PageFile } from './page-file.ts';

export type Value = bigint | number | string | Buffer | null;

export interface Row {
  rowid: number;
  values: Value[];
}

const TABLE_BRANCH = 0x05;
const TABLE_LEAF = 0x0d;
const FILE_HEADER_BYTES = 100;
/** SQLite keeps this much of a row on the row's own page. The rest goes to a chain of other pages. */
const MOST_ON_PAGE = PAGE_BYTES - 35;
const LEAST_ON_PAGE = Math.floor(((PAGE_BYTES - 12) * 32) / 255) - 23;
const CHAINED_BYTES = PAGE_BYTES - 4;
const BYTES_OF_TYPE = [0, 1, 2, 3, 4, 6, 8, 8, 0, 0];

const utf8 = new TextDecoder('utf-8', { ignoreBOM: true });

/** Reads the rows of a damaged file, each page once. An `undefined` stands for something unreadable. */
export class RowReader {
  readonly #file: PageFile;
  readonly #seen = new Set<number>();

  constructor(file: PageFile) {
    this.#file = file;
  }

  /** Yields the rows of the table, or the part of one, that starts at this page. */
  *under(number: number): Generator<Row | undefined> {
    const page = this.#file.page(number);
    const start = number === 1 ? FILE_HEADER_BYTES : 0;
    const isLeaf = page[start] === TABLE_LEAF;
    const pointers = start + (isLeaf ? 8 : 12);
    const cells = page.readUInt16BE(start + 3);
    const isTable = isLeaf || page[start] === TABLE_BRANCH;
    if (!isTable || this.#seen.has(number) || pointers + 2 * cells > PAGE_BYTES) {
      yield undefined;
      return;
    }
    this.#seen.add(number);
    for (let cell = 0; cell < cells; cell++) {
      const at = page.readUInt16BE(pointers + 2 * cell);
      if (at < pointers || at > PAGE_BYTES - 4) yield undefined;
      else if (isLeaf) yield attempt(() => this.#rowAt(page, at));
      else yield* this.under(page.readUInt32BE(at));
    }
    if (!isLeaf) yield* this.under(page.readUInt32BE(start + 8));
  }

  /** Yields the rows on pages that no table has led to, since the page that pointed to them is damaged. */
  *strays(): Generator<Row | undefined> {
    const free = this.#file.freePages();
    for (let number = 2; number <= this.#file.count; number++) {
      if (this.#seen.has(number) || free.has(number)) continue;
      if (this.#file.page(number)[0] === TABLE_LEAF) yield* this.under(number);
    }
  }

  #rowAt(page: Buffer, at: number): Row | undefined {
    const [size, afterSize] = varintAt(page, at);
    const [rowid, start] = varintAt(page, afterSize);
    if (size > this.#file.count * PAGE_BYTES) return undefined;
    const fitting = LEAST_ON_PAGE + ((size - LEAST_ON_PAGE) % CHAINED_BYTES);
    const onPage = size <= MOST_ON_PAGE ? size : fitting <= MOST_ON_PAGE ? fitting : LEAST_ON_PAGE;
    if (start + onPage > PAGE_BYTES) return undefined;
    const parts = [page.subarray(start, start + onPage)];
    let next = size > onPage ? page.readUInt32BE(start + onPage) : 0;
    for (let left = size - onPage; left > 0; left -= CHAINED_BYTES) {
      if (next < 2 || next > this.#file.count) return undefined;
      const chained = this.#file.page(next);
      parts.push(chained.subarray(4));
      next = chained.readUInt32BE(0);
    }
    const values = valuesOf(Buffer.concat(parts, size));
    return values && { rowid, values };
  }
}

/** Gives the number, and where the next thing starts. */
function varintAt(bytes: Buffer, start: number): [number, number] {
  let value = 0;
  for (let at = start; at < start + 8; at++) {
    const byte = bytes.readUInt8(at);
    value = value * 128 + (byte & 0x7f);
    if (byte < 0x80) return [value, at + 1];
  }
  return [value * 256 + bytes.readUInt8(start + 8), start + 9];
}

function valuesOf(record: Buffer): Value[] | undefined {
  const [headerBytes, firstType] = varintAt(record, 0);
  const values: Value[] = [];
  let end = headerBytes;
  for (let at = firstType; at < headerBytes;) {
    const [type, next] = varintAt(record, at);
    const length = type < 12 ? BYTES_OF_TYPE[type] : Math.floor((type - 12) / 2);
    if (length === undefined || end + length > record.length) return undefined;
    values.push(valueOf(type, record.subarray(end, end + length)));
    end += length;
    at = next;
  }
  return end === record.length ? values : undefined;
}

function valueOf(type: number, bytes: Buffer): Value {
  if (type === 0) return null;
  if (type <= 5) return BigInt(bytes.readIntBE(0, bytes.length));
  if (type === 6) return bytes.readBigInt64BE();
  if (type === 7) return bytes.readDoubleBE();
  if (type <= 9) return BigInt(type - 8);
  return type % 2 === 0 ? bytes : utf8.decode(bytes);
}
