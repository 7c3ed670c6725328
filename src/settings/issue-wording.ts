// Words a schema's complaints for someone who typed a value into a form.
import type { z } from 'zod';
import { capitalised } from '../protocol/capitalised.ts';

const KINDS: Record<string, string> = {
  number: 'a number',
  int: 'a whole number',
  string: 'some text',
};

/** A schema's own message comes first, and this is asked only where it has none. */
export const sayIssue: z.core.$ZodErrorMap = (issue) => {
  switch (issue.code) {
    case 'invalid_type':
      return KINDS[issue.expected] && `expected ${KINDS[issue.expected]}`;
    case 'invalid_value':
      return `expected one of ${issue.values.map(String).join(', ')}`;
    case 'too_small':
      if (issue.origin === 'string' && issue.minimum === 1) return 'this may not be empty';
      if (issue.origin !== 'number') return undefined;
      return `expected a number ${issue.inclusive ? 'of at least' : 'above'} ${issue.minimum}`;
    case 'too_big':
      if (issue.origin === 'string') return `expected ${issue.maximum} characters at most`;
      return issue.origin === 'number' ? `expected a number up to ${issue.maximum}` : undefined;
    default:
      return undefined;
  }
};

/** Turns "expected a number" into "Enter a number." */
export function asSentence(message: string): string {
  const text = message.replace(/^expected /, 'enter ').replace(/\.$/, '');
  return `${capitalised(text)}.`;
}
