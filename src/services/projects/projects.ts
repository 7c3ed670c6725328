import { relative, resolve } from 'node:path';
import type { GateRequest, Message } from 'agent-harness';
import { adaptersFor, type Adapters } from '../manifests/adapters.ts';
import { activeMap, readTargets, type ActiveMap } from '../manifests/map-source.ts';
import type { Objection } from '../../policy/gate.ts';
import type { Settings } from '../../settings/schema.ts';
import { Problem } from '../../lib/errors.ts';
import { resolveLinks } from '../../lib/files/links.ts';
import { expandHome, isWithin, type Places } from '../../lib/places.ts';
import { invariantLines, matchesFor, sayMatches, saySource } from './briefing.ts';
import { Decisions } from './decisions.ts';

const ADVICE =
  'Read those files, then make the same call again. If the change contradicts an invariant, stop and ask the user. Only if they mean to supersede it, call_tool supersede_invariant (find_tools describes it).';

export async function folderAt(path: string, home: string): Promise<string> {
  return (await resolveLinks(resolve(home, expandHome(path, home)))).path;
}

/** The folders whose manifests Jarvis reads: the workspace, and those that the user attached. */
export class Projects {
  readonly decisions: Decisions;
  readonly #places: Places;
  readonly #settings: { readonly current: Settings };

  constructor(places: Places, settings: { readonly current: Settings }) {
    this.#places = places;
    this.#settings = settings;
    this.decisions = new Decisions(places.decisions);
  }

  /** The workspace is the first. */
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

  /** Throws for a folder that isn't one of them. With none, the workspace. */
  async need(path = this.#places.workspace): Promise<string> {
    const folder = await folderAt(path, this.#places.home);
    if ((await this.folders()).includes(folder)) return folder;
    throw new Problem(`${folder} is not attached. Attach it with: jarvis projects add ${folder}`);
  }

  async adapters(path: string): Promise<Adapters | undefined> {
    const root = innermost(await folderAt(path, this.#places.home), await this.folders());
    const adapters =
      root === undefined
        ? undefined
        : await adaptersFor(root, this.#places, this.#settings.current);
    return adapters?.selects ? adapters : undefined;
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

  /** Holds a write until the model has been shown what the map says of it. The history is the record of that. */
  async objection(
    { call, plan }: GateRequest,
    history: readonly Message[],
    also?: string[],
  ): Promise<Objection | undefined> {
    // The user's own calls have no model to tell.
    if (call.name === 'undo' || history.length === 0) return undefined;
    const told = history.flatMap((message) =>
      message.role === 'tool' && message.status === 'denied'
        ? [message.text + (message.rest ?? '')]
        : [],
    );
    const reasons: string[] = [];
    for (const effect of plan.effects) {
      const active =
        effect.kind === 'write' || effect.kind === 'remove'
          ? await this.mapFor(effect.path, also)
          : undefined;
      if (!active?.map || !('path' in effect)) continue;
      const source = saySource(active);
      const fresh = matchesFor(active.map, [relative(active.root, effect.path)]).filter(
        ({ component }) => {
          const lines = [source, `- ${component.id} matched `, ...invariantLines(component)];
          return !told.some((text) =>
            lines.every((line) => text.replace(/…\n\[Cut: .*?\]/s, '').includes(line)),
          );
        },
      );
      if (fresh.length > 0) reasons.push(source, ...sayMatches(fresh, active.map));
    }
    return reasons.length === 0
      ? undefined
      : {
          reason: [
            'Held, and not run yet: this project has a system map.',
            ...reasons,
            ADVICE,
          ].join('\n'),
          untrusted: true,
        };
  }
}

function innermost(path: string, folders: string[]): string | undefined {
  return folders.filter((folder) => isWithin(path, folder)).sort((a, b) => b.length - a.length)[0];
}
