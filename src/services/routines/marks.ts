import type { Routine } from '../manifests/schedule.ts';
import type { Mark } from '../../store/routine-log.ts';
import type { Now } from '../time/clock.ts';
import { mayHaveJumped, SAME_DAY_MS, setBackSince, SLACK_MS } from '../time/wrong-clock.ts';
import { nextRun, runsEveryHour } from './cron.ts';

/** After a temporary failure, a run waits this long before each further try. */
export const RETRY_WAITS_MS = [30_000, 120_000, 480_000, 1_800_000, 3_600_000];

type Timing = Pick<Routine, 'cron' | 'enabled' | 'timezone'>;

export interface Look {
  /** This is left out when the stored mark still holds. */
  mark?: Mark;
  /** This is set when the routine must run now. It counts the failed tries and the tokens that they spent. */
  run?: { tries: number; tokens: number };
}

/** Decides whether a routine is due. However many times were missed, it is due once. */
export function look(routine: Timing, stored: Mark | undefined, now: Now): Look {
  const zone = routine.timezone ?? now.zone;
  const cron = routine.enabled ? routine.cron : 'paused';
  const fresh: Mark = {
    cron,
    zone,
    ms: now.ms,
    uptimeMs: now.uptimeMs,
    boot: now.boot,
    ran: false,
  };
  if (stored?.cron !== cron) return { mark: fresh };
  if (!routine.enabled) return {};

  const mark = corrected(stored, fresh, zone) ?? (stored.zone ? stored : { ...stored, zone });
  if (dueAt(mark, zone) <= now.ms)
    return { mark: { ...fresh, ran: true, before: mark.before }, run: { tries: 0, tokens: 0 } };
  const { retry } = mark;
  // A wait that has grown longer than it can be means that the clock was set back.
  if (retry && (retry.at <= now.ms || retry.at - now.ms > Math.max(...RETRY_WAITS_MS) + SLACK_MS))
    return { mark: { ...mark, retry: undefined }, run: retry };
  return mark === stored ? {} : { mark };
}

/** Gives the time of the next run, ignoring retries. */
export function nextRunOf(routine: Timing, stored: Mark | undefined, now: Now): number {
  const mark = look(routine, stored, now).mark ?? stored;
  const zone = routine.timezone ?? now.zone;
  return mark ? dueAt(mark, zone) : nextRun(routine.cron, zone, now.ms);
}

/** A day's 7:00 comes once, in whichever zone the user is by then. */
function dueAt({ cron, ms, zone: earlierZone, ran }: Mark, zone: string): number {
  const byInstant = nextRun(cron, zone, ms);
  if (!earlierZone || earlierZone === zone || runsEveryHour(cron)) return byInstant;
  const byWallClock = nextRun(cron, zone, ms, earlierZone);
  return ran ? byWallClock : Math.min(byWallClock, byInstant);
}

/** Gives a new mark if the system clock has been changed, or undefined when the stored one still holds. */
function corrected(mark: Mark, now: Mark, zone: string): Mark | undefined {
  if (mark.ms > now.ms && setBackSince(mark, now) > toleranceOf(mark, zone))
    return { ...now, before: { ms: mark.ms, zone: mark.zone, ran: mark.ran } };
  // It may be the earlier time that was wrong. A clock that jumps back to where it was has missed nothing.
  const { before } = mark;
  if (!before || now.ms < before.ms - SLACK_MS || !mayHaveJumped(mark, now)) return undefined;
  const isLate = dueAt(mark, zone) < now.ms - SLACK_MS;
  const uptimeMs = now.uptimeMs - (now.ms - before.ms);
  return isLate && before.ms > mark.ms ? { ...now, ...before, uptimeMs } : undefined;
}

/** Gives how far the clock may be set back before the routine goes by the new time. */
function toleranceOf({ cron, ms, ran }: Mark, zone: string): number {
  if (!ran) return SLACK_MS;
  if (!runsEveryHour(cron)) return SAME_DAY_MS;
  const next = nextRun(cron, zone, ms);
  return Math.min(SAME_DAY_MS, nextRun(cron, zone, next) - next + SLACK_MS);
}
