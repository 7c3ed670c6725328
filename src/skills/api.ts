// This is all that a skill's tools may import from Jarvis, apart from declaration-api.ts.
import {
  defineTool as definePlainTool,
  type Action,
  type Tool,
  type ToolDeclaration,
  type ToolOutput,
  type WebClient,
} from 'agent-harness';
import { z } from 'zod';
import type { Computer } from '../computer-use/computer.ts';
import type { TimedWord } from '../lib/audio/transcript.ts';
import type { Progress } from '../master/stt/recording.ts';
import type { Desktop } from '../platform/desktop.ts';
import type { Environments } from '../computer-use/private-desktop/environments.ts';
import type { SkillFile } from '../services/workspace/skill-files.ts';
import type { Capability } from '../services/manifests/executors.ts';
import type { Declared } from '../services/manifests/declared.ts';
import type { Floor } from '../settings/local-only.ts';
import type { Projects } from '../services/projects/projects.ts';
import type { Card } from '../protocol/cards.ts';
import type { Mail } from '../services/mail/mail.ts';
import type { Calendars } from '../services/calendar/calendars.ts';
import type { EventChanges } from '../services/calendar/event-changes.ts';
import type { Memories } from '../services/memory/types.ts';
import type { RoutineGroup } from '../services/routines/profiles.ts';
import type { Routines } from '../services/routines/routines.ts';
import type { Settings } from '../settings/schema.ts';
import type { FileHistory } from '../store/file-history.ts';
import type { Timers } from '../services/time/timers.ts';
import type { Undo, UndoPlan } from '../services/undo/undo.ts';
import type { BackgroundWork } from './background-work.ts';

export {
  callsOf,
  contentWords,
  holdsUntrusted,
  innerCall,
  knownVersions,
  pageTools,
  parseAddress,
  searchTools,
  shareFound,
  ToolFailure,
  ToolQuestion,
  userWords,
  type Action,
  type Effect,
  type Message,
  type Tool,
} from 'agent-harness';
export type { Step } from '../computer-use/moves.ts';
export { CONSEQUENCES } from '../computer-use/risk.ts';
export { strictInput } from './strict-input.ts';
export { findPlayer, type MusicPlayer } from '../platform/sound/music-player.ts';
export { bestApplications } from '../platform/launchers/application-names.ts';
export { fingerprintOf, isPlain } from '../policy/fingerprint.ts';
export type { Mailbox } from '../services/mail/mailbox.ts';
export type { EarlierSend } from '../services/mail/send-log.ts';
export type { Sent } from '../services/mail/sending.ts';
export type {
  Attachment,
  Condition,
  Found,
  Outgoing,
  Person,
  Search,
  StoredMessage,
  TextField,
} from '../services/mail/types.ts';
export { bestNoteFor } from '../services/memory/best-note.ts';
export type { Forgettable } from '../services/memory/types.ts';
export type { Card, Sky } from '../protocol/cards.ts';
export { PRIVATE_HOME } from '../computer-use/private-desktop/private-desktop.ts';
export { CAPABILITIES } from '../services/manifests/executors.ts';
export type { StoredJob } from '../store/job-log.ts';
export { JOB_ENDINGS } from './background-work.ts';
export { MAX_READ_FOLDERS, RoutineName } from '../services/manifests/schedule.ts';
export { completed, Packet, sayPacket } from '../services/projects/decisions.ts';
export { editsFor } from '../services/routines/editing.ts';
export {
  canBrief,
  canEdit,
  profileNamed,
  PROFILES,
  type Profile,
} from '../services/routines/profiles.ts';
export { sayReach } from '../services/routines/wording.ts';
export { rowOf } from '../services/routines/rows.ts';
export { planNaming, readName, readUserName } from '../services/workspace/identity.ts';
export { givesName } from '../services/workspace/name-phrases.ts';
export { commandResult } from '../lib/processes/command-result.ts';
export { clockTime, paragraphsOf } from '../lib/audio/transcript.ts';
export { writeAtomically } from '../lib/files/atomic-write.ts';
export { stampOf } from '../lib/files/file-stamp.ts';
export { diffOf, wordChanges } from '../lib/text/diff.ts';
export * from '../lib/documents/documents.ts';
export * from '../lib/documents/kinds.ts';
export type { Excerpt, Part } from '../lib/documents/requests.ts';
export { explain, unlessMissing } from '../lib/errors.ts';
export { contentVersion, versionOfBytes } from '../lib/files/file-version.ts';
export { HIDDEN_KEY } from '../lib/secrets/keys.ts';
export { lookalikePattern } from '../lib/text/lookalikes.ts';
export { tryBubblewrap } from '../lib/processes/bubblewrap.ts';
export { howToInstall } from '../lib/system-packages.ts';
export { poll } from '../lib/poll.ts';
export { offload } from '../lib/processes/offload.ts';
export { isWithin } from '../lib/places.ts';
export { runTree, type Finished } from '../lib/processes/process-tree.ts';
export { nameOf, onDisk } from '../lib/files/raw-names.ts';
export { readStart, readText } from '../lib/files/read-start.ts';
export { allOf, countOf, eitherOf, withArticle } from '../lib/text/saying.ts';
export { maskSecrets } from '../lib/secrets/secret-shapes.ts';
export { readTextFile } from '../lib/files/text-file.ts';
export { fold, formatSize } from '../lib/text/text.ts';
export * as calendar from '../services/calendar/index.ts';
export * as time from '../services/time/index.ts';

