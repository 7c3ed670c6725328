import { join } from 'node:path';
import type { EnvironmentSettings } from '../../computer-use/private-desktop/environments.ts';
import type { Capability, Executor } from './executors.ts';
import { modelNamed, type Settings } from '../../settings/schema.ts';
import type { Places } from '../../lib/places.ts';
import type { Finding } from '../../lib/files/source-file.ts';
import {
  findingsOf,
  readManifests,
  type CAPABILITIES,
  type Document,
  type Manifest,
} from './numinance.ts';

const OURS = 'org.jarvis/';
const PRIVATE_DESKTOP = `${OURS}private-desktop`;
const COSTS = { LOW: 1, MEDIUM: 2, HIGH: 3 };
const CAPABILITY_OF: Partial<Record<(typeof CAPABILITIES)[number], Capability>> = {
  FILESYSTEM_READ: 'read',
  FILESYSTEM_WRITE: 'write',
  SHELL: 'shell',
  NETWORK: 'network',
  MCP: 'mcp',
};

export interface Declared {
  executors: Executor[];
  desktop: EnvironmentSettings | undefined;
  findings: Finding[];
}

/** Reads the user's own manifests, and puts them in Jarvis's terms. */
export async function readDeclared(places: Places, settings: Settings): Promise<Declared> {
  const manifests = await readManifests(places.manifests);
  return {
    executors: manifests.flatMap((manifest) => executorsIn(manifest, settings)),
    desktop: manifests.flatMap((manifest) => desktopIn(manifest, places) ?? [])[0],
    findings: findingsOf(manifests),
  };
}

export function executorsIn({ file, document }: Manifest, { models }: Settings): Executor[] {
  if (document?.kind !== 'ExecutorManifest') return [];
  const { provider, capabilities, cost_class: cost } = document.spec;
  const ours = provider.startsWith(OURS) ? provider.slice(OURS.length) : '';
  if (modelNamed(ours, {})?.provider !== ours) {
    file.report(
      'warning',
      ['spec', 'provider'],
      `${provider} is not installed, so this executor is never used`,
    );
    return [];
  }
  return document.spec.models.flatMap(({ id, max_context: context }, index) => {
    // A model that is set up under "models" has its address and key there.
    const named = Object.entries(models).find(
      ([name, binding]) => binding.provider === ours && (name === id || binding.model === id),
    )?.[0];
    // With no address of its own, work meant for a private server would be sent to api.openai.com.
    if (named === undefined && ours === 'openai') {
      file.report(
        'warning',
        ['spec', 'models', index, 'id'],
        `${id} is not under "models" in config.yaml, so it is never used`,
      );
      return [];
    }
    return {
      name: document.metadata.name,
      model: named ?? `${ours}:${id}`,
      capabilities: capabilities.flatMap((name) => CAPABILITY_OF[name] ?? []),
      context,
      cost: COSTS[cost],
    };
  });
}

export function desktopIn(
  { file, document }: Manifest,
  places: Places,
): EnvironmentSettings | undefined {
  if (document?.kind !== 'EnvironmentProvider') return undefined;
  const { ttl, seed, budget, tags } = document.spec;
  if (!isPrivateDesktop(document))
    file.report(
      'warning',
      ['spec', 'provider'],
      `no provider is installed for it. There is only ${PRIVATE_DESKTOP}, of the namespace kind`,
    );
  else if (Object.hasOwn(tags, 'change_id'))
    file.report('error', ['spec', 'tags', 'change_id'], 'this tag is set by Jarvis. Remove it');
  else
    return {
      ttlMs: 1000 * ttl,
      maxConcurrent: budget.max_concurrent,
      seeds: seed.map((name) => join(places.manifests, 'seeds', name)),
      tags,
    };
  return undefined;
}

function isPrivateDesktop({ spec }: Extract<Document, { kind: 'EnvironmentProvider' }>): boolean {
  return spec.provider === PRIVATE_DESKTOP && spec.kind === 'NAMESPACE';
}
