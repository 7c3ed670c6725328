// Groups a calendar's events into series, and works out when each occurrence is.
import { all, componentsIn, first, parameterOf, textOf, uidOf, wordOf } from './document.ts';
import type { Component, Property } from './document.ts';
import { expand, parseRule, type Rule } from './rules.ts';
import { DAY, HOUR, midnightOf, parseLength, Unreadable } from './wall-time.ts';
import type { Length, Written } from './wall-time.ts';
import type { Time, Zones } from './zones.ts';

/** No zone's offset moves by more than this within a few days. */
const CLOCK_CHANGE = 2 * HOUR;

/** This is an event with its changed occurrences. An invitation to one occurrence has no `main`. */
export interface Series {
  uid: string;
  main?: Component;
  changed: Component[];
}

/** It runs from one instant up to another. */
export interface Span {
  from: number;
  to: number;
}

export interface Occurrence {
  /** This component gives its title and its other fields. */
  event: Component;
  /** The component stands for this occurrence and no other. */
  isOwn: boolean;
  /** The series would have it at this wall time, in the zone of the series' start. */
  slot: number;
  start: number;
  end: number;
  allDay: boolean;
}

/** It is told what is wrong with an event, in words that follow the event's name. */
export type Warn = (event: Component, problem: string) => void;

interface Timing {
  start: Time;
  length: Length;
}

export const repeats = (event: Component): boolean =>
  [...all(event, 'RRULE'), ...all(event, 'RDATE')].some(({ value }) => value.trim() !== '');
export const sequenceOf = (event: Component): number => Number(wordOf(event, 'SEQUENCE')) || 0;
export const valuesOf = ({ value }: Property): string[] =>
  value.split(',').filter((one) => one.trim() !== '');

export function changesLaterOnes(event: Component): boolean {
  const id = first(event, 'RECURRENCE-ID');
  return id !== undefined && parameterOf(id, 'RANGE')?.toUpperCase() === 'THISANDFUTURE';
}

const instantOf = ({ wall, zone }: Time): number => zone.toInstant(wall);
const stampOf = (event: Component): string =>
  wordOf(event, 'LAST-MODIFIED') || wordOf(event, 'DTSTAMP');
const byRevision = (a: Component, b: Component): number =>
  sequenceOf(a) - sequenceOf(b) || stampOf(a).localeCompare(stampOf(b));

export function seriesIn(root: Component): Series[] {
  const events = componentsIn(root, 'VEVENT');
  return [...Map.groupBy(events, (event) => uidOf(event) || event).values()].flatMap((group) => {
    const { mains = [], changed = [] } = Object.groupBy(group.toSorted(byRevision), (event) =>
      wordOf(event, 'RECURRENCE-ID') ? 'changed' : 'mains',
    );
    const uid = group[0] ? uidOf(group[0]) : '';
    const latest = mains.at(-1);
    // Where neither is a later revision, a careless program has given different events one UID.
    const twins = new Map(
      mains
        .filter((one) => latest && byRevision(one, latest) === 0)
        .map((one) => [`${wordOf(one, 'DTSTART')} ${textOf(one, 'SUMMARY')}`, one]),
    );
    const [main, ...others] = twins.values();
    return [{ uid, main, changed }, ...others.map((one) => ({ uid, main: one, changed: [] }))];
  });
}

/** Gives the occurrences that overlap the span. One that takes no time counts if it starts within it. */
export function occurrencesOf(series: Series, zones: Zones, span: Span, warn: Warn): Occurrence[] {
  const reader = new SeriesReader(zones, warn);
  return reader
    .occurrences(series, span)
    .filter(({ start, end }) => start < span.to && (end > span.from || start >= span.from))
    .filter(({ event }) => !isCancelled(event) && !(series.main && isCancelled(series.main)))
    .map((occurrence) => reader.checked(occurrence));
}

const isCancelled = (event: Component): boolean => /^CANCELL?ED$/.test(wordOf(event, 'STATUS'));

/** Gives the wall time in a series that an EXDATE, an RDATE or a RECURRENCE-ID names. */
export function slotOf(time: Time, start: Time): number {
  // Exchange names a whole day by its local midnight, sometimes in UTC.
  if (start.form === 'date') return midnightOf(time.wall + (time.form === 'utc' ? 11 * HOUR : 0));
  if (time.form === 'date') return time.wall + start.wall - midnightOf(start.wall);
  return time.zone === start.zone ? time.wall : start.zone.toWall(instantOf(time));
}

class SeriesReader {
  readonly #zones: Zones;
  readonly #warn: Warn;
  readonly #unknownZones = new Map<Component, string>();

  constructor(zones: Zones, warn: Warn) {
    this.#zones = zones;
    this.#warn = warn;
  }

