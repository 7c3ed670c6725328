import { dirname } from 'node:path';
import type { GateRequest } from 'agent-harness';
import { isWithin, tilde } from '../lib/places.ts';
import type { Approval } from '../protocol/queries.ts';
import type { Offer } from '../protocol/requests.ts';
import type { Decided } from './decision.ts';
import { effectOf } from './facts.ts';
import { filesEdited } from './rules/approvals.ts';

const HOUR_MS = 3_600_000;

export interface LastingOffer extends Offer {
  approval: Pick<Approval, 'kind' | 'subject' | 'summary'>;
  /** Without this, the approval lasts until the user revokes it. */
  lastsMs?: number;
}

/** The lasting approvals that a dialog may offer. Each covers all of its calls, so that it is plain what it means. */
export function lastingOffers(asked: readonly Decided[], home: string): LastingOffer[] {
  if (!asked.every(({ decision }) => decision.ruling === 'ask' && decision.mayLast)) return [];
  const requests = asked.map(({ request }) => request);
  return commandOffers(requests) ?? folderOffers(requests, home);
}

function commandOffers([request, ...others]: GateRequest[]): LastingOffer[] | undefined {
  const subject = request && effectOf(request, 'command')?.fingerprint;
  if (!subject || others.length > 0) return undefined;
  const { summary, detail } = request.plan;
  const approval = {
    kind: 'command' as const,
    subject,
    summary: detail?.includes('\n') ? `${summary}\n${detail}` : summary,
  };
  return [
    { answer: 'hour', label: 'Allow this exact command for an hour', approval, lastsMs: HOUR_MS },
    { answer: 'always', label: 'Allow this exact command until I revoke it', approval },
  ];
}

function folderOffers(requests: GateRequest[], home: string): LastingOffer[] {
  const edits = requests.map(filesEdited);
  if (!edits.every((files) => files !== undefined)) return [];
  const files = edits.flat();
  let folder = dirname(files[0] ?? '/');
  while (!files.every((path) => isWithin(path, folder))) folder = dirname(folder);
  // Trusting the home folder would be trusting everything.
  if (isWithin(home, folder)) return [];
  const shown = tilde(folder, home);
  return [
    {
      answer: 'folder',
      label: `Trust undoable edits in ${shown}`,
      approval: { kind: 'folder', subject: folder, summary: `Undoable edits in ${shown}` },
    },
  ];
}
