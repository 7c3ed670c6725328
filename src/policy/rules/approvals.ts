import { dirname } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { callsOf, innerCall, type GateRequest, type Message, type ToolCall } from 'agent-harness';
import type { Approval } from '../../protocol/queries.ts';
import type { Offer } from '../../protocol/requests.ts';
import type { Approvals } from '../../store/approvals.ts';
import type { FileHistory } from '../../store/file-history.ts';
import { isWithin, tilde } from '../../lib/places.ts';
import { AFTER_UNTRUSTED } from '../decision.ts';
import type { Territory } from '../territory.ts';
import { sayUnseen, unseenFiles } from './unseen-code.ts';

const HOUR_MS = 3_600_000;

export interface Offered extends Offer {
  take: () => void;
}

export interface Standing {
  /** Whether an approval in force answers what this call's level would ask. */
  approved: boolean;
  /** Why one that was given doesn't hold now, for the user. */
  lapsed?: string;
}

export function standingOf(
  request: GateRequest,
  approvals: readonly Approval[],
  history: readonly Message[],
  past: Pick<FileHistory, 'arrivalsSince'>,
  territory: Territory,
): Standing {
  const command = request.plan.effects.find((effect) => effect.kind === 'command');
  if (!command) {
    const files = filesEdited(request);
    const covers = ({ kind, subject }: Approval): boolean =>
      kind === 'folder' && files?.every((path) => isWithin(path, subject)) === true;
    return { approved: approvals.some(covers) };
  }
  const approval = approvals.find(
    ({ kind, subject }) => kind === 'command' && subject === command.fingerprint,
  );
  if (!approval) return { approved: false };
  const unseen = unseenFiles(command, past.arrivalsSince(approval.at), territory);
  if (unseen.length > 0) return { approved: false, lapsed: sayUnseen(unseen, territory.home) };
  if (!holdsOthersText(request.call, history)) return { approved: true };
  return {
    approved: false,
    lapsed: `You approved this earlier, but Jarvis now wants it ${AFTER_UNTRUSTED}.`,
  };
}

/** The command's own output doesn't count, or no approval would outlast its first use. */
function holdsOthersText(call: ToolCall, history: readonly Message[]): boolean {
  const runs = history
    .flatMap((message) => (message.role === 'assistant' ? callsOf(message.content) : []))
    .map(innerCall)
    .filter(({ name, input }) => name === call.name && isDeepStrictEqual(input, call.input));
  // An answer only inherits the mark, unless it is that of an instant command, with nothing marked before it.
  return history
    .filter(({ untrusted }) => untrusted)
    .some((message, at) =>
      message.role === 'tool'
        ? !runs.some(({ id }) => id === message.callId)
        : message.role === 'user' || at === 0,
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
