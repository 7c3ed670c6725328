// Works out what a server's form would put in mcp.json and in the keyring.
import { attempt } from '../../lib/errors.ts';
import { keyNameFor } from '../../platform/secrets/account-keys.ts';
import type { ServerForm } from '../../protocol/window/servers.ts';
import { FieldProblem } from '../../settings/form-fields.ts';
import { parseEntry, type McpConfig } from '../../settings/mcp-entry.ts';
import { configOf } from '../../settings/mcp-form.ts';
import { renameKeys, takeOutSecrets } from '../../settings/mcp-keys.ts';
import type { Inputs } from '../../settings/mcp-variables.ts';

export interface PlannedServer {
  /** It refers to its keys, and holds none of them. */
  config: McpConfig;
  /** These keys aren't stored yet. */
  unstored: Record<string, string>;
}

/** A key that was stored for one site, or for a program on this computer, isn't handed to another. */
function destinationOf(config: McpConfig): string {
  if (!('url' in config)) return 'this computer';
  return URL.parse(config.url)?.origin ?? config.url;
}

/** Gives each secret a name of the server's own. A name in `taken` is in use for another secret. */
function namer(
  server: string,
  config: McpConfig,
  unstored: Record<string, string>,
  taken: string[],
): (secret: string, label: string) => string {
  return (secret, label) => {
    for (let count = 0; ; count++) {
      const goesTo = [server, destinationOf(config), label, String(count)];
      const name = keyNameFor(`MCP_${server}_${label}`, goesTo, 'KEY');
      if (!taken.includes(name) && (unstored[name] ??= secret) === secret) return name;
    }
  };
}

/** Reads a saved entry. Its secrets are taken out, so that it can be shown. It is undefined if the entry is wrong. */
export function readSaved(name: string, entry: unknown, inputs: Inputs): PlannedServer | undefined {
  const written = attempt(() => parseEntry(entry).config);
  if (!written) return undefined;
  const [unstored, referred] = [{}, [] as string[]];
  const note = (key: string): string => {
    referred.push(key);
    return key;
  };
  const config = renameKeys(written, note, inputs);
  return { config: takeOutSecrets(config, namer(name, config, unstored, referred)), unstored };
}

/** `savedKeys` are those that the saved entry refers to. Any other key must be typed, so that no entry can help itself to one. */
export function planServer(
  form: ServerForm,
  saved: PlannedServer | undefined,
  savedKeys: string[],
): PlannedServer {
  const given = configOf(form);
  const isSamePlace = saved && destinationOf(saved.config) === destinationOf(given);
  const typedFor = (key: string): string =>
    (Object.hasOwn(form.keys, key) && form.keys[key]?.trim()) || '';
  const kept = isSamePlace ? savedKeys.filter((key) => typedFor(key) === '') : [];
  const unstored: Record<string, string> = {};
  const nameOf = namer(form.name.trim(), given, unstored, kept);
  const renamed = renameKeys(given, (key, label) => {
    if (typedFor(key)) return nameOf(typedFor(key), label);
    if (!kept.includes(key))
      throw new FieldProblem(
        `keys.${key}`,
        savedKeys.includes(key)
          ? 'Type this key again. The saved one goes only to the server that it was saved for.'
          : 'Enter this key.',
      );
    // This one is still written out in mcp.json, and now moves to the keyring.
    const written = saved?.unstored[key];
    if (written !== undefined) unstored[key] = written;
    return key;
  });
  return { config: takeOutSecrets(renamed, nameOf), unstored };
}
