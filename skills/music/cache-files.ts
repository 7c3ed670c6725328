import { join } from 'node:path';

export const cacheIn = (caches: string): string => join(caches, 'music');

export const tagsFile = (cache: string): string => join(cache, 'tags.json');
/** The recogniser reads this small file, and never the tags. It has an artist on each line. */
export const artistsFile = (cache: string): string => join(cache, 'artists.txt');
/** A player other than mpv is handed this file. */
export const queueFile = (cache: string): string => join(cache, 'queue.m3u');
