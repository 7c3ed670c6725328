import { createInterface } from 'node:readline';
import { Temporal } from 'temporal-polyfill';
import { attempt, Exit, explain, Problem } from '../../../lib/errors.ts';
import { systemClock, type Now } from '../../../services/time/clock.ts';
import { instantOf, msLeft } from '../../../services/time/due.ts';
import { AmbiguousTime, parseWhen } from '../../../services/time/phrases.ts';
import { sayDue } from '../../../services/time/wording.ts';
import { print, printJson, type Format } from '../output.ts';

type Outcome =
  { at: string; words: string } | { at: null; question: string } | { at: null; error: string };

export async function when(words: string[], options: Format & { now?: string }): Promise<void> {
  const clock = systemClock(process.env);
  const fixed = options.now === undefined ? undefined : nowAt(options.now, clock());
  for await (const text of words.length > 0 ? [words.join(' ')] : createInterface(process.stdin)) {
    const outcome = read(text, fixed ?? clock());
    if (options.json) printJson(outcome);
    else if (outcome.at !== null) print(`${outcome.at}  ${outcome.words}`);
    else print('question' in outcome ? outcome.question : outcome.error);
  }
}

function read(text: string, now: Now): Outcome {
  try {
    const due = parseWhen({ text, kind: 'reminder' }, now);
    const at = Temporal.Instant.fromEpochMilliseconds(Math.round(now.ms + msLeft(due, now)));
    return {
      at: at.toString({ timeZone: now.zone, smallestUnit: 'second' }),
      words: sayDue(due, now),
    };
  } catch (error) {
    return error instanceof AmbiguousTime
      ? { at: null, question: error.message }
      : { at: null, error: explain(error) };
  }
}

/** A time with no offset is on the user's wall clock. */
function nowAt(time: string, real: Now): Now {
  const ms =
    attempt(() => Temporal.Instant.from(time).epochMilliseconds) ??
    attempt(() => instantOf(Temporal.PlainDateTime.from(time), real.zone));
  if (ms === undefined)
    throw new Problem(
      `"${time}" is not a time. After --now, give a time such as 2027-01-31T14:30.`,
      Exit.usage,
    );
  return { ...real, ms };
}
