// Adds, changes and deletes events so that each can be undone.
import { hash, randomUUID } from 'node:crypto';
import { join } from 'node:path';
import type { Undo } from '../undo/undo.ts';
import { CHANGED_ELSEWHERE } from './conflict.ts';
import type { EventStore } from './event-store.ts';
import type { Edit } from './ical/edit.ts';
import { newEvent, type NewEvent } from './ical/new-event.ts';
import type { OnThread } from './thread.ts';
import type { Calendar, CalendarEvent, Location, Snapshot } from './types.ts';

/** A write isn't cut off when the user cancels, since nobody would then know whether it was made. */
const WRITE_MS = 45_000;
/** This stands for an event that someone else changed while Jarvis was down. No real text equals it. */
const SOMEONE_ELSES = 'changed elsewhere';

/** The journal stores this, as JSON, with each edit. */
interface Key {
  id: string;
  location: Location;
  /** Undoing the edit writes to these people again. */
  people: string[];
  /** After a crash, these digests tell whether what is stored is Jarvis's own work. */
  gists: string[];
}

export interface Acting {
  turn: string;
  signal: AbortSignal;
  now: { ms: number; zone: string };
  /** The user is told this after an undo. */
  undone: string;
}

export class EventChanges {
  readonly #store: EventStore;
  readonly #onThread: OnThread;
  readonly #track;
  /**
   * While an edit is under way, undo sees only what the edit started from and what it stored. If it read the calendar
   * again, it could take someone else's change for Jarvis's, and later reverse it.
   */
  readonly #underWay = new Map<string, Snapshot>();
  /** An undo first compares the event with what the edit left. It then writes only over that very version. */
  readonly #compared = new Map<string, Snapshot>();

  constructor(store: EventStore, onThread: OnThread, track: Undo['track']) {
    this.#store = store;
    this.#onThread = onThread;
    this.#track = track<string | null>('event', {
      read: (key, isAfterCrash) => this.#read(key, isAfterCrash),
      write: (key, text) => this.#write(key, text),
      warning(key) {
        const { people } = parseKey(key);
        return people.length > 0 ? `This may send an update to:\n${people.join('\n')}` : undefined;
      },
    });
  }

  /** Gives the new event's UID. */
  async add(calendar: Calendar, event: Omit<NewEvent, 'uid'>, acting: Acting): Promise<string> {
    const uid = randomUUID();
    const text = newEvent({ ...event, uid }, acting.now.zone, acting.now.ms);
    await this.#apply(
      locationOf(calendar, uid, newItemIn(calendar, uid)),
      { text: null },
      text,
      [],
      acting,
    );
    return uid;
  }

  async edit(
    event: CalendarEvent,
    isWholeSeries: boolean,
    edit: Edit | 'delete',
    acting: Acting,
  ): Promise<void> {
    const { calendar, item, uid, slot, start, end, people } = event;
    const { signal, now } = acting;
    const location = locationOf(calendar, uid, item);
    const before = await this.#store.get(location, signal);
    if (before.text === null) throw new Error(CHANGED_ELSEWHERE);
    const target = { uid, slot, start, end, people };
    const editing = { text: before.text, target, isWholeSeries, edit, zone: now.zone, now: now.ms };
    await this.#apply(
      location,
      before,
      await this.#onThread('edit', editing, signal),
      event.guests,
      acting,
    );
  }

  async #apply(
    location: Location,
    before: Snapshot,
    to: string | null,
    people: string[],
    { turn, signal, undone }: Acting,
  ): Promise<void> {
    const gists = await this.#gistsOf([before.text, to], signal);
    signal.throwIfAborted();
    const key = JSON.stringify({ id: randomUUID(), location, people, gists } satisfies Key);
    this.#underWay.set(key, before);
    try {
      await this.#track({ turn, key, to, undone });
    } finally {
      this.#underWay.delete(key);
    }
  }

  async #gistsOf(texts: (string | null)[], signal: AbortSignal): Promise<string[]> {
    return (await this.#onThread('gists', texts, signal)).map((gist) => hash('sha256', gist));
  }

  async #read(key: string, isAfterCrash = false): Promise<string | null> {
    const known = this.#underWay.get(key);
    if (known) return known.text;
    const [{ location, gists }, signal] = [parseKey(key), AbortSignal.timeout(WRITE_MS)];
    const stored = await this.#store.get(location, signal);
    if (!isAfterCrash) {
      this.#compared.set(key, stored);
      return stored.text;
    }
    const [gist = ''] = await this.#gistsOf([stored.text], signal);
    return gists.includes(gist) ? stored.text : SOMEONE_ELSES;
  }

  async #write(key: string, text: string | null): Promise<void> {
    const [{ location, people }, signal] = [parseKey(key), AbortSignal.timeout(WRITE_MS)];
    const before = this.#underWay.get(key);
    if (before) {
      this.#underWay.set(key, await this.#store.put(location, before, text, signal));
      return;
    }
    const compared = this.#compared.get(key);
    this.#compared.delete(key);
    if (!compared) throw new Error(CHANGED_ELSEWHERE);
    const restored =
      text !== null && people.length > 0
        ? await this.#onThread('revise', { text, current: compared.text }, signal)
        : text;
    await this.#store.put(location, compared, restored, signal);
  }
}

const parseKey = (key: string): Key => JSON.parse(key) as Key;

function newItemIn(calendar: Calendar, uid: string): string {
  if (calendar.kind === 'server') return `${calendar.url}${uid}.ics`;
  if (calendar.kind === 'feed') return calendar.address;
  return calendar.kind === 'folder' ? join(calendar.path, `${uid}.ics`) : calendar.path;
}

/** Throws if the event can't be changed. */
export function checkWritable({ name, readOnly }: Calendar, uid: string): void {
  if (readOnly) throw new Error(`The calendar ${name} ${readOnly}.`);
  if (uid === '')
    throw new Error(
      "That event has no UID, so I can't tell it from the others. Change it in your calendar program.",
    );
}

function locationOf(calendar: Calendar, uid: string, item: string): Location {
  checkWritable(calendar, uid);
  if (calendar.kind === 'server') return { kind: 'server', url: item, account: calendar.account };
  const role = calendar.kind === 'folder' ? 'item' : 'isOwn' in calendar ? 'own' : 'shared';
  return { kind: 'file', path: item, uid, role };
}
