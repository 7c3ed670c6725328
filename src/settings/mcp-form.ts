// Turns a server's entry into a form, and the form back into an entry.
import { explain } from '../lib/errors.ts';
import type { ServerForm } from '../protocol/window/servers.ts';
import { FieldProblem, withScheme } from './form-fields.ts';
import { parseEntry, wordsOf, type McpConfig } from './mcp-entry.ts';
import { keysReferredTo } from './mcp-keys.ts';

/** Quotes only what needs it, since the user has to read the line. */
function quoted(word: string): string {
  const isPlain = /^(?:[^\s'"\\|&;<>()#*?$`]|\$\{\w+\})+$/.test(word);
  return isPlain ? word : `'${word.replaceAll("'", String.raw`'\''`)}'`;
}

const IN_THE_FORM = ['command', 'args', 'env', 'url', 'headers'];

export function formOf(name: string, config: McpConfig, isNew: boolean): ServerForm {
  const isRemote = 'url' in config;
  const others = Object.entries(config).filter(([key]) => !IN_THE_FORM.includes(key));
  return {
    isNew,
    name,
    kind: isRemote ? 'address' : 'command',
    command: isRemote ? '' : [config.command, ...config.args].map(quoted).join(' '),
    url: isRemote ? config.url : '',
    values: Object.entries(isRemote ? config.headers : config.env).map(([key, value]) => ({
      name: key,
      value,
    })),
    keys: Object.fromEntries(keysReferredTo(config).map((key) => [key, ''])),
    others: JSON.parse(JSON.stringify(Object.fromEntries(others))) as ServerForm['others'],
  };
}

export function configOf(form: ServerForm): McpConfig {
  const others = Object.entries(form.others).filter(([key]) => !IN_THE_FORM.includes(key));
  const { config } = parseEntry({
    ...Object.fromEntries(others),
    ...(form.kind === 'address'
      ? { url: addressOf(form.url.trim()), headers: valuesOf(form, /^[\w!#$%&'*+.^`|~-]+$/) }
      : { command: wordsIn(form.command), env: valuesOf(form, /^[^\s=\0]+$/) }),
  });
  return config;
}

function addressOf(typed: string): string {
  if (typed.startsWith('$')) return typed;
  const address = withScheme(typed);
  if (/^https?:$/.test(URL.parse(address)?.protocol ?? '') && !/\s/.test(address)) return address;
  throw new FieldProblem('url', 'Enter an address such as https://example.org/mcp.');
}

function wordsIn(line: string): string[] {
  // What runs must be what the user was shown.
  if (/(?![\t\n])[\p{Cc}\p{Cf}]/u.test(line))
    throw new FieldProblem(
      'command',
      'The command has an invisible character in it. Type it anew.',
    );
  try {
    // As in a shell, a backslash continues the line, except between single quotes.
    const words = wordsOf(line.replace(/('[^']*'|\\.)|\\\n/g, '$1'));
    if (words[0]?.trim()) return words;
  } catch (error) {
    throw new FieldProblem('command', `The server ${explain(error)}.`);
  }
  throw new FieldProblem('command', 'Enter the command that starts the server.');
}

function valuesOf({ values }: ServerForm, properName: RegExp): Record<string, string> {
  const all = new Map<string, string>();
  for (const [at, { name: typed, value }] of values.entries()) {
    const name = typed.trim();
    if (name === '' && value === '') continue;
    if (!properName.test(name))
      throw new FieldProblem(`values.${at}`, 'Enter a name with no spaces in it.');
    if (all.has(name)) throw new FieldProblem(`values.${at}`, 'This name is there twice.');
    all.set(name, value.trim());
  }
  return Object.fromEntries(all);
}
