import { createHash } from 'node:crypto';
import { readdirSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { attempt } from '../lib/errors.ts';
import type { Entry } from './timer-entries.ts';

/**
 * Records when something rang that the database couldn't move on. Each mark is the name of an empty
 * file, which a full disk still has room for.
 */
export class RungMarks {
  readonly #prefix: string | undefined;
  readonly #times = new Map<string, number>();

  /** With no database file, the marks last only as long as this process. */
  constructor(database?: string) {
    if (database === undefined) return;
    this.#prefix = `${database}.rung-`;
    const start = basename(this.#prefix);
    for (const name of attempt(() => readdirSync(dirname(database))) ?? []) {
      const [key, ms] = name.startsWith(start) ? name.slice(start.length).split('-') : [];
      if (key) this.#times.set(key, Math.max(Number(ms), this.#times.get(key) ?? 0));
    }
  }

  get(entry: Entry): number | undefined {
    return this.#times.get(keyOf(entry));
  }

  set(entry: Entry, ms: number): void {
    this.clear(entry);
    this.#times.set(keyOf(entry), Math.round(ms));
    this.#withFile(entry, (path) => {
      writeFileSync(path, '', { mode: 0o600, flush: true });
    });
  }

  clear(entry: Entry): void {
    this.#withFile(entry, rmSync);
    this.#times.delete(keyOf(entry));
  }

  #withFile(entry: Entry, change: (path: string) => void): void {
    const [prefix, ms] = [this.#prefix, this.get(entry)];
    if (prefix !== undefined && ms !== undefined)
      attempt(() => {
        change(`${prefix}${keyOf(entry)}-${ms}`);
      });
  }
}

function keyOf({ id, due }: Entry): string {
  const time = due.type === 'wall' ? due.local : due.type === 'span' && due.ms;
  return createHash('sha256').update(`${id} ${time}`).digest('hex').slice(0, 16);
}
