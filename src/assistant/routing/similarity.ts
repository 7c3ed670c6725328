import { createHash } from 'node:crypto';
import { mkdir, readFile, rename, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { contentWords } from 'agent-harness';
import type { Master } from '../../master/master.ts';
import { withoutNames } from './word-evidence.ts';

export type RoutingEmbedder = Pick<Master, 'hasRoutingEmbedder' | 'embedForRouting'>;

/** Gives how near a text is to the request, from about 0 for unrelated to 1 for the same. */
export type Nearness = (text: string) => number;

const FILE = 'example-vectors';
const DIGEST_BYTES = 32;

/** Compares requests with examples by their meaning, or by their words while the embedder is missing. */
export class Similarity {
  readonly #embedder: RoutingEmbedder;
  readonly #cache: string;
  readonly #vectors = new Map<string, Float32Array>();

  constructor(embedder: RoutingEmbedder, cache: string) {
    this.#embedder = embedder;
    this.#cache = cache;
  }

  /** The `builtIn` texts are the same at every start and take seconds to embed, so their vectors are kept on disk. */
  async to(
    request: string,
    { builtIn, others }: { builtIn: string[]; others: string[] },
    signal: AbortSignal,
  ): Promise<Nearness> {
    if (!this.#embedder.hasRoutingEmbedder) return sharedWords(request);
    try {
      if (builtIn.some((text) => !this.#vectors.has(text))) await this.#load(builtIn, signal);
      const unknown = others.filter((text) => !this.#vectors.has(text));
      const [own = new Float32Array(), ...vectors] = await this.#embed(
        [request, ...unknown],
        signal,
      );
      this.#keep(unknown, vectors);
      return (text) => dot(own, this.#vectors.get(text));
    } catch {
      signal.throwIfAborted();
      return sharedWords(request);
    }
  }

  async #load(texts: string[], signal: AbortSignal): Promise<void> {
    const digest = createHash('sha256')
      .update(JSON.stringify(texts.map(withoutNames)))
      .digest();
    const file = join(this.#cache, FILE);
    const saved = await readFile(file).catch(() => Buffer.alloc(0));
    const width = (saved.length - DIGEST_BYTES) / Float32Array.BYTES_PER_ELEMENT / texts.length;
    if (digest.equals(saved.subarray(0, DIGEST_BYTES)) && Number.isInteger(width) && width > 0) {
      const all = new Float32Array(Uint8Array.from(saved.subarray(DIGEST_BYTES)).buffer);
      this.#keep(
        texts,
        texts.map((_, index) => all.subarray(index * width, (index + 1) * width)),
      );
      return;
    }
    const vectors = await this.#embed(texts, signal);
    this.#keep(texts, vectors);
    const partial = `${file}.${process.pid}`;
    // A cache that can't be written only costs the next start its speed.
    await mkdir(this.#cache, { recursive: true, mode: 0o700 })
      .then(() =>
        writeFile(partial, [digest, ...vectors.map(({ buffer }) => new Uint8Array(buffer))]),
      )
      .then(() => rename(partial, file))
      .catch(() => undefined);
  }

  #keep(texts: string[], vectors: Float32Array[]): void {
    for (const [index, vector] of vectors.entries()) this.#vectors.set(texts[index] ?? '', vector);
  }

  async #embed(texts: string[], signal: AbortSignal): Promise<Float32Array[]> {
    return (await this.#embedder.embedForRouting(texts.map(withoutNames), signal)).map((vector) => {
      const length = Math.hypot(...vector) || 1;
      return vector.map((value) => value / length);
    });
  }
}

function dot(a: Float32Array, b: Float32Array | undefined): number {
  return b ? a.reduce((sum, value, index) => sum + value * (b[index] ?? 0), 0) : 0;
}

function sharedWords(request: string): Nearness {
  const stems = (text: string): Set<string> =>
    new Set(contentWords(text).map((word) => word.replace(/(?<=\p{L}{3})(ing|ed|es|e|s)$/u, '')));
  const own = stems(request);
  return (text) => {
    const other = stems(text);
    return own.intersection(other).size / Math.sqrt(Math.max(1, own.size * other.size));
  };
}
