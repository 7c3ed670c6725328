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

export const MAX_MCP_BYTES = 256_000;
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
    return parseMcpConfigs((await readText(path, MAX_MCP_BYTES)) ?? '', path, env);
  } catch (error) {
    return { ...nothing(), problems: [explain(error)] };
  }
}

/** A server whose entry is wrong is a problem, and stops no other. */
export function parseMcpConfigs(text: string, path: string, env: Environment): McpConfigs {
  const { entries, inputs, notes } = listEntries(text, path);
  const configs = { ...nothing(), notes };
  for (const { name, entry } of entries) {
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

/** A path leads through the file's objects and lists. */
type JsonPath = (string | number)[];

export interface Listing {
  entries: { name: string; entry: unknown; path: JsonPath }[];
  inputs: Inputs;
  notes: string[];
  /** A new server goes in here. */
  list: { path: JsonPath; isArray: boolean };
}

/** Finds the servers' entries as they are written, wherever the file has them. */
export function listEntries(text: string, path: string): Listing {
  const { value = {}, repeated } = parseJsonFile(text, path);
  const file = Fields.safeParse(value).data;
  if (!file) throw new Error(`${path} is not a JSON object: it holds something else.`);
  const listing: Listing = {
    entries: [],
    inputs: [],
    notes: repeated.map((key) => `${key} is there twice. The last counts`),
    list: { path: [], isArray: false },
  };
  collect(file, (key) => [key], listing);
  if (listing.entries.length + listing.list.path.length === 0) listing.list.path = ['mcpServers'];
  return { ...listing, notes: listing.notes.map((note) => `${path}: ${note}.`) };
}

export function isServerEntry(value: unknown): boolean {
  return Object.entries(Fields.safeParse(value).data ?? {}).some(
    ([key, item]) =>
      /^command$|url$/i.test(key) && (typeof item === 'string' || Array.isArray(item)),
  );
}

function collect(group: Fields, pathOf: (key: string) => JsonPath, listing: Listing): void {
  listing.inputs.push(...Inputs.parse(group.inputs));
  const isWrapper = (key: string): boolean => WRAPPER.test(key) && !isServerEntry(group[key]);
  const hasWrapper = Object.keys(group).some(isWrapper);
  for (const [key, value] of Object.entries(group)) {
    if (/^(\$|\/\/|_comment)/.test(key) || (key === 'inputs' && Array.isArray(value))) continue;
    const path = pathOf(key);
    if (isWrapper(key)) {
      listing.list = { path, isArray: Array.isArray(value) };
      if (Array.isArray(value)) {
        const names = value.map(nameInList);
        const named = Object.fromEntries(names.map((name, at) => [name, value[at] as unknown]));
        collect(named, (name) => [...path, names.lastIndexOf(name)], listing);
      } else {
        const inner = Fields.safeParse(value ?? {}).data;
        if (inner) collect(inner, (name) => [...path, name], listing);
        else listing.entries.push({ name: `list "${key}"`, entry: value, path });
      }
    } else if (!hasWrapper) listing.entries.push({ name: key, entry: value, path });
    else
      listing.notes.push(
        isServerEntry(value)
          ? `${key} is outside the list of servers. Move it in`
          : `Jarvis doesn't use ${key}`,
      );
  }
}

/** Some clients have a list, in which each server has a `name`. */
function nameInList(entry: unknown, at: number): string {
  const name = Fields.safeParse(entry).data?.name;
  return typeof name === 'string' ? name : `server-${at + 1}`;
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
