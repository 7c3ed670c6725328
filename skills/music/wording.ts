import type { Choice } from './choose.ts';
import type { Gaps } from './library.ts';
import { countOf, titleAndArtist, type Track } from './track.ts';

type Show = (path: string) => string;

const MAX_NAMED = 3;

function listOf(paths: string[], show: Show): string {
  const more = paths.length > MAX_NAMED ? [`${paths.length - MAX_NAMED} more`] : [];
  return new Intl.ListFormat('en-GB').format([...paths.slice(0, MAX_NAMED).map(show), ...more]);
}

export function sayPlaying(
  { name, isGuess, isShuffled }: Extract<Choice, { found: 'one' }>,
  heard: Track,
): string {
  const first = name === heard.artist ? heard.title : titleAndArtist(heard);
  const what = isShuffled ? `${name}, starting with ${first}` : name;
  return isGuess ? `Playing the closest match: ${what}.` : `Playing ${what}.`;
}

/** Names whatever was left out, so that "nothing found" is no more than the truth. */
export function sayGaps({ closedFolders, unreadable, unread, cutAt }: Gaps, show: Show): string[] {
  return [
    closedFolders.length > 0 && `I couldn't open ${listOf(closedFolders, show)}.`,
    unreadable > 0 && `${countOf(unreadable, 'file')} couldn't be read as music.`,
    unread > 0 &&
      `I haven't looked inside ${countOf(unread, 'file')} yet. Ask again, and I'll carry on.`,
    cutAt !== undefined &&
      `The folder is too large, so I stopped after ${countOf(cutAt, 'track')}.`,
  ].filter((sentence) => sentence !== false);
}

export function sayNothingFound(
  query: string,
  { folders, size, gaps }: { folders: string[]; size: number; gaps: Gaps },
  show: Show,
): string {
  const where = listOf(folders, show);
  if (size > 0)
    return [
      `Nothing matches "${query}" among the ${countOf(size, 'track')} in ${where}.`,
      ...sayGaps(gaps, show),
    ].join(' ');
  const closedFolders = gaps.closedFolders.filter((folder) => !folders.includes(folder));
  return [
    `I found no music in ${where}${query && `, so nothing matches "${query}"`}.`,
    ...sayGaps({ ...gaps, closedFolders }, show),
    'Put some there, or choose your music folder in Settings, under Skills.',
  ].join(' ');
}
