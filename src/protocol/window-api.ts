import { z } from 'zod';
import { PAGES } from './constants.ts';
import type { ActivityRow, Approval } from './queries.ts';
import type { Residence } from './residency.ts';
import type { RoutineRow, RoutineRun } from './routines.ts';
import type { Handlers, InputOf, OutputOf } from './rpc.ts';

// The main window's requests change settings and keys, so they travel only on the shell's private channel.

export const WindowPage = z.enum(PAGES);
export type WindowPage = z.infer<typeof WindowPage>;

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
  /** The day is in local time, written as YYYY-MM-DD. */
  day: string;
  /** It is null for tokens that were spent in conversation. */
  routine: string | null;
  tokens: number;
}

export interface ToolRow {
  name: string;
  level: string;
}

export type KeyPlace = 'keyring' | 'file';

export interface SettingField {
  /** The key's path in config.yaml has dots between its parts, as in `limits.steps`. */
  path: string;
  label: string;
  kind: 'tick' | 'text' | 'number';
}

/** A server or a hosted service that a model can be chosen from. */
export interface PresetView {
  name: string;
  label: string;
  /** Only a hosted service has this: the variable that holds its key, and the site where keys are made. */
  key?: { name: string; site: string };
}

export interface SettingsView {
  skillFields: SettingField[];
  /** The keys are dotted paths, such as `weather.units`. */
  values: Record<string, string | number | boolean | undefined>;
  models: string[];
  presets: PresetView[];
  voices: string[];
  keys: { name: string; place: KeyPlace | 'environment' | undefined }[];
  hasKeyring: boolean;
  autostart: boolean;
  /** Says what is wrong with config.yaml, if anything is. */
  problem?: string;
}

export interface ServerRow {
  name: string;
  remote: boolean;
  /** It is null for a server that has no sign-in: a local one, or one with a key in mcp.json. */
  signedIn: boolean | null;
}

interface SkillsView {
  builtIn: { name: string; tools: ToolRow[] }[];
  installed: { name: string; description: string }[];
  servers: ServerRow[];
  approvals: Approval[];
  problems: string[];
  /** Each names something in the user's files that has no effect, or bends its format. */
  notes: string[];
}

const Nothing = z.object({});
const ById = z.object({ id: z.string() });
const ByName = z.object({ name: z.string() });
const Switch = z.object({ on: z.boolean() });
const Routine = ByName.extend({ folder: z.string() });

/** Inputs come from a page, and are checked. The page trusts the daemon, so a `z.custom` output gives only its type. */
export const windowMethods = {
  conversations: {
    input: z.object({ query: z.string().max(500) }),
    output: z.custom<ConversationRow[]>(),
  },
  conversation: { input: ById, output: z.custom<Line[]>() },
  deleteConversation: { input: ById, output: z.void() },
  activity: {
    input: Nothing,
    output: z.custom<{ rows: ActivityRow[]; undoable: string | undefined }>(),
  },
  undo: { input: Nothing, output: z.string() },
  files: { input: Nothing, output: z.array(z.string()) },
  readFile: { input: ByName, output: z.string() },
  /** `was` is the text that the editor started from. */
  saveFile: { input: ByName.extend({ text: z.string(), was: z.string() }), output: z.void() },
  timers: { input: Nothing, output: z.custom<{ id: string; name: string; due: string }[]>() },
  cancelTimer: { input: ById, output: z.void() },
  routines: {
    input: Nothing,
    output: z.custom<{ routines: RoutineRow[]; runs: RoutineRun[]; problems: string[] }>(),
  },
  runRoutine: { input: Routine, output: z.custom<RoutineRun>() },
  enableRoutine: { input: Routine.extend(Switch.shape), output: z.void() },
  skills: { input: Nothing, output: z.custom<SkillsView>() },
  serverTools: { input: ByName, output: z.custom<{ tools: ToolRow[]; problems: string[] }>() },
  /** These two give a sentence that says what happened. The first opens the browser, and waits for the user. */
  signIn: { input: ByName, output: z.string() },
  signOut: { input: ByName, output: z.string() },
  cancelSignIn: { input: ByName, output: z.void() },
  revoke: { input: z.object({ id: z.int() }), output: z.void() },
  usage: { input: Nothing, output: z.custom<{ days: string[]; rows: UsageRow[] }>() },
  privacy: { input: Nothing, output: z.custom<{ floor: string; rows: Residence[] }>() },
  settings: { input: Nothing, output: z.custom<SettingsView>() },
  /** With no value, the key goes back to its default. */
  setSetting: {
    input: z.object({ path: z.array(z.string()).min(1), value: z.json().optional() }),
    output: z.void(),
  },
  setKey: {
    input: ByName.extend({ value: z.string().max(4096) }),
    output: z.custom<KeyPlace | undefined>(),
  },
  setAutostart: { input: Switch, output: z.void() },
  fetchModels: { input: Nothing, output: z.void() },
  testMicrophone: { input: Switch, output: z.void() },
  hotkey: {
    input: Nothing,
    output: z.custom<{
      keys: string;
      /** Says why the desktop's portal hasn't given Jarvis the hotkey. */
      obstacle?: 'asking' | 'declined' | 'taken';
      needsGnomeShortcut: boolean;
      lines: { desktop: string; text: string }[];
    }>(),
  },
  askForKeys: { input: Nothing, output: z.void() },
  bindGnomeKeys: { input: Nothing, output: z.void() },
  finishWelcome: { input: Nothing, output: z.void() },
  /** Gives the path of the folder that it wrote. */
  exportData: { input: Nothing, output: z.string() },
  eraseData: { input: Nothing, output: z.void() },
};

export type WindowMethods = typeof windowMethods;
export type WindowMethod = keyof WindowMethods;
export type WindowInput<M extends WindowMethod> = InputOf<WindowMethods[M]>;
export type WindowOutput<M extends WindowMethod> = OutputOf<WindowMethods[M]>;
export type WindowHandlers<M extends WindowMethod> = Handlers<Pick<WindowMethods, M>>;
