import { join } from 'node:path';
import type { Settings } from '../../settings/schema.ts';
import { resolveLinks } from '../../lib/files/links.ts';
import { expandHome, type Places } from '../../lib/places.ts';
import type { Finding, Key, SourceFile } from '../../lib/files/source-file.ts';
import { findingsOf, readManifests, type Binding } from './numinance.ts';

const PROJECT_MANIFESTS = '.numinance';

/** Holds what a project has chosen from among what the user grants to projects. */
export interface Adapters {
  root: string;
  /** It is false when no selector is valid. Nothing is then chosen, and nothing withheld. */
  selects: boolean;
  /** Maps each port to the name in mcp.json of the server for it. */
  servers: Record<string, string>;
  /** Maps each name to its folder. */
  knowledge: Record<string, string>;
  /** These folders are granted, but the project didn't choose them. */
  withheld: string[];
  /** The project asked for these, and they weren't granted. */
  ignored: string[];
  findings: Finding[];
}

/**
 * The user's selectors come first, and the project's replace them port by port. With no selectors, it gives nothing.
 */
export async function adaptersFor(
  root: string,
  places: Places,
  { project_grants: grants }: Settings,
): Promise<Adapters | undefined> {
  const own = await readManifests(join(root, PROJECT_MANIFESTS));
  const all = [...(await readManifests(places.manifests)), ...own];
  if (own.length === 0 && !all.some(({ kind }) => kind === 'AdapterSelector')) return undefined;
  const servers: Adapters['servers'] = {};
  const ignored: string[] = [];
  let chosen: string[] = [];
  const ignore = (file: SourceFile, key: Key, name: string): void => {
    ignored.push(name);
    file.report(
      'warning',
      ['spec', ...key],
      `${name} is ignored, since it is not under "project_grants" in config.yaml`,
    );
  };
  for (const manifest of all) {
    const { file, document } = manifest;
    if (document && document.kind !== 'AdapterSelector' && own.includes(manifest))
      file.report(
        'warning',
        ['kind'],
        `it is ignored: a project can't introduce an ${document.kind}. Only ${places.manifests} can`,
      );
    if (document?.kind !== 'AdapterSelector') continue;
    const {
      ports: { knowledge, ...ports },
      overrides,
      tools = [],
    } = document.spec;
    const bind = (key: Key, port: string, { provider, instance }: Binding): void => {
      // Both halves must be those of one grant, so that no provider is paired with another's instance.
      const [server] =
        Object.entries(grants.servers).find(
          ([, grant]) => grant.provider === provider && grant.instance === instance,
        ) ?? [];
      if (server) servers[port] = server;
      else ignore(file, key, `${provider} ${instance}`);
    };
    for (const [port, binding] of Object.entries(ports)) bind(['ports', port], port, binding);
    for (const [method, binding] of Object.entries(overrides))
      bind(['overrides', method], method, binding);
    for (const [at, { plugin, instance }] of tools.entries())
      bind(['tools', at], `tools of ${instance}`, { provider: plugin, instance });
    chosen = knowledge ?? chosen;
    for (const [at, name] of (knowledge ?? []).entries())
      if (!Object.hasOwn(grants.knowledge, name)) ignore(file, ['ports', 'knowledge', at], name);
  }
  const granted = await Promise.all(
    Object.entries(grants.knowledge).map(
      async ([name, path]) =>
        [name, (await resolveLinks(expandHome(path, places.home))).path] as const,
    ),
  );
  return {
    root,
    selects: all.some(({ document }) => document?.kind === 'AdapterSelector'),
    servers,
    ignored,
    knowledge: Object.fromEntries(granted.filter(([name]) => chosen.includes(name))),
    withheld: granted.filter(([name]) => !chosen.includes(name)).map(([, path]) => path),
    findings: findingsOf(
      all.filter((manifest) => own.includes(manifest) || manifest.kind === 'AdapterSelector'),
    ),
  };
}

export function sayAdapters({ servers, knowledge }: Adapters): string[] {
  return [
    ...Object.entries(servers).map(([port, server]) => `${port}: the MCP server "${server}"`),
    ...Object.entries(knowledge).map(([name, folder]) => `knowledge ${name}: ${folder}`),
  ];
}
