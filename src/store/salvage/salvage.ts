import {
  closeSync,
  existsSync,
  fsyncSync,
  openSync,
  readdirSync,
  renameSync,
  rmSync,
  statSync,
} from 'node:fs';
import { basename, dirname, join } from 'node:path';
import Database from 'better-sqlite3';
import { Exit, Problem } from '../../lib/errors.ts';
import { filesOf } from '../damage.ts';
import { Facts } from '../facts.ts';
import { Journal } from '../journal.ts';
import { isLackOfSpace } from '../reserve.ts';
import { copyRows } from './copy-rows.ts';
import { PageFile } from './page-file.ts';

const READY = '.salvaged';

const CONTENTS: Record<string, string> = {
  conversations: 'past conversations',
  messages: 'past conversations',
  turn_records: 'past conversations',
  timers: 'timers, alarms and reminders',
  changes: 'the undo history',
  activity: 'the activity log',
  approvals: 'your lasting approvals',
  usage: 'the count of tokens used',
  routine_marks: 'the record of routines',
  routine_runs: 'the record of routines',
  jobs: 'the results of background jobs',
  facts: 'what I keep between starts',
};

/** Gives an empty database the tables of this version, or of the newest. */
type CreateTables = (db: Database.Database, version: number | undefined) => void;

/**
 * Replaces a damaged database with one that has all its readable rows, and keeps the damaged file.
 * That file isn't touched until the new one is whole, so a kill or a full disk loses nothing.
 */
export function salvage(path: string, createTables: CreateTables): void {
  const draft = draftOf(path);
  const aside = `${path}.damaged-${new Date().toISOString().replace(/[-:.Z]/g, '')}`;
  try {
    using file = new PageFile(path);
    fill(draft, file, createTables, aside);
    renameSync(draft, aside + READY);
  } catch (cause) {
    rmSync(draft, { force: true });
    if (!isLackOfSpace(cause)) throw cause;
    const megabytes = Math.ceil(statSync(path).size / 1e6) + 5;
    throw new Problem(
      `The database is damaged, and the disk is too full to salvage it. Nothing was changed. Free ${megabytes} MB for ${dirname(path)}, and start Jarvis again.`,
      Exit.failed,
      { cause },
    );
  }
  finishSalvage(path);
}

/** Puts a finished copy in its place, or removes an unfinished one. Each step can be cut off and done again. */
export function finishSalvage(path: string): void {
  const folder = dirname(path);
  rmSync(draftOf(path), { force: true });
  const ready = readdirSync(folder).find(
    (name) => name.startsWith(`${basename(path)}.damaged-`) && name.endsWith(READY),
  );
  if (!ready) return;
  const aside = join(folder, ready.slice(0, -READY.length));
  flush(folder);
  for (const file of filesOf(path).filter(existsSync))
    renameSync(file, aside + file.slice(path.length));
  flush(folder);
  renameSync(aside + READY, path);
  flush(folder);
}

const draftOf = (path: string): string => `${path}.salvaging`;

function fill(draft: string, file: PageFile, createTables: CreateTables, aside: string): void {
  const db = new Database(draft);
  try {
    db.pragma('journal_mode = MEMORY');
    db.pragma('foreign_keys = OFF');
    db.pragma('secure_delete = ON');
    db.transaction(() => {
      createTables(db, file.version);
      const incomplete = copyRows(file, db);
      const facts = new Facts(db);
      if (incomplete.has('facts')) facts.set('incomplete', 'yes');
      if (incomplete.has('conversations') || incomplete.has('messages')) {
        adoptMessages(db);
        // A model refuses a history with a gap, and the gap may have held untrusted text.
        facts.clear('conversation');
      }
      // The latest change may be among the lost, and undo must not take an earlier one for it.
      if (incomplete.has('changes'))
        new Journal(db).record('salvage', {
          kind: 'irreversible',
          summary: 'Whatever was lost from the damaged database',
        });
      // It is stored, so that the user hears of it even if this start goes no further.
      facts.set('salvaged', reportOf(incomplete, aside));
    })();
  } finally {
    db.close();
  }
}

/** Messages whose conversation is lost get a new one, so that they can still be read. */
function adoptMessages(db: Database.Database): void {
  db.exec(`INSERT INTO conversations (id, started_at, system, tools, first_message)
    SELECT conversation, min(at), '[]', '[]', min(seq) FROM messages
    WHERE conversation NOT IN (SELECT id FROM conversations) GROUP BY conversation ORDER BY min(seq)`);
}

function reportOf(incomplete: Set<string>, aside: string): string {
  const parts = new Set([...incomplete].map((table) => CONTENTS[table] ?? 'other records'));
  const loss =
    parts.size === 0
      ? 'Nothing was lost.'
      : `Some or all of these may be lost: ${[...parts].join('; ')}. Your notes and files are as they were.`;
  return `The database was damaged, so I set it aside as ${aside} and copied all that could be read into a new one. ${loss}`;
}

function flush(folder: string): void {
  const descriptor = openSync(folder, 'r');
  try {
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}
