import { readFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import pLimit from 'p-limit';
import { z } from 'zod';
import { attempt, decode, onDisk, writeAtomically } from '../../src/skills/job-api.ts';
import { artistsFile, tagsFile } from './cache-files.ts';
import { trackOf } from './file-names.ts';
import { pathOf } from './file-urls.ts';
import { NO_TAGS, oneLine, Tags, type Library, type Playlist, type Track } from './track.ts';
import { MAX_FILES, targetOf, walk, type MusicFile } from './walk.ts';

/** Files that are still unread after this long go by their names, and the next request reads on. */
const READING_MS = 90_000;
/** A request that is stopped loses no more of its work than this. */
const SAVE_EVERY_MS = 5000;
const FILES_AT_ONCE = 8;
const MAX_PLAYLIST_BYTES = 1e6;
const FAVOURED_ARTISTS = 100;
/** Favouring a name as short as "Yes" or "Air" would change ordinary words. */
const SHORTEST_FAVOURED = 5;

/** Each row has a path, its stamp, and its tags or null for a file that holds no sound. */
const Cache = z.array(z.tuple([z.string(), z.string(), Tags.nullable()]));
type Row = z.infer<typeof Cache>[number];

export interface Sources {
  folders: string[];
  secrets: string[];
  cache: string;
}

export interface Gaps {
  closedFolders: string[];
  /** These files can't be opened, or hold no sound. */
  unreadable: number;
  /** These files went by their names, for lack of time. */
  unread: number;
  /** It is set when the library was cut off at this many files. */
  cutAt: number | undefined;
}

/** Looks at every file, but reads the tags only of those that are new or have changed. */
export async function readLibrary({
  folders,
  secrets,
  cache,
}: Sources): Promise<{ library: Library; gaps: Gaps }> {
  const { music, playlists, closed, isCut } = walk(folders, secrets);
  const stored =
    attempt(() => Cache.parse(JSON.parse(readFileSync(tagsFile(cache), 'utf8')))) ?? [];
  const known = new Map(stored.map((row) => [row[0], row]));
  const isCurrent = ({ path, stamp }: MusicFile): boolean => known.get(path)?.[1] === stamp;
  const rows = (): Row[] => music.map(({ path }) => known.get(path)).filter((row) => !!row);
  // Music can be played with a full disk too.
  const save = (file: string, text: string): Promise<void> =>
    writeAtomically(file, text, 0o600).catch(() => undefined);

  const changed = music.filter((file) => !isCurrent(file));
  const unopened = new Set<string>();
  if (changed.length > 0) {
    const { readTags } = await import('./read-tags.ts');
    const until = performance.now() + READING_MS;
    let savedAt = performance.now();
    await pLimit(FILES_AT_ONCE).map(changed, async ({ path, stamp }) => {
      if (performance.now() > until) return;
      await readTags(path).then(
        (tags) => known.set(path, [path, stamp, tags]),
        () => unopened.add(path),
      );
      if (performance.now() - savedAt < SAVE_EVERY_MS) return;
      savedAt = performance.now();
      await save(tagsFile(cache), JSON.stringify(rows()));
    });
  }

  const tracks = music.flatMap(({ path, parts }) => {
    const tags = known.get(path)?.[2];
    return tags === null || unopened.has(path) ? [] : trackOf(path, parts, tags ?? NO_TAGS);
  });
  // The tags of a disk that is unplugged are kept until there is other music to put in their place.
  if (changed.length > unopened.size || (closed.length === 0 && stored.length > music.length)) {
    await save(tagsFile(cache), JSON.stringify(rows()));
    await save(artistsFile(cache), favouredArtists(tracks).join('\n'));
  }
  const byPath = new Map(tracks.map((track) => [track.path, track]));
  return {
    library: { tracks, playlists: playlists.map((file) => playlistOf(file, byPath)) },
    gaps: {
      closedFolders: closed,
      unreadable: music.length - tracks.length,
      unread: changed.filter((file) => !isCurrent(file)).length - unopened.size,
      cutAt: isCut ? Math.min(MAX_FILES, music.length) : undefined,
    },
  };
}

function favouredArtists(tracks: Track[]): string[] {
  return [...Map.groupBy(tracks, ({ artist }) => artist)]
    .filter(([name]) => name.length >= SHORTEST_FAVOURED)
    .sort(([, a], [, b]) => b.length - a.length)
    .slice(0, FAVOURED_ARTISTS)
    .map(([name]) => name);
}

/** Only the lines that name a track of the library count, so a playlist can't have an address fetched. */
function playlistOf({ path, parts, size }: MusicFile, tracks: Map<string, Track>): Playlist {
  const trackAt = (line: string): Track | [] => {
    const named = line.startsWith('file:') ? pathOf(line) : line.replaceAll('\\', '/');
    const whole = resolve(dirname(path), named);
    return tracks.get(whole) ?? tracks.get(targetOf(whole) ?? '') ?? [];
  };
  const bytes = size > MAX_PLAYLIST_BYTES ? undefined : attempt(() => readFileSync(onDisk(path)));
  const lines = ((bytes && decode(bytes)?.text) ?? '').split(/[\r\n]+/).map((line) => line.trim());
  return {
    name: oneLine(parts.at(-1)?.replace(/\.\w+$/, '')),
    tracks: lines.filter((line) => /^[^#]/.test(line)).flatMap(trackAt),
  };
}
