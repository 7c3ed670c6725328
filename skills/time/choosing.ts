// Finds the alarms and reminders that a loose description means.
import { z } from 'zod';
import { shareFound, time } from '../../src/skills/api.ts';
import { matching, Name } from './entries.ts';

export const Which = z.object({
  name: Name.optional().describe('Words from its name or its time, as list_reminders gives them'),
  kind: z.enum(['alarm', 'reminder']).optional(),
  when: Name.optional().describe('When it is set for, such as "7 am", "tomorrow" or "next"'),
});
export type Which = z.infer<typeof Which>;

export interface Chosen {
  entries: time.Entry[];
  period?: time.Period;
}

export const describe = (entry: time.Entry, now: time.Now): string =>
  `${time.nameOf(entry)}, ${time.sayDue(entry.due, now)}`;

/** `all` has the soonest first. */
export function choose(all: time.Entry[], { name, kind, when }: Which, now: time.Now): Chosen {
  const ofKind = all.filter((entry) => entry.kind === (kind ?? entry.kind));
  const named = matching(ofKind, name, (entry) => describe(entry, now));
  if (!when) return { entries: named };
  if (when === 'next') return { entries: named.slice(0, 1) };
  const period = time.periodOf(when, now);
  return {
    entries: named.filter((entry) => time.ringsIn(entry, period, now) !== undefined),
    period,
  };
}

/** When nothing fits, only these are worth offering: the only entry of its kind, or those with most of the name's words. */
export function nearMisses(all: time.Entry[], { name, kind }: Which, now: time.Now): time.Entry[] {
  const ofKind = choose(all, { kind }, now).entries;
  if (ofKind.length === 1) return ofKind;
  return name ? ofKind.filter(({ label }) => shareFound(name, label) > 0.5) : [];
}

/** Gives words such as "no reminders tomorrow". */
export function sayNone({ kind, name }: Which, period: time.Period | undefined): string {
  return ['no', kind ? `${kind}s` : 'alarms or reminders', name && `for "${name}"`, period?.said]
    .filter(Boolean)
    .join(' ');
}

/** A request about one day or time must not change the rest of a series. */
export function refusePartOfSeries({ entries, period }: Chosen, now: time.Now): void {
  const isWhole = ({ due }: time.Entry): boolean =>
    period?.isWeekday === true &&
    due.type === 'wall' &&
    due.repeat?.unit === 'week' &&
    (due.repeat.weekdays?.length ?? 1) === 1;
  const series = period?.days && entries.find((entry) => time.repeats(entry) && !isWhole(entry));
  if (series) throw oneDayError(series, now);
  if (period?.clock ?? period?.part) entries.forEach(refuseSeveralTimes);
}

export function refuseSeveralTimes(entry: time.Entry): void {
  if (entry.due.type === 'wall' && entry.due.repeat?.times)
    throw new Error(
      `The ${time.nameOf(entry)} rings several times a day, and I can't change just one. Cancel it by its name, and set it again.`,
    );
}

export const oneDayError = (series: time.Entry, now: time.Now): Error =>
  new Error(
    `The ${time.nameOf(series)} rings ${time.sayDue(series.due, now).replace(/, starting .*/, '')}, and I can't change just one day of it. To change the whole series, leave out the day.`,
  );
