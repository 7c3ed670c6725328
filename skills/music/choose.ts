import { randomInt } from 'node:crypto';
import { inOrder } from './groups.ts';
import type { Kind } from './kinds.ts';
import { Matcher, SURE, type Match } from './matching.ts';
import { nameOf, numberOfWork, placeIn } from './names.ts';
import { asksToShuffle } from './readings.ts';
import { titleAndArtist, type Library, type Track } from './track.ts';

const MAX_QUEUE = 500;
const MAX_CHOICES = 5;
const MAX_NAMED = 3;

export interface Wish {
  query: string;
  kind?: Kind;
  shuffle?: boolean;
}

export type Choice =
  | { found: 'nothing' }
  | { found: 'several'; kind: Kind; names: string[] }
  | { found: 'one'; name: string; isGuess: boolean; queue: Track[]; isShuffled: boolean };

/** Decides what a request plays, and in which order. */
export function choose(library: Library, { query, kind, shuffle }: Wish): Choice {
  const matches = new Matcher(library).best(query, kind);
  const [first] = matches.sort((a, b) => b.tracks.length - a.tracks.length);
  if (!first?.tracks.length) return { found: 'nothing' };
  const rivals = rivalsAmong(matches);
  if (first.kind !== 'song' && rivals.length > 1)
    return { found: 'several', kind: first.kind, names: rivals.slice(0, MAX_CHOICES).map(nameFor) };

  // Other artists' songs of the same title follow, so that "next" gets to the one that was meant.
  const chosen =
    first.kind === 'song'
      ? rivals.flatMap((song) => movementsOf(song, matches))
      : first.kind === 'album'
        ? [first]
        : matches;
  const tracks = [...new Set(chosen.flatMap((match) => match.tracks))];
  const isShuffled = (shuffle ?? (asksToShuffle(query) || !hasOrder(first))) && tracks.length > 1;
  const ordered = ['song', 'playlist'].includes(first.kind) ? tracks : byAlbum(tracks, first.kind);
  return {
    found: 'one',
    name: first.kind === 'song' ? nameFor(chosen[0] ?? first) : nameForAll(chosen),
    isGuess: first.score < SURE,
    queue: (isShuffled ? shuffled(ordered) : ordered).slice(0, MAX_QUEUE),
    isShuffled,
  };
}

/** Gives one match for each artist. Genres have none, and so are all played together. */
function rivalsAmong(matches: Match[]): Match[] {
  const artistOf = ({ kind, name, artist }: Match): string =>
    nameOf(kind === 'artist' ? name : artist).joined;
  // "Bill Evans Trio" counts as the same artist as "Bill Evans", so Jarvis doesn't ask which.
  const isCovered = (match: Match, at: number): boolean =>
    matches.some(
      (other, index) =>
        (artistOf(other) === artistOf(match) && index < at) ||
        (match.kind === 'artist' &&
          artistOf(other) !== artistOf(match) &&
          artistOf(match).includes(artistOf(other))),
    );
  return matches.slice(0, MAX_QUEUE).filter((match, at) => !isCovered(match, at));
}

/** Each movement of a numbered work has the work in its title, and they are played in order. */
function movementsOf(song: Match, matches: Match[]): Match[] {
  if (numberOfWork(song.name) === undefined) return [song];
  const workOf = ({ name, artist, tracks }: Match): string =>
    [artist, tracks[0]?.album, numberOfWork(name)].join('/');
  const movements = matches.filter((match) => workOf(match) === workOf(song));
  return inOrder(movements.flatMap(({ tracks }) => tracks)).flatMap((track) =>
    movements.filter(({ tracks }) => tracks[0] === track),
  );
}

/** "Jazz" stands for "Latin Jazz" too, but "Post-Rock" doesn't stand for "Hard Rock". */
function nameForAll(matches: Match[]): string {
  const byLength = matches.map(nameFor).sort((a, b) => a.length - b.length);
  const names = byLength.filter(
    (name, at) => !byLength.slice(0, at).some((short) => placeIn(nameOf(short), nameOf(name)) >= 0),
  );
  const more = names.length > MAX_NAMED ? [`${names.length - MAX_NAMED} more`] : [];
  return new Intl.ListFormat('en-GB').format([...names.slice(0, MAX_NAMED), ...more]);
}

function hasOrder({ kind, name, tracks }: Match): boolean {
  if (kind === 'folder') return name !== '' && new Set(tracks.map(({ album }) => album)).size === 1;
  return ['song', 'album', 'playlist'].includes(kind);
}

function byAlbum(tracks: Track[], kind: Kind): Track[] {
  if (kind === 'album') return inOrder(tracks);
  const albums = Map.groupBy(tracks, ({ album, folders }) => [album, ...folders].join('/'));
  return [...albums.values()].flatMap(inOrder);
}

function shuffled(tracks: Track[]): Track[] {
  return tracks
    .map((track) => ({ track, place: randomInt(2 ** 32) }))
    .sort((a, b) => a.place - b.place)
    .map(({ track }) => track);
}

function nameFor({ kind, name, artist }: Match): string {
  if (kind === 'decade') return `music of the ${name}`;
  if (kind === 'playlist') return `the playlist ${name}`;
  return name ? titleAndArtist({ title: name, artist }) : 'your music';
}
