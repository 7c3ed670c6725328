import { setImmediate as nextTick } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { callsOf, Message, readResult } from 'agent-harness';
import { z } from 'zod';
import type { Db } from '../../../../store/db.ts';
import { Facts } from '../../../../store/facts.ts';
import { attempt } from '../../../../lib/errors.ts';
import { HIDDEN_KEY } from '../../../../lib/secrets/keys.ts';
import type { Mask } from '../../../../lib/secrets/mask.ts';

const ROWS_AT_ONCE = 100;
const PAGE_END = /(\S*)…\n\[Cut: [^\n]*$/;
const FileInput = z.looseObject({ path: z.string() });

export interface Masking {
  mask: Mask;
  /** It takes a path as the model gave it, which may be relative. */
  isSecretFile: (path: string) => boolean;
  /** These undo copies were masked or left out of the export. */
  alteredCopies: string[];
}

/** Masks a copy of the database in place, and gives the names of the tables that changed. */
export async function maskDatabase(
  db: Db,
  { mask, isSecretFile, alteredCopies }: Masking,
): Promise<string[]> {
  const sql = `SELECT name FROM pragma_table_list WHERE schema = 'main' AND type = 'table' AND name NOT LIKE 'sqlite%' ORDER BY name`;
  const settle = db.prepare('UPDATE changes SET settled = 1 WHERE seq = ?');
  const withoutFiles = secretFileHider(mask, isSecretFile);
  const masked: string[] = [];
  // A card may show part of a secret file, and can't be told from any other.
  db.exec('DELETE FROM turn_records');
  for (const table of db.prepare<[], string>(sql).pluck().all()) {
    const rows = await maskTable(db, table, mask, table === 'messages' ? withoutFiles : undefined);
    if (rows.length > 0) masked.push(table);
    // Undoing these would write the mask over the real value.
    if (table === 'changes') for (const row of rows) settle.run(row);
  }
  db.prepare(
    `UPDATE changes SET settled = 1 WHERE change ->> 'earlier' IN (SELECT value FROM json_each(?))`,
  ).run(JSON.stringify(alteredCopies));
  // Claude refuses to go on with a conversation that was edited.
  if (masked.includes('messages') || masked.includes('conversations'))
    new Facts(db).clear('conversation');
  return masked;
}

/** Gives the rows that changed. It reads every column, so that one which is added later is covered too. */
async function maskTable(
  db: Db,
  table: string,
  mask: Mask,
  edit?: (value: unknown) => Promise<unknown>,
): Promise<number[]> {
  const next = db.prepare<[number], { rowNumber: number } & Record<string, unknown>>(
    `SELECT rowid AS rowNumber, * FROM "${table}" WHERE rowid > ? ORDER BY rowid LIMIT ${ROWS_AT_ONCE}`,
  );
  const changed = new Set<number>();
  for (let rows = next.all(-Infinity); rows.length > 0;) {
    const cells = rows.flatMap(({ rowNumber, ...row }) =>
      Object.entries(row).flatMap(([column, text]) =>
        typeof text === 'string' ? { rowNumber, column, value: parsed(text) } : [],
      ),
    );
    await mask.prepareFor(cells.flatMap(({ value }) => stringsIn(value)));
    for (const { rowNumber, column, value } of cells) {
      const masked = await mask.json(edit ? await edit(value) : value);
      if (isDeepStrictEqual(masked, value)) continue;
      changed.add(rowNumber);
      // Two approvals that differed only in a key become one.
      db.prepare(`UPDATE OR REPLACE "${table}" SET "${column}" = ? WHERE rowid = ?`).run(
        typeof masked === 'string' ? masked : JSON.stringify(masked),
        rowNumber,
      );
    }
    await nextTick();
    rows = next.all(rows.at(-1)?.rowNumber ?? Infinity);
  }
  return [...changed];
}

function parsed(text: string): unknown {
  return (/^[[{]/.test(text) ? attempt((): unknown => JSON.parse(text)) : undefined) ?? text;
}

function stringsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(stringsIn) : [];
}

/** Removes screenshots, and whatever was read from or written to a secret file. It must see the messages in order. */
function secretFileHider(
  mask: Mask,
  isSecretFile: Masking['isSecretFile'],
): (stored: unknown) => Promise<unknown> {
  const secretCalls = new Set<string>();
  return async (stored) => {
    if (typeof stored === 'string' || !Message.safeParse(stored).success) return stored;
    // The parsed message would lack any field that only another version knows.
    const message = structuredClone(stored) as Message;
    for (const call of message.role === 'assistant' ? callsOf(message.content) : []) {
      const input = FileInput.safeParse(call.input).data;
      const page =
        call.name === readResult.name && z.object({ id: z.string() }).safeParse(call.input);
      if (page && secretCalls.has(page.data?.id ?? '')) secretCalls.add(call.id);
      if (!input || !isSecretFile(input.path)) continue;
      secretCalls.add(call.id);
      for (const field of ['content', 'old', 'new']) if (field in input) input[field] = HIDDEN_KEY;
      call.input = input;
    }
    if (message.role !== 'assistant') delete message.images;
    if (message.role !== 'tool') return message;
    if (secretCalls.has(message.callId) && message.status === 'ok') {
      message.text = HIDDEN_KEY;
      delete message.rest;
    }
    // A key may lie across the cut between a result's first page and its rest.
    const [start, end] = [
      PAGE_END.exec(message.text.slice(-400))?.[1],
      message.rest?.match(/^\S+/)?.[0],
    ];
    if (start && end && (await mask.text(start + end)) !== start + end) mask.learn([start, end]);
    return message;
  };
}
