import type { Environment } from '../places.ts';

/** The desktop's own activation token is no secret, and a window needs it to be raised. */
export const KEY_NAME = /^(?!XDG_).*(API_?KEY|_KEY|TOKEN|SECRET|PASSWORD)$/i;
/** A shorter key is a placeholder, such as "ollama". A password counts at any length. */
const SHORTEST_KEY = 8;
/** A value like the one in ASK_PASSWORD=false is a switch, and not a password. */
const SWITCH = /^(|0|1|true|false|yes|no)$/i;

/** Tells the shell that the keys, kept out of its environment, are on stdin as JSON. */
export const KEYS_ON_STDIN = '--keys-on-stdin';

export function splitKeys(env: Environment): { keys: Environment; rest: Environment } {
  const { keys = [], rest = [] } = Object.groupBy(Object.entries(env), ([name]) =>
    KEY_NAME.test(name) ? 'keys' : 'rest',
  );
  return { keys: Object.fromEntries(keys), rest: Object.fromEntries(rest) };
}

export const HIDDEN_KEY = '[key hidden]';

export type Redact = (text: string) => string;

export interface Redactor extends Redact {
  /** Takes the keys and passwords among these variables. */
  learn: (more: Environment) => void;
}

/** Blanks the values of the environment's keys wherever they turn up, such as in a shell profile. */
export function redactor(env: Environment): Redactor {
  const keys = new Set<string>();
  let pattern: RegExp | undefined;
  const learn = (more: Environment): void => {
    for (const [name, given] of Object.entries(splitKeys(more).keys)) {
      const value = given?.trim() ?? '';
      const counts = /PASSWORD$/i.test(name) ? !SWITCH.test(value) : value.length >= SHORTEST_KEY;
      // A key is also hidden as it is written in JSON and in an address.
      const forms = [value, JSON.stringify(value).slice(1, -1), encodeURIComponent(value)];
      if (counts) for (const form of forms) keys.add(form);
    }
    const longestFirst = [...keys].sort((a, b) => b.length - a.length);
    if (keys.size > 0)
      pattern = new RegExp([HIDDEN_KEY, ...longestFirst].map(patternOf).join('|'), 'gu');
  };
  learn(env);
  const redact: Redact = (text) => (pattern ? text.replace(pattern, HIDDEN_KEY) : text);
  return Object.assign(redact, { learn });
}

/** A short password is blanked only where it stands alone, or it would garble longer words. */
function patternOf(key: string): string {
  const exact = RegExp.escape(key);
  return key.length >= SHORTEST_KEY ? exact : `(?<![\\p{L}\\p{N}])${exact}(?![\\p{L}\\p{N}])`;
}

/** The values of these fields are Jarvis's own words, which must stay whole even if a password is one of them. */
const OWN_FIELDS = /^(type|kind|status|state|outcome|source|route|level|decision|answer|turn)$/;

/** Applies `redact` to every string in a JSON value. */
export function redactDeep<T>(value: T, redact: Redact): T {
  const clean = (field: string, item: unknown): unknown =>
    typeof item !== 'string' ||
    (OWN_FIELDS.test(field) && /^[a-z_]{1,24}$|^[\da-f-]{36}$/.test(item))
      ? item
      : redact(item);
  return JSON.parse(JSON.stringify(value, clean)) as T;
}

const CHILD_NEEDS =
  /^(PATH|HOME|LANG|LC_\w+|TMPDIR|LD_LIBRARY_PATH|PULSE_\w+|PIPEWIRE_\w+|VK_\w+|GGML_\w+|XDG_\w+)$/;

/** A child process gets what programs need to run, and no keys. */
export function childEnvironment(env: Environment): Environment {
  return Object.fromEntries(Object.entries(env).filter(([name]) => CHILD_NEEDS.test(name)));
}

/**
 * The user's own programs get all of the session's variables, except keys and what Electron and
 * Node set for themselves.
 */
export function userEnvironment(env: Environment): Environment {
  const own = /^(ELECTRON_|NODE_CHANNEL_|CHROME_DESKTOP$|ORIGINAL_XDG_)/;
  return Object.fromEntries(
    Object.entries(splitKeys(env).rest).filter(([name]) => !own.test(name)),
  );
}
