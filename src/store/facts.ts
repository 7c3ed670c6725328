import type { Db } from './database.ts';

type Name =
  | 'conversation'
  | 'ritual'
  | 'model'
  | 'forgetting'
  | 'ducked'
  | 'welcome'
  | 'floor'
  | 'revival'
  | 'intents';

/** The few single values that outlive a restart. */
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
    this.#db.prepare('INSERT OR REPLACE INTO facts (name, value) VALUES (?, ?)').run(name, value);
  }

  clear(name: Name): void {
    this.#db.prepare('DELETE FROM facts WHERE name = ?').run(name);
  }
}
