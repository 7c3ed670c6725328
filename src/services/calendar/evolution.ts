// Finds the calendars of Evolution Data Server, which Evolution, GNOME Calendar and GNOME's online accounts share.
import { existsSync } from 'node:fs';
import { glob } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parse } from 'ini';
import { attempt } from '../../lib/errors.ts';
import { readText } from '../../lib/files/read-start.ts';
import type { Places } from '../../lib/places.ts';
import type { Calendar } from './types.ts';

const MAX_SOURCE_BYTES = 100_000;
/** The service holds its calendars in memory, and would write over a change made behind its back. */
const READ_ONLY =
  'belongs to Evolution, so I can only read it. Change it there, or add its account under Calendars in Settings';
/** The built-in calendar has no source file until the user changes one of its settings. */
const BUILT_IN = 'system-calendar';

type Source = Record<string, Record<string, unknown> | undefined>;
type Folders = Places['evolution'];

const textIn = (source: Source, group: string, key: string): string => {
  const value = source[group]?.[key];
  return typeof value === 'string' ? value : '';
};

export async function evolutionCalendars(folders: Folders): Promise<Calendar[]> {
  const sources = new Map<string, Source>([
    [BUILT_IN, { 'Data Source': { DisplayName: 'Personal' }, Calendar: { BackendName: 'local' } }],
  ]);
  // The calendars of an online account are listed in the cache.
  for (const [cwd, pattern] of [
    [folders.cache, 'sources/*/*.source'],
    [folders.config, 'sources/*.source'],
  ] as const)
    for (const name of (await Array.fromAsync(glob(pattern, { cwd }))).sort()) {
      const text = await readText(join(cwd, name), MAX_SOURCE_BYTES).catch(() => undefined);
      // In a key file, these two start a comment only at the start of a line.
      if (text)
        sources.set(basename(name, '.source'), parse(text.replace(/(?<=^[^#\n].*)[#;]/gm, '\\$&')));
    }
  return [...sources].flatMap(([uid, source]) => {
    const calendar =
      source.Calendar && isEnabled(source, sources) && calendarOf(uid, source, folders);
    return calendar && existsSync(calendar.path) ? [calendar] : [];
  });
}

/** A calendar is off when it is unticked, or when it or its account is disabled. */
function isEnabled(source: Source, sources: Map<string, Source>): boolean {
  const chain = new Set([source]);
  for (const one of chain) {
    const parent = sources.get(textIn(one, 'Data Source', 'Parent'));
    if (parent) chain.add(parent);
  }
  return [...chain]
    .flatMap((one) => [
      one['Data Source']?.Enabled,
      one.Collection?.CalendarEnabled,
      one.Calendar?.Selected,
    ])
    .every((value) => value !== false && value !== '0');
}

function calendarOf(
  uid: string,
  source: Source,
  { data, cache }: Folders,
): Calendar & { path: string } {
  const name = textIn(source, 'Data Source', 'DisplayName').slice(0, 80) || 'Evolution';
  if (textIn(source, 'Calendar', 'BackendName') === 'local') {
    const custom = textIn(source, 'Local Backend', 'CustomFile');
    const usual = join(data, 'calendar', uid === BUILT_IN ? 'system' : uid, 'calendar.ics');
    const path = custom.startsWith('file:') ? attempt(() => fileURLToPath(custom)) : custom;
    return { kind: 'file', name, path: path || usual, readOnly: READ_ONLY };
  }
  const copies =
    textIn(source, 'Authentication', 'Host') + textIn(source, 'WebDAV Backend', 'ResourcePath');
  return {
    kind: 'cache',
    name,
    path: join(cache, 'calendar', uid, 'cache.db'),
    copies,
    readOnly: READ_ONLY,
  };
}
