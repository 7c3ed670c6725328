// Changes or deletes an event in a calendar's text. Every line that the edit isn't about stays as it was.
import { isDeepStrictEqual } from 'node:util';
import { CHANGED_ELSEWHERE } from '../conflict.ts';
import * as ics from './document.ts';
import type { Component, Property } from './document.ts';
import { peopleOf, type EventFields } from './events.ts';
import { utc, WEEKDAYS } from './new-event.ts';
import { parseRule } from './rules.ts';
import {
  changesLaterOnes,
  occurrencesOf,
  repeats,
  sequenceOf,
  seriesIn,
  slotOf,
  valuesOf,
} from './series.ts';
import type { Occurrence } from './series.ts';
import { DAY, formatTime, midnightOf, parseTime, type Times } from './wall-time.ts';
import { Zones, type Time } from './zones.ts';

const TEXTS = { title: 'SUMMARY', place: 'LOCATION', notes: 'DESCRIPTION' } as const;

/** What is left out stays. An empty place or note is removed. */
export interface Edit {
  title?: string;
  place?: string;
  notes?: string;
  times?: Times;
}

export interface Editing {
  text: string;
  /** This is the occurrence as the user was shown it. */
  target: Pick<EventFields, 'uid' | 'slot' | 'start' | 'end' | 'people'>;
  isWholeSeries: boolean;
  edit: Edit | 'delete';
  zone: string;
  now: number;
}

/** Gives the new text, or null when no event is left in it. */
export function edited({ text, target, isWholeSeries, edit, zone, now }: Editing): string | null {
  const root = ics.parse(text);
  const zones = new Zones(root, zone);
  const [series, twin] = seriesIn(root).filter(({ uid }) => uid === target.uid);
  if (twin)
    throw new Error(
      "Another event has the same UID, so I can't change just this one. Use your calendar program.",
    );
  const span = { from: target.start, to: target.start + 1 };
  const occurrence =
    series &&
    occurrencesOf(series, zones, span, () => undefined).find(
      ({ slot, start, end }) =>
        slot === target.slot && start === target.start && end === target.end,
    );
  if (
    !occurrence ||
    !isDeepStrictEqual(peopleOf([series.main ?? [], series.changed].flat()), target.people)
  )
    throw new Error(CHANGED_ELSEWHERE);

  const editor = new Editor(root, zones, now, occurrence, series.changed);
  const main = series.main && repeats(series.main) ? series.main : undefined;
  if (edit === 'delete') {
    if (main && !isWholeSeries) editor.deleteOccurrence(main);
    else editor.deleteEvent(series.main ? target.uid : undefined);
  } else if (main && isWholeSeries) editor.changeSeries(main, edit);
  else editor.changeOccurrence(main, edit);
  return ics.componentsIn(root, 'VEVENT').length > 0
    ? ics.serialise(root, ics.newlineOf(text))
    : null;
}

class Editor {
  readonly #root: Component;
  readonly #zones: Zones;
  readonly #now: number;
  readonly #occurrence: Occurrence;
  readonly #exceptions: Component[];

  constructor(
    root: Component,
    zones: Zones,
    now: number,
    occurrence: Occurrence,
    exceptions: Component[],
  ) {
    this.#root = root;
    this.#zones = zones;
    this.#now = now;
    this.#occurrence = occurrence;
    this.#exceptions = exceptions;
  }

