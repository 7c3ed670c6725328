import { z } from 'zod';
import { MAX_QUERY } from '../constants.ts';

/** A fact is an item of a list, or a paragraph, in one of the files of memory. */
const FactInFile = z.object({ file: z.string(), text: z.string() });
export type FactInFile = z.infer<typeof FactInFile>;

export interface Fact extends FactInFile {
  /** It was saved while the conversation held text that someone else wrote. */
  untrusted: boolean;
}

export interface SomeFacts {
  facts: Fact[];
  hasMore: boolean;
}

/** The page shows this many facts of each kind. */
const FactCounts = z.object({
  about: z.int().positive(),
  lasting: z.int().positive(),
  daily: z.int().positive(),
});
export type FactCounts = z.infer<typeof FactCounts>;
export type FactKind = keyof FactCounts;

/** Lists what else tells of a fact. */
const Mentions = z.object({
  notes: z.array(z.object({ file: z.string(), lines: z.array(z.string()) })),
  exchanges: z.array(
    z.object({
      turn: z.string(),
      day: z.string(),
      request: z.string(),
      reply: z.string(),
      isFollowUp: z.boolean(),
    }),
  ),
  reminders: z.array(z.object({ id: z.string(), kind: z.string(), label: z.string() })),
});
export type Mentions = z.infer<typeof Mentions>;

export const memoryMethods = {
  facts: {
    input: z.object({ query: z.string().max(MAX_QUERY), counts: FactCounts }),
    output: z.custom<Record<FactKind, SomeFacts>>(),
  },
  /** Gives the facts that the new one replaced. */
  addFact: { input: z.object({ text: z.string() }), output: z.array(z.string()) },
  correctFact: { input: z.object({ fact: FactInFile, text: z.string() }), output: z.void() },
  /** Gives null for a fact whose words are too common to look for. */
  mentionsOfFact: { input: FactInFile, output: Mentions.nullable() },
  /** `mentions` are those that the user was shown. With null, only the fact's own line is removed. */
  forgetFact: {
    input: z.object({ fact: FactInFile, mentions: Mentions.nullable() }),
    output: z.void(),
  },
};
