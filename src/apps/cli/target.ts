import { realpath, stat } from 'node:fs/promises';
import { resolve } from 'node:path';
import { Exit, Problem } from '../../lib/errors.ts';
import { placesOf } from '../../lib/places.ts';
import { Projects } from '../../services/projects/projects.ts';
import { loadDeclarations, openSettings } from '../../skills/declarations.ts';

/** When no folder is given, the target is the attached project that the command runs in, or else the workspace. */
export async function targetOf(given: string | undefined): Promise<string> {
  if (given === undefined) return projectHere();
  if ((await stat(given).catch(() => undefined))?.isDirectory()) return realpath(given);
  throw new Problem(`${resolve(given)} is not a folder.`, Exit.usage);
}

async function projectHere(): Promise<string> {
  const places = placesOf(process.env);
  const settings = openSettings(places, await loadDeclarations(places));
  // Broken settings must not make a command work on the wrong folder.
  await settings.load();
  const projects = new Projects(places, settings);
  return (await projects.holding(process.cwd()))?.root ?? projects.need();
}
