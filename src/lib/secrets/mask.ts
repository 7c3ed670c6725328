import { HIDDEN_KEY, type Redact } from './keys.ts';
import { maskNamedSecrets } from './named-secrets.ts';
import { maskSecrets } from './secret-shapes.ts';
import { secretsInLinks } from './configured-secrets.ts';

/** A shorter secret is hidden only in its own file, since elsewhere it may be an ordinary word. */
const SHORTEST_KNOWN = 8;
const UUID = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/;
/** These fields hold Jarvis's own keywords, without which a stored record could not be read. */
const OWN_FIELDS = /^(type|kind|role|status|origin)$/;

/** Replaces each of these values. A short one counts only where it stands alone. */
export function hide(text: string, secrets: Iterable<string>): string {
  const present = [...secrets].filter((secret) => secret !== '' && text.includes(secret));
  if (present.length === 0) return text;
  const patterns = [HIDDEN_KEY, ...present.sort((a, b) => b.length - a.length)].map((secret) =>
    secret.length < SHORTEST_KNOWN
      ? `(?<!\\w)${RegExp.escape(secret)}(?!\\w)`
      : RegExp.escape(secret),
  );
  return text.replace(new RegExp(patterns.join('|'), 'g'), HIDDEN_KEY);
}

/** Hides the keys that Jarvis holds, those that it is taught, and whatever looks like one. */
export class Mask {
  readonly #redact: Redact;
  readonly #known = new Set<string>();
  /** These texts were scanned together, and had nothing in the shape of a key. */
  #plain = new Set<string>();

  constructor(redact: Redact) {
    this.#redact = redact;
  }

  learn(secrets: string[]): void {
    for (const secret of secrets.filter(({ length }) => length >= SHORTEST_KNOWN))
      for (const form of [
        secret,
        JSON.stringify(secret).slice(1, -1),
        encodeURIComponent(secret.toWellFormed()),
      ])
        this.#known.add(form);
  }

  /** Each scan has a fixed cost, so many short texts are much faster when scanned together first. */
  async prepareFor(texts: string[]): Promise<void> {
    const all = [...new Set(texts)].join('\n\n');
    this.#plain = new Set((await maskSecrets(all)) === all ? texts : []);
  }

  async text(text: string): Promise<string> {
    const known = this.#redact(hide(text, [...this.#known, ...secretsInLinks(text)]));
    return this.#plain.has(known) || known.length < SHORTEST_KNOWN ? known : maskSecrets(known);
  }

  /** Masks each string of a JSON value by itself, so that the whole can still be parsed. */
  async json(value: unknown, name = ''): Promise<unknown> {
    if (typeof value === 'string') {
      const pair = `"${name}": ${JSON.stringify(value)}`;
      if (value.length < 2000 && maskNamedSecrets(pair) === `"${name}": "${HIDDEN_KEY}"`)
        return HIDDEN_KEY;
      const isOwn =
        name === '' ? UUID.test(value) : OWN_FIELDS.test(name) && /^[a-z_]+$/.test(value);
      return isOwn ? value : this.text(value);
    }
    if (typeof value !== 'object' || value === null) return value;
    const entries: [string, unknown][] = [];
    for (const [key, item] of Object.entries(value))
      entries.push([key, await this.json(item, key)]);
    return Array.isArray(value) ? entries.map(([, item]) => item) : Object.fromEntries(entries);
  }
}
