/** A name can stand for any of these. Where it fits several equally well, the first wins. */
export const KINDS = ['genre', 'artist', 'playlist', 'song', 'album', 'decade', 'folder'] as const;
export type Kind = (typeof KINDS)[number];
