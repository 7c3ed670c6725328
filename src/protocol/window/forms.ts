// The forms for calendars, mail and MCP servers are all tested and saved in the same way.
import { z } from 'zod';
import { MAX_FIELD_LENGTH } from '../form-limits.ts';

export const FieldText = z.string().max(MAX_FIELD_LENGTH);

/** One sentence on how a part of a test went. */
export interface TestLine {
  text: string;
  failed: boolean;
}

/** A request about a form either does its work, or says what is wrong with one field. */
export type FormAnswer<Result> = { result: Result } | { field: string; fault: string };
