// Compares the built `jarvis calendar` with a peer on a folder of calendars. docs/calendar.md has the method.
import { execFile } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { z } from 'zod';

const Expected = z.record(
  z.string(),
  z.object({ from: z.string(), days: z.int(), starts: z.array(z.string()) }),
);
const Events = z.array(z.object({ start: z.string(), allDay: z.boolean() }));

const [folder] = process.argv.slice(2);
if (!folder) throw new Error('Usage: npm run bench:calendars -- FOLDER');
const expected = Expected.parse(JSON.parse(await readFile(join(folder, 'expected.json'), 'utf8')));

/** Gives the starts that the first list has more often than the second. */
function beyond(starts: string[], others: string[]): string[] {
  const left = [...others];
  return starts.filter((start) => {
    const at = left.indexOf(start);
    if (at >= 0) left.splice(at, 1);
    return at < 0;
  });
}

const some = (starts: string[]): string => `${starts.length} (${starts.slice(0, 3).join(' ')})`;

let agreed = 0;
for (const [name, { from, days, starts }] of Object.entries(expected)) {
  const options = ['--json', '--from', from, '--days', String(days), '--file', join(folder, name)];
  const { stdout, stderr } = await promisify(execFile)(
    join(import.meta.dirname, '../bin/jarvis'),
    ['calendar', ...options],
    { env: { ...process.env, TZ: 'UTC' }, maxBuffer: 100_000_000 },
  ).catch((error: unknown) => ({ stdout: '[]', stderr: String(error) }));
  const found = Events.parse(JSON.parse(stdout)).map(({ start, allDay }) =>
    allDay ? `${start}T00:00` : start.slice(0, 16),
  );
  const [missing, extra] = [beyond(starts, found), beyond(found, starts)];
  if (missing.length + extra.length === 0) agreed++;
  else console.log(`${name}: missing ${some(missing)}, extra ${some(extra)}`);
  if (stderr) console.log(`${name} warns: ${stderr.trim()}`);
}
const total = Object.keys(expected).length;
console.log(`${agreed} of ${total} calendars agree (${((100 * agreed) / total).toFixed(1)}%).`);
