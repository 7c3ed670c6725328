import { ALLOW, ask, deny, type Decision } from '../decision.ts';
import { effectOf, type Call, type Facts } from '../facts.ts';

export const LOCKED = deny('the screen is locked.', 'The screen is locked. Unlock it first.');

/** A locked screen lets only harmless tools through, and nobody can be asked behind it. */
export function judgeLock(
  { worksWhenLocked }: Call,
  decision: Decision,
  { locked }: Facts,
): Decision {
  return locked && (!worksWhenLocked || decision.ruling === 'ask') ? LOCKED : decision;
}

/** The user isn't asked for a grant that could not be used. */
export function judgeScreenAccess({ screenRefusal }: Call): Decision {
  return screenRefusal
    ? { ruling: 'deny', reason: `Not run. ${screenRefusal}`, forUser: screenRefusal }
    : ALLOW;
}

/** A grant doesn't cover a step that deletes, sends, pays or overwrites. */
export function judgeScreenRisk({ request }: Call): Decision[] {
  return request.plan.effects.flatMap((effect) =>
    effect.kind === 'screen' && effect.risk ? ask(effect.risk) : [],
  );
}

/** The user agreed to the steps when they gave the grant. */
export function isStepUnderGrant({ request }: Call): boolean {
  return effectOf(request, 'screen')?.need === 'step';
}
