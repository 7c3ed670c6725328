import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { z } from 'zod';
import { attempt } from '../lib/errors.ts';
import type { Db } from './db.ts';

type Name =
  | 'conversation'
  | 'question'
  | 'ritual'
  | 'first talk'
  | 'model'
  | 'forgetting'
  | 'replacements'
  | 'ducked'
  | 'dictations'
  | 'welcome'
  | 'floor'
  | 'revival'
  | 'intents'
  | 'cleaning'
  | 'shrink'
  | `untrusted turn ${string}`
  | 'sends'
  | 'salvaged'
  | 'incomplete';

/** These say where requests may go, so a file beside the database holds a copy of them. */
const PRIVACY_FACTS = ['model', 'floor'] as const;
const Copy = z.object({ model: z.string().optional(), floor: z.string().optional() });

/** `model` gets this value when damage may have taken the user's choice. */
export const LOST_CHOICE = '"lost"';

export const factsCopyOf = (database: string): string => `${database}.choices`;

/** Stores the few single values that outlive a restart. */
export class Facts {
  readonly #db: Db;

  constructor(db: Db) {
    this.#db = db;
  }

  get(name: Name): string | undefined {
    return this.#db
      .prepare<[string], string>('SELECT value FROM facts WHERE name = ?')
      .pluck()
      .get(name);
  }

  set(name: Name, value: string): void {
    this.#change(name, () => {
      this.#store(name, value);
    });
  }

  clear(name: Name): void {
    this.#change(name, () => this.#db.prepare('DELETE FROM facts WHERE name = ?').run(name));
  }

  /** Brings back from the copy what the database has lost. With no copy, it assumes the more private value. */
  restorePrivacy(): void {
    const copy = attempt(() =>
      Copy.parse(JSON.parse(readFileSync(factsCopyOf(this.#db.name), 'utf8'))),
    );
    const isIncomplete = this.get('incomplete') !== undefined;
    const cautious = { model: LOST_CHOICE, floor: 'network' };
    for (const name of PRIVACY_FACTS) {
      const stored = this.get(name);
      const value = copy?.[name] ?? stored ?? (isIncomplete && !copy ? cautious[name] : undefined);
      if (value !== undefined && value !== stored) this.#store(name, value);
    }
    if (isIncomplete) this.clear('incomplete');
    if (PRIVACY_FACTS.some((name) => this.get(name) !== copy?.[name]) || !copy) this.#writeCopy();
  }

  #store(name: Name, value: string): void {
    this.#db.prepare('INSERT OR REPLACE INTO facts (name, value) VALUES (?, ?)').run(name, value);
  }

  #change(name: Name, write: () => unknown): void {
    const isCopied = !this.#db.memory && PRIVACY_FACTS.some((other) => other === name);
    // The copy goes first, so that a kill can leave none but never an outdated one.
    if (isCopied) rmSync(factsCopyOf(this.#db.name), { force: true });
    write();
    if (isCopied) this.#writeCopy();
  }

  #writeCopy(): void {
    const copy = JSON.stringify({ model: this.get('model'), floor: this.get('floor') });
    attempt(() => {
      writeFileSync(factsCopyOf(this.#db.name), copy, { mode: 0o600, flush: true });
    });
  }
}
