import {
  accountsOf,
  calendarSettings as settings,
  type SkillDeclaration,
} from '../../src/skills/declaration-api.ts';
import { addIntent } from './intents/adding.ts';
import { readIntent, weekday } from './intents/reading.ts';

export default {
  settings,
  settingsPage: [
    { path: 'caldav.url', label: 'Calendar server (CalDAV address)', kind: 'text' },
    { path: 'caldav.user', label: 'Your name on the calendar server', kind: 'text' },
    { path: 'events.add_to', label: 'Calendar for new events', kind: 'text' },
    { path: 'events.minutes', label: 'Length of a new event, in minutes', kind: 'number' },
    { path: 'events.evolution', label: 'Read the calendars of GNOME and Evolution', kind: 'tick' },
  ],
  keys: ['CALDAV_PASSWORD'],
  // Whoever has a calendar's address can read it.
  secretAddresses: ['calendars'],
  destinations: ({ calendars, caldav }) => [
    ...calendars.flatMap((address, at) =>
      /^\w+:\/\//.test(address) ? { what: 'calendar', name: String(at + 1), address } : [],
    ),
    ...accountsOf({ caldav }).map(({ url }) => ({
      what: 'calendar',
      name: 'CalDAV',
      address: url,
    })),
  ],
  roles: { readsCalendars: 'read_calendar' },
  slots: { weekday },
  intents: { 'calendar.add': addIntent, 'calendar.read': readIntent },
} satisfies SkillDeclaration<typeof settings>;
