import { ALLOW, type Decision } from '../decision.ts';
import { effectOf, type Call, type Facts } from '../facts.ts';
import { CHANGED } from './approvals.ts';

const LEAVES = 'Local only is on, but the server will pass this on to its recipients.';

/** A message can't be called back, so each one asks, whatever its tool's level and whatever was approved before. */
export function judgeMessages({ request, agreedEffects }: Call, { localOnly }: Facts): Decision {
  if (!effectOf(request, 'message')) return ALLOW;
  return { ruling: 'ask', reason: agreedEffects ? CHANGED : localOnly ? LEAVES : undefined };
}
