import { z } from 'zod';
import { explain } from '../lib/errors.ts';
import { expandHome, type Environment } from '../lib/places.ts';
import { readText } from '../lib/files/read-start.ts';

const MAX_BYTES = 256_000;

const Strings = z
  .record(z.string(), z.union([z.string(), z.number(), z.boolean()]).transform(String))
  .default({});
const Common = z.object({ disabled: z.boolean().optional() });
const Local = Common.extend({
  command: z.string().min(1),
  args: z.array(z.coerce.string()).default([]),
  env: Strings,
  cwd: z.string().optional(),
});
const Remote = Common.extend({ url: z.string(), type: z.string().optional(), headers: Strings });

export type McpConfig = z.infer<typeof Local> | z.infer<typeof Remote>;

export interface McpConfigs {
  servers: Map<string, McpConfig>;
  problems: string[];
}

export async function readMcpConfigs(path: string, env: Environment): Promise<McpConfigs> {
  try {
    return parseMcpConfigs((await readText(path, MAX_BYTES)) ?? '', path, env);
  } catch (error) {
    return { servers: new Map(), problems: [explain(error)] };
  }
}

/** A server whose entry is wrong is a problem, and stops no other. */
export function parseMcpConfigs(text: string, path: string, env: Environment): McpConfigs {
  let file: Record<string, unknown>;
  try {
    file = z
      .record(z.string(), z.unknown(), 'expected an object')
      .parse(JSON.parse(text.trim() || '{}'));
  } catch (error) {
    throw new Error(
      `${path} is not a JSON object: ${error instanceof SyntaxError ? error.message : 'it holds something else'}.`,
      { cause: error },
    );
  }
  const wrapper = Object.keys(file).find((key) => /^(mcp_?)?servers$/i.test(key));
  const configs: McpConfigs = { servers: new Map(), problems: [] };
  for (const [name, entry] of Object.entries((wrapper ? file[wrapper] : file) ?? {}) as [
    string,
    unknown,
  ][]) {
    if (name.startsWith('$')) continue;
    try {
      const config = parseEntry(entry);
      if (!config.disabled) configs.servers.set(name, withHome(expand(config, env), env.HOME));
    } catch (error) {
      configs.problems.push(`${path}: the MCP server ${name} ${explain(error)}.`);
    }
  }
  return configs;
}

function parseEntry(entry: unknown): McpConfig {
  const has = (key: string): boolean => typeof entry === 'object' && entry !== null && key in entry;
  if (!has('command') && !has('url')) throw new Error('needs a "command" or a "url"');
  const parsed = (has('command') ? Local : Remote).safeParse(entry);
  if (parsed.success) return parsed.data;
  throw new Error(`has a wrong "${parsed.error.issues[0]?.path.join('.') ?? ''}"`);
}

/** No shell starts a server, so nothing else would expand a `~`. */
function withHome(config: McpConfig, home = '~'): McpConfig {
  if ('url' in config) return config;
  const full = (path: string): string => expandHome(path, home);
  const { command, args, cwd } = config;
  return { ...config, command: full(command), args: args.map(full), cwd: cwd && full(cwd) };
}

function expand(config: McpConfig, env: Environment): McpConfig {
  const fill = (_key: string, value: unknown): unknown =>
    typeof value !== 'string'
      ? value
      : value.replace(/\$\{(\w+)(?::-([^}]*))?\}/g, (_, name: string, otherwise?: string) => {
          const found = env[name] || (otherwise ?? env[name]);
          if (found === undefined) throw new Error(`needs the variable ${name}, which is not set`);
          return found;
        });
  return JSON.parse(JSON.stringify(config), fill) as McpConfig;
}
