import { parseDuration } from '../../services/time/durations.ts';
import type { SlotParser } from '../../skills/declaration-api.ts';

/** A name with one of these words is the start of something longer, which is for the model. */
const NOT_A_NAME =
  /\b(and|then|or|but|not|no|if|when|in|on|at|to|for|from|by|with|of|all|every|each|a|an|the|my|timers?|me|it|named|called|please|other|last|first|next|set|start|is|what|which|how)\b/;
const MAX_NAME_WORDS = 3;

/** Every skill's rules can use these slots. */
export const SHARED_SLOTS: Record<string, SlotParser> = {
  seconds(words) {
    const seconds = parseDuration(words);
    return seconds ? { seconds } : undefined;
  },
  /** An earlier slot can give the sign, as "down" does in "down by 20". */
  percent: (words, { percent: earlier = 0 }) =>
    /^\d+$/.test(words) && Number(words) <= 100
      ? { percent: (earlier < 0 ? -1 : 1) * Number(words) }
      : undefined,
  name: (name) =>
    NOT_A_NAME.test(name) || name.split(' ').length > MAX_NAME_WORDS ? undefined : { name },
  /** It takes any words. `Grammar.recognise` then checks them against the installed applications. */
  application: (name) => ({ name }),
};
