import { z } from 'zod';
import type { Facts } from '../../store/facts.ts';

const Pairs = z.array(z.tuple([z.number(), z.number()]));
type Pairs = z.infer<typeof Pairs>;

/**
 * Records which entry was replaced by which note, where their words might not show it. It holds digests
 * and no words. A pair counts only while its note exists, so undo needn't know of it.
 */
export class Replacements {
  readonly #facts: Pick<Facts, 'get' | 'set'>;

  constructor(facts: Pick<Facts, 'get' | 'set'>) {
    this.#facts = facts;
  }

  of(older: number): number[] {
    return this.#all().flatMap(([from, to]) => (from === older ? to : []));
  }

  /** What the older entries had replaced leads to the new note too. */
  add(older: number[], newer: number): void {
    const all = this.#all();
    const earlier = all.flatMap(([from, to]) => (older.includes(to) ? from : []));
    const added = [...new Set([...older, ...earlier])].filter((from) => from !== newer);
    this.#save([...all, ...added.map((from): Pairs[number] => [from, newer])]);
  }

  keepOnly(exists: (digest: number) => boolean): void {
    this.#save(this.#all().filter((pair) => pair.every(exists)));
  }

  #all(): Pairs {
    return Pairs.parse(JSON.parse(this.#facts.get('replacements') ?? '[]'));
  }

  #save(pairs: Pairs): void {
    this.#facts.set('replacements', JSON.stringify(pairs));
  }
}
