import type { Environment } from './places.ts';

const KEY_NAME = /(API_?KEY|TOKEN|SECRET|PASSWORD)$/i;
/** Anything shorter is a placeholder, and blanking it would garble ordinary words. */
const SHORTEST_KEY = 12;

export type Redact = (text: string) => string;

/** Blanks the values of the environment's keys wherever they turn up, such as in a shell profile. */
export function redactor(env: Environment): Redact {
  const keys = Object.entries(env).flatMap(([name, value = '']) =>
    KEY_NAME.test(name) && value.trim().length >= SHORTEST_KEY ? [value.trim()] : [],
  );
  return (text) => keys.reduce((clean, key) => clean.replaceAll(key, '[key hidden]'), text);
}

/** Applies `redact` to every string in a JSON value. */
export function redactDeep<T>(value: T, redact: Redact): T {
  const clean = (_key: string, item: unknown): unknown =>
    typeof item === 'string' ? redact(item) : item;
  return JSON.parse(JSON.stringify(value, clean)) as T;
}

const CHILD_NEEDS =
  /^(PATH|HOME|LANG|LC_\w+|TMPDIR|LD_LIBRARY_PATH|PULSE_\w+|PIPEWIRE_\w+|XDG_\w+)$/;

/** The environment of a child process: what programs need to run, and no keys. */
export function childEnvironment(env: Environment): Environment {
  return Object.fromEntries(Object.entries(env).filter(([name]) => CHILD_NEEDS.test(name)));
}
