import { changesThings, type Permission } from 'agent-harness';
import { Problem } from '../../lib/errors.ts';
import type { Capability } from '../manifests/executors.ts';

/** A tool that routines may use declares one of these groups, and a profile is given whole groups. */
export type RoutineGroup = 'reading' | 'editing' | 'briefing';

export interface Profile {
  /** The app calls the profile this. */
  title: string;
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
  [DEFAULT_PROFILE, { ...COMMITTING, title: 'Can edit its folder', lane: 'green', mail: false }],
  [
    'blue-mail-triage',
    { ...COMMITTING, title: 'Can read mail and edit its folder', lane: 'blue', mail: true },
  ],
  [
    'blue-briefing',
    {
      title: 'Can only read',
      lane: 'blue',
      groups: ['reading', 'briefing'],
      git: false,
      mail: false,
      needs: ['read', 'network'],
    },
  ],
]);

export function profileNamed(name: string): Profile {
  const profile = PROFILES.get(name);
  if (!profile) throw new Problem(`There is no profile ${name}.`);
  return profile;
}

export const canEdit = ({ groups }: Profile): boolean => groups.includes('editing');
export const canBrief = ({ groups }: Profile): boolean => groups.includes('briefing');

export function isInProfile(
  { inRoutines, permission }: { inRoutines?: RoutineGroup; permission: Permission },
  profile: Profile,
): boolean {
  if (inRoutines === undefined || !profile.groups.includes(inRoutines)) return false;
  return canEdit(profile) || !changesThings(permission);
}
