import { createHash, randomUUID } from 'node:crypto';
import { readdir, readFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { z } from 'zod';
import type { ActiveMap } from '../manifests/map-source.ts';
import { writeAtomically } from '../../lib/files/atomic-write.ts';
import { attempt, Exit, Problem } from '../../lib/errors.ts';
import { expandHome, isWithin } from '../../lib/places.ts';
import { readStart } from '../../lib/files/read-start.ts';

const MAX_DOCUMENT_BYTES = 20_000_000;

const Said = z.string().trim().min(1).max(2000);
export const Packet = z.object({
  decision: Said.describe('In one line'),
  invariant: Said.describe('component-id.invariant-id'),
  previous: Said.optional().describe("Left out, the map's own words"),
  reason: Said,
  replacement: Said.optional().describe('The new invariant'),
  removal_rationale: Said.optional().describe('Why there is none'),
  docs: z.array(Said).min(1).describe('The documents that must change, the map among them'),
  evidence: z.array(Said).default([]).describe('The checks and reviews that back it'),
  spec_impact: Said.optional(),
});
export type Packet = z.infer<typeof Packet>;

const Stored = Packet.extend({
  kind: z.literal('invariant-supersession'),
  root: z.string(),
  at: z.string(),
  previous: z.string(),
  trailer: z.string(),
  /** Each document's digest shows later whether it has changed. It is null for one that didn't exist. */
  digests: z.record(z.string(), z.string().nullable()),
});
type Stored = z.infer<typeof Stored>;

export interface Supersession extends Omit<Stored, 'digests'> {
  open: boolean;
  /** These documents have yet to change. */
  pending: string[];
}

/** Checks the packet against the map, and fills in what the map knows. */
export function completed(
  packet: Packet,
  { map, path }: ActiveMap,
): Packet & { previous: string; trailer: string } {
  const statements = new Map<string, string>(
    map?.components.flatMap(({ id, invariants }) =>
      invariants.map((one) => [`${id}.${one.id}`, one.statement] as const),
    ),
  );
  // The map may have been brought up to date first.
  const previous = packet.previous ?? statements.get(packet.invariant);
  const known =
    statements.has(packet.invariant) ||
    (packet.removal_rationale !== undefined && /^[a-z\d-]+\.[a-z\d-]+$/.test(packet.invariant));
  if (!known || !previous)
    throw new Problem(
      `${path} has no invariant ${packet.invariant}. It has: ${[...statements.keys()].join(', ') || 'none'}.`,
      Exit.usage,
    );
  if (previous === packet.replacement)
    throw new Problem('The map already has the new words. Give the previous ones too.', Exit.usage);
  if (!packet.replacement && !packet.removal_rationale)
    throw new Problem('Give the replacement, or the rationale for its removal.', Exit.usage);
  return { ...packet, previous, trailer: `Supersedes-Invariant: ${packet.invariant}` };
}

export function sayPacket(packet: ReturnType<typeof completed>): string {
  const {
    previous,
    replacement,
    removal_rationale: removal,
    reason,
    docs,
    evidence,
    trailer,
  } = packet;
  const rows = {
    Was: previous,
    Becomes: replacement,
    'Removed because': removal,
    Reason: reason,
    'Must change': docs.join(', '),
    Evidence: evidence.join(', '),
    'Commit trailer': trailer,
  };
  return Object.entries(rows)
    .flatMap(([label, text]) => (text ? `${label}: ${text}` : []))
    .join('\n');
}

/** Stores the decisions to replace or remove an invariant. Each is a file, so the command line can write one while Jarvis runs. */
export class Decisions {
  readonly #folder: string;

  constructor(folder: string) {
    this.#folder = folder;
  }

  async record(root: string, packet: ReturnType<typeof completed>): Promise<Supersession> {
    const digests: Stored['digests'] = {};
    for (const doc of packet.docs) {
      const digest = await digestOf(pathOf(root, doc));
      // What is outside the project and no file here, such as a page of a wiki, can't be watched.
      if (digest !== null || (isWithin(pathOf(root, doc), root) && !doc.includes('://')))
        digests[doc] = digest;
    }
    const stored: Stored = {
      kind: 'invariant-supersession',
      root,
      at: new Date().toISOString(),
      ...packet,
      digests,
    };
    await writeAtomically(
      join(this.#folder, `${Date.now()}-${randomUUID()}.json`),
      `${JSON.stringify(stored, null, 2)}\n`,
    );
    return withProgress(stored);
  }

  async of(root: string): Promise<Supersession[]> {
    const names = (await readdir(this.#folder).catch(() => []))
      .filter((name) => name.endsWith('.json'))
      .sort();
    const texts = await Promise.all(
      names.map((name) => readFile(join(this.#folder, name), 'utf8')),
    );
    const all = texts.flatMap((text) => attempt(() => Stored.parse(JSON.parse(text))) ?? []);
    return Promise.all(all.filter((one) => one.root === root).map(withProgress));
  }
}

async function withProgress({ digests, ...decision }: Stored): Promise<Supersession> {
  const pending: string[] = [];
  for (const [doc, digest] of Object.entries(digests))
    if ((await digestOf(pathOf(decision.root, doc))) === digest) pending.push(doc);
  return { ...decision, open: pending.length > 0, pending };
}

function pathOf(root: string, doc: string): string {
  return resolve(root, expandHome(doc, homedir()));
}

function digestOf(path: string): Promise<string | null> {
  return readStart(path, MAX_DOCUMENT_BYTES).then(
    ({ bytes }) => createHash('sha256').update(bytes).digest('hex'),
    () => null,
  );
}
