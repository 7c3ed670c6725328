import { z } from 'zod';
import type { Approval } from '../queries.ts';
import type { Residence } from '../residency.ts';
import { Nothing } from './inputs.ts';

export const privacyMethods = {
  privacy: { input: Nothing, output: z.custom<{ floor: string; rows: Residence[] }>() },
  approvals: { input: Nothing, output: z.custom<Approval[]>() },
  revoke: { input: z.object({ id: z.int() }), output: z.void() },
};
