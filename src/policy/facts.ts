// All that a decision depends on is plain data, so that deciding touches no disk, clock or desktop.
import type { Effect, GateRequest, Message, PermissionMode, ToolCall } from 'agent-harness';
import type { Approval } from '../protocol/queries.ts';
import type { FileFacts } from './file-facts.ts';
import type { Territory } from './territory.ts';

/** These facts hold for every call of a batch. */
export interface Facts {
  history: readonly Message[];
  territory: Territory;
  mode: PermissionMode;
  locked: boolean;
  /** The user has set Local only, which keeps data from the internet. */
  localOnly: boolean;
  /** The user's lasting approvals that have not expired. */
  approvals: readonly Approval[];
  /** What this turn has been allowed to send out so far, in order. */
  sent: readonly Sent[];
  /** The notes on the user, which are in every prompt, hold a number that links could spell out. */
  notesHoldNumber: boolean;
  /** A query may name the current year without counting as a leaked number. */
  year: number;
  /** Present when the turn is a run of a routine. */
  routine?: RoutineBounds;
  /** Present when the turn belongs to a project that has chosen its adapters. */
  adapters?: ProjectAdapters;
}

/** One call of a batch, with what was found out about it. */
export interface Call {
  request: GateRequest;
  /** Its skill has declared the tool harmless. */
  worksWhenLocked: boolean;
  /** There is an entry for each path that the call changes or opens. */
  files: ReadonlyMap<string, FileFacts>;
  /** What projects' system maps say about the files that it changes. */
  holds: readonly MapHold[];
  /** The files that Jarvis has put within the command's reach since the user approved it. */
  unseenFiles: readonly string[];
  /** Why the screen can't be used now, if the call needs it. */
  screenRefusal?: string;
  /** The effects that the user was shown, if they have already allowed this call. */
  agreedEffects?: readonly Effect[];
}

/** An address or a query that a call was allowed to send. */
export type Sent = { call: ToolCall } & (
  | { kind: 'address'; key: string; cached: boolean; isLink: boolean }
  | { kind: 'query'; text: string }
);

export interface RoutineBounds {
  folder: string;
  /** The routine may read these folders too, but not change them. */
  readable: readonly string[];
  /** These files say how routines run. */
  governing: readonly string[];
  canEdit: boolean;
  /** These tools read only their own data, such as lists or calendars, wherever that is kept. */
  readOwnData: readonly string[];
}

export interface ProjectAdapters {
  root: string;
  /** The folders that the project chose, by name. */
  knowledge: Readonly<Record<string, string>>;
  /** The folders that the user grants to projects and that this one did not choose. */
  withheld: readonly string[];
}

/** What a system map wants the model to have read before it changes one file. */
export interface MapHold {
  heading: string[];
  components: {
    briefing: string[];
    /** An earlier denial that holds all of these lines has given the briefing already. */
    keyLines: string[];
  }[];
  /** Tells the model how to go on once it has read the briefing. */
  advice: string;
}

export function effectOf<Kind extends Effect['kind']>(
  { plan }: GateRequest,
  kind: Kind,
): (Effect & { kind: Kind }) | undefined {
  return plan.effects.find((effect): effect is Effect & { kind: Kind } => effect.kind === kind);
}
