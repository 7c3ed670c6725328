/** Stores a vector's direction in 8 bits a dimension. */
export function quantise(vector: Float32Array): Int8Array {
  const largest = vector.reduce((most, value) => Math.max(most, Math.abs(value)), 1e-12);
  return Int8Array.from(vector, (value) => Math.round((127 * value) / largest));
}

export function cosine(a: Int8Array, b: Int8Array): number {
  let [both, first, second] = [0, 0, 0];
  for (let at = 0; at < a.length; at++) {
    const x = a[at] ?? 0;
    const y = b[at] ?? 0;
    both += x * y;
    first += x * x;
    second += y * y;
  }
  return both / Math.sqrt(first * second || 1);
}

/** Keeps only the sign of each dimension, in one bit. */
export function signsOf(vector: Int8Array): Uint8Array {
  const signs = new Uint8Array(Math.ceil(vector.length / 8));
  vector.forEach((value, at) => {
    if (value > 0) signs[at >> 3] = (signs[at >> 3] ?? 0) | (1 << (at & 7));
  });
  return signs;
}

/**
 * Keeps the signs of every vector, in memory: 48 bytes each. A scan of them finds the few hundred
 * that are worth reading from the database and comparing in full.
 */
export class SignTable {
  readonly #ids: number[] = [];
  #signs = new Uint8Array();
  #filled = 0;

  /** `signs` are those of all the ids, one after another. */
  add(ids: number[], signs: Uint8Array): void {
    // The table has room to spare, since a scan reads four bytes at a time.
    const needed = this.#filled + signs.length + 4;
    if (needed > this.#signs.length) {
      const grown = new Uint8Array(2 * needed);
      grown.set(this.#signs);
      this.#signs = grown;
    }
    this.#signs.set(signs, this.#filled);
    this.#filled += signs.length;
    for (const id of ids) this.#ids.push(id);
  }

  nearest(query: Int8Array, count: number): number[] {
    const [table, signs] = [productsOf(query), new DataView(this.#signs.buffer)];
    const width = Math.ceil(query.length / 8);
    const rows = Math.min(this.#ids.length, Math.floor(this.#filled / width));
    const best: { id: number; score: number }[] = [];
    const trim = (): number => {
      best.sort((a, b) => b.score - a.score).splice(count);
      return best.at(-1)?.score ?? -Infinity;
    };
    let least = -Infinity;
    for (let row = 0; row < rows; row++) {
      const score = scoreOf(table, signs, row * width);
      if (score > least && best.push({ id: this.#ids[row] ?? 0, score }) > 2 * count)
        least = trim();
    }
    trim();
    return best.map(({ id }) => id);
  }
}

/** For each byte of signs, this gives what each of its 256 values adds to the product with the query. */
function productsOf(query: Int8Array): Int16Array {
  const table = new Int16Array(Math.ceil(query.length / 32) * 1024);
  for (let at = 0; at < table.length; at++) {
    const bits = at & 255;
    const lowest = bits & -bits;
    if (bits !== 0)
      table[at] = (table[at - lowest] ?? 0) + (query[(at >> 8) * 8 + 31 - Math.clz32(lowest)] ?? 0);
  }
  return table;
}

function scoreOf(table: Int16Array, signs: DataView, start: number): number {
  let score = 0;
  for (let part = 0, at = start; part < table.length; part += 1024, at += 4) {
    const word = signs.getInt32(at, true);
    score +=
      (table[part | (word & 255)] ?? 0) +
      (table[part | 256 | ((word >> 8) & 255)] ?? 0) +
      (table[part | 512 | ((word >> 16) & 255)] ?? 0) +
      (table[part | 768 | (word >>> 24)] ?? 0);
  }
  return score;
}
