import { open } from 'node:fs/promises';
import { parseFile, type ICommonTagsResult } from 'music-metadata';
import { onDisk } from '../../src/skills/job-api.ts';
import { NO_TAGS, oneLine, type Tags } from './track.ts';

const MAX_GENRES = 10;
/** A file that starts like this is sound, even if its tags are too damaged to read. */
const SOUND = /^(?:ID3|fLaC|OggS|RIFF|RF64|FORM|....ftyp|\xff[\xe0-\xff])/s;
/** Programs that copy a CD write these where they know nothing. */
const PLACEHOLDER = /^[<[(]?(?:unknown(?: (?:artist|album|title|genre))?|no artist)[>\])]?$/i;

/** Gives a file's tags, or null if it holds no sound. It rejects if the file can't be opened. */
export async function readTags(path: string): Promise<Tags | null> {
  await using file = await open(onDisk(path));
  // By the first name the format is told from the content, which may belie the ending. It also serves a name that isn't UTF-8.
  for (const name of [`/proc/self/fd/${file.fd}`, path]) {
    const parsed = await parseFile(name, { skipCovers: true }).catch(() => undefined);
    if (parsed?.format.sampleRate) return tagsOf(parsed.common);
  }
  const { buffer } = await file.read(Buffer.alloc(12), 0, 12, 0);
  return SOUND.test(buffer.toString('latin1')) ? NO_TAGS : null;
}

function tagsOf(common: ICommonTagsResult): Tags {
  const text = (tag?: string): string => oneLine(tag).replace(PLACEHOLDER, '');
  const count = (value?: number | null): number => (value && Number.isFinite(value) ? value : 0);
  const artists = common.artists ?? [];
  return {
    title: text(common.title),
    artist: text(artists.length > 1 ? artists.join(', ') : common.artist),
    albumArtist: text(common.albumartist),
    album: text(common.album),
    composer: text(common.composer?.join(', ')),
    genres: (common.genre ?? [])
      .flatMap((genre) => genre.split(/[;,/|]/, MAX_GENRES))
      .slice(0, MAX_GENRES)
      .map(text)
      .filter(Boolean),
    year: count(common.originalyear ?? common.year),
    disc: count(common.disk.no),
    number: count(common.track.no),
  };
}
