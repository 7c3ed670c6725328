import { z } from 'zod';
import { ByName, Nothing } from './inputs.ts';

export interface ToolRow {
  name: string;
  level: string;
}

export interface SettingField {
  /** The key's path in config.yaml has dots between its parts, as in `limits.steps`. */
  path: string;
  label: string;
  kind: 'tick' | 'text' | 'number';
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
  fields: SettingField[];
  servers: ServerRow[];
  problems: string[];
  /** Each names something in the user's files that has no effect, or bends its format. */
  notes: string[];
}

export const skillMethods = {
  skills: { input: Nothing, output: z.custom<SkillsView>() },
  serverTools: { input: ByName, output: z.custom<{ tools: ToolRow[]; problems: string[] }>() },
  /** These two give a sentence that says what happened. The first opens the browser, and waits for the user. */
  signIn: { input: ByName, output: z.string() },
  signOut: { input: ByName, output: z.string() },
  cancelSignIn: { input: ByName, output: z.void() },
};
