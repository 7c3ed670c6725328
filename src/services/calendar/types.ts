import type { EntryIn } from './ical/entries.ts';
import type { EventFields } from './ical/events.ts';
import type { Account } from './settings.ts';

export const MAX_BYTES = 20_000_000;

/** This is one calendar, and where its events come from. */
export type Calendar = {
  name: string;
  /** Says why it can't be changed, in words that follow its name. */
  readOnly?: string;
} & (
  | { kind: 'file'; path: string; isOwn?: true }
  /** Each event is a file of its own, as khal and vdirsyncer keep them. */
  | { kind: 'folder'; path: string }
  /** This is Evolution's copy of the calendar at `copies`, a host and a path. */
  | { kind: 'cache'; path: string; copies?: string }
  | { kind: 'feed'; address: string }
  | { kind: 'server'; url: string; account: Account; isDefault?: boolean }
);

export interface CalendarEvent extends EventFields {
  calendar: Calendar;
  /** This is the path or the address that holds it. */
  item: string;
  /** These are its `people` without the user. */
  guests: string[];
  /** The user has said no to it, so it leaves them free. */
  isDeclined: boolean;
}

/** Says where one event is kept. Undo stores it. */
export type Location =
  | { kind: 'file'; path: string; uid: string; role: EntryIn['role'] }
  | { kind: 'server'; url: string; account: Account };

/** This is an event as it was stored at one moment. Its text is null if it wasn't there. */
export interface Snapshot {
  text: string | null;
  etag?: string;
}
