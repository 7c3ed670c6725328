// Apart from the schemas, so that a page can use these without loading zod.

/** In characters. */
export const MAX_TEXT = 32_000;
export const MAX_ATTACHMENT = 200_000;

/** The rate of everything that Jarvis hears. */
export const HEARING_RATE = 16_000;
/** Samples in one frame of voice detection: 32 ms. */
export const FRAME = 512;
export const FRAME_MS = (1000 * FRAME) / HEARING_RATE;

export const PAGES = [
  'welcome',
  'conversations',
  'activity',
  'memory',
  'timers',
  'routines',
  'skills',
  'usage',
  'privacy',
  'settings',
] as const;
/** Tells the shell to open the main window, at the page that follows if one does. */
export const OPEN_PAGE = '--open-page=';
