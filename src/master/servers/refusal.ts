import { z } from 'zod';
import { retrySeconds } from '../retry-after.ts';

/** Each reason calls for other advice. */
export type Reason =
  | 'key'
  | 'forbidden'
  | 'credit'
  | 'daily limit'
  | 'rate limit'
  | 'over the plan'
  | 'no model'
  | 'loading'
  | 'bad call'
  | 'bad request'
  | 'fault';

const LONGEST_DETAIL = 300;

// Gemini answers a bad key with a 400, and OpenAI a key that only lacks a permission with a 401.
const BAD_KEY = /API key not valid|valid API key|API[_ ]key[_ ](invalid|expired)|invalid_api_key/i;
const LACKS_PERMISSION = /missing scopes/i;
/** Gemini words a passing limit as OpenAI words an empty account, so the word "quota" tells nothing. */
const NO_CREDIT =
  /insufficient[_ ](quota|credit|balance)|billing_hard_limit|spend(ing)?[_ -](limit|cap)|credits are depleted|blocked_api_access|key limit exceeded|limit: 0\b/i;
const DAILY = /per[_ -]?day/i;
const NO_MODEL =
  /model_not_found|model_decommissioned|invalid[_ ]model|not a valid model|no models loaded/i;
const WAIT_IN_TEXT = /(?:retry|try again) in (?:(\d+)h)?(?:(\d+)m(?!s))?(?:([\d.]+)(m?s))?/i;

const Code = z.object({ code: z.coerce.number().int().min(400).max(599) });

/** Holds a server's error, in any of the forms that servers give it. */
export class Refusal extends Error {
  /** An error in the middle of a stream may have none. */
  readonly status: number | undefined;
  /** This is the whole body as text, to search for the cause. */
  readonly text: string;
  /** This is the server's own sentence, or nothing if it gave none. */
  readonly detail: string;
  /** This is how long the server asks us to wait, or 0. */
  readonly seconds: number;

  constructor(status: number | undefined, body: unknown, headers?: Headers) {
    const detail = sentenceIn(body).replace(/\s+/g, ' ').trim().slice(0, LONGEST_DETAIL);
    super(detail);
    this.status = status ?? Code.safeParse(body).data?.code;
    this.text = JSON.stringify(body ?? '');
    this.detail = detail.toWellFormed();
    this.seconds = retrySeconds(headers) || (DAILY.test(this.text) ? 0 : secondsIn(this.text));
  }

  get reason(): Reason {
    const { status = 500, text, seconds } = this;
    if (status === 401) return LACKS_PERMISSION.test(text) ? 'forbidden' : 'key';
    if (status < 500 && BAD_KEY.test(text)) return 'key';
    if (NO_CREDIT.test(text) || (status === 402 && seconds === 0)) return 'credit';
    if (status === 403) return 'forbidden';
    if (status === 413 || /request too large/i.test(text)) return 'over the plan';
    if (status === 429 || status === 402) return DAILY.test(text) ? 'daily limit' : 'rate limit';
    if (status === 404 || NO_MODEL.test(text)) return 'no model';
    if (status === 503 && /loading/i.test(text)) return 'loading';
    if (/tool_use_failed|output_parse_failed/.test(text)) return 'bad call';
    return status === 400 || status === 422 ? 'bad request' : 'fault';
  }
}

/** Gemini puts its error in a list, OpenRouter wraps its provider's, and Python's servers list each bad field. */
function sentenceIn(body: unknown): string {
  if (typeof body === 'string') return body;
  if (typeof body !== 'object' || body === null) return '';
  if (Array.isArray(body)) return sentenceIn(body[0]);
  const { error, message, detail, msg, loc } = body as Record<string, unknown>;
  if (Array.isArray(loc)) return `${loc.join('.')}: ${sentenceIn(msg)}`;
  return sentenceIn(message) || sentenceIn(error) || sentenceIn(detail);
}

function secondsIn(text: string): number {
  const [, hours = 0, minutes = 0, rest = 0, unit] = WAIT_IN_TEXT.exec(text) ?? [];
  const seconds = (Number(rest) || 0) / (unit === 'ms' ? 1000 : 1);
  return Math.ceil(Number(hours) * 3600 + Number(minutes) * 60 + seconds);
}
