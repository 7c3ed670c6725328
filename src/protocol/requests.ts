import { z } from 'zod';

export const TurnRequest = z.object({
  text: z.string(),
  /** The text came from the recogniser, and may have its mistakes. */
  transcribed: z.boolean().optional(),
  /** Untrusted text that comes with the request. */
  attachment: z.string().optional(),
  folder: z.string().max(4096).optional(),
  newConversation: z.boolean().optional(),
  model: z.string().max(200).optional(),
});
export type TurnRequest = z.infer<typeof TurnRequest>;

export const Confirmation = z.object({
  items: z.array(
    z.object({ summary: z.string(), reason: z.string().optional(), detail: z.string().optional() }),
  ),
});
export type Confirmation = z.infer<typeof Confirmation>;
