import { z } from 'zod';
import { MAX_PASTED_LENGTH, MAX_SERVER_VALUES } from '../form-limits.ts';
import { FieldText, type FormAnswer, type TestLine } from './forms.ts';
import { ByName, Nothing, Switch } from './inputs.ts';

export const ServerForm = z.object({
  /** The name of a server that is already there can't change, since its tools are named after it. */
  isNew: z.boolean(),
  name: FieldText,
  kind: z.enum(['command', 'address']),
  command: FieldText,
  url: FieldText,
  /** These are a command's environment variables, or the headers that are sent to an address. */
  values: z.array(z.object({ name: FieldText, value: FieldText })).max(MAX_SERVER_VALUES),
  /** The other fields refer to keys as `${NAME}`. Each is here with what the user typed for it, if anything. */
  keys: z.record(z.string(), FieldText),
  /** The form passes these fields of the entry on as they are, as it does `cwd` and `oauth`. */
  others: z.record(z.string(), z.json()),
});
export type ServerForm = z.infer<typeof ServerForm>;

export interface ServerRow {
  name: string;
  remote: boolean;
  /** It is null for a server that has no sign-in: a local one, or one with a key in mcp.json. */
  signedIn: boolean | null;
}

export interface ServerView extends Pick<ServerRow, 'name' | 'signedIn'> {
  state: 'off' | 'broken' | 'running' | 'waiting';
  problem?: string;
  /** An entry that can't be understood has no form. */
  form?: ServerForm;
  /** These of the form's keys have a value already. */
  savedKeys: string[];
}

export interface ServerTool {
  name: string;
  description: string;
  level: string;
}

export const serverMethods = {
  /** Starts no server. Each note names something in mcp.json that has no effect. */
  servers: {
    input: Nothing,
    output: z.custom<{ servers: ServerView[]; problems: string[]; notes: string[] }>(),
  },
  /** Gives a form for each server in the text. It saves nothing and starts nothing. */
  readPastedServers: {
    input: z.object({ text: z.string().max(MAX_PASTED_LENGTH) }),
    output: z.custom<FormAnswer<ServerForm[]>>(),
  },
  testServer: { input: ServerForm, output: z.custom<FormAnswer<TestLine[]>>() },
  saveServer: { input: ServerForm, output: z.custom<FormAnswer<void>>() },
  switchServer: { input: ByName.extend(Switch.shape), output: z.void() },
  removeServer: { input: ByName, output: z.void() },
  serverTools: {
    input: ByName,
    output: z.custom<{ tools: ServerTool[]; problems: string[]; acceptsLabels: boolean }>(),
  },
  /** These two give a sentence that says what happened. The first opens the browser, and waits for the user. */
  signIn: { input: ByName, output: z.string() },
  signOut: { input: ByName, output: z.string() },
  cancelSignIn: { input: ByName, output: z.void() },
};
