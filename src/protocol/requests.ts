import { z } from 'zod';

/** The user makes this call without a model. It still has to pass the gate. */
export const DirectCall = z.object({ name: z.string(), input: z.record(z.string(), z.unknown()) });
export type DirectCall = z.infer<typeof DirectCall>;

/** A file that came with a request, after it has been read. It is untrusted. */
export const AttachedFile = z.object({
  name: z.string().max(4096),
  text: z.string(),
  image: z
    .object({
      type: z.enum(['image/png', 'image/jpeg']),
      data: z.string(),
      width: z.int(),
      height: z.int(),
    })
    .optional(),
});
export type AttachedFile = z.infer<typeof AttachedFile>;

export const TurnRequest = z.object({
  text: z.string(),
  /** The text came from the recogniser, and may have its mistakes. */
  transcribed: z.boolean().optional(),
  /** The attachment is treated as untrusted text. */
  attachment: z.string().optional(),
  attached: z.array(AttachedFile).optional(),
  folder: z.string().max(4096).optional(),
  newConversation: z.boolean().optional(),
  /** The turn stands apart: it gets no history or memories, and the conversation gets nothing of it. */
  once: z.boolean().optional(),
  model: z.string().max(200).optional(),
  /** Holds as much of the last reply as the user heard before they spoke over it. */
  cutInAfter: z.string().optional(),
  /** When this is set, the call is made and no model is asked. */
  call: DirectCall.optional(),
  /** Names the turn whose card the request came from, such as by its Undo button. */
  about: z.string().max(100).optional(),
});
export type TurnRequest = z.infer<typeof TurnRequest>;

/** `confined` narrows a grant. The last four allow the call, and also later ones like it. */
export const Answer = z.enum(['no', 'once', 'confined', 'folder', 'project', 'hour', 'always']);
export type Answer = z.infer<typeof Answer>;

export const Offer = z.object({ answer: Answer, label: z.string() });
export type Offer = z.infer<typeof Offer>;

export const Confirmation = z.object({
  /** Names the background job that asks. It is left out when the question belongs to the user's own request. */
  job: z.object({ id: z.string(), task: z.string() }).optional(),
  /** Sums up a batch in one line for each kind of action, with the most serious first. */
  overview: z.array(z.string()),
  /** This is true when the dialog holds more than can be seen at a glance. */
  needsReading: z.boolean(),
  /** The items are in the order in which they run. */
  items: z.array(
    z.object({
      summary: z.string(),
      reason: z.string().optional(),
      detail: z.string().optional(),
      isCommand: z.boolean().optional(),
      /** The detail is a message to other people. It is shown as text, and a spoken yes can't send it. */
      isMessage: z.boolean().optional(),
      isGravest: z.boolean().optional(),
    }),
  ),
  offers: z.array(Offer),
});
export type Confirmation = z.infer<typeof Confirmation>;
