export { calendarsNamed, type Agenda } from './calendars.ts';
export { checkWritable } from './event-changes.ts';
export type { Edit } from './ical/edit.ts';
export { WEEKDAYS, type NewEvent } from './ical/new-event.ts';
export type { Span } from './ical/series.ts';
export type { Times } from './ical/wall-time.ts';
export type { Calendar, CalendarEvent } from './types.ts';
export { byDay, sayTimes } from './wording.ts';
