import { Problem } from '../../lib/errors.ts';
import { IN_MODEL_SETTINGS, IN_SETTINGS_FILE, WITHOUT_THE_APP } from '../advice.ts';
import { waitInWords } from '../retry-after.ts';
import { NO_USE_WAITING, Unavailable, UnavailableUntilFixed } from '../unavailable.ts';
import type { Refusal } from './refusal.ts';

const FLAGGED = /moderation|flagged|guardrail|content[_ ](policy|filter)/i;
const ABOUT_THE_KEY = /\bkey\b|scope|credential|token/i;

interface Refuser {
  subject: string;
  keyVariable: string | undefined;
}

/** Puts a refusal into words that name the cause, and say whether waiting will help. */
export function problemOfRefusal(refusal: Refusal, { subject, keyVariable }: Refuser): Problem {
  const { reason, status, detail, seconds } = refusal;
  const options = { cause: refusal };
  const passing = (message: string): Problem => new Unavailable(message, undefined, options);
  const lasting = (cause: string, fix: string): Problem =>
    new UnavailableUntilFixed(`${cause} ${NO_USE_WAITING} ${fix}`, undefined, options);
  const saying = detail ? `: ${detail.replace(/[.!]?$/, '.')}` : status ? ` (${status}).` : '.';
  const wait = waitInWords(seconds);
  const keyFix = keyVariable
    ? `Check the key ${IN_MODEL_SETTINGS}. ${WITHOUT_THE_APP} check ${keyVariable}.`
    : `Enter it ${IN_MODEL_SETTINGS}. ${WITHOUT_THE_APP} name the variable that holds it as "key_env" in config.yaml.`;
  switch (reason) {
    case 'key':
      return lasting(`${subject} ${keyVariable ? 'rejected the' : 'needs a'} key.`, keyFix);
    case 'forbidden':
      return lasting(
        `${subject} doesn't allow this${saying}`,
        wayPast(refusal, keyVariable) ?? keyFix,
      );
    case 'credit':
      return lasting(
        `${subject} says that your account has no credit or allowance left for this model.`,
        'Add credit or raise the limit there, or choose another model.',
      );
    case 'daily limit':
      return passing(
        `${subject} says that your daily limit is reached. Try again ${seconds ? `in ${wait}` : 'tomorrow'}, or choose another model.`,
      );
    case 'rate limit':
      return passing(`${subject} says that your rate limit is reached. Try again in ${wait}.`);
    case 'over the plan':
      return lasting(
        `${subject} takes no request of this size${limitIn(detail) ?? saying}`,
        `Set this model's "context" to less than that limit, ${IN_SETTINGS_FILE}.`,
      );
    case 'no model':
      return lasting(
        `${subject} can't find the model${saying}`,
        `Check the model and its address ${IN_MODEL_SETTINGS}. ${WITHOUT_THE_APP} check "model" and "url" in config.yaml.`,
      );
    case 'loading':
      return passing(`${subject} is still loading its model. Try again in a moment.`);
    case 'bad call':
      return passing(`${subject} couldn't read its own model's answer. Try again.`);
    case 'bad request':
      // Another model would be sent the same bad request.
      return new Problem(
        `${subject} refused the request${saying} ${NO_USE_WAITING}`,
        undefined,
        options,
      );
    case 'fault':
      return passing(`${subject} failed${saying} Try again in ${wait}.`);
  }
}

/** A key that works may still be refused, for what was asked, for the model or for the country. */
function wayPast({ text, detail }: Refusal, keyVariable: string | undefined): string | undefined {
  if (FLAGGED.test(text))
    return 'Put it another way in a new conversation, or choose another model.';
  if (!keyVariable || !detail || ABOUT_THE_KEY.test(detail)) return undefined;
  return 'Check what your account may use, or choose another model.';
}

/** Groq's sentence also has the account's id and an advertisement, which would be read aloud. */
function limitIn(detail: string): string | undefined {
  const limit = /Limit \d+(, Requested \d+)?/.exec(detail)?.[0];
  return limit && ` (${limit}).`;
}
