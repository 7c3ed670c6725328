import { z } from 'zod';
import { PAGES } from './constants.ts';
import type { ActivityRow, Approval } from './queries.ts';
import type { Residence } from './residency.ts';
import type { RoutineRow, RoutineRun } from './routines.ts';

// What the main window may ask. It changes settings and keys, so it travels only on the shell's private channel.

export const WindowPage = z.enum(PAGES);
export type WindowPage = z.infer<typeof WindowPage>;

const Nothing = z.object({});
const ById = z.object({ id: z.string() });
const ByName = z.object({ name: z.string() });
const Switch = z.object({ on: z.boolean() });
const Routine = ByName.extend({ folder: z.string() });

export const windowRequests = {
  conversations: z.object({ query: z.string().max(500) }),
  conversation: ById,
  deleteConversation: ById,
  activity: Nothing,
  undo: Nothing,
  files: Nothing,
  readFile: ByName,
  /** `was` is the text that the editor started from. */
  saveFile: ByName.extend({ text: z.string(), was: z.string() }),
  timers: Nothing,
  cancelTimer: ById,
  routines: Nothing,
  runRoutine: Routine,
  enableRoutine: Routine.extend(Switch.shape),
  skills: Nothing,
  serverTools: ByName,
  revoke: z.object({ id: z.int() }),
  usage: Nothing,
  privacy: Nothing,
  settings: Nothing,
  /** With no value, the key goes back to its default. */
  setSetting: z.object({ path: z.array(z.string()).min(1), value: z.json().optional() }),
  setKey: ByName.extend({ value: z.string().max(4096) }),
  setAutostart: Switch,
  fetchModels: Nothing,
  testMicrophone: Switch,
  hotkey: Nothing,
  bindGnomeKeys: Nothing,
  finishWelcome: Nothing,
  exportData: Nothing,
  eraseData: Nothing,
};
export type WindowMethod = keyof typeof windowRequests;
export type WindowParams<M extends WindowMethod> = z.infer<(typeof windowRequests)[M]>;

export const WindowCall = z.object({
  type: z.literal('desk'),
  id: z.string(),
  method: z.enum(Object.keys(windowRequests) as WindowMethod[]),
  params: z.unknown(),
});
export type WindowCall = z.infer<typeof WindowCall>;

export const WindowReply = z.object({
  type: z.literal('desk'),
  id: z.string(),
  answer: z.unknown().optional(),
  error: z.string().optional(),
});
export type WindowReply = z.infer<typeof WindowReply>;

export interface ConversationRow {
  id: string;
  at: number;
  title: string;
}

export interface Line {
  speaker: 'user' | 'assistant' | 'tool';
  text: string;
}

export interface UsageRow {
  /** Local, as YYYY-MM-DD. */
  day: string;
  /** Null for conversation. */
  routine: string | null;
  tokens: number;
}

export interface ToolRow {
  name: string;
  level: string;
}

/** Where a key was put. */
export type KeyPlace = 'keyring' | 'file';

export interface SettingsView {
  /** By dotted path. */
  values: Record<string, string | number | boolean | undefined>;
  models: string[];
  voices: string[];
  keys: { name: string; place: KeyPlace | 'environment' | undefined }[];
  hasKeyring: boolean;
  autostart: boolean;
  /** What is wrong with config.yaml. */
  problem?: string;
}

interface Answers {
  conversations: ConversationRow[];
  conversation: Line[];
  activity: { rows: ActivityRow[]; undoable: string | undefined };
  undo: string;
  files: string[];
  readFile: string;
  timers: { id: string; name: string; due: string }[];
  routines: { routines: RoutineRow[]; runs: RoutineRun[]; problems: string[] };
  runRoutine: RoutineRun;
  skills: {
    builtIn: { name: string; tools: ToolRow[] }[];
    installed: { name: string; description: string }[];
    servers: string[];
    approvals: Approval[];
    problems: string[];
  };
  serverTools: ToolRow[];
  usage: { days: string[]; rows: UsageRow[] };
  privacy: { floor: string; rows: Residence[] };
  settings: SettingsView;
  setKey: KeyPlace;
  hotkey: { keys: string; isGnome: boolean; lines: { desktop: string; text: string }[] };
  /** The folder. */
  exportData: string;
}
// eslint-disable-next-line @typescript-eslint/no-invalid-void-type -- It is a return type.
export type WindowAnswer<M extends WindowMethod> = M extends keyof Answers ? Answers[M] : void;

export type WindowHandlers<M extends WindowMethod = WindowMethod> = {
  [Method in M]: (
    params: WindowParams<Method>,
  ) => WindowAnswer<Method> | Promise<WindowAnswer<Method>>;
};
