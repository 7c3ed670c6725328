// What the permission mode demands of a call, and how the user's earlier consent answers it.
import { isDeepStrictEqual } from 'node:util';
import {
  callsOf,
  FIND_TOOLS,
  innerCall,
  type GateRequest,
  type Message,
  type ToolCall,
} from 'agent-harness';
import { isWithin } from '../../lib/places.ts';
import type { Approval } from '../../protocol/queries.ts';
import { AFTER_UNTRUSTED, ALLOW, deny, type Decision } from '../decision.ts';
import { effectOf, type Call, type Facts } from '../facts.ts';
import { isStepUnderGrant } from './screen.ts';
import { sayUnseen } from './unseen-code.ts';

const READ_ONLY = deny(
  'the user has set Jarvis to read-only.',
  "I can't do that while I'm set to read-only.",
);
export const CHANGED = 'What this works on has changed since you allowed it.';

interface ApprovalStatus {
  applies: boolean;
  /** Tells the user why an approval that they gave doesn't hold now. */
  lapsed?: string;
}

/** An approval answers only the question that a call's level raises, and never that of another rule. */
export function judgeLevel(call: Call, facts: Facts): Decision {
  if (call.request.ruling === 'allow') return ALLOW;
  if (call.request.ruling === 'deny') return READ_ONLY;
  const { applies, lapsed } = approvalStatus(call, facts);
  if (applies || isStepUnderGrant(call)) return { ruling: 'allow', by: 'approval' };
  return {
    ruling: 'ask',
    reason: call.agreedEffects ? CHANGED : lapsed,
    mayLast: heedsApprovals(facts),
  };
}

/** The user allowed this call to replace a file, which an earlier call of its batch has since moved aside. */
export function wasAgreed({ request, agreedEffects }: Call): boolean {
  const withoutTheFile = agreedEffects?.map((effect) =>
    effect.kind === 'write' ? { ...effect, version: null } : effect,
  );
  return request.ruling === 'allow' && isDeepStrictEqual(request.plan.effects, withoutTheFile);
}

export function trustedFolders(facts: Facts): string[] {
  return heedsApprovals(facts)
    ? facts.approvals.filter(({ kind }) => kind === 'folder').map(({ subject }) => subject)
    : [];
}

export function commandApproval(request: GateRequest, facts: Facts): Approval | undefined {
  const fingerprint = effectOf(request, 'command')?.fingerprint;
  return heedsApprovals(facts)
    ? facts.approvals.find(({ kind, subject }) => kind === 'command' && subject === fingerprint)
    : undefined;
}

/** Gives nothing unless undoable edits are all that the call makes. */
export function filesEdited({ plan }: GateRequest): string[] | undefined {
  const files = plan.effects.flatMap((effect) => (effect.kind === 'write' ? effect.path : []));
  return plan.undoable && files.length > 0 ? files : undefined;
}

/** The strict mode means what it says, whatever was approved before it was set. */
function heedsApprovals({ mode }: Facts): boolean {
  return mode === 'default';
}

function approvalStatus({ request, unseenFiles }: Call, facts: Facts): ApprovalStatus {
  const tool = effectOf(request, 'foreign')?.fingerprint;
  if (tool) {
    const isApproved =
      heedsApprovals(facts) &&
      facts.approvals.some(({ kind, subject }) => kind === 'tool' && subject === tool);
    // The model can't call the tool without having looked it up.
    const isOwn = ({ name }: ToolCall): boolean =>
      name === request.call.name || name === FIND_TOOLS;
    return isApproved ? unlessOthersText(isOwn, facts.history) : { applies: false };
  }
  if (!effectOf(request, 'command')) {
    const files = filesEdited(request);
    const covers = (folder: string): boolean =>
      files?.every((path) => isWithin(path, folder)) === true;
    return { applies: trustedFolders(facts).some(covers) };
  }
  if (!commandApproval(request, facts)) return { applies: false };
  if (unseenFiles.length > 0)
    return { applies: false, lapsed: sayUnseen(unseenFiles, facts.territory.home) };
  const { call } = request;
  const isOwn = ({ name, input }: ToolCall): boolean =>
    name === call.name && isDeepStrictEqual(input, call.input);
  return unlessOthersText(isOwn, facts.history);
}

function unlessOthersText(
  isOwn: (call: ToolCall) => boolean,
  history: readonly Message[],
): ApprovalStatus {
  if (!holdsOthersText(isOwn, history)) return { applies: true };
  return {
    applies: false,
    lapsed: `You approved this earlier, but Jarvis now wants it ${AFTER_UNTRUSTED}.`,
  };
}

/** The output of what was approved doesn't count, or no approval would outlast its first use. */
function holdsOthersText(isOwn: (call: ToolCall) => boolean, history: readonly Message[]): boolean {
  const runs = history
    .flatMap((message) => (message.role === 'assistant' ? callsOf(message.content) : []))
    .map(innerCall)
    .filter(isOwn);
  // An answer only inherits the mark, unless it is that of an instant command, with nothing marked before it.
  return history
    .filter(({ untrusted }) => untrusted)
    .some((message, at) =>
      message.role === 'tool'
        ? !runs.some(({ id }) => id === message.callId)
        : message.role === 'user' || at === 0,
    );
}
