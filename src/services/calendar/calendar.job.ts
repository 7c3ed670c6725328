// All parsing of calendars happens here, off the daemon's thread. Each task loads only what it needs.
import { serveJob } from '../../lib/processes/offload.ts';
import { CHANGED_ELSEWHERE } from './conflict.ts';
import type { Editing } from './ical/edit.ts';
import { asLaterRevision, gistOf, putEntry, takeEntry, type EntryIn } from './ical/entries.ts';
import type { Reading } from './reading.ts';

const TASKS = {
  read: async (reading: Reading) => (await import('./reading.ts')).readEvents(reading),
  edit: async (editing: Editing) => (await import('./ical/edit.ts')).edited(editing),
  take: takeEntry,
  /** Gives the file's new content, and the entry as it then reads. */
  put(given: { file: EntryIn; expected: string | null; entry: string | null }) {
    const { file, expected, entry } = given;
    if (takeEntry(file) !== expected) throw new Error(CHANGED_ELSEWHERE);
    const content = putEntry(file, entry);
    return { content, stored: takeEntry({ ...file, bytes: Buffer.from(content ?? '') }) };
  },
  revise: ({ text, current }: { text: string; current: string | null }) =>
    asLaterRevision(text, current),
  gists: (texts: (string | null)[]) => texts.map(gistOf),
};

export type Tasks = typeof TASKS;

await serveJob(({ task, input }: { task: keyof Tasks; input: never }) => TASKS[task](input));
