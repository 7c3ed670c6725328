import { changesThings, type Effect, type GateRequest } from 'agent-harness';
import { HIDDEN_KEY } from '../lib/secrets/keys.ts';
import { ALLOW, ask, type Decision } from './decision.ts';
import { judgeChange, judgeOpening, judgeReading } from './rules/files.ts';
import type { Situation } from './facts.ts';
import { judgeAddresses, judgeQuery } from './rules/web.ts';

/** The strictest answer of the permission mode and of the rules for each thing that the call touches. */
export function judge(request: GateRequest, situation: Situation): Decision {
  const decisions = [
    judgePlaceholder(request),
    ...request.plan.effects.map((effect) => judgeEffect(effect, request, situation)),
    ...judgeAddresses(request, situation),
    judgeLevel(request),
  ];
  const first = (ruling: Decision['ruling']): Decision | undefined =>
    decisions.find((decision) => decision.ruling === ruling);
  return first('deny') ?? first('ask') ?? ALLOW;
}

function judgeLevel({ ruling }: GateRequest): Decision {
  if (ruling !== 'deny') return { ruling };
  return {
    ruling,
    reason: 'Not run: the user has set Jarvis to read-only.',
    forUser: "I can't do that while I'm set to read-only.",
  };
}

export function holdsPlaceholder({ call }: GateRequest): boolean {
  return JSON.stringify(call.input ?? '').includes(HIDDEN_KEY);
}

/** The file tools check this for themselves. Nobody can tell where a command or another tool would put the text. */
function judgePlaceholder(request: GateRequest): Decision {
  const { plan, permission } = request;
  const mayStore = changesThings(permission) && !plan.effects.some(({ kind }) => kind === 'write');
  if (!mayStore || !holdsPlaceholder(request)) return ALLOW;
  const reason = `Not run: ${HIDDEN_KEY} stands for a real key, which this could write over. Leave that part alone.`;
  return { ruling: 'deny', reason, forUser: "I didn't do it, because it could write over a key." };
}

function judgeEffect(effect: Effect, request: GateRequest, situation: Situation): Decision {
  switch (effect.kind) {
    case 'read':
      return judgeReading(effect.path, situation);
    case 'write':
    case 'remove':
      return judgeChange(effect, situation);
    case 'open':
      return judgeOpening(effect.path, situation);
    case 'query':
      return judgeQuery(effect, request, situation);
    case 'screen':
      return effect.risk ? ask(effect.risk) : ALLOW;
    case 'address':
    case 'command':
      return ALLOW;
  }
}
