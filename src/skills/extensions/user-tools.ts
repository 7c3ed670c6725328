import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { InvalidArguments, Permission, ToolSpec, type Tool } from 'agent-harness';
import { quote } from 'shell-quote';
import { z } from 'zod';
import { fingerprintOf } from '../../policy/fingerprint.ts';
import type { Territory } from '../../policy/territory.ts';
import { sayUnseen, unseenFiles } from '../../policy/rules/unseen-code.ts';
import type { Floor } from '../../settings/local-only.ts';
import type { Approvals } from '../../store/approvals.ts';
import type { FileHistory } from '../../store/file-history.ts';
import { commandResult } from '../../lib/processes/command-result.ts';
import { explain } from '../../lib/errors.ts';
import { userEnvironment } from '../../lib/secrets/keys.ts';
import { fetchKey } from '../../lib/secrets/stored-keys.ts';
import type { Environment, Places } from '../../lib/places.ts';
import { runTree } from '../../lib/processes/process-tree.ts';
import { readText } from '../../lib/files/read-start.ts';
import { parseYaml, word } from '../../lib/files/yaml-file.ts';
import { addressesIn, queryIn, showInput } from './foreign-tool.ts';

const MAX_BYTES = 64_000;

/** The shell expands a `~` only outside quotes. */
const forShell = (arg: string): string =>
  arg.startsWith('~/') ? `~/${quote([arg.slice(2)])}` : quote([arg]);

const Declaration = z.strictObject({
  name: ToolSpec.shape.name,
  description: z.string().min(1).max(1024),
  permission: word(Permission.exclude(['computer_use'])).default('destructive'),
  /** It is either a line for the shell, or a program and its arguments. */
  command: z.union([
    z.string().min(1),
    z
      .array(z.coerce.string())
      .min(1)
      .transform((argv) => argv.map(forShell).join(' ')),
  ]),
  input: z
    .looseObject({ type: z.literal('object') })
    .default({ type: 'object' })
    .check(({ value, issues }) => {
      try {
        z.fromJSONSchema(value);
      } catch (error) {
        issues.push({
          code: 'custom',
          input: value,
          message: `expected a JSON schema (${explain(error)})`,
        });
      }
    }),
  /** The command is given only the keys that are named here. */
  keys: z.array(z.string()).default([]),
  timeout_seconds: z.number().positive().max(3600).default(30),
});

/** `keys` names those that its command is given. */
export type UserTool = Tool & { keys: string[] };

export interface UserToolParts {
  places: Pick<Places, 'tools' | 'home'>;
  env: Environment;
  approvals: Approvals;
  fileHistory: Pick<FileHistory, 'arrivalsSince'>;
  territory: () => Promise<Territory>;
  floor: Floor;
}

/** Reads the declarations, which lie beside the settings because Jarvis's own file tools can't write there. */
export async function readUserTools(
  parts: UserToolParts,
  taken: readonly string[] = [],
): Promise<{ tools: UserTool[]; problems: string[] }> {
  const names = await readdir(parts.places.tools).catch(() => []);
  const tools: UserTool[] = [];
  const problems: string[] = [];
  for (const name of names.filter((file) => /\.(ya?ml|json)$/i.test(file)).sort()) {
    const path = join(parts.places.tools, name);
    try {
      const tool = toolOf(
        parseYaml((await readText(path, MAX_BYTES)) ?? '', Declaration, path),
        parts,
      );
      if (taken.includes(tool.name) || tools.some((other) => other.name === tool.name))
        problems.push(`${path}: another tool is called ${tool.name}. Give this one another name.`);
      else tools.push(tool);
    } catch (error) {
      problems.push(explain(error));
    }
  }
  return { tools, problems };
}

function toolOf(
  declaration: z.infer<typeof Declaration>,
  { places, env, approvals, fileHistory, territory, floor }: UserToolParts,
): UserTool {
  const { name, description, permission, command, input: inputSchema, keys } = declaration;
  const timeoutMs = declaration.timeout_seconds * 1000;
  const folder = places.tools;
  return {
    name,
    description,
    inputSchema,
    permission,
    keys,
    timeoutMs: timeoutMs + 5000,
    trusted: false,
    echoes: true,
    async prepare(input) {
      const parsed = z.fromJSONSchema(inputSchema).safeParse(input);
      if (!parsed.success) throw new InvalidArguments(z.prettifyError(parsed.error));
      const { fingerprint: subject, ...reach } = await fingerprintOf(
        command,
        { folder, home: places.home, env },
        JSON.stringify(declaration),
      );
      const approval = approvals
        .inForce()
        .find((one) => one.kind === 'tool' && one.subject === subject);
      const since = approval ? fileHistory.arrivalsSince(approval.at) : [];
      const unseen = since.length > 0 ? unseenFiles(reach, since, await territory()) : [];
      const active = approval !== undefined && unseen.length === 0;
      const argv = floor.confine(`your tool ${name}`, ['/bin/sh', '-c', command], env);
      const warning = unseen.length > 0 ? `. ${sayUnseen(unseen, places.home)}` : '';
      const given = keys.length > 0 ? `\nIt is given: ${keys.join(', ')}` : '';
      return {
        summary: active
          ? `Run your tool ${name}`
          : `Turn on your tool ${name}, at the level ${permission}, and run it${warning}`,
        detail: `${command}${given}\n${showInput(parsed.data)}`,
        permission: active ? undefined : 'destructive',
        effects: [
          ...addressesIn(input),
          ...(permission === 'network' ? [queryIn(input, name)] : []),
          { kind: 'command' },
        ],
        async run({ signal }) {
          if (!active)
            approvals.grant({ kind: 'tool', subject, summary: `Your tool ${name}: ${command}` });
          for (const key of keys) await fetchKey(env, key, signal);
          const finished = await runTree({
            argv,
            env: {
              ...userEnvironment(env),
              ...Object.fromEntries(keys.map((key) => [key, env[key]])),
            },
            folder,
            input: JSON.stringify(parsed.data),
            timeoutMs,
            signal,
          });
          return commandResult(finished, { title: name, silence: 'Done.' });
        },
      };
    },
  };
}
