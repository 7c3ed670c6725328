import type { GateRequest, Verdict } from 'agent-harness';

export interface Allow {
  ruling: 'allow';
  by: Extract<Verdict, { allowed: true }>['by'];
}

export interface Ask {
  ruling: 'ask';
  /** Tells the user why they are asked, where the call's summary doesn't make that plain. */
  reason?: string;
  /** A yes also covers the links of this site. */
  site?: string;
  /** The call has this net effect, though it looks like less. */
  amountsTo?: 'replace' | 'trash';
  /** The dialog may offer an approval that answers this question in future. */
  mayLast?: boolean;
}

export interface Deny {
  ruling: 'deny';
  /** The model reads this. */
  reason: string;
  /** A user who gave an instant command hears this instead. */
  forUser?: string;
  /** The reason quotes text that someone else may have written. */
  untrusted?: boolean;
}

export type Decision = Allow | Ask | Deny;

export interface Decided {
  request: GateRequest;
  decision: Decision;
}

export const ALLOW: Allow = { ruling: 'allow', by: 'rule' };
export const AFTER_UNTRUSTED = 'after reading text that someone else may have written';

export function ask(reason: string): Ask {
  return { ruling: 'ask', reason };
}

export function deny(reason: string, forUser?: string): Deny {
  return { ruling: 'deny', reason: `Not run: ${reason}`, forUser };
}
