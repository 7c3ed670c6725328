import { mkdir, readFile, rename, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { contentWords } from 'agent-harness';
import { z } from 'zod';
import type { Master } from '../../master/master.ts';
import { withoutNames } from './word-evidence.ts';

export type RoutingEmbedder = Pick<Master, 'hasRoutingEmbedder' | 'embedForRouting'>;

/** Gives how near a text is to the request, from about 0 for unrelated to 1 for the same. */
export type Nearness = (text: string) => number;

export interface Comparison {
  nearness: Nearness;
  /** This is the request's vector. It is given only once every built-in text has one too. */
  vector?: Float32Array;
}

const FILE = 'example-vectors';
const Saved = z.map(z.string(), z.instanceof(Float32Array));
/** Embedding every example takes seconds, so a request waits for only this many. */
const MAX_WAITED_FOR = 150;
/** The embedder answers in order, so a request may have to wait for one batch of this size. */
const BATCH = 25;

/** Compares requests with examples by their meaning, or by their words while the embedder is missing. */
export class Similarity {
  readonly #embedder: RoutingEmbedder;
  readonly #cache: string;
  readonly #vectors = new Map<string, Float32Array>();
  #reading: Promise<void> | undefined;
  #isFilling = false;

  constructor(embedder: RoutingEmbedder, cache: string) {
    this.#embedder = embedder;
    this.#cache = cache;
  }

  /**
   * The vectors of the `builtIn` texts are kept on disk. Until they are all there, the texts at the front are embedded
   * at once and the rest in the background, so the likeliest must come first.
   */
  async to(
    request: string,
    { builtIn, others }: { builtIn: string[]; others: string[] },
    signal: AbortSignal,
  ): Promise<Comparison> {
    if (!this.#embedder.hasRoutingEmbedder) return { nearness: sharedWords(request) };
    try {
      await (this.#reading ??= this.#read());
      const isIncomplete = this.#missing(builtIn).length > 0;
      const needed = this.#missing([...builtIn.slice(0, MAX_WAITED_FOR), ...others]);
      const [own = new Float32Array(), ...vectors] = await this.#embed(
        [request, ...needed],
        signal,
      );
      this.#keep(needed, vectors);
      if (isIncomplete && !this.#isFilling) void this.#fill(builtIn);
      const nearness: Nearness = (text) => dot(own, this.#vectors.get(text));
      return isIncomplete ? { nearness } : { nearness, vector: own };
    } catch {
      signal.throwIfAborted();
      return { nearness: sharedWords(request) };
    }
  }

  vectorOf(text: string): Float32Array | undefined {
    return this.#vectors.get(text);
  }

  async #read(): Promise<void> {
    try {
      const saved = Saved.parse(deserialize(await readFile(join(this.#cache, FILE))));
      this.#keep([...saved.keys()], [...saved.values()]);
    } catch {
      // A cache that is missing or damaged is made again.
    }
  }

  async #fill(texts: string[]): Promise<void> {
    this.#isFilling = true;
    const missing = this.#missing(texts);
    try {
      while (missing.length > 0) {
        const batch = this.#missing(missing.splice(0, BATCH));
        this.#keep(batch, await this.#embed(batch));
      }
    } catch {
      // The embedder stops when Jarvis does. What it has done is saved, and a later request does the rest.
    }
    // A cache that can't be written only costs the next start its speed.
    await this.#save(texts).catch(() => undefined);
    this.#isFilling = false;
  }

  async #save(texts: string[]): Promise<void> {
    const wanted = new Set(texts);
    const file = join(this.#cache, FILE);
    const partial = `${file}.${process.pid}`;
    await mkdir(this.#cache, { recursive: true, mode: 0o700 });
    await writeFile(
      partial,
      serialize(new Map([...this.#vectors].filter(([text]) => wanted.has(text)))),
    );
    await rename(partial, file);
  }

  #missing(texts: string[]): string[] {
    return texts.filter((text) => !this.#vectors.has(text));
  }

  #keep(texts: string[], vectors: Float32Array[]): void {
    for (const [index, vector] of vectors.entries()) this.#vectors.set(texts[index] ?? '', vector);
  }

  async #embed(texts: string[], signal?: AbortSignal): Promise<Float32Array[]> {
    return (await this.#embedder.embedForRouting(texts.map(withoutNames), signal)).map((vector) => {
      const length = Math.hypot(...vector) || 1;
      return vector.map((value) => value / length);
    });
  }
}

export function dot(a: Float32Array, b: Float32Array | undefined): number {
  if (!b) return 0;
  let sum = 0;
  for (let at = 0; at < a.length; at++) sum += (a[at] ?? 0) * (b[at] ?? 0);
  return sum;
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
