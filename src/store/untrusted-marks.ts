// A turn that went to the background has messages in two conversations, and compaction has some in many. If only the
// conversation with the untrusted ones were deleted, what is left would look trusted. So the mark is kept as a fact.
import type { Db } from './db.ts';
import type { Facts } from './facts.ts';
import { HOUSEKEEPING } from './journal.ts';

const PREFIX = 'untrusted turn ';

/** A trigger does it, so that it is part of the deletion, whoever asks for that. It lasts as long as the connection. */
export function keepUntrustedMarks(db: Db): void {
  db.exec(`CREATE TEMP TRIGGER keep_untrusted_marks BEFORE DELETE ON main.conversations BEGIN
    INSERT OR IGNORE INTO facts (name, value)
      SELECT DISTINCT '${PREFIX}' || turn, 'yes' FROM messages AS deleted
      WHERE conversation = old.id AND body ->> 'untrusted' AND (turn = '${HOUSEKEEPING}'
        OR EXISTS (SELECT 1 FROM messages WHERE turn = deleted.turn AND conversation <> old.id));
  END`);
}

export function lostUntrustedMessages(facts: Facts, turn: string): boolean {
  return facts.get(`${PREFIX}${turn}`) !== undefined;
}