  occurrences({ main, changed }: Series, span: Span): Occurrence[] {
    const timing = main && this.#try(main, "can't be read", () => this.#timingOf(main));
    const changes = this.#changesOf(changed, timing);
    const own = [...changes].map(([slot, change]) =>
      this.#at(change, slot, change.start.wall, true),
    );
    if (!main || !timing) return own;
    if (!repeats(main) && changes.size === 0 && !first(main, 'EXDATE'))
      return [this.#at({ ...timing, event: main }, timing.start.wall, timing.start.wall, true)];

    const isDeleted = this.#deletionsOf(main, timing.start);
    const slotsIn = this.#slotsOf(main, timing);
    // From each change of "this and future" on, the series is shifted, and has that change's fields.
    const stretches = [
      { from: -Infinity, shift: 0, event: main, length: timing.length, start: timing.start },
      ...[...changes]
        .filter(([, { event }]) => changesLaterOnes(event))
        .sort(([a], [b]) => a - b)
        .map(([from, change]) => {
          const isAlike = (change.start.form === 'date') === (timing.start.form === 'date');
          const start = isAlike ? timing.start : change.start;
          return { ...change, start, from, shift: slotOf(change.start, start) - from };
        }),
    ];
    const usual = stretches.flatMap((stretch, at) => {
      const { start, length, shift } = stretch;
      const reach = length.days * DAY + length.ms + CLOCK_CHANGE;
      const from = Math.max(stretch.from, start.zone.toWall(span.from) - reach - shift);
      const next = stretches[at + 1]?.from ?? Infinity;
      const to = Math.min(next - 1, start.zone.toWall(span.to) + CLOCK_CHANGE - shift);
      return [...slotsIn(from, to, stretch.from, next)]
        .filter(([slot]) => !changes.has(slot) && !isDeleted(slot))
        .map(([slot, period]) =>
          this.#at({ ...stretch, length: period ?? length }, slot, slot + shift, false),
        );
    });
    // A change that carries its own copy of an older rule is left over from before the series was edited.
    const isLeftOver = ({ event, slot }: Occurrence): boolean =>
      repeats(event) &&
      sequenceOf(event) < sequenceOf(main) &&
      !slotsIn(slot, slot, slot, slot + 1).has(slot);
    return [...usual, ...own.filter((one) => !isDeleted(one.slot) && !isLeftOver(one))];
  }

  /** Warns of what matters only for an event that is shown. */
  checked(occurrence: Occurrence): Occurrence {
    const zone = this.#unknownZones.get(occurrence.event);
    if (zone)
      this.#warn(
        occurrence.event,
        `is in the unknown time zone "${zone.slice(0, 60)}", so I took its time as yours`,
      );
    return occurrence;
  }

