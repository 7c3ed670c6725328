import { redactDeep, type Redact } from '../../../lib/secrets/keys.ts';
import type { FormAnswer, TestLine } from '../../../protocol/window/forms.ts';
import { FieldProblem } from '../../../settings/form-fields.ts';

/** An error would reach the page as bare text, so a fault in one field is sent as an answer. */
export async function answerOf<Result>(
  work: () => Result | Promise<Result>,
): Promise<FormAnswer<Result>> {
  try {
    return { result: await work() };
  } catch (error) {
    if (error instanceof FieldProblem) return { field: error.field, fault: error.message };
    throw error;
  }
}

/** A server's own words may quote a key. */
export function testAnswerOf<Line extends TestLine>(
  redact: Redact,
  test: () => Promise<Line[]>,
): Promise<FormAnswer<Line[]>> {
  return answerOf(async () => redactDeep(await test(), redact));
}