  /** With no UID, it deletes only the occurrence's own component, as for an invitation to one day of a series. */
  deleteEvent(uid: string | undefined): void {
    const all = ics.componentsIn(this.#root, 'VEVENT').filter((event) => ics.uidOf(event) === uid);
    ics.replace(this.#root, uid === undefined ? this.#revisions() : all, []);
  }

  deleteOccurrence(main: Component): void {
    const { event, isOwn } = this.#occurrence;
    ics.add(main, this.#slotLine('EXDATE', main));
    if (isOwn && !changesLaterOnes(event)) ics.replace(this.#root, this.#revisions(), []);
    this.#stamp(main, true);
  }

  changeOccurrence(main: Component | undefined, edit: Edit): void {
    const { event, isOwn, start, end, allDay } = this.#occurrence;
    if (main && isOwn && changesLaterOnes(event))
      throw new Error(
        "The later occurrences depend on this one, so I can't change it alone. Use your calendar program.",
      );
    const isNew = main !== undefined && !isOwn;
    const changed = isNew ? structuredClone(event) : event;
    if (isNew) {
      ics.remove(changed, 'RRULE', 'RDATE', 'EXRULE', 'EXDATE', 'RECURRENCE-ID');
      ics.add(changed, this.#slotLine('RECURRENCE-ID', main));
      ics.replace(this.#root, [main], [main, changed]);
    }
    if (isNew || edit.times) this.#setTimes(changed, edit.times ?? { start, end, allDay });
    setTexts(changed, edit);
    this.#stamp(changed, edit.times !== undefined);
  }

  changeSeries(main: Component, edit: Edit): void {
    const before = structuredClone(main);
    if (edit.times) this.#moveSeries(main, edit.times);
    setTexts(main, edit);
    this.#stamp(main, edit.times !== undefined);
    for (const event of this.#exceptions) {
      // An occurrence that was given its own title or place keeps it.
      setTexts(
        event,
        edit,
        (name) => ics.first(event, name)?.value === ics.first(before, name)?.value,
      );
      this.#stamp(event, edit.times !== undefined);
    }
  }

  /** Moves every occurrence as far as the target moves, with the deleted and changed ones. */
  #moveSeries(main: Component, times: Times): void {
    if (times.allDay !== this.#occurrence.allDay)
      throw new Error(
        "I can't switch a whole series between all day and a time of day. Delete it, and add it again.",
      );
    const { line, start } = this.#startOf(main);
    const shift = start.zone.toWall(times.start) - start.zone.toWall(this.#occurrence.start);
    const slotIn = (named: Property, text = named.value): number =>
      slotOf(this.#zones.read(named, text, start.zone), start);
    const move = (named: Property): void => {
      const values = valuesOf(named).map((value) =>
        value
          .split('/')
          .map((part) =>
            /^\+?P/i.test(part)
              ? part
              : formatTime({ ...start, wall: slotIn(named, part) + shift }),
          )
          .join('/'),
      );
      const kind = named.value.includes('/')
        ? ';VALUE=PERIOD'
        : start.form === 'date'
          ? ';VALUE=DATE'
          : '';
      const others = ics.withoutParameters(named.parameters, 'VALUE', 'TZID');
      ics.rewrite(named, values.join(), kind + zoneParameterOf(line, start) + others);
    };
    for (const rule of [...ics.all(main, 'RRULE'), ...ics.all(main, 'EXRULE')])
      if (rule.value.trim()) ics.rewrite(rule, movedRule(rule.value, start, shift));
    for (const event of this.#exceptions) {
      const [id, own] = [ics.first(event, 'RECURRENCE-ID'), ics.first(event, 'DTSTART')];
      if (!id) continue;
      // An occurrence that was moved by itself stays where it was put.
      const follows =
        own &&
        (changesLaterOnes(event) ||
          (own.value.includes('T') === id.value.includes('T') && slotIn(own) === slotIn(id)));
      if (follows) [own, ...ics.all(event, 'DTEND')].forEach(move);
      move(id);
    }
    [...ics.all(main, 'EXDATE'), ...ics.all(main, 'RDATE')].forEach(move);
    const wall = start.wall + shift;
    const days = start.zone.toWall(times.end) - start.zone.toWall(times.start);
    const begins = start.zone.toInstant(wall);
    const ends = times.allDay
      ? start.zone.toInstant(wall + days)
      : begins + times.end - times.start;
    this.#setTimes(main, { start: begins, end: ends, allDay: times.allDay });
  }

  /** The times are written in the zone that the event was in. */
  #setTimes(event: Component, { start, end, allDay }: Times): void {
    const line = ics.first(event, 'DTSTART');
    const old = line && this.#zones.read(line);
    const write = (name: string, instant: number): void => {
      const others = ics.withoutParameters(
        ics.first(event, name)?.parameters ?? '',
        'VALUE',
        'TZID',
      );
      const wall = (allDay ? this.#zones.user : old?.zone)?.toWall(instant) ?? instant;
      // The second pass of an hour that the clocks repeat can be named only in UTC.
      const isLocal = old?.form === 'local' && old.zone.toInstant(wall) === instant;
      if (allDay) ics.set(event, name, formatTime({ wall, form: 'date' }), `;VALUE=DATE${others}`);
      else if (line && isLocal)
        ics.set(
          event,
          name,
          formatTime({ wall, form: 'local' }),
          zoneParameterOf(line, old) + others,
        );
      else ics.set(event, name, utc(instant), others);
    };
    write('DTEND', end);
    write('DTSTART', start);
    ics.remove(event, 'DURATION');
    // Outlook goes by these, and not by the kind of the start.
    for (const name of ['X-MICROSOFT-CDO-ALLDAYEVENT', 'X-MICROSOFT-MSNCALENDAR-ALLDAYEVENT'])
      for (const flag of ics.all(event, name)) ics.rewrite(flag, String(allDay).toUpperCase());
  }

  #startOf(main: Component): { line: Property; start: Time } {
    const line = ics.first(main, 'DTSTART');
    if (!line) throw new Error("The series has no start, so I can't change it.");
    return { line, start: this.#zones.read(line) };
  }

  /** Names the occurrence in the same form as the series' start, as RFC 5545 requires. */
  #slotLine(name: string, main: Component): Property {
    const { line, start } = this.#startOf(main);
    const parameters = start.form === 'date' ? ';VALUE=DATE' : zoneParameterOf(line, start);
    return ics.property(name, formatTime({ ...start, wall: this.#occurrence.slot }), parameters);
  }

  /** An earlier revision of the occurrence would show again if it were left. */
  #revisions(): Component[] {
    const id = ics.wordOf(this.#occurrence.event, 'RECURRENCE-ID');
    return this.#exceptions.filter((event) => ics.wordOf(event, 'RECURRENCE-ID') === id);
  }

  #stamp(event: Component, isRescheduled: boolean): void {
    for (const name of ['DTSTAMP', 'LAST-MODIFIED']) ics.set(event, name, utc(this.#now), '');
    if (isRescheduled) ics.set(event, 'SEQUENCE', String(sequenceOf(event) + 1));
  }
}

const zoneParameterOf = ({ parameters }: Property, { form }: Time): string =>
  form === 'local' ? (/;\s*TZID=("[^"]*"|[^;])*/i.exec(parameters)?.[0] ?? '') : '';

function setTexts(
  event: Component,
  edit: Edit,
  applies: (name: string) => boolean = () => true,
): void {
  for (const field of ['title', 'place', 'notes'] as const) {
    const [name, text] = [TEXTS[field], edit[field]];
    if (text === undefined || !applies(name)) continue;
    if (text === '') ics.remove(event, name);
    else ics.set(event, name, ics.escape(text));
    // Other programs would go on showing their own copy of the old text.
    if (field === 'notes') ics.remove(event, 'X-ALT-DESC');
    if (field === 'place') ics.remove(event, 'X-APPLE-STRUCTURED-LOCATION');
  }
}

/** It throws for a rule that names days or hours in a way that can't move with the series. */
function movedRule(text: string, start: Time, shift: number): string {
  const { pattern } = parseRule(text);
  const days = (midnightOf(start.wall + shift) - midnightOf(start.wall)) / DAY;
  const [from, to] = [new Date(start.wall), new Date(start.wall + shift)];
  const weekdayOf = (date: Date): string => WEEKDAYS[(date.getUTCDay() + 6) % 7] ?? '';
  const moved: Record<string, [string, string]> = {
    BYMONTHDAY: [String(from.getUTCDate()), String(to.getUTCDate())],
    BYMONTH: [String(from.getUTCMonth() + 1), String(to.getUTCMonth() + 1)],
    ...(pattern.get('FREQ') === 'WEEKLY' && { BYDAY: [weekdayOf(from), weekdayOf(to)] }),
  };
  const isFixed = ([name, value]: [string, string]): boolean =>
    /^BY(HOUR|MINUTE|SECOND)$/.test(name)
      ? shift % DAY !== 0
      : name.startsWith('BY') && days !== 0 && moved[name]?.[0] !== value;
  if ([...pattern].some(isFixed))
    throw new Error(
      "That series repeats on set days or hours, so I can't move all of it there. Move one occurrence, or delete it and add it again.",
    );
  return text.replace(/(\w+)=([^;]+)/g, (whole, given: string, value: string) => {
    const name = given.toUpperCase();
    if (name !== 'UNTIL') return days !== 0 && moved[name] ? `${name}=${moved[name][1]}` : whole;
    const { wall, form } = parseTime(value);
    const until =
      form === 'utc'
        ? start.zone.toInstant(start.zone.toWall(wall) + shift)
        : wall + (form === 'date' ? days * DAY : shift);
    return `UNTIL=${formatTime({ wall: until, form })}`;
  });
}
