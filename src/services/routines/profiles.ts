import type { Capability } from '../manifests/executors.ts';

export interface Profile {
  lane: 'green' | 'blue';
  /** Of Jarvis's own. */
  tools: string[];
  git: boolean;
  /** Whether the unread mail is read out to it before it starts. */
  mail: boolean;
  needs: Capability[];
}

const READING = ['read_file', 'list_files', 'search_files', 'clock', 'read_result'];
const COMMITTING = {
  tools: [...READING, 'write_file', 'edit_file', 'move_file', 'copy_file', 'make_folder'],
  git: true,
  needs: ['read', 'write'] as Capability[],
};

export const DEFAULT_PROFILE = 'green-commit-only';

/** All that a routine can ever be given. No file can add to this. */
export const PROFILES: ReadonlyMap<string, Profile> = new Map<string, Profile>([
  [DEFAULT_PROFILE, { ...COMMITTING, lane: 'green', mail: false }],
  ['blue-mail-triage', { ...COMMITTING, lane: 'blue', mail: true }],
  [
    'blue-briefing',
    {
      lane: 'blue',
      tools: [
        ...READING,
        'memory_search',
        'list_reminders',
        'read_calendar',
        'weather',
        'web_search',
        'wiki_search',
        'hn_search',
        'fetch_page',
      ],
      git: false,
      mail: false,
      needs: ['read', 'network'],
    },
  ],
]);
