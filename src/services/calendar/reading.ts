// Turns the contents of calendars into events. It runs on a thread.
import { readdir } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { throwIfBug } from 'agent-harness/bugs';
import { explain } from '../../lib/errors.ts';
import { readStart } from '../../lib/files/read-start.ts';
import { decodeText } from '../../lib/text/text.ts';
import { withWholeCharacters } from './ical/entries.ts';
import { EventList } from './ical/events.ts';
import type { Span } from './ical/series.ts';
import { isEventFile } from './local-calendars.ts';
import { MAX_BYTES, type Calendar } from './types.ts';

const MAX_FILES = 50_000;

export interface Reading {
  /** A calendar on the network comes with the `bytes` that its server sent. */
  sources: { calendar: Calendar; bytes?: Uint8Array }[];
  span: Span;
  zone: string;
}

export type Read = Pick<EventList, 'events' | 'warnings'> | { error: string };

export async function readEvents({ sources, span, zone }: Reading): Promise<Read[]> {
  const all: Read[] = [];
  for (const { calendar, bytes = Buffer.of() } of sources) {
    const list = new EventList(span, zone);
    try {
      await fill(list, calendar, bytes);
      all.push({ events: list.events, warnings: list.warnings });
    } catch (error) {
      throwIfBug(error);
      all.push({ error: explain(error) });
    }
  }
  return all;
}

const textIn = (bytes: Uint8Array): string => decodeText(withWholeCharacters(bytes), 'It');

async function textAt(path: string): Promise<string> {
  const { bytes, size } = await readStart(path, MAX_BYTES);
  if (size > MAX_BYTES) throw new Error(`${path} is over the limit of 20 MB.`);
  return textIn(bytes);
}

async function fill(list: EventList, calendar: Calendar, bytes: Uint8Array): Promise<void> {
  switch (calendar.kind) {
    case 'file':
      list.add(calendar.path, await textAt(calendar.path));
      return;
    case 'folder':
      return addFolder(list, calendar.path);
    case 'cache':
      list.add(calendar.path, (await import('./evolution-cache.ts')).cachedCalendar(calendar.path));
      return;
    case 'feed':
      if (bytes.length === 0) throw new Error('Its server sent nothing.');
      list.add('', textIn(bytes));
      return;
    case 'server':
      return addAnswer(list, calendar, bytes);
  }
}

async function addFolder(list: EventList, folder: string): Promise<void> {
  const names = (await readdir(folder)).filter(isEventFile).sort();
  if (names.length > MAX_FILES) throw new Error(`${folder} has over 50,000 files.`);
  for (const path of names.map((name) => join(folder, name)))
    try {
      list.add(path, await textAt(path));
    } catch (error) {
      throwIfBug(error);
      if (list.isFull) throw error;
      list.warn(`The file ${basename(path)} can't be read: ${explain(error)}`);
    }
}

async function addAnswer(
  list: EventList,
  { name, url }: { name: string; url: string },
  bytes: Uint8Array,
): Promise<void> {
  const { resourcesIn, textAt: property } = await import('./multistatus.ts');
  for (const { href, properties } of resourcesIn(Buffer.from(bytes).toString())) {
    const [item = '', text] = [URL.parse(href, url)?.href, property(properties, 'calendar-data')];
    if (text?.includes('BEGIN:')) list.add(item, text);
    else if (item.replace(/\/?$/, '/') !== url)
      list.warn(`The server withheld some events of ${name}.`);
  }
}
