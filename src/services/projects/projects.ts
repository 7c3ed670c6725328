import { resolve } from 'node:path';
import { adaptersFor, type Adapters } from '../manifests/adapters.ts';
import { activeMap, readTargets, type ActiveMap } from '../manifests/map-source.ts';
import type { MapHold } from '../../policy/facts.ts';
import type { ToolRoles } from '../../protocol/roles.ts';
import type { Settings } from '../../settings/schema.ts';
import { Problem } from '../../lib/errors.ts';
import { resolveLinks } from '../../lib/files/links.ts';
import { expandHome, isWithin, type Places } from '../../lib/places.ts';
import { holdFor } from './briefing.ts';
import { Decisions } from './decisions.ts';

export async function folderAt(path: string, home: string): Promise<string> {
  return (await resolveLinks(resolve(home, expandHome(path, home)))).path;
}

/** Knows the folders whose manifests Jarvis reads: the workspace, and the user's project folders. */
export class Projects {
  readonly decisions: Decisions;
  readonly #places: Places;
  readonly #settings: { readonly current: Settings };
  readonly #roles: ToolRoles;

  constructor(places: Places, settings: { readonly current: Settings }, roles: ToolRoles = {}) {
    this.#roles = roles;
    this.#places = places;
    this.#settings = settings;
    this.decisions = new Decisions(places.decisions);
  }

  /** The workspace always comes first. */
  async folders(): Promise<string[]> {
    const { workspace, home } = this.#places;
    return [
      ...new Set(
        await Promise.all(
          [workspace, ...this.#settings.current.projects].map((path) => folderAt(path, home)),
        ),
      ),
    ];
  }

  /** Gives the folders that the user attached, without the workspace. */
  async attached(): Promise<string[]> {
    return (await this.folders()).slice(1);
  }

  /** Gives the attached project that a path lies in, and that path without its links. A path in the workspace lies in none. */
  async holding(given: string): Promise<{ root: string; path: string } | undefined> {
    if (this.#settings.current.projects.length === 0) return undefined;
    const folders = await this.folders();
    const path = await folderAt(given, this.#places.home);
    const root = innermost(path, folders);
    return root === undefined || root === folders[0] ? undefined : { root, path };
  }

  /** Throws for a folder that isn't one of them. Without a path, it gives the workspace. */
  async need(path = this.#places.workspace): Promise<string> {
    const folder = await folderAt(path, this.#places.home);
    if ((await this.folders()).includes(folder)) return folder;
    throw new Problem(
      `${folder} is not one of your project folders. Add it in Settings, under Skills, or run: jarvis projects add ${folder}`,
    );
  }

  async adapters(path: string): Promise<Adapters | undefined> {
    const root = innermost(await folderAt(path, this.#places.home), await this.folders());
    const adapters =
      root === undefined
        ? undefined
        : await adaptersFor(root, this.#places, this.#settings.current);
    return adapters?.selects ? adapters : undefined;
  }

  /** Gives the folders that a routine may read besides its own. */
  async readableBy({ folder, reads }: { folder: string; reads: string[] }): Promise<string[]> {
    // A project's schedule may come from anyone who can push to it.
    if (reads.length > 0 && folder !== (await this.need()))
      throw new Problem(
        `Only a routine in the workspace can have "reads". One in ${folder} reads that folder, and the knowledge that its adapters choose.`,
      );
    const named = await Promise.all(reads.map((path) => folderAt(path, this.#places.home)));
    return [...named, ...Object.values((await this.adapters(folder))?.knowledge ?? {})];
  }

  /** `also` is the folder of a run, which needn't be attached. */
  async mapFor(path: string, also: string[] = []): Promise<ActiveMap | undefined> {
    const { targets } = await readTargets(this.#places.targets, this.#places.home);
    const root = innermost(path, [
      ...also,
      ...(await this.folders()),
      ...targets.map((target) => target.root),
    ]);
    return root === undefined ? undefined : activeMap(root, this.#places);
  }

  /** Gives what the project's system map says about changing this file. `also` means the same as in `mapFor`. */
  async holdOn(path: string, also?: string[]): Promise<MapHold | undefined> {
    const active = await this.mapFor(path, also);
    return active && holdFor(active, path, this.#roles);
  }
}

function innermost(path: string, folders: string[]): string | undefined {
  return folders.filter((folder) => isWithin(path, folder)).sort((a, b) => b.length - a.length)[0];
}
