import { z } from 'zod';

/** These are a file's tags. A text that is missing is empty, and a number that is missing is 0. */
export const Tags = z.object({
  title: z.string(),
  artist: z.string(),
  albumArtist: z.string(),
  album: z.string(),
  composer: z.string(),
  genres: z.array(z.string()),
  year: z.number(),
  disc: z.number(),
  number: z.number(),
});
export type Tags = z.infer<typeof Tags>;

export const NO_TAGS: Tags = {
  title: '',
  artist: '',
  albumArtist: '',
  album: '',
  composer: '',
  genres: [],
  year: 0,
  disc: 0,
  number: 0,
};

export interface Track extends Tags {
  path: string;
  /** These are the folders between the music folder and the file, without one that only numbers a disc. */
  folders: string[];
  /** A player is told to call a file with no title tag this, or it would give the file's name. */
  label?: string;
}

export interface Playlist {
  name: string;
  tracks: Track[];
}

export interface Library {
  tracks: Track[];
  playlists: Playlist[];
}

const MAX_TAG_LENGTH = 200;

/** Anyone may have written a tag or a file's name, so each is cut to one short line. */
export function oneLine(text = ''): string {
  return text
    .slice(0, MAX_TAG_LENGTH)
    .toWellFormed()
    .replace(/[\p{Cc}\p{Bidi_Control}\s]+/gu, ' ')
    .trim();
}

export function titleAndArtist({ title, artist }: Pick<Tags, 'title' | 'artist'>): string {
  return artist ? `${title} by ${artist}` : title;
}

export function countOf(count: number, thing: string): string {
  return `${count.toLocaleString('en-US')} ${thing}${count === 1 ? '' : 's'}`;
}
