// Checks what the user typed into a form, so that each fault can be shown beside its field.
import type { z } from 'zod';
import { Problem } from '../lib/errors.ts';
import { asSentence, sayIssue } from './issue-wording.ts';

export class FieldProblem extends Problem {
  readonly field: string;

  constructor(field: string, message: string) {
    super(message);
    this.field = field;
  }
}

/** `fieldOf` gives the form's name for a key, whose path has dots between its parts. */
export function parseFields<Value>(
  schema: z.ZodType<Value>,
  given: unknown,
  fieldOf: (path: string) => string,
): Value {
  const parsed = schema.safeParse(given, { error: sayIssue });
  if (parsed.success) return parsed.data;
  const { path = [], message = '' } = parsed.error.issues[0] ?? {};
  throw new FieldProblem(fieldOf(path.join('.')), asSentence(message));
}

/** People often leave out the start of a web address. */
export function withScheme(address: string): string {
  return /^[a-z][a-z\d+.-]*:\/\//i.test(address) ? address : `https://${address}`;
}
