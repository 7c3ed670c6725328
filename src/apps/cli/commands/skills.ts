import { join } from 'node:path';
import { readSkills, warningsOf } from '../../../services/workspace/skill-files.ts';
import { placesOf } from '../../../lib/places.ts';
import { print, printJson, tell, type Format } from '../output.ts';

export async function skills({ json }: Format): Promise<void> {
  const places = placesOf(process.env);
  const sets = await Promise.all([[join(places.app, 'skills')], places.skills].map(readSkills));
  const all = sets.flatMap((set) => set.skills);
  sets.flatMap(({ problems }) => problems).forEach(tell);
  warningsOf(all).forEach(tell);
  if (json) printJson(all.map(({ name, description, path }) => ({ name, description, path })));
  else for (const { name, description } of all) print(`${name.padEnd(23)} ${description}`);
}
