import type { GateRequest, Message } from 'agent-harness';
import { HELD } from '../../protocol/call-wording.ts';
import { ALLOW, type Decision } from '../decision.ts';
import type { Call, Facts } from '../facts.ts';

/** The harness puts this note where it has split a long result. */
const CUT_NOTE = /…\n\[Cut: .*?\]/s;

/** The paths about which a system map must be consulted. Undo only puts back what was there. */
export function pathsToLookUp({ plan }: GateRequest, history: readonly Message[]): string[] {
  // An instant command has no history, and no model to tell.
  if (history.length === 0) return [];
  return plan.effects.flatMap((effect) =>
    (effect.kind === 'write' || effect.kind === 'remove') && !effect.restores ? effect.path : [],
  );
}

/** Holds a change until the model has been shown what the map says of it. The history is the record of that. */
export function judgeMapHolds({ holds }: Call, { history }: Facts): Decision {
  const [first] = holds;
  if (!first) return ALLOW;
  const denials = history.flatMap((message) =>
    message.role === 'tool' && message.status === 'denied'
      ? (message.text + (message.rest ?? '')).replace(CUT_NOTE, '')
      : [],
  );
  const briefing = holds.flatMap(({ heading, components }) => {
    const untold = components.filter(
      ({ keyLines }) => !denials.some((text) => keyLines.every((line) => text.includes(line))),
    );
    return untold.length === 0 ? [] : [...heading, ...untold.flatMap((one) => one.briefing)];
  });
  if (briefing.length === 0) return ALLOW;
  const lines = [HELD, ...briefing, first.advice];
  return { ruling: 'deny', reason: lines.join('\n'), untrusted: true };
}
