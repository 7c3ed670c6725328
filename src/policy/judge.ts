import { holdsUntrusted, type Effect, type GateRequest, type Message } from 'agent-harness';
import {
  holdsSecret,
  isGoverning,
  isHiddenOrStartUp,
  isOffLimits,
  isSecret,
  isServerCode,
  isStandingInstruction,
} from './path-rules.ts';
import { wasGiven } from './provenance.ts';
import type { Territory } from './territory.ts';

export type Decision =
  | { ruling: 'allow' }
  /** The reason is for the user, where the summary doesn't make it plain. */
  | { ruling: 'ask'; reason?: string }
  /** The reason is for the model. */
  | { ruling: 'deny'; reason: string; untrusted?: boolean };

const ALLOW: Decision = { ruling: 'allow' };
const AFTER_UNTRUSTED = 'after reading text that someone else may have written';

/** The strictest answer of the permission mode and of the rules for each thing that the call touches. */
export function judge(
  request: GateRequest,
  history: readonly Message[],
  territory: Territory,
): Decision {
  const decisions = [
    ...request.plan.effects.map((effect) => judgeEffect(effect, history, territory)),
    judgeLevel(request),
  ];
  const first = (ruling: Decision['ruling']): Decision | undefined =>
    decisions.find((decision) => decision.ruling === ruling);
  return first('deny') ?? first('ask') ?? ALLOW;
}

function judgeLevel({ ruling }: GateRequest): Decision {
  if (ruling !== 'deny') return { ruling };
  return { ruling, reason: 'Not run: the user has set Jarvis to read-only.' };
}

function judgeEffect(effect: Effect, history: readonly Message[], territory: Territory): Decision {
  const ask = (reason: string): Decision => ({ ruling: 'ask', reason });
  if (effect.kind === 'address') {
    if (!holdsUntrusted(history) || wasGiven(effect.url, history)) return ALLOW;
    return ask(`Jarvis made up this address ${AFTER_UNTRUSTED}.`);
  }
  if (effect.kind === 'command') return ALLOW;
  if (effect.kind === 'screen') return effect.risk ? ask(effect.risk) : ALLOW;
  const { kind, path } = effect;
  if (kind === 'open') {
    // A page or a playlist can name an address, and the application would then fetch it.
    return holdsUntrusted(history)
      ? ask(`Jarvis wrote this file, and is opening it ${AFTER_UNTRUSTED}.`)
      : ALLOW;
  }
  if (kind === 'read') {
    return isSecret(path, territory) ? ask('This may hold passwords or keys.') : ALLOW;
  }
  if (isOffLimits(path, territory)) {
    const rule = "Jarvis can't change its own settings, data or code, or anything under .git";
    return { ruling: 'deny', reason: `Not run: ${path} is off limits. ${rule}.` };
  }
  if (holdsUntrusted(history) && !effect.marked && isStandingInstruction(path, territory)) {
    return ask(`This changes Jarvis's standing instructions, ${AFTER_UNTRUSTED}.`);
  }
  if (isGoverning(path, territory))
    return ask('This sets what runs by itself, or the rules of a project.');
  if (isServerCode(path, territory)) return ask('An MCP server that Jarvis starts may run this.');
  if (kind === 'remove' && holdsSecret(path, territory)) {
    return ask('This may hold passwords or keys.');
  }
  return isHiddenOrStartUp(path, territory) ? ask('This is a hidden or start-up file.') : ALLOW;
}
