import { z } from 'zod';

/** A call that the user makes themselves, with no model between. It passes the gate all the same. */
export const DirectCall = z.object({ name: z.string(), input: z.record(z.string(), z.unknown()) });
export type DirectCall = z.infer<typeof DirectCall>;

export const TurnRequest = z.object({
  text: z.string(),
  /** The text came from the recogniser, and may have its mistakes. */
  transcribed: z.boolean().optional(),
  /** Untrusted text that comes with the request. */
  attachment: z.string().optional(),
  folder: z.string().max(4096).optional(),
  newConversation: z.boolean().optional(),
  model: z.string().max(200).optional(),
  /** As much of the last reply as the user heard before they spoke over it. */
  cutInAfter: z.string().optional(),
  /** Answers the text in place of the model. */
  call: DirectCall.optional(),
  /** The turn on whose card the request was made, such as by its Undo button. */
  about: z.string().max(100).optional(),
});
export type TurnRequest = z.infer<typeof TurnRequest>;

/** `confined` narrows a grant. The last three allow the call, and also later ones like it. */
export const Answer = z.enum(['no', 'once', 'confined', 'folder', 'hour', 'always']);
export type Answer = z.infer<typeof Answer>;

export const Offer = z.object({ answer: Answer, label: z.string() });
export type Offer = z.infer<typeof Offer>;

export const Confirmation = z.object({
  /** The background job that asks. Absent when the question belongs to the user's own request. */
  job: z.object({ id: z.string(), task: z.string() }).optional(),
  /** What a batch comes to, a line for each kind of thing, with the gravest first. */
  overview: z.array(z.string()),
  /** It holds more than can be seen at a glance. */
  needsReading: z.boolean(),
  /** In the order in which they run. */
  items: z.array(
    z.object({
      summary: z.string(),
      reason: z.string().optional(),
      detail: z.string().optional(),
      isCommand: z.boolean().optional(),
      isGravest: z.boolean().optional(),
    }),
  ),
  offers: z.array(Offer),
});
export type Confirmation = z.infer<typeof Confirmation>;
