import type { HarnessEvent, Verdict } from 'agent-harness';
import { Card } from '../protocol/cards.ts';
import type { Decision, TurnEvent } from '../protocol/events.ts';

const DECISIONS = { rule: 'allowed', user: 'confirmed', approval: 'approved_earlier' } as const;

/** Converts the harness's event about a call into Jarvis's own. */
export function eventOfCall(
  turn: string,
  event: Extract<HarnessEvent, { type: 'tool_started' | 'tool_finished' }>,
): TurnEvent {
  const { id: call, name, input } = event.call;
  if (event.type === 'tool_started')
    return {
      type: 'tool_started',
      turn,
      call,
      name,
      input,
      summary: event.summary,
      ...decisionOf(event.verdict),
    };
  const status = event.status === 'cancelled' ? 'error' : event.status;
  const [card, asks] = [Card.safeParse(event.card).data, event.choices && true];
  return { type: 'tool_finished', turn, call, name, status, card, asks };
}

function decisionOf(verdict: Verdict | undefined): { decision: Decision; reason?: string } {
  if (!verdict) return { decision: 'not_judged' };
  return verdict.allowed
    ? { decision: DECISIONS[verdict.by] }
    : { decision: 'denied', reason: verdict.reason };
}
