import { existsSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { builtSkills, type Places } from '../lib/places.ts';

/** A skill's `examples.ts` has a list of these as its default export. They decide when a small model is offered the tool. */
export interface ToolExamples {
  tool: string;
  /** Maps each request to the input that answers it. The model may give only the optional inputs that some example has. */
  requests: Record<string, object>;
  /** A tool that destroys something is offered only if the request has these words. */
  askedBy?: RegExp;
}

/** They are loaded at a small model's first request, so no start waits for them. */
export async function loadToolExamples(places: Pick<Places, 'app'>): Promise<ToolExamples[]> {
  const folder = builtSkills(places);
  const files = (await readdir(folder)).sort().map((skill) => join(folder, skill, 'examples.js'));
  const modules = await Promise.all(
    files
      .filter((file) => existsSync(file))
      .map((file) => import(pathToFileURL(file).href) as Promise<{ default: ToolExamples[] }>),
  );
  return modules.flatMap((module) => module.default);
}