/** Traits tell Jarvis how to treat a tool, so that the core never needs its name. */
export interface Traits {
  /** The capability matrix shows these two: what must be installed or set, and how it differs on Wayland. */
  needs?: string;
  wayland?: string;
  /** False hides it from the model on this machine. */
  offered?: boolean;
  /** It shows nothing private and harms nothing, so it works on a locked screen. */
  harmless?: boolean;
  /** It is in no conversation's list, and is reached through find_tools. */
  unlisted?: boolean;
  /** As an instant command it needn't wait for the turns before it. Harmless tools never do. */
  runsBeside?: boolean;
  /** Other voices are likely to follow it, so Jarvis doesn't listen for a follow-up. */
  endsListening?: boolean;
  /** Jarvis doesn't say "one moment" when it is slow, because that would cover the user's "stop". */
  silent?: boolean;
  /** A sub-agent or a job is given it only if it asked for this. Left out, neither gets it. */
  capability?: Capability | 'always';
  /** Routines get it if their profile has this group. Left out, no routine does. */
  inRoutines?: RoutineGroup;
}

export type SkillTool = Tool & Traits;

export function defineTool<Input extends z.ZodObject>(
  declaration: ToolDeclaration<Input> & Traits,
): SkillTool {
  return { ...declaration, ...definePlainTool(declaration) };
}

/** Makes the plan of a call that touches no path and no address. */
export function action(
  summary: string,
  run: (...run: Parameters<Action['run']>) => Output | Promise<Output>,
): Action {
  return { summary, effects: [], run: (context) => Promise.try(run, context) };
}

const CARD_ROWS = 8;

/** `total` counts also those that aren't given. */
export function listCard(
  title: string,
  entries: { name: string; detail: string }[],
  total = entries.length,
): Card {
  return { kind: 'list', title, ...firstRows(entries, total) };
}

/** Gives as many entries as a card has room for, and counts the rest. */
export function firstRows<Row>(all: Row[], total = all.length): { entries: Row[]; more: number } {
  const entries = all.slice(0, CARD_ROWS);
  return { entries, more: total - entries.length };
}

export const Day = z.string().regex(/^\d{4}-\d\d-\d\d$/, 'Give a date such as 2027-01-31');

export interface Output extends ToolOutput {
  card?: Card;
}

/** Paths in and out of these functions are absolute and free of links, except where `resolve` makes them so. */
export interface Paths {
  /** A search that is given no folder looks in these, which are still to be resolved. */
  searched: string[];
  /** Starts a relative path at the workspace, expands `~` and follows every link. */
  resolve(path: string): Promise<string>;
  /** Works like `resolve`, but a link at the very end stays the link: it is what gets moved or deleted. */
  resolveEntry(path: string): Promise<string>;
  /**
   * Works like `resolve`, for something that should exist already. A name that differs only in its kind of spaces or quotes, or in its
   * Unicode form, is found. When several do, or one is only close, it fails and suggests them.
   */
  find(path: string): Promise<string>;
  /** Works like `resolveEntry`, and finds the name as `find` does. */
  findEntry(path: string): Promise<string>;
  /** Shortens the home folder to `~`, as people write it. */
  show(path: string): string;
  /** Takes the rules as they stand now, so that many paths can be checked quickly. */
  rules(): Promise<{
    inWorkspace(path: string): boolean;
    /** A job passes these to `isSecret`. */
    secrets: string[];
    /** These files are in the prompt anyway, which makes their text trusted. */
    inlined: string[];
  }>;
}

