import { Cron } from 'croner';
import { attempt } from '../system/errors.ts';
import { instantOf, localOf } from '../time/due.ts';

/** It runs on wall-clock times, written as if in UTC, so that changes of the clocks follow the same rule as alarms. */
const onWall = (pattern: string): Cron => new Cron(pattern, { utcOffset: 0 });

/** Five fields that name a time which comes. */
export function isCron(pattern: string): boolean {
  return (
    pattern.trim().split(/\s+/).length === 5 && Boolean(attempt(() => onWall(pattern).nextRun()))
  );
}

export function nextRun(pattern: string, zone: string, after: number): number {
  const cron = onWall(pattern);
  for (
    let wall: Date | null = new Date(`${localOf(after, zone).toString()}Z`);
    (wall = cron.nextRun(wall));
  ) {
    const instant = instantOf(localOf(wall.getTime(), 'UTC'), zone);
    if (instant > after) return instant;
  }
  return Infinity;
}
