// These are kept apart from the schemas, so that a page can use them without loading zod.

/** Both limits count characters. */
export const MAX_TEXT = 32_000;
export const MAX_ATTACHMENT = 200_000;

/** Everything that Jarvis hears has this sample rate, in hertz. */
export const HEARING_RATE = 16_000;
/** One frame of voice detection has this many samples, which is 32 ms. */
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
