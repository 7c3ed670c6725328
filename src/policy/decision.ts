export type Decision =
  | { ruling: 'allow' }
  | {
      ruling: 'ask';
      /** For the user, where the summary doesn't make it plain. */
      reason?: string;
      /** The site whose links a yes would cover. */
      site?: string;
      /** What the call comes to, though it looks like less. */
      amountsTo?: 'replace' | 'trash';
    }
  /** `reason` is written for the model, and `forUser` for a person who gave an instant command. */
  | { ruling: 'deny'; reason: string; forUser?: string; untrusted?: boolean };

export const ALLOW: Decision = { ruling: 'allow' };
export const AFTER_UNTRUSTED = 'after reading text that someone else may have written';

export const ask = (reason: string): Extract<Decision, { ruling: 'ask' }> => ({
  ruling: 'ask',
  reason,
});
