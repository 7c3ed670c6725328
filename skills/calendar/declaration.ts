import {
  accountsOf,
  calendarSettings as settings,
  type SkillDeclaration,
} from '../../src/skills/declaration-api.ts';
import { addIntent } from './intents/adding.ts';
import { readIntent, weekday } from './intents/reading.ts';

export default {
  about: {
    title: 'Calendar',
    icon: 'CalendarDays',
    description: 'Reads, adds, moves and deletes your events.',
    page: 'calendars',
  },
  settings,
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
