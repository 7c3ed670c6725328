import { Cron } from 'croner';
import { attempt } from '../../lib/errors.ts';
import { instantOf, localOf } from '../time/due.ts';

/** Cron is given wall-clock times written as if in UTC, so that clock changes follow the same rule as for alarms. */
const onWall = (pattern: string): Cron => new Cron(pattern, { utcOffset: 0 });

/** Checks that the pattern has five fields and names a time that will come. */
export function isCron(pattern: string): boolean {
  return (
    pattern.trim().split(/\s+/).length === 5 && Boolean(attempt(() => onWall(pattern).nextRun()))
  );
}

/** An hourly routine goes by elapsed time, so that travelling west doesn't pause it for hours. */
export const runsEveryHour = (pattern: string): boolean => /^\s*\S+\s+\*/.test(pattern);

/** Gives the first run after a moment. With `zoneThen`, it is the first after what the wall clock showed there. */
export function nextRun(pattern: string, zone: string, after: number, zoneThen = zone): number {
  const cron = onWall(pattern);
  for (
    let wall: Date | null = new Date(`${localOf(after, zoneThen).toString()}Z`);
    (wall = cron.nextRun(wall));
  ) {
    const instant = instantOf(localOf(wall.getTime(), 'UTC'), zone);
    if (instant > after || zoneThen !== zone) return instant;
  }
  return Infinity;
}
