import { readdir } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { Permission, Tool } from 'agent-harness';
import { stringify } from 'yaml';
import type { SkillFile } from '../workspace/skill-files.ts';
import { VERSION } from '../../lib/version.ts';
import { SCRIPT } from './stack-check.ts';

export interface Inventory {
  owner: string;
  rules: string;
  permissions: string;
  floor: string;
  tools: Tool[];
  /** These are the user's own tools, which are programs. */
  scripts: Tool[];
  /** A built-in skill's code is listed as its tools, and not as scripts. */
  skills: (SkillFile & { builtIn: boolean })[];
  servers: string[];
  routines: { name: string; profile: string }[];
  /** Writes a path as people do. */
  show: (path: string) => string;
}

/** The format has no class above destructive. */
const classOf = (permission: Permission): string =>
  permission === 'computer_use' ? 'destructive' : permission;

/** Exports only names and descriptions. An address, command or variable might hold a key, and the memory is private. */
export async function stackOf(inventory: Inventory): Promise<string> {
  const { owner, rules, permissions, floor, tools, scripts, skills, servers, routines, show } =
    inventory;
  const shipped = await Promise.all(
    skills
      .filter(({ builtIn }) => !builtIn)
      .map(async ({ name, path }) =>
        (
          await readdir(join(dirname(path), 'scripts'), { recursive: true }).then(
            (found) => found.map((one) => join('scripts', one)),
            (): string[] => [],
          )
        )
          .concat(await readdir(dirname(path)))
          .filter((file) => SCRIPT.test(file))
          .map((file) => ({
            path: show(join(dirname(path), file)),
            purpose: `A script of the skill ${name}, run only by a confirmed command.`,
            side_effect_class: 'destructive',
          })),
      ),
  );
  const front = {
    cromus_stack: '1.0.0',
    stack_id: 'jarvis',
    spec_version: VERSION,
    owner,
    system_prompt: { ref: 'AGENTS.md', inline: rules },
    guardrails: {
      ref: 'SOUL.md',
      inline: `Every call passes one gate, and a destructive one asks the user. Permission mode: ${permissions}. Residency floor: ${floor}.`,
    },
    memory: { ref: 'MEMORY.md' },
    tool_guidance: {
      tools: tools.map(({ name, description, permission }) => ({
        name,
        usage: description,
        side_effect_class: classOf(permission),
      })),
    },
    subagents: {
      inline: [
        "delegate: a sub-agent with its own budget, and at most its parent's rights.",
        ...routines.map(({ name, profile }) => `${name}: a routine with the profile ${profile}.`),
      ].join('\n'),
    },
    skills: skills.map(({ name, path }) => ({ name, ref: show(path) })),
    scripts: [
      ...scripts.map(({ name, description, permission }) => ({
        path: `tools/${name}`,
        purpose: description,
        side_effect_class: classOf(permission),
      })),
      ...shipped.flat(),
    ],
    plugins: servers.map((name) => ({ name, type: 'mcp' })),
  };
  return `---\n${stringify(front, { lineWidth: 0, aliasDuplicateObjects: false })}---\n\n# Jarvis\n\nThis assistant as it was configured when exported. Plain references are to files in its workspace.\n`;
}