/** Each change to a file is atomic and keeps what undo needs. */
export interface FileChanges {
  write(turn: string, path: string, content: string | Uint8Array): Promise<void>;
  /** What is at `to` goes to the trash, but only once the move is ready to take its place. */
  move(turn: string, from: string, to: string, signal: AbortSignal): Promise<void>;
  copy(turn: string, from: string, to: string, signal: AbortSignal): Promise<void>;
  makeFolder(turn: string, path: string): Promise<void>;
  trash(turn: string, path: string, signal: AbortSignal): Promise<{ diskIsFull: boolean }>;
}

export interface ModelSwitch {
  readonly current: string;
  names(): Promise<string[]>;
  isLocal(name: string): boolean;
  choose(name: string): void;
}

export interface ConversationControl {
  /** Gives what Jarvis said last, with the marks of all that it had read by then. */
  lastReply(): { text: string; untrusted: boolean; private: boolean } | undefined;
  /** Ends the conversation once this turn is over, so that the next one holds nothing of it. */
  endAfter(turn: string): void;
}

/** This is the only setting that a tool can change. */
export interface SpeechSpeed {
  /** Gives nothing when the voice has no speed to set. */
  get(): number | undefined;
  set(speed: number): Promise<void>;
}

export interface Rewrite {
  instruction: string;
  /** It is treated as untrusted. */
  text: string;
  /** The tokens are counted against this turn. */
  turn: string;
  signal: AbortSignal;
}

export interface Transcribing {
  signal: AbortSignal;
  onProgress: (progress: Progress) => void;
  /** While a turn waits for the words, the work doesn't wait for that turn to end. */
  isAwaited: () => boolean;
}

export interface SkillContext {
  paths: Paths;
  changes: FileChanges;
  fileHistory: Pick<
    FileHistory,
    'authorOf' | 'holdsOnlyUsersText' | 'wasTrusted' | 'isInLiveConversation'
  >;
  /** A skill may keep a cache in here, in a folder of its own name. Erasing the user's data removes it. */
  caches: string;
  /** Gives the desktop's folders by kind, such as "music", and written from `~`. */
  userFolders: () => Promise<Record<string, string>>;
  mail: Mail;
  memories: Memories;
  models: ModelSwitch;
  /** Has the model change a text, in a request of its own with no tools. */
  rewrite: (rewrite: Rewrite) => Promise<string>;
  desktop: Desktop;
  computer: Pick<Computer, 'isGrantedTo' | 'askToAct' | 'askToActIn' | 'askToLook' | 'plan'>;
  environments: Pick<Environments, 'find' | 'open' | 'close'>;
  projects: Pick<Projects, 'attached' | 'need' | 'readableBy' | 'mapFor' | 'decisions'>;
  /** These three aren't there until the skills have loaded. */
  routines: () => Pick<Routines, 'list' | 'latest'>;
  jobs: () => BackgroundWork;
  conversation: () => ConversationControl;
  speechSpeed: SpeechSpeed;
  /** Gives the words in a sound or video file. */
  transcribe: (path: string, options: Transcribing) => Promise<TimedWord[]>;
  /** Holds the `example` of each intent, by the name of its skill. */
  examples: ReadonlyMap<string, string[]>;
  /** Reads what the user's manifests say now. */
  declared: () => Promise<Declared>;
  floor: Floor;
  timers: Timers;
  calendars: Pick<Calendars, 'find' | 'at' | 'read' | 'forAdding'>;
  /** Each change to an event keeps what undo needs. */
  events: Pick<EventChanges, 'add' | 'edit'>;
  undo: Pick<Undo, 'track'> & {
    /** The turn is the one that asks for the undo. */
    plan: (routine: string | undefined, turn: string) => UndoPlan | undefined;
  };
  web: WebClient;
  settings: { readonly current: Settings };
  /** Gives the value of a variable that holds a key. */
  key: (name: string) => string | undefined;
  /** Call this before `key`, once the key is needed. It may ask the user to unlock the keyring. */
  fetchKey: (name: string, signal: AbortSignal) => Promise<unknown>;
  /** Reads the SKILL.md folders that the user installed. */
  installedSkills: () => Promise<SkillFile[]>;
  /** Results are redacted anyway. A tool that cuts text must do it first, or half a key gets through. */
  redact: (text: string) => string;
}

/** A skill's `tools.ts` has this as its default export. */
export type Skill = (context: SkillContext) => SkillTool[];

/**
 * Plans a call that can't succeed because of what a file holds. It fails only once the gate has
 * allowed the read, or the error itself would tell the model about a secret.
 */
export function failAfterReading(summary: string, path: string, error: Error): Action {
  return { summary, effects: [{ kind: 'read', path }], run: () => Promise.reject(error) };
}
