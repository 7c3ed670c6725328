import { z } from 'zod';
import { Nothing } from './inputs.ts';

/** A new user is invited to make this request. It counts as tried once the tool has worked. */
export const ThingToTry = z.object({ request: z.string(), tool: z.string() });
export type ThingToTry = z.infer<typeof ThingToTry>;

export const FirstTalkView = z.object({
  /** This is left out once the talk is over. */
  question: z.string().optional(),
  userName: z.string().optional(),
  thingsToTry: z.array(ThingToTry),
});
export type FirstTalkView = z.infer<typeof FirstTalkView>;

export const welcomeMethods = {
  /** Marks the set-up as done and starts the first talk. Gives the greeting, which is also spoken. */
  beginFirstTalk: { input: Nothing, output: z.string().optional() },
  firstTalk: { input: Nothing, output: FirstTalkView },
  /** Takes typed words as the answer or, with none, listens for it. */
  answerFirstTalk: { input: z.object({ text: z.string().optional() }), output: z.void() },
  skipFirstTalk: { input: Nothing, output: z.void() },
  /** An empty name stands for Jarvis. */
  renameAssistant: { input: z.object({ name: z.string() }), output: z.void() },
};
