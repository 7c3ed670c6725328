import { existsSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { throwIfBug } from 'agent-harness';
import { z } from 'zod';
import { explain, Problem } from '../lib/errors.ts';
import type { Skill, SkillContext, SkillTool } from './api.ts';

const SkillModule = z.object({ default: z.custom<Skill>((value) => typeof value === 'function') });

export type Registered = SkillTool & { skill: string };

export const isOffered = ({ offered = true }: Registered): boolean => offered;

/** Loads `<skill>/tools.js` from each folder of the built skills. The order is stable, for the prompt cache. */
export async function loadTools(
  folder: string,
  context: SkillContext,
  only?: string[],
): Promise<Registered[]> {
  const tools: Registered[] = [];
  for (const name of only ?? (await readdir(folder)).sort()) {
    const file = join(folder, name, 'tools.js');
    // A skill may have only a declaration.
    if (!existsSync(file)) continue;
    const module: unknown = await import(pathToFileURL(file).href);
    for (const tool of SkillModule.parse(module).default(context)) {
      if (tools.some((other) => other.name === tool.name)) {
        throw new Problem(`The skill ${name} has a tool named ${tool.name}, and so has another.`);
      }
      tools.push({ ...inPlainWords(tool), skill: name });
    }
  }
  return tools;
}

/** Turns system errors into sentences, so that no tool has to. */
function inPlainWords(tool: SkillTool): SkillTool {
  const reword = (error: unknown): never => {
    // The harness reports a bug itself.
    throwIfBug(error);
    const message = explain(error);
    throw error instanceof Error && error.message === message ? error : new Error(message);
  };
  return {
    ...tool,
    async prepare(input, history, turn) {
      const action = await tool.prepare(input, history, turn).catch(reword);
      return { ...action, run: (run) => action.run(run).catch(reword) };
    },
  };
}
