import { parse as parseShell } from 'shell-quote';
import { z } from 'zod';

const Strings = z
  .record(z.string(), z.union([z.string(), z.number(), z.boolean()]).transform(String).nullable())
  // VS Code allows null for a variable that is not to be set.
  .transform((all) =>
    Object.fromEntries(
      Object.entries(all).flatMap(([name, value]) =>
        value === null ? [] : [[name, value] as const],
      ),
    ),
  )
  .default({});
const Names = z.array(z.string()).optional();
const Common = z.object({
  disabled: z.boolean().optional(),
  includeTools: Names,
  excludeTools: Names,
});
const Local = Common.extend({
  command: z.string().trim().min(1),
  args: z.array(z.union([z.string(), z.number(), z.boolean()]).transform(String)).default([]),
  env: Strings,
  cwd: z.string().optional(),
  envFile: z.string().optional(),
});
const OAuth = z.object({
  clientId: z.string().optional(),
  clientSecret: z.string().optional(),
  scopes: z.union([z.string(), z.array(z.string()).transform((all) => all.join(' '))]).optional(),
  callbackPort: z.coerce.number().int().min(1).max(65_535).optional(),
  redirectUri: z.string().optional(),
});
const Remote = Common.extend({
  url: z.string().trim(),
  type: z.string().optional(),
  headers: Strings,
  oauth: z.union([OAuth, z.boolean()]).optional(),
});

const KNOWN_FIELDS = [...Object.keys(Local.shape), ...Object.keys(Remote.shape)];

export type LocalConfig = z.infer<typeof Local>;
export type RemoteConfig = z.infer<typeof Remote>;
export type McpConfig = LocalConfig | RemoteConfig;

/** Other clients have these names for the same fields. Case, hyphens and underscores don't matter. */
const OTHER_NAMES: Record<string, string> = {
  arguments: 'args',
  environment: 'env',
  envs: 'env',
  httpurl: 'url',
  serverurl: 'url',
  uri: 'url',
  httpheaders: 'headers',
  transport: 'type',
  transporttype: 'type',
  auth: 'oauth',
  scope: 'scopes',
  disabledtools: 'excludeTools',
  enabledtools: 'includeTools',
};
/** These tell a reader or an editor about the server, and ask for nothing. */
const FOR_READERS =
  /^(\$|\/\/|_|(name|title|description|comment|version|source|gallery|type|enabled)$)/i;

export const Fields = z.record(z.string(), z.unknown());
export type Fields = z.infer<typeof Fields>;

export function isTurnedOff(entry: unknown): boolean {
  const { disabled, enabled } = renamed(entry, ['disabled', 'enabled']);
  return disabled === true || enabled === false;
}

/** Reads a server's entry as any of the common clients writes it. `unused` names the fields that have no effect. */
export function parseEntry(entry: unknown): { config: McpConfig; unused: string[] } {
  const fields = renamed(entry, KNOWN_FIELDS);
  if (!('command' in fields) && !('url' in fields)) throw new Error('needs a "command" or a "url"');
  const schema = 'command' in fields ? Local : Remote;
  const oauth = Fields.safeParse(fields.oauth).success
    ? renamed(fields.oauth, Object.keys(OAuth.shape))
    : undefined;
  const parsed = schema.safeParse({
    ...withoutWindowsShell({ ...fields, ...commandOf(fields) }),
    ...(oauth && { oauth: oauth.enabled === false ? false : oauth }),
  });
  if (!parsed.success)
    throw new Error(`has a wrong "${parsed.error.issues[0]?.path.join('.') ?? ''}"`);
  const unusedIn = (given: Fields, shape: object): string[] =>
    Object.keys(given).filter((key) => !Object.hasOwn(shape, key) && !FOR_READERS.test(key));
  return {
    config: parsed.data,
    unused: [
      ...unusedIn(fields, schema.shape),
      ...unusedIn(oauth ?? {}, OAuth.shape).map((key) => `oauth.${key}`),
    ],
  };
}

/** Gives the entry to write for a server. The fields of its earlier entry that Jarvis doesn't use stay, for other programs. */
export function entryFor(config: McpConfig, earlier: unknown): Fields {
  const isEmpty = (value: unknown): boolean =>
    value === undefined || (typeof value === 'object' && Object.keys(value ?? {}).length === 0);
  const own = Object.entries(config).filter(
    ([key, value]) => !(['args', 'env', 'headers'].includes(key) && isEmpty(value)),
  );
  // A program's "type" is not among its settings, though an address's is.
  const replaced = KNOWN_FIELDS.filter((name) => name !== 'type' || 'url' in config);
  return JSON.parse(
    JSON.stringify({ ...without(earlier, replaced), ...Object.fromEntries(own) }),
  ) as Fields;
}

export function switched(entry: unknown, on: boolean): Fields {
  return { ...without(entry, ['disabled', 'enabled']), ...(!on && { disabled: true }) };
}

/** Leaves out these fields, under whichever names the entry has them. */
function without(entry: unknown, names: string[]): Fields {
  const isNamed = (key: string): boolean =>
    names.some((name) => name in renamed({ [key]: true }, names));
  return Object.fromEntries(
    Object.entries(Fields.safeParse(entry).data ?? {}).filter(([key]) => !isNamed(key)),
  );
}

/** Gives the fields under Jarvis's names for them. One that is null counts as left out. */
function renamed(entry: unknown, names: string[]): Fields {
  const ours = (key: string): string => {
    const plain = key.replace(/(?!^)[-_]/g, '').toLowerCase();
    const other = Object.hasOwn(OTHER_NAMES, plain) ? OTHER_NAMES[plain] : undefined;
    return names.find((name) => name.toLowerCase() === plain || name === other) ?? key;
  };
  const given = Object.entries(Fields.safeParse(entry).data ?? {});
  return Object.fromEntries(
    given.flatMap(([key, value]) => (value === null ? [] : [[ours(key), value]])),
  );
}

/** The command may be a list with its arguments, a line of words, or Zed's object. */
function commandOf({ command, args }: Fields): Fields {
  const zed = z.looseObject({ path: z.string() }).safeParse(command).data;
  if (zed) return { ...zed, command: zed.path };
  const isLine = typeof command === 'string' && /^\s*[\w.-]+\s/.test(command);
  const words: unknown = isLine ? wordsOf(command) : command;
  if (!Array.isArray(words)) return {};
  const [program, ...rest] = words as unknown[];
  return { command: program, args: Array.isArray(args) ? rest.concat(args) : (args ?? rest) };
}

/** An entry that was written on Windows starts npx as `cmd /c npx` or `npx.cmd`. */
function withoutWindowsShell(fields: Fields): Fields {
  const { command, args } = fields;
  if (typeof command !== 'string') return fields;
  const [flag, inner, ...rest] = Array.isArray(args) ? (args as unknown[]) : [];
  if (/^cmd(\.exe)?$/i.test(command) && /^\/[ck]$/i.test(String(flag)) && inner) {
    const unwrapped = { ...fields, command: inner, args: rest };
    return withoutWindowsShell({ ...unwrapped, ...commandOf(unwrapped) });
  }
  return { ...fields, command: command.replace(/^(npx|npm|pnpm|node|uvx?)\.(cmd|exe)$/i, '$1') };
}

/** Variables are left in the words, to be filled in later. */
export function wordsOf(line: string): string[] {
  return parseShell(line, (name) => `\${${name}}`).map((word) => {
    if (typeof word === 'string') return word;
    if ('pattern' in word) return word.pattern;
    throw new Error('has a "command" that needs a shell. Run it with "sh", "-c"');
  });
}
