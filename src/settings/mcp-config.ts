import { basename, resolve } from 'node:path';
import { explain } from '../lib/errors.ts';
import { parseJsonFile } from '../lib/files/json-file.ts';
import { readText } from '../lib/files/read-start.ts';
import { expandHome, type Environment } from '../lib/places.ts';
import { isInKeyring } from '../lib/secrets/stored-keys.ts';
import { Fields, isTurnedOff, parseEntry } from './mcp-entry.ts';
import type { LocalConfig, McpConfig, RemoteConfig } from './mcp-entry.ts';
import { Inputs, Variables } from './mcp-variables.ts';

export type { LocalConfig, McpConfig, RemoteConfig };

const MAX_BYTES = 256_000;
/** The servers are listed under one of these keys, or at the top of the file. */
const WRAPPER = /^((mcp|context)[-_]?)?servers$|^mcp$/i;
const SHELL = /^(ba|da|z|k|fi)?sh$/;

export interface McpConfigs {
  servers: Map<string, McpConfig>;
  /** Each server's name maps to the keys that its entry refers to, even if one is missing. */
  keys: Map<string, string[]>;
  /** Each says why a server, or the whole file, can't be used. */
  problems: string[];
  /** Each names something else in the file that has no effect. */
  notes: string[];
}

const nothing = (): McpConfigs => ({
  servers: new Map(),
  keys: new Map(),
  problems: [],
  notes: [],
});

export async function readMcpConfigs(path: string, env: Environment): Promise<McpConfigs> {
  try {
    return parseMcpConfigs((await readText(path, MAX_BYTES)) ?? '', path, env);
  } catch (error) {
    return { ...nothing(), problems: [explain(error)] };
  }
}

/** A server whose entry is wrong is a problem, and stops no other. */
export function parseMcpConfigs(text: string, path: string, env: Environment): McpConfigs {
  const { value = {}, repeated } = parseJsonFile(text, path);
  const file = Fields.safeParse(value).data;
  if (!file) throw new Error(`${path} is not a JSON object: it holds something else.`);
  const configs = nothing();
  configs.notes.push(...repeated.map((key) => `${path}: ${key} is there twice. The last counts.`));
  const { entries, inputs } = entriesOf(file, (note) => configs.notes.push(`${path}: ${note}.`));
  for (const [name, entry] of entries) {
    const say = (predicate: string): string => `${path}: the MCP server ${name} ${predicate}.`;
    if (isTurnedOff(entry)) {
      configs.notes.push(say('is turned off'));
      continue;
    }
    try {
      if (configs.keys.has(name)) throw new Error('is listed twice. Give one another name');
      const { config, unused } = parseEntry(entry);
      const variables = new Variables(env, inputs);
      const filled =
        'url' in config ? fillAll(config, variables) : fillLocal(config, variables, env.HOME);
      const keys = [...variables.keys];
      configs.keys.set(name, keys);
      if (variables.faults.size > 0) throw new Error([...variables.faults].join('. It also '));
      if ('url' in filled && !keys.some((key) => isInKeyring(env, key))) checkAddress(filled.url);
      checkCharacters(filled);
      configs.servers.set(name, filled);
      if (unused.length > 0)
        configs.notes.push(say(`has fields that Jarvis doesn't use: ${unused.join(', ')}`));
    } catch (error) {
      configs.problems.push(say(explain(error)));
    }
  }
  return configs;
}

function entriesOf(
  file: Record<string, unknown>,
  note: (text: string) => void,
): { entries: [string, unknown][]; inputs: ReturnType<typeof Inputs.parse> } {
  const inputs = Inputs.parse(file.inputs);
  const isServer = (value: unknown): boolean =>
    Object.entries(Fields.safeParse(value).data ?? {}).some(
      ([key, item]) =>
        /^command$|url$/i.test(key) && (typeof item === 'string' || Array.isArray(item)),
    );
  const isWrapper = (key: string): boolean => WRAPPER.test(key) && !isServer(file[key]);
  const hasWrapper = Object.keys(file).some(isWrapper);
  const entries: [string, unknown][] = [];
  for (const [key, value] of Object.entries(file)) {
    if (/^(\$|\/\/|_comment)/.test(key) || (key === 'inputs' && Array.isArray(value))) continue;
    if (isWrapper(key)) {
      const inner = entriesOf(byName(value, key), note);
      entries.push(...inner.entries);
      inputs.push(...inner.inputs);
    } else if (!hasWrapper) entries.push([key, value]);
    else
      note(
        isServer(value)
          ? `${key} is outside the list of servers. Move it in`
          : `Jarvis doesn't use ${key}`,
      );
  }
  return { entries, inputs };
}

/** Some clients have a list, in which each server has a `name`. */
function byName(servers: unknown, wrapper: string): Record<string, unknown> {
  if (!Array.isArray(servers))
    return Fields.safeParse(servers ?? {}).data ?? { [`list "${wrapper}"`]: servers };
  return Object.fromEntries(
    servers.map((entry: unknown, at) => {
      const name = Fields.safeParse(entry).data?.name;
      return [typeof name === 'string' ? name : `server-${at + 1}`, entry];
    }),
  );
}

function fillAll<T>(value: T, variables: Variables): T {
  const fill = (_: string, item: unknown): unknown =>
    typeof item === 'string' ? variables.fill(item) : item;
  return JSON.parse(JSON.stringify(value), fill) as T;
}

/** No shell starts a server, so nothing else would expand a `~`. */
function fillLocal(config: LocalConfig, variables: Variables, home = '~'): LocalConfig {
  const env = fillAll(config.env, variables);
  variables.own = { ...env };
  const path = (text: string): string => expandHome(variables.fill(text), home);
  const words = [config.command, ...config.args];
  const args = config.args.map((arg, at) => {
    const isScript =
      /^-[a-z]*c$/.test(words[at] ?? '') &&
      words.slice(0, at).some((word) => SHELL.test(basename(word)));
    if (!isScript) return path(arg);
    const { script, keys } = variables.fillScript(arg);
    Object.assign(env, keys);
    return expandHome(script, home);
  });
  const cwd = config.cwd && path(config.cwd);
  const envFile = config.envFile && resolve(home, cwd ?? '', path(config.envFile));
  return { ...config, command: path(config.command), args, env, cwd, envFile };
}

/** Node would refuse these too, but with an error that quotes the value, which may be a key. */
function checkCharacters(config: McpConfig): void {
  if ('url' in config) {
    const isSendable = ([name, value]: [string, string]): boolean =>
      /^[\w!#$%&'*+.^`|~-]+$/.test(name) && /^[\t -~\xa1-\xff]*$/.test(value.trim());
    const wrong = Object.entries(config.headers).find((header) => !isSendable(header));
    if (wrong)
      throw new Error(
        `has a character in its header "${wrong[0]}" that can't be sent, such as a line break or a no-break space`,
      );
  } else if ([config.command, ...config.args, ...Object.values(config.env)].join().includes('\0'))
    throw new Error('has a NUL character in its "command", "args" or "env"');
}

function checkAddress(url: string): void {
  if (!/^https?:$/.test(URL.parse(url)?.protocol ?? ''))
    throw new Error('has a wrong "url". It must start with https:// or http://');
}
