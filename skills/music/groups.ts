// Sorts a library into the things that can be asked for by name.
import type { Kind } from './kinds.ts';
import { artistsIn, nameOf } from './names.ts';
import type { Library, Track } from './track.ts';

export interface Group {
  kind: Kind;
  name: string;
  /** A song or an album has this artist. It is empty for a compilation. */
  artist: string;
  tracks: Track[];
  /** The artist is credited only together with others, as "Fire" is in "Earth, Wind & Fire". */
  isShared?: boolean;
}

const collator = new Intl.Collator('en', { numeric: true });
const byPath = (a: Track, b: Track): number => collator.compare(a.path, b.path);
const keyOf = (text: string): string => nameOf(text).joined;
const leadOf = ({ artist }: Track): string => keyOf(artistsIn(artist)[0] ?? artist);

export function groupsOf(kind: Kind, { tracks, playlists }: Library): Group[] {
  switch (kind) {
    case 'song':
      return tracks.map((one) => ({ kind, name: one.title, artist: one.artist, tracks: [one] }));
    case 'album':
      return named(kind, tracks, ({ album }) => [album]).flatMap(albumsIn);
    case 'artist':
      return artistsOf(tracks);
    case 'genre':
      return named(kind, tracks, ({ genres }) => genres);
    case 'decade':
      return named(kind, tracks, ({ year }) => (year ? [`${year - (year % 10)}s`] : []));
    case 'folder':
      return named(kind, tracks, ({ folders }) => folders);
    case 'playlist':
      return playlists.flatMap((list) => (list.tracks[0] ? { ...list, kind, artist: '' } : []));
  }
}

/** Gives an album's or a folder's tracks in order. One that is there in two formats comes once. */
export function inOrder(tracks: Track[]): Track[] {
  const places = new Set<string>();
  return tracks
    .toSorted((a, b) => a.disc - b.disc || a.number - b.number || byPath(a, b))
    .filter(({ disc, number, title }) => {
      const place = `${disc} ${number} ${title}`;
      return !places.has(place) && places.add(place);
    });
}

function named(kind: Kind, tracks: Track[], namesOf: (track: Track) => string[]): Group[] {
  const groups = new Map<string, Group>();
  for (const track of tracks) {
    for (const name of namesOf(track).filter(Boolean)) {
      const group = groups.get(keyOf(name)) ?? { kind, name, artist: '', tracks: [] };
      groups.set(keyOf(name), group);
      if (group.tracks.at(-1) !== track) group.tracks.push(track);
    }
  }
  return [...groups.values()];
}

function artistsOf(tracks: Track[]): Group[] {
  const creditsOf = (track: Track): string[] => [track.artist, track.albumArtist, track.composer];
  const credits = [...new Set(tracks.flatMap(creditsOf))];
  const names = new Map(credits.map((credit) => [credit, [credit, ...artistsIn(credit)]]));
  const whole = new Set(credits.map(keyOf));
  return named('artist', tracks, (track) =>
    creditsOf(track).flatMap((credit) => names.get(credit) ?? []),
  ).map((group) => ({ ...group, isShared: !whole.has(keyOf(group.name)) }));
}

/** Tells apart the albums that share a name, such as "Greatest Hits", and keeps a compilation together. */
function albumsIn(group: Group): Group[] {
  const folderOf = ({ folders }: Track): string => folders.join('/');
  const together = [...Map.groupBy(group.tracks, folderOf).values()].filter(isCompilation);
  const compiled = new Set(together.flat());
  const ownerOf = (track: Track): string =>
    track.albumArtist ? keyOf(track.albumArtist) : compiled.has(track) ? '' : leadOf(track);
  return Array.from(Map.groupBy(group.tracks, ownerOf), ([owner, tracks]) => ({
    ...group,
    artist: (owner && (tracks[0]?.albumArtist || tracks[0]?.artist)) ?? '',
    tracks,
  }));
}

/** Two artists' albums in one folder would each have a first track. */
function isCompilation(tracks: Track[]): boolean {
  const numbered = tracks.filter(({ number }) => number > 0);
  const places = Map.groupBy(numbered, ({ disc, number }) => `${disc} ${number}`);
  const isMixed = (some: Track[]): boolean => new Set(some.map(leadOf)).size > 1;
  return isMixed(tracks) && ![...places.values()].some(isMixed);
}
