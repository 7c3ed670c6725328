import { Entry } from './timer-entries.ts';
import type { Db } from './db.ts';
import { RungMarks } from './rung-marks.ts';

export class TimerRows {
  readonly rung: RungMarks;
  readonly #db: Db;

  constructor(db: Db) {
    this.#db = db;
    this.rung = new RungMarks(db.memory ? undefined : db.name);
  }

  all(): Entry[] {
    const rows = this.#db.prepare<[], string>('SELECT entry FROM timers').pluck().all();
    return rows.map((json) => Entry.parse(JSON.parse(json)));
  }

  set(id: string, entry: Entry | null): void {
    if (entry)
      this.#db
        .prepare('INSERT OR REPLACE INTO timers (id, entry) VALUES (?, ?)')
        .run(id, JSON.stringify(entry));
    else this.#db.prepare('DELETE FROM timers WHERE id = ?').run(id);
  }
}
