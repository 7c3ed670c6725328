// The shell keeps what the HUD shows and sends it whole, so a window that opens late misses nothing.
import type { CallFacts } from './call-wording.ts';
import type { Card } from './cards.ts';
import type { PendingFile, Progress, Route, Source, State } from './events.ts';
import type { Job, WaitingTurn } from './jobs.ts';

export interface CallView extends CallFacts {
  id: string;
  card?: Card;
  progress?: { startedAt: number; output: string };
}

interface Readable {
  id: string;
  /** The user has probably read the entry by this time. A running turn has none. */
  readAt: number | undefined;
}

export interface TurnEntry extends Readable {
  kind: 'turn';
  source: Source;
  route: Route;
  heard: string;
  /** Names the files that came with the request. */
  files?: string[];
  model: string;
  reply: string;
  calls: CallView[];
  problem: string;
  /** This is true while the turn waits for the answer to a dialog. */
  asking: boolean;
  cancelled: boolean;
  undoable: boolean;
}

/** Shows the result of a job or a routine. */
export interface ResultEntry extends Readable {
  kind: 'result';
  isMarkdown?: boolean;
  title: string;
  task?: string;
  /** Dictated text that wasn't typed can be copied or typed by this id. */
  dictation?: string;
  text: string;
}

export interface NoticeEntry extends Readable {
  kind: 'notice';
  level: 'info' | 'problem';
  text: string;
}

export type Entry = TurnEntry | ResultEntry | NoticeEntry;

export interface HudView {
  /** The assistant goes by this name. */
  name: string;
  suggestions: string[];
  state: State;
  muted: boolean;
  /** The microphone's level is absent until it delivers sound. */
  level: number | undefined;
  dictation: boolean;
  /** Holds the words so far while the user is still speaking. */
  partial: string;
  download: Progress | undefined;
  rings: { id: string; text: string }[];
  /** The oldest entry comes first. */
  entries: Entry[];
  waiting: WaitingTurn[];
  jobs: Job[];
  attachments: PendingFile[];
}

export interface OpenHud extends HudView {
  /** This is true when the window can take the keyboard. */
  typing: boolean;
  hotkey: string | undefined;
}

/** The page stays loaded while the HUD is closed, and is then told to show nothing. */
export type ToHud = OpenHud | 'closed';

export const isRunning = (entry: Entry): boolean => entry.readAt === undefined;

/** Even a glance at the HUD gets the shortest time, and no text holds it open past the longest. */
export const READING_MS = { shortest: 6000, longest: 40_000 };

/**
 * A press whose effect shows on its own card, or on the desktop, is recorded as one of these. They leave out the name
 * of the item or the file, since it would count as the user's own words.
 */
export const QUIET_PRESSES = {
  tick: 'Tick the chosen item',
  untick: 'Untick the chosen item',
  addItem: 'Add the typed item',
  pauseTimer: 'Pause the chosen timer',
  resumeTimer: 'Resume the chosen timer',
  addMinute: 'Add a minute to the chosen timer',
  play: 'Start the chosen player',
  pause: 'Pause the chosen player',
  next: 'Go to the player’s next track',
  previous: 'Go to the player’s previous track',
  openFile: 'Open the chosen file',
  openFolder: 'Open the chosen folder',
};

/** The turn of a quiet press is shown only if it goes wrong or has to ask. */
export function isQuietPress(entry: Entry): boolean {
  if (entry.kind !== 'turn' || entry.route !== 'instant' || entry.asking) return false;
  const wentWrong =
    entry.problem !== '' ||
    entry.calls.some(({ status }) => status !== 'ok' && status !== 'running');
  return Object.values(QUIET_PRESSES).includes(entry.heard) && !wentWrong;
}

/** Tells whether a later card shows the same list, timers or player as an earlier one, and so makes it out of date. */
export function replacesCard(later: Card, earlier: Card): boolean {
  if (later.kind === 'checklist')
    return earlier.kind === 'checklist' && earlier.list === later.list;
  return later.kind === earlier.kind && ['timers', 'music'].includes(later.kind);
}
