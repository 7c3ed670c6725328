import type { Routine } from '../manifests/schedule.ts';
import type { RoutineRow } from '../../protocol/routines.ts';
import type { Mark } from '../../store/routine-log.ts';
import type { Now } from '../time/clock.ts';
import { nextRunOf } from './marks.ts';
import { profileNamed } from './profiles.ts';
import { sayCron } from './wording.ts';

export function rowOf(
  { name, folder, enabled, cadence, cron, timezone, profile, reads, budget }: Routine,
  now: Now,
  mark?: Mark,
): RoutineRow {
  const zone = timezone ?? now.zone;
  const { lane, title } = profileNamed(profile);
  return {
    name,
    folder,
    enabled,
    cadence,
    cron,
    when: sayCron(cron),
    timezone: zone,
    profile,
    reach: title,
    reads,
    lane,
    budget: budget ?? null,
    nextAt: enabled ? nextRunOf({ cron, enabled, timezone }, mark, now) : null,
  };
}
