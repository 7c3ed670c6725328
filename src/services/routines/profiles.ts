import type { Capability } from '../manifests/executors.ts';

/** A tool that routines may use declares one of these groups, and a profile is given whole groups. */
export type RoutineGroup = 'reading' | 'editing' | 'briefing';

export interface Profile {
  lane: 'green' | 'blue';
  groups: RoutineGroup[];
  git: boolean;
  /** When this is set, the unread mail is attached to the routine's instructions. */
  mail: boolean;
  needs: Capability[];
}

const COMMITTING: Pick<Profile, 'groups' | 'git' | 'needs'> = {
  groups: ['reading', 'editing'],
  git: true,
  needs: ['read', 'write'],
};

export const DEFAULT_PROFILE = 'green-commit-only';

/** These are all that a routine can ever be given. No file of the user's can add to them. */
export const PROFILES: ReadonlyMap<string, Profile> = new Map<string, Profile>([
  [DEFAULT_PROFILE, { ...COMMITTING, lane: 'green', mail: false }],
  ['blue-mail-triage', { ...COMMITTING, lane: 'blue', mail: true }],
  [
    'blue-briefing',
    {
      lane: 'blue',
      groups: ['reading', 'briefing'],
      git: false,
      mail: false,
      needs: ['read', 'network'],
    },
  ],
]);

export function isInProfile(
  { inRoutines }: { inRoutines?: RoutineGroup },
  { groups }: Profile,
): boolean {
  return inRoutines !== undefined && groups.includes(inRoutines);
}
