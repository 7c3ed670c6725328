import { dirname } from 'node:path';
import type { GateRequest } from 'agent-harness';
import type { Approval } from '../protocol/queries.ts';
import type { Offer } from '../protocol/requests.ts';
import type { Approvals } from '../store/approvals.ts';
import { isWithin, tilde } from '../system/places.ts';

const HOUR_MS = 3_600_000;

export interface Offered extends Offer {
  take: () => void;
}

/** Whether an approval in force answers what this call's level would ask. */
export function isApproved(request: GateRequest, approvals: readonly Approval[]): boolean {
  const files = filesEdited(request);
  const fingerprint = fingerprintIn(request);
  return approvals.some(({ kind, subject }) =>
    kind === 'folder'
      ? files?.every((path) => isWithin(path, subject))
      : kind === 'command' && subject === fingerprint,
  );
}

/** What a dialog about these calls may offer. An offer covers all of them, so that it is plain what it means. */
export function offersFor(
  requests: readonly GateRequest[],
  home: string,
  approvals: Pick<Approvals, 'grant'>,
): Offered[] {
  const [only] = requests;
  const subject = only && requests.length === 1 && fingerprintIn(only);
  if (subject) {
    const grant = {
      kind: 'command' as const,
      subject,
      summary: `${only.plan.summary}${only.plan.detail?.includes('\n') ? `\n${only.plan.detail}` : ''}`,
    };
    return [
      {
        answer: 'hour',
        label: 'Allow this exact command for an hour',
        take: approvals.grant.bind(approvals, grant, HOUR_MS),
      },
      {
        answer: 'always',
        label: 'Allow this exact command until I revoke it',
        take: approvals.grant.bind(approvals, grant),
      },
    ];
  }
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
      take: approvals.grant.bind(approvals, {
        kind: 'folder',
        subject: folder,
        summary: `Undoable edits in ${shown}`,
      }),
    },
  ];
}

function filesEdited({ plan }: GateRequest): string[] | undefined {
  const files = plan.effects.flatMap((effect) => (effect.kind === 'write' ? effect.path : []));
  return plan.undoable && files.length > 0 ? files : undefined;
}

function fingerprintIn({ plan }: GateRequest): string | undefined {
  return plan.effects.find((effect) => effect.kind === 'command')?.fingerprint;
}
