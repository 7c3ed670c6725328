import { z } from 'zod';

export const RecentDictation = z.object({ id: z.string(), at: z.string(), text: z.string() });
export type RecentDictation = z.infer<typeof RecentDictation>;

/** Asks for a recent dictation to be copied, or typed where the focus is now. */
export const ReuseDictation = z.object({
  type: z.literal('reuse_dictation'),
  id: z.string().max(100),
  how: z.enum(['copy', 'type']),
});
export type ReuseDictation = z.infer<typeof ReuseDictation>;
