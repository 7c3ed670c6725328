import { relative } from 'node:path';
import type { Effect } from 'agent-harness';
import { isWithin } from '../../lib/places.ts';
import { ALLOW, deny, type Decision } from '../decision.ts';
import type { Call, Facts, RoutineBounds } from '../facts.ts';
import { isGoverning, overlaps } from './paths.ts';

/** A routine runs with nobody watching, so it stays in its folder and can't change how routines run. */
export function judgeRoutineBounds({ request }: Call, { routine }: Facts): Decision[] {
  if (!routine) return [];
  const readsOwnData = routine.readOwnData.includes(request.call.name);
  return request.plan.effects.map((effect) =>
    effect.kind === 'read' && readsOwnData ? ALLOW : judgeRoutineEffect(effect, routine),
  );
}

function judgeRoutineEffect(effect: Effect, bounds: RoutineBounds): Decision {
  if (effect.kind === 'address' || effect.kind === 'query') return ALLOW;
  if (effect.kind === 'message') return deny("a routine can't send messages.");
  if (!('path' in effect)) return deny("a routine can't start programs.");
  const { kind, path } = effect;
  const { folder, readable, canEdit } = bounds;
  if (kind !== 'read' && !canEdit) return deny('this routine can only read.');
  const reachable = kind === 'read' ? [folder, ...readable] : [folder];
  if (!reachable.some((place) => isWithin(path, place)))
    return deny(`${path} is outside this routine's folder.`);
  if (kind !== 'read' && isGoverning(path, bounds))
    return deny(`${relative(folder, path) || '.'} says how routines run, so none may change it.`);
  return ALLOW;
}

/** A project reaches none of the granted folders that it didn't choose, not even through a folder above them. */
export function judgeAdapters({ request }: Call, { adapters }: Facts): Decision {
  if (!adapters) return ALLOW;
  const chosen = [adapters.root, ...Object.values(adapters.knowledge)];
  const others = request.plan.effects
    .flatMap((effect) => ('path' in effect ? effect.path : []))
    .filter((path) => !chosen.some((folder) => isWithin(path, folder)));
  const folder = adapters.withheld.find((one) => others.some((path) => overlaps(path, one)));
  if (folder === undefined) return ALLOW;
  return deny(
    `this project's adapters don't list ${folder}. Give a path that leaves it out.`,
    "This project isn't set up to use that folder.",
  );
}