  #at(
    { event, start: { zone, form }, length }: Timing & { event: Component },
    slot: number,
    wall: number,
    isOwn: boolean,
  ): Occurrence {
    const start = zone.toInstant(wall);
    const end = (length.days ? zone.toInstant(wall + length.days * DAY) : start) + length.ms;
    return { event, isOwn, slot, start, end, allDay: form === 'date' };
  }

  #try<T>(event: Component, consequence: string, work: () => T): T | undefined {
    try {
      return work();
    } catch (error) {
      if (!(error instanceof Unreadable)) throw error;
      this.#warn(event, `${consequence}: ${error.message}`);
      return undefined;
    }
  }

  /** A changed occurrence may leave out its start and its length, which are then the `usual` ones. */
  #timingOf(event: Component, usual?: Timing): Timing {
    const line = first(event, 'DTSTART');
    const start = line ? this.#zones.read(line) : usual?.start;
    if (!start) throw new Unreadable('it has no start');
    if (start.unknownZone) this.#unknownZones.set(event, start.unknownZone);
    const stated = this.#try(event, 'may end at another time', () => this.#lengthOf(event, start));
    const { days, ms } = stated ?? (line ? undefined : usual?.length) ?? { days: 0, ms: 0 };
    // An event that ends before it starts is taken to cover the time between the two.
    const wall = start.wall + Math.min(0, days * DAY + ms);
    const length = { days: Math.abs(days), ms: Math.abs(ms) };
    if (start.form !== 'date') return { start: { ...start, wall }, length };
    const wholeDays = Math.max(1, length.days + Math.ceil(length.ms / DAY));
    return { start: { ...start, wall: midnightOf(wall) }, length: { days: wholeDays, ms: 0 } };
  }

  #lengthOf(event: Component, start: Time): Length | undefined {
    const [line, duration] = [first(event, 'DTEND'), wordOf(event, 'DURATION')];
    if (!line?.value.trim()) return duration ? parseLength(duration) : undefined;
    const end = this.#zones.read(line, line.value, start.zone);
    if (start.form === 'date') return { days: 0, ms: end.wall - start.wall };
    if (end.form !== 'date') return { days: 0, ms: instantOf(end) - instantOf(start) };
    const midnight = Math.max(end.wall, midnightOf(start.wall) + DAY);
    return { days: 0, ms: start.zone.toInstant(midnight) - instantOf(start) };
  }

  /** The components come oldest first, so the latest revision of each occurrence stays. */
  #changesOf(changed: Component[], main?: Timing): Map<number, Timing & { event: Component }> {
    const entries = changed.flatMap((event) => {
      const line = first(event, 'RECURRENCE-ID');
      const entry = this.#try(event, "has a changed occurrence that can't be read", () => {
        if (!line) throw new Unreadable("it doesn't say which");
        const id = this.#zones.read(line, line.value, main?.start.zone);
        const slot = main ? slotOf(id, main.start) : instantOf(id);
        const usual = main && { ...main, start: { ...main.start, wall: slot } };
        const timing = this.#timingOf(event, usual ?? { start: id, length: { days: 0, ms: 0 } });
        return [slot, { ...timing, event }] as const;
      });
      return entry ? [entry] : [];
    });
    return new Map(entries);
  }

  #deletionsOf(main: Component, start: Time): (slot: number) => boolean {
    const times = all(main, 'EXDATE').flatMap((line) =>
      valuesOf(line).flatMap(
        (text) =>
          this.#try(main, 'may show on a day that was deleted', () =>
            this.#zones.read(line, text, start.zone),
          ) ?? [],
      ),
    );
    const slots = new Set(times.map((time) => slotOf(time, start)));
    const days = new Set(times.filter(({ form }) => form === 'date').map(({ wall }) => wall));
    return (slot) => slots.has(slot) || days.has(midnightOf(slot));
  }

  /**
   * Gives a function that lists the series' wall times, each with the length of its own period if it has one. Rules are
   * expanded from `from` to `to`. A period may be of any length, so listed times are given from `least` up to `next`.
   */
  #slotsOf(
    main: Component,
    { start }: Timing,
  ): (from: number, to: number, least: number, next: number) => Map<number, Length | undefined> {
    const MISSING = 'may be missing on some days';
    const rulesOf = (name: string, consequence: string): Rule[] =>
      all(main, name)
        .filter(({ value }) => value.trim() !== '')
        .flatMap(({ value }) => this.#try(main, consequence, () => parseRule(value)) ?? [])
        .map((rule) => (start.form === 'date' ? withoutTimes(rule) : rule));
    const [rules, exceptions] = [
      rulesOf('RRULE', MISSING),
      rulesOf('EXRULE', 'may show too often'),
    ];
    const lastOf = ({ until }: Rule): number => (until ? this.#lastOf(until, start) : Infinity);
    const timesOf = (rule: Rule, from: number, to: number): number[] =>
      this.#try(main, MISSING, () => expand(rule, start.wall, from, Math.min(to, lastOf(rule)))) ??
      [];
    // The start is the first of the count, even if no rule would give it.
    const isStartExtra =
      rules.some(({ count }) => count) &&
      rules.every(
        (rule) => timesOf({ ...rule, count: undefined }, start.wall, start.wall).length === 0,
      );
    const counted = rules
      .map((rule) => (isStartExtra && rule.count ? { ...rule, count: rule.count - 1 } : rule))
      .filter(({ count }) => count !== 0);
    // Deleting a series from its first occurrence on leaves a rule that ends before it starts.
    const isEmptied = rules.length > 0 && rules.every((rule) => lastOf(rule) < start.wall);
    const listed: [number, Length | undefined][] = [
      ...(isEmptied ? [] : [[start.wall, undefined] satisfies [number, undefined]]),
      ...all(main, 'RDATE').flatMap((line) =>
        valuesOf(line).flatMap((text) => {
          const date = this.#try(main, MISSING, () => this.#listedDate(line, text, start));
          return date ? [date] : [];
        }),
      ),
    ];
    return (from, to, least, next) => {
      const slots = new Map([
        ...counted
          .flatMap((rule) => timesOf(rule, from, to))
          .map((slot) => [slot, undefined] as const),
        ...listed.filter(([slot]) => slot >= least && slot < next),
      ]);
      for (const rule of exceptions) for (const slot of timesOf(rule, from, to)) slots.delete(slot);
      return slots;
    };
  }

  #listedDate(line: Property, text: string, start: Time): [number, Length | undefined] {
    const [begins = '', ends] = text.split('/');
    const time = this.#zones.read(line, begins, start.zone);
    if (ends === undefined || start.form === 'date') return [slotOf(time, start), undefined];
    if (/^\+?P/i.test(ends)) return [slotOf(time, start), parseLength(ends)];
    const ms = instantOf(this.#zones.read(line, ends, start.zone)) - instantOf(time);
    return [slotOf(time, start), { days: 0, ms: Math.max(0, ms) }];
  }

  /** Gives the last wall time that UNTIL allows. A date allows all of its day. */
  #lastOf({ wall, form }: Written, start: Time): number {
    if (form === 'date') return wall + DAY - 1000;
    const isPlainDay = start.form === 'date' && wall % DAY === 0;
    return form === 'utc' && !isPlainDay ? start.zone.toWall(wall) : wall;
  }
}

/** RFC 5545 says to ignore a rule's times of day when the event takes whole days. */
function withoutTimes(rule: Rule): Rule {
  const parts = [...rule.pattern].filter(([name]) => !/^BY(HOUR|MINUTE|SECOND)$/.test(name));
  return { ...rule, pattern: new Map(parts) };
}
