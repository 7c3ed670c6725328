import type { Environment } from './places.ts';

/** The desktop's own activation token is no secret, and a window needs it to be raised. */
export const KEY_NAME = /^(?!XDG_).*(API_?KEY|_KEY|TOKEN|SECRET|PASSWORD)$/i;
/** Anything shorter is a placeholder, and blanking it would garble ordinary words. */
const SHORTEST_KEY = 12;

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

/** Blanks the values of the environment's keys wherever they turn up, such as in a shell profile. */
export function redactor(env: Environment): Redact & { learn: (more: Environment) => void } {
  const keys = new Set<string>();
  const learn = (more: Environment): void => {
    for (const value of Object.values(splitKeys(more).keys)) {
      if (value && value.trim().length >= SHORTEST_KEY) keys.add(value.trim());
    }
  };
  learn(env);
  const redact: Redact = (text) =>
    keys.values().reduce((clean, key) => clean.replaceAll(key, HIDDEN_KEY), text);
  return Object.assign(redact, { learn });
}

/** Applies `redact` to every string in a JSON value. */
export function redactDeep<T>(value: T, redact: Redact): T {
  const clean = (_key: string, item: unknown): unknown =>
    typeof item === 'string' ? redact(item) : item;
  return JSON.parse(JSON.stringify(value, clean)) as T;
}

const CHILD_NEEDS =
  /^(PATH|HOME|LANG|LC_\w+|TMPDIR|LD_LIBRARY_PATH|PULSE_\w+|PIPEWIRE_\w+|VK_\w+|GGML_\w+|XDG_\w+)$/;

/** The environment of a child process: what programs need to run, and no keys. */
export function childEnvironment(env: Environment): Environment {
  return Object.fromEntries(Object.entries(env).filter(([name]) => CHILD_NEEDS.test(name)));
}

/** For the user's own programs: all of their session, but for keys and what Electron and Node set for themselves. */
export function userEnvironment(env: Environment): Environment {
  const own = /^(ELECTRON_|NODE_CHANNEL_|CHROME_DESKTOP$|ORIGINAL_XDG_)/;
  return Object.fromEntries(
    Object.entries(splitKeys(env).rest).filter(([name]) => !own.test(name)),
  );
}
