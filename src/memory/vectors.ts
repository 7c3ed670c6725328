/** A vector's direction in 8 bits a dimension. */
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

/** One bit a dimension: its sign. */
export function signsOf(vector: Int8Array): Uint8Array {
  const signs = new Uint8Array(Math.ceil(vector.length / 8));
  vector.forEach((value, at) => {
    if (value > 0) signs[at >> 3] = (signs[at >> 3] ?? 0) | (1 << (at & 7));
  });
  return signs;
}

/**
 * The signs of every vector, in memory: 48 bytes each. A scan of them finds the few hundred that are
 * worth reading from the database and comparing in full.
 */
export class SignTable {
  readonly #ids: number[];
  #signs: Uint8Array;

  constructor(ids: number[], signs: Uint8Array = new Uint8Array()) {
    this.#ids = ids;
    this.#signs = signs;
  }

  add(id: number, signs: Uint8Array): void {
    const at = this.#ids.length * signs.length;
    if (at + signs.length > this.#signs.length) {
      const grown = new Uint8Array(2 * at + 1024 * signs.length);
      grown.set(this.#signs);
      this.#signs = grown;
    }
    this.#signs.set(signs, at);
    this.#ids.push(id);
  }

  nearest(query: Int8Array, count: number): number[] {
    // For each byte of signs, what each of its 256 values adds to the product with the query.
    const width = Math.ceil(query.length / 8);
    const table = new Int16Array(width * 256);
    for (let at = 0; at < table.length; at++) {
      const bits = at & 255;
      const lowest = bits & -bits;
      if (bits !== 0)
        table[at] =
          (table[at - lowest] ?? 0) + (query[(at >> 8) * 8 + 31 - Math.clz32(lowest)] ?? 0);
    }
    const signs = this.#signs;
    const best: { id: number; score: number }[] = [];
    const trim = (): number => {
      best.sort((a, b) => b.score - a.score).splice(count);
      return best.at(-1)?.score ?? -Infinity;
    };
    let least = -Infinity;
    for (let row = 0, rows = this.#ids.length; row < rows; row++) {
      const score = scoreOf(table, signs, row * width);
      if (score > least && best.push({ id: this.#ids[row] ?? 0, score }) > 2 * count)
        least = trim();
    }
    trim();
    return best.map(({ id }) => id);
  }
}

function scoreOf(table: Int16Array, signs: Uint8Array, start: number): number {
  let score = 0;
  for (let part = 0, at = start; part < table.length; part += 256, at++)
    score = (score + (table[part | (signs[at] ?? 0)] ?? 0)) | 0;
  return score;
}
