// Reads what people copy from a server's instructions, which is seldom a whole mcp.json.
import { attempt, explain } from '../lib/errors.ts';
import { parseJsonFile } from '../lib/files/json-file.ts';
import { KEY_NAME } from '../lib/secrets/keys.ts';
import { MAX_FIELD_LENGTH, MAX_SERVER_VALUES } from '../protocol/form-limits.ts';
import { ServerForm } from '../protocol/window/servers.ts';
import { FieldProblem } from './form-fields.ts';
import { isServerEntry, listEntries, type Listing } from './mcp-config.ts';
import { Fields, isTurnedOff, parseEntry, type McpConfig } from './mcp-entry.ts';
import { formOf } from './mcp-form.ts';
import { renameKeys, takeOutSecrets } from './mcp-keys.ts';

const MAX_SERVERS = 20;
const SUBJECT = 'This';
/** Instructions have such words where the user's own key should go. */
const PLACEHOLDER = /^<.*>$|(^|[^a-z])your[^a-z]|[^a-z]here$|x{4,}$|\.{3}$/i;

const refusal = (message: string): FieldProblem => new FieldProblem('text', message);

export function formsIn(pasted: string): ServerForm[] {
  const { entries, inputs } = listingIn(pasted);
  if (entries.length === 0) throw refusal('There is no server in this text.');
  if (entries.length > MAX_SERVERS) throw refusal(`Paste ${MAX_SERVERS} servers at most.`);
  return entries.map(({ name, entry }) => {
    const written = configIn(name, entry);
    const config = takeOutSecrets(
      renameKeys(written, (key) => key, inputs),
      (secret, label) => (PLACEHOLDER.test(secret) ? keyNameFrom(label) : undefined),
    );
    const switched = isTurnedOff(entry) ? { ...config, disabled: true } : config;
    const form = ServerForm.safeParse(formOf(name || suggestedName(config), switched, true)).data;
    if (form) return form;
    throw refusal(
      `A server may have ${MAX_SERVER_VALUES} values, and each may have ${MAX_FIELD_LENGTH} characters at most.`,
    );
  });
}

function configIn(name: string, entry: unknown): McpConfig {
  try {
    return parseEntry(entry).config;
  } catch (error) {
    throw refusal(`The server ${name} ${explain(error)}.`.replace('  ', ' '));
  }
}

function listingIn(pasted: string): Pick<Listing, 'entries' | 'inputs'> {
  const text = (/^\s*```.*\n([^]*?)(?:```|(?![^]))/m.exec(pasted)?.[1] ?? pasted).trim();
  if (text === '') throw refusal("Paste the JSON from the server's instructions.");
  // Instructions often show only the lines that go between the braces.
  const json = /^(\s*\/\/.*\n)*\s*"/.test(text) ? `{${text}\n}` : text;
  try {
    const bare = Fields.safeParse(parseJsonFile(json, SUBJECT).value).data;
    if (!bare || !isServerEntry(bare)) return listEntries(json, SUBJECT);
    const name = typeof bare.name === 'string' ? bare.name : '';
    return { entries: [{ name, entry: bare, path: [] }], inputs: [] };
  } catch (error) {
    throw refusal(explain(error));
  }
}

function keyNameFrom(label: string): string {
  const name = label.replace(/\W+/g, '_').toUpperCase();
  return KEY_NAME.test(name) ? name : `${name}_KEY`;
}

/** Names a server after its site or its package. */
function suggestedName(config: McpConfig): string {
  if ('url' in config) {
    const host = attempt(() => new URL(config.url).hostname) ?? '';
    return /([a-z][\w-]*)\.[a-z]+$/.exec(host)?.[1] ?? '';
  }
  const program = config.args.find((word) => !/^(-|run$)/.test(word)) ?? config.command;
  return program
    .replace(/^.*\/|@.*$|\.\w+$/g, '')
    .replace(/^(mcp-)?(server-)?|(-mcp)?(-server)?$/g, '');
}
