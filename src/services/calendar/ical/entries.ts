// Takes one event out of a file that may hold many, and puts it back. Undo then concerns that event alone.
import { isUtf8 } from 'node:buffer';
import * as ics from './document.ts';
import type { Component } from './document.ts';

export interface EntryIn {
  /** These are left out when the file doesn't exist. */
  bytes?: Uint8Array;
  uid: string;
  /** An `item` of a folder and Jarvis's `own` file exist only for their events, so each goes with the last of them. */
  role: 'item' | 'own' | 'shared';
}

/** Some programs fold a line in the middle of a character. */
export function withWholeCharacters(given: Uint8Array): Buffer {
  const bytes = Buffer.from(given.buffer, given.byteOffset, given.length);
  if (isUtf8(bytes)) return bytes;
  const joined = bytes.toString('latin1').replace(/\r?\n[ \t](?=[\x80-\xbf])/g, '');
  return isUtf8(Buffer.from(joined, 'latin1')) ? Buffer.from(joined, 'latin1') : bytes;
}

function open(bytes: Uint8Array | undefined): { root: Component; text: string } {
  const whole = withWholeCharacters(bytes ?? Buffer.of());
  if (!isUtf8(whole) || whole.includes(0))
    throw new Error(
      "The calendar's file isn't in UTF-8, so changing it could garble it. Save it as UTF-8 first.",
    );
  const text = whole.toString();
  const root = ics.parse(text);
  const calendars = ics.componentsIn(root, 'VCALENDAR');
  const isSound =
    calendars.length > 0 &&
    [...calendars, ...ics.componentsIn(root, 'VEVENT')].every(({ end }) => end);
  if (!isSound && text.trim() !== '')
    throw new Error("The calendar's file is cut off or is no ICS calendar, so I left it alone.");
  return { root, text };
}

const eventsIn = (root: Component, uid: string): Component[] =>
  ics.componentsIn(root, 'VEVENT').filter((event) => ics.uidOf(event) === uid);

/** Gives a calendar that holds only this event and its zones, or null if the file doesn't have it. */
export function takeEntry({ bytes, uid, role }: EntryIn): string | null {
  const { root, text } = open(bytes);
  const events = eventsIn(root, uid);
  if (events.length === 0) return null;
  if (role === 'item' && events.length === ics.componentsIn(root, 'VEVENT').length) return text;
  return entryOf(root, events, ics.newlineOf(text));
}

function entryOf(root: Component, events: Component[], newline: string): string {
  const lines = events.flatMap(({ children }) => children);
  const used = new Set(lines.map((line) => (ics.isComponent(line) ? '' : ics.zoneIdIn(line))));
  const zones = ics.componentsIn(root, 'VTIMEZONE').filter((zone) => used.has(ics.zoneIdOf(zone)));
  const entry = ics.calendarOf([...zones, ...events]);
  const [calendar] = ics.componentsIn(root, 'VCALENDAR');
  const ownZone = calendar && ics.first(calendar, 'X-WR-TIMEZONE');
  if (ownZone) ics.add(entry, ownZone);
  return ics.serialise(entry, newline);
}

/** Gives the file's new text with the entry in the place of the event, or null if the file should go. */
export function putEntry({ bytes, uid, role }: EntryIn, entry: string | null): string | null {
  const { root, text } = open(bytes);
  if (text.trim() === '') return entry;
  const newline = ics.newlineOf(text);
  const given = ics.parse(
    text.includes('\r') ? (entry ?? '') : (entry ?? '').replaceAll('\r\n', '\n'),
  );
  const present = new Set(ics.componentsIn(root, 'VTIMEZONE').map(ics.zoneIdOf));
  const zones = ics
    .componentsIn(given, 'VTIMEZONE')
    .filter((one) => !present.has(ics.zoneIdOf(one)));
  ics.replace(root, eventsIn(root, uid), [...zones, ...eventsIn(given, uid)]);
  const isEmpty = ['VEVENT', 'VTODO', 'VJOURNAL'].every(
    (name) => ics.componentsIn(root, name).length === 0,
  );
  return role !== 'shared' && isEmpty ? null : ics.serialise(root, newline);
}

/** Guests' programs ignore an update unless its SEQUENCE is above the one that they have. */
export function asLaterRevision(text: string, current: string | null): string {
  const root = ics.parse(text);
  const events = ics.componentsIn(root, 'VEVENT');
  const numbers = [...events, ...ics.componentsIn(ics.parse(current ?? ''), 'VEVENT')].map(
    (event) => Number(ics.wordOf(event, 'SEQUENCE')) || 0,
  );
  // A cancellation has used up one number of its own.
  const next = Math.max(...numbers) + (current === null ? 2 : 1);
  for (const event of events) ics.set(event, 'SEQUENCE', String(next));
  return ics.serialise(root, ics.newlineOf(text));
}

/** Sums up what a person would edit, in a way that survives a server's reordering and refolding. */
export function gistOf(text: string | null): string {
  const fields = ['SUMMARY', 'LOCATION', 'DESCRIPTION', 'DTSTART', 'DTEND', 'LAST-MODIFIED'];
  return ics
    .componentsIn(ics.parse(text ?? ''), 'VEVENT')
    .map((event) => fields.map((name) => ics.textOf(event, name, 10_000)).join('\n'))
    .sort()
    .join('\n');
}
