// Lists the events of a calendar's text.
import { basename } from 'node:path';
import {
  all,
  componentsIn,
  first,
  isComponent,
  parameterOf,
  parse,
  textOf,
  wordOf,
} from './document.ts';
import type { Component, Property } from './document.ts';
import { occurrencesOf, repeats, seriesIn } from './series.ts';
import type { Occurrence, Series, Span } from './series.ts';
import type { Times } from './wall-time.ts';
import { Zones } from './zones.ts';

const MAX_EVENTS = 100_000;
const MAX_WARNINGS = 50;
/** Each rule is bounded, and this bounds a calendar that has many runaway rules. */
const MAX_WORK_MS = 20_000;
/** A damaged line that starts with one of these may have changed when the event is. */
const ABOUT_TIME = /^(DTEND|DURATION|RRULE|RDATE|EXDATE|EXRULE|RECURRENCE-ID)\b/i;

export interface EventFields extends Times {
  uid: string;
  title: string;
  place: string;
  notes: string;
  /** The event leaves its time free for others. */
  isFree: boolean;
  repeats: boolean;
  /** This occurrence of a series was changed by itself. */
  isException: boolean;
  /** These are the guests and the organiser of the whole series. */
  people: string[];
  /** These guests have said no to this occurrence. */
  declinedBy: string[];
  /** This tells the occurrences of one series apart. */
  slot: number;
}

export const titleOf = (event: Component): string => textOf(event, 'SUMMARY') || 'Untitled';

/** Gathers the events of the texts that make up one calendar, and warns of what can't be read. */
export class EventList {
  readonly events: (EventFields & { item: string })[] = [];
  readonly #warnings = new Set<string>();
  readonly #span: Span;
  readonly #zone: string;
  readonly #deadline = performance.now() + MAX_WORK_MS;

  constructor(span: Span, zone: string) {
    this.#span = span;
    this.#zone = zone;
  }

  get warnings(): string[] {
    const more = this.#warnings.size - MAX_WARNINGS;
    const told = [...this.#warnings].slice(0, MAX_WARNINGS);
    return more > 0 ? [...told, `There are ${more} more warnings.`] : told;
  }

  get isFull(): boolean {
    return this.events.length > MAX_EVENTS;
  }

  warn(sentence: string): void {
    this.#warnings.add(sentence);
  }

  /** `item` is the path or the address that the text came from. */
  add(item: string, text: string): void {
    const root = parse(text);
    if (text.trim() === '') this.warn(`The file ${basename(item)} is empty.`);
    const calendars = componentsIn(root, 'VCALENDAR');
    if (calendars.length + componentsIn(root, 'VEVENT').length === 0 && text.trim() !== '')
      throw new Error('It is not an ICS calendar.');
    if (calendars.some(({ end }) => !end))
      this.warn('A calendar is cut off, so events may be missing.');
    const zones = new Zones(root, this.#zone);
    const warn = (event: Component, problem: string): void => {
      this.warn(`The event "${titleOf(event)}" ${problem}.`);
    };
    for (const series of seriesIn(root)) {
      if (series.main && repeats(series.main) && performance.now() > this.#deadline) {
        warn(series.main, 'is left out, because its calendar takes too long to work out');
        continue;
      }
      const components = [series.main ?? [], series.changed].flat();
      const people = peopleOf(components);
      for (const event of components) {
        if (!event.end) warn(event, 'is cut off, so it may be wrong');
        if (hasDamagedTime(event)) warn(event, 'has a damaged line, so its times may be wrong');
      }
      for (const occurrence of occurrencesOf(series, zones, this.#span, warn))
        this.events.push({ ...fieldsOf(series, occurrence), people, item });
      if (this.isFull)
        throw new Error('It has over 100,000 events in that time. Ask for fewer days.');
    }
  }
}

const hasDamagedTime = ({ children }: Component): boolean =>
  children.some((line) => !isComponent(line) && line.name === '' && ABOUT_TIME.test(line.value));

function fieldsOf({ uid, main }: Series, occurrence: Occurrence): Omit<EventFields, 'people'> {
  const { event, start, end, allDay, slot } = occurrence;
  return {
    uid,
    title: titleOf(first(event, 'SUMMARY') ? event : (main ?? event)),
    place: textOf(event, 'LOCATION'),
    notes: textOf(event, 'DESCRIPTION', 500),
    start,
    end,
    allDay,
    isFree: wordOf(event, 'TRANSP') === 'TRANSPARENT',
    declinedBy: all(event, 'ATTENDEE')
      .filter((line) => parameterOf(line, 'PARTSTAT')?.toUpperCase() === 'DECLINED')
      .map(addressIn),
    repeats: main !== undefined && repeats(main),
    isException: event !== main,
    slot,
  };
}

const addressIn = ({ value }: Property): string =>
  value
    .trim()
    .replace(/^mailto:/i, '')
    .slice(0, 200);

/** A server writes to these people when the event changes: the guests, or the organiser if the user is a guest. */
export function peopleOf(events: Component[]): string[] {
  const lines = events
    .filter((event) => first(event, 'ATTENDEE'))
    .flatMap((event) => [...all(event, 'ORGANIZER'), ...all(event, 'ATTENDEE')]);
  return [...new Set(lines.map(addressIn))];
}
