import type { Routine } from '../manifests/schedule.ts';
import type { RoutineRow } from '../../protocol/routines.ts';
import type { Mark } from '../../store/routine-log.ts';
import type { Now } from '../time/clock.ts';
import { nextRunOf } from './marks.ts';
import { PROFILES } from './profiles.ts';

export function rowOf(
  { name, folder, enabled, cadence, cron, timezone, profile, budget }: Routine,
  now: Now,
  mark?: Mark,
): RoutineRow {
  const zone = timezone ?? now.zone;
  const lane = PROFILES.get(profile)?.lane ?? '';
  return {
    name,
    folder,
    enabled,
    cadence,
    cron,
    timezone: zone,
    profile,
    lane,
    budget: budget ?? null,
    nextAt: enabled ? nextRunOf({ cron, enabled, timezone }, mark, now) : null,
  };
}
