import { existsSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { z } from 'zod';
import { resolveLinks } from '../../lib/files/links.ts';
import { expandHome, type Places } from '../../lib/places.ts';
import { SourceFile, type Finding } from '../../lib/files/source-file.ts';
import { tomlFile } from '../../lib/files/toml-file.ts';
import { checkReferences, mapIn, type SystemMap } from './system-map.ts';

const REPOSITORY_MAP = '.harness/system.toml';
const MAX_BYTES = 256_000;

/** Another format has a harness.toml too, whose targets have only a path. */
const Targets = z.looseObject({
  default_profile: z.string().optional(),
  profiles_dir: z.string().default('profiles'),
  targets: z
    .array(
      z.looseObject({
        name: z.string().optional(),
        path: z.string(),
        profile: z.string().optional(),
        system_map: z.string().optional(),
      }),
    )
    .default([]),
});
const Profile = z.looseObject({ checks: z.array(z.looseObject({ name: z.string() })).default([]) });

export interface Target {
  root: string;
  map: string | undefined;
  profiles: string;
}

export interface ActiveMap {
  root: string;
  path: string;
  /** A target-level map is the user's own. */
  source: 'target' | 'repository';
  /** This is the path of the repository's map, when the user's takes its place. */
  overrides: string | undefined;
  /** It is undefined when the file can't be understood at all. */
  map: SystemMap | undefined;
  /** Lists all that is wrong with the map, which takes a look at the files that it names. */
  findings(strict?: boolean): Promise<Finding[]>;
  labels(): Promise<Set<string> | undefined>;
}

const read = (path: string): Promise<SourceFile | undefined> =>
  SourceFile.read(path, MAX_BYTES, tomlFile);

export async function readTargets(
  path: string,
  home: string,
): Promise<{ targets: Target[]; findings: Finding[] }> {
  const file = await read(path);
  const config = file?.check(Targets);
  const from = (given: string): string => resolve(dirname(path), expandHome(given, home));
  const targets = (config?.targets ?? [])
    .filter(({ name, profile, system_map: map }) => name ?? profile ?? map)
    .map(async (target) => ({
      root: (await resolveLinks(from(target.path))).path,
      map: target.system_map && from(target.system_map),
      profiles: from(config?.profiles_dir ?? ''),
    }));
  return { targets: await Promise.all(targets), findings: file?.findings ?? [] };
}

/** Gives the user's map for this folder, or else the folder's own. They are never merged. */
export async function activeMap(
  root: string,
  places: Pick<Places, 'targets' | 'home'>,
): Promise<ActiveMap | undefined> {
  const [users, owns] = await Promise.all([
    readTargets(places.targets, places.home),
    readTargets(join(root, '.harness/harness.toml'), places.home),
  ]);
  const [user, own] = [users, owns].map(({ targets }) =>
    targets.find((target) => target.root === root),
  );
  const standard = join(root, REPOSITORY_MAP);
  // A project can't point Jarvis at a file outside itself.
  const local = own?.map?.startsWith(`${root}/`) ? own.map : standard;
  const path = user?.map ?? local;
  if (path === standard && !existsSync(path)) return undefined;
  const file =
    (await read(path)) ??
    SourceFile.broken(path, 1, 'it does not exist. Correct "system_map" in harness.toml');
  const labels = (): Promise<Set<string> | undefined> =>
    labelsIn([user?.profiles, own?.profiles, join(root, '.harness/profiles')]);
  return {
    root,
    path,
    source: user?.map ? 'target' : 'repository',
    overrides: user?.map && existsSync(local) ? local : undefined,
    map: mapIn(file),
    labels,
    async findings(strict = false) {
      if (file.value !== undefined)
        await checkReferences(file, { root, strict, labels: (await labels()) ?? new Set() });
      return [
        ...users.findings,
        ...owns.findings,
        ...file.findings.toSorted((a, b) => a.line - b.line),
      ];
    },
  };
}

async function labelsIn(folders: (string | undefined)[]): Promise<Set<string> | undefined> {
  const profiles: z.infer<typeof Profile>[] = [];
  for (const folder of new Set(folders.flatMap((one) => one ?? [])))
    for (const name of (await readdir(folder).catch(() => [])).filter((one) =>
      one.endsWith('.toml'),
    ))
      profiles.push((await read(join(folder, name)))?.check(Profile) ?? { checks: [] });
  return profiles.length > 0
    ? new Set(profiles.flatMap(({ checks }) => checks.map(({ name }) => name)))
    : undefined;
}
