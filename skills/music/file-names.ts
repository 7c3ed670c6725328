import { oneLine, titleAndArtist, type Tags, type Track } from './track.ts';

const DISC_FOLDER = /^(?:cd|dis[ck]) ?(\d{1,2})\b/i;
const DISC_IN_ALBUM = /[ ,:-]*[([]?\b(?:cd|dis[ck]) ?(\d{1,2})[)\]]?$/i;
/** This matches "03 ", "3. ", "03 - " and "1-03 ". A bare "99 " or "7 " is more likely to start a title. */
const NUMBER = /^(?:(\d{1,2})[-.](?=\d\d\b))?(0\d+|[12]\d|\d{1,3}(?= ?[-.)]))(?: ?[-.)] ?| )(?=\S)/;
const DASH = / [-–—] /;
const YEAR = /^[([]?((?:19|20)\d\d)(?:[)\]] (?:- )?| - )| [([]((?:19|20)\d\d)[)\]]$/;
/** A folder with such a name sorts music, and is no artist. */
const CATEGORY =
  /^(?:jazz|rock|pop|blues|classical|country|folk|soul|funk|metal|punk|reggae|rap|hip.hop|electronic|dance|ambient|world|soundtracks?|compilations?|various(?: artists)?|singles|albums|misc|music|downloads?|unsorted|unknown(?: artist| album)?|mp3s?|flac)$/i;

/**
 * Makes a track of a file, and fills the tags that it lacks from its path. `parts` are the folders below the music
 * folder and then the file's name, as in Artist/Album/CD2/03 Title.mp3 or Artist - Title.mp3.
 */
export function trackOf(path: string, parts: string[], tags: Tags): Track {
  const names = parts.map((part) => oneLine(part.replaceAll('_', ' ')));
  const file = readFileName(names.pop() ?? '');
  const discFolder = DISC_FOLDER.exec(names.at(-1) ?? '');
  const folders = discFolder ? names.slice(0, -1) : names;
  const place = readFolders(folders, file.number > 0);
  // A tagged single has no album, whatever folder it lies in.
  const album = tags.album || (tags.title && tags.artist ? '' : place.album);
  const artist = tags.artist || tags.albumArtist || file.artist || place.artist;
  // A player gives a tagged artist by itself.
  const label = tags.artist ? file.title : titleAndArtist({ title: file.title, artist });
  return {
    path,
    folders,
    title: tags.title || file.title,
    label: tags.title ? undefined : label,
    artist,
    albumArtist: tags.albumArtist,
    album: album.replace(DISC_IN_ALBUM, '') || album,
    composer: tags.composer,
    genres: tags.genres,
    year: tags.year || place.year,
    disc:
      Number(DISC_IN_ALBUM.exec(album)?.[1] ?? 0) ||
      tags.disc ||
      Number(discFolder?.[1] ?? 0) ||
      file.disc ||
      1,
    number: tags.number || file.number,
  };
}

function readFileName(name: string): Pick<Tags, 'title' | 'artist' | 'disc' | 'number'> {
  const bare = name.replace(/\.\w+$/, '');
  const [start = '', disc = 0, leading] = NUMBER.exec(bare) ?? [];
  const pieces = bare.slice(start.length).split(DASH);
  // The number may also stand in the middle, as in "Artist - Album - 03 - Title".
  const at = pieces.slice(0, -1).findIndex((piece) => /^\d{1,2}$/.test(piece));
  const artist = pieces.length > 1 ? pieces[0] : '';
  return {
    title: pieces.slice(at > 0 ? at + 1 : Number(pieces.length > 1)).join(' - '),
    artist: artist ?? '',
    disc: Number(disc),
    number: Number(leading ?? pieces[at] ?? 0),
  };
}

function readFolders(
  folders: string[],
  isNumbered: boolean,
): Pick<Tags, 'artist' | 'album' | 'year'> {
  const [last = '', above = ''] = folders.filter((name) => !CATEGORY.test(name)).reverse();
  const [, before, after] = YEAR.exec(last) ?? [];
  const year = Number(before ?? after ?? 0);
  const [first = '', ...rest] = last.replace(YEAR, '').split(DASH);
  if (rest.length > 0) return { artist: first, album: rest.join(' - '), year };
  return above || isNumbered
    ? { artist: above, album: first, year }
    : { artist: first, album: '', year };
}
