import { resolve } from 'node:path';
import { sayAdapters } from '../../../services/manifests/adapters.ts';
import { readSchedule } from '../../../services/manifests/schedule.ts';
import { folderAt, Projects } from '../../../services/projects/projects.ts';
import { profileNamed } from '../../../services/routines/profiles.ts';
import { sayCron, sayReach } from '../../../services/routines/wording.ts';
import { loadDeclarations, openSettings } from '../../../skills/declarations.ts';
import { Exit, Problem } from '../../../lib/errors.ts';
import { placesOf } from '../../../lib/places.ts';
import { sayFinding } from '../../../lib/files/source-file.ts';
import { print, printJson, tell, type Format } from '../output.ts';
import { targetOf } from '../target.ts';

const places = placesOf(process.env);
const settings = openSettings(places, await loadDeclarations(places));

/** Gives the other project folders, spelled as in the settings. */
async function othersThan(folder: string): Promise<string[]> {
  const { projects } = await settings.load();
  const folders = await Promise.all(projects.map((path) => folderAt(path, places.home)));
  return projects.filter((_, at) => folders[at] !== folder);
}

export async function add(given: string): Promise<void> {
  const folder = await targetOf(given);
  await settings.set(['projects'], [...(await othersThan(folder)), folder]);
  const { routines = [], findings = [] } = (await readSchedule(folder)) ?? {};
  print(folder);
  findings.map(sayFinding).forEach(tell);
  for (const { name, cron, profile } of routines.filter(({ enabled }) => enabled))
    tell(
      `Its routine ${name} will run by itself: ${sayCron(cron)}. ${sayReach(profileNamed(profile), folder, [])[0]}`,
    );
}

export async function remove(given: string): Promise<void> {
  const others = await othersThan(await folderAt(resolve(given), places.home));
  if (others.length === settings.current.projects.length)
    throw new Problem(
      `${given} is not one of your project folders. "jarvis projects" lists them.`,
      Exit.usage,
    );
  await settings.set(['projects'], others.length > 0 ? others : undefined);
}

export async function list({ json }: Format): Promise<void> {
  await settings.load();
  const projects = new Projects(places, settings);
  const rows = await Promise.all(
    (await projects.folders())
      .slice(1)
      .map(async (path) => ({ path, adapters: await projects.adapters(path) })),
  );
  if (json)
    printJson(
      rows.map(({ path, adapters }) => ({
        path,
        servers: adapters?.servers ?? {},
        knowledge: adapters?.knowledge ?? {},
        ignored: adapters?.ignored ?? [],
      })),
    );
  else if (rows.length === 0)
    tell('You have no project folders. Add one with: jarvis projects add FOLDER');
  else
    for (const { path, adapters } of rows)
      print(
        [
          path,
          ...(adapters
            ? [...sayAdapters(adapters), ...adapters.ignored.map((name) => `ignored: ${name}`)]
            : []),
        ].join('\n  '),
      );
}
