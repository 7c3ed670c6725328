import type { Environment } from '../lib/places.ts';
import { hasKey } from '../lib/secrets/stored-keys.ts';
import type { Settings } from '../settings/schema.ts';
import type { Service } from '../settings/local-only.ts';
import type { DeclaredSkill } from './declarations.ts';

/** Lists the services that the skills send data to, by kind, with the settings and keys as they are now. */
export function skillDestinations(
  skills: readonly DeclaredSkill[],
  settings: Settings,
  env: Environment,
): Service[] {
  return skills
    .flatMap((skill) => skill.destinations?.(settings, (name) => hasKey(env, name)) ?? [])
    .sort((a, b) => a.what.localeCompare(b.what));
}
