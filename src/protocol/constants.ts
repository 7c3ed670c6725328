// These are kept apart from the schemas, so that a page can use them without loading zod.

/** The assistant goes by this name until the user gives it another. */
export const DEFAULT_NAME = 'Jarvis';

/** Both limits count characters. */
export const MAX_TEXT = 32_000;
export const MAX_ATTACHMENT = 200_000;

/** A search box takes this many characters. */
export const MAX_QUERY = 500;
/** A conversation's title takes this many. */
export const MAX_TITLE = 200;

/** A request takes this many files, of this size each. Their text is cut at this length. */
export const ATTACHED = { files: 8, bytes: 50_000_000, characters: 60_000 };

/** Each line of a diff starts with its number and its sign, as in "12 │+". */
export const DIFF_MARGIN = /^ *\d+ │[-+ ]/;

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
  'settings',
  'models',
  'voice',
  'hotkeys',
  'dictation',
  'calendars',
  'mail',
  'skills',
  'servers',
  'privacy',
  'usage',
  'storage',
  'doctor',
  'advanced',
] as const;
/** Tells the shell to open the main window, at the page that follows if one does. */
export const OPEN_PAGE = '--open-page=';
