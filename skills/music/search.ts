import { inOrder, type Group } from './groups.ts';
import type { Kind } from './kinds.ts';
import { Matcher } from './matching.ts';
import { nameOf, placeIn } from './names.ts';
import { countOf, titleAndArtist, type Library, type Track } from './track.ts';

const MAX_NAMES = 40;
const MAX_TRACKS = 40;

export interface Found {
  total: number;
  /** Each line lists the genres, the artists, the albums or the playlists. */
  overview: string[];
  tracks: { name: string; detail: string }[];
}

/** Finds what a request would play, and then each track that has all its words. With no words, it sums up the library. */
export function search(library: Library, query: string): Found {
  const named = new Matcher(library)
    .best(query)
    .flatMap(({ kind, tracks }) => (kind === 'album' ? inOrder(tracks) : tracks));
  const words = nameOf(query).words.map(nameOf);
  const hasWords = ({ title, artist, album, composer, genres, year }: Track): boolean => {
    const names = [title, artist, album, composer, ...genres, String(year)].map(nameOf);
    return words.every((word) =>
      // A script without spaces has no words to match whole.
      names.some((name) =>
        /^\w+$/.test(word.joined) ? placeIn(word, name) >= 0 : name.joined.includes(word.joined),
      ),
    );
  };
  const tracks = [...new Set([...named, ...library.tracks.filter(hasWords)])];
  const matcher = new Matcher({ tracks, playlists: query ? [] : library.playlists });
  const kinds: Kind[] = ['genre', 'artist', 'album', 'playlist'];
  return {
    total: tracks.length,
    overview: kinds.flatMap((kind) => lineOn(kind, matcher.groups(kind))),
    tracks: (query ? tracks : []).slice(0, MAX_TRACKS).map((track) => ({
      name: titleAndArtist(track),
      detail: track.album,
    })),
  };
}

function lineOn(kind: Kind, all: Group[]): string[] {
  const groups = all.filter(({ isShared }) => !isShared);
  const names = groups
    .sort((a, b) => b.tracks.length - a.tracks.length)
    .slice(0, MAX_NAMES)
    .map(({ name, artist, tracks }) => {
      const year = kind === 'album' && tracks[0]?.year ? `${tracks[0].year}, ` : '';
      return `${titleAndArtist({ title: name, artist })} (${year}${countOf(tracks.length, 'track')})`;
    });
  const more = groups.length > names.length ? `; and ${groups.length - names.length} more` : '';
  return names.length > 0 ? [`${countOf(groups.length, kind)}: ${names.join('; ')}${more}`] : [];
}
