import { dirname } from 'node:path';
import type { GateRequest } from 'agent-harness';
import { isWithin, tilde } from '../lib/places.ts';
import type { Approval } from '../protocol/queries.ts';
import type { Offer } from '../protocol/requests.ts';
import type { Decided } from './decision.ts';
import { effectOf } from './facts.ts';
import { filesEdited } from './rules/approvals.ts';
import type { Territory } from './territory.ts';

const HOUR_MS = 3_600_000;

export interface LastingOffer extends Offer {
  approval: Pick<Approval, 'kind' | 'subject' | 'summary'>;
  /** Without this, the approval lasts until the user revokes it. */
  lastsMs?: number;
}

/** The lasting approvals that a dialog may offer. Each covers all of its calls, so that it is plain what it means. */
export function lastingOffers(
  asked: readonly Decided[],
  territory: Pick<Territory, 'home' | 'workspace' | 'lasting'>,
): LastingOffer[] {
  if (!asked.every(({ decision }) => decision.ruling === 'ask' && decision.mayLast)) return [];
  const requests = asked.map(({ request }) => request);
  return commandOffers(requests) ?? toolOffers(requests) ?? folderOffers(requests, territory);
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

/** The calls of one tool differ in their input, so an approval of one exact call would hardly ever apply again. */
function toolOffers(requests: GateRequest[]): LastingOffer[] | undefined {
  const subjects = new Set(requests.map((request) => effectOf(request, 'foreign')?.fingerprint));
  const [subject] = subjects;
  if (!subject || subjects.size > 1) return undefined;
  const summary = `${requests[0]?.plan.summary ?? ''}, with any input`;
  const approval = { kind: 'tool' as const, subject, summary };
  return [
    {
      answer: 'hour',
      label: 'Allow this tool, with any input, for an hour',
      approval,
      lastsMs: HOUR_MS,
    },
    { answer: 'always', label: 'Allow this tool, with any input, until I revoke it', approval },
  ];
}

function folderOffers(
  requests: GateRequest[],
  { home, workspace, lasting }: Pick<Territory, 'home' | 'workspace' | 'lasting'>,
): LastingOffer[] {
  const edits = requests.map(filesEdited);
  if (!edits.every((files) => files !== undefined)) return [];
  const files = edits.flat();
  let folder = dirname(files[0] ?? '/');
  while (!files.every((path) => isWithin(path, folder))) folder = dirname(folder);
  const offer = (answer: Offer['answer'], subject: string, name = ''): LastingOffer[] => {
    // Trusting the home folder would be trusting everything.
    if (isWithin(home, subject)) return [];
    const shown = tilde(subject, home);
    const approval = { kind: 'folder' as const, subject, summary: `Undoable edits in ${shown}` };
    return [{ answer, label: `Trust undoable edits in ${name}${shown}`, approval }];
  };
  const [project] = lasting
    .filter((root) => root !== workspace && isWithin(folder, root))
    .sort((a, b) => b.length - a.length);
  return [
    ...(folder === project ? [] : offer('folder', folder)),
    ...(project === undefined ? [] : offer('project', project, 'the whole project ')),
  ];
}
