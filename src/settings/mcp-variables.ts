import { z } from 'zod';
import type { Environment } from '../lib/places.ts';
import { KEY_NAME } from '../lib/secrets/keys.ts';
import { hasKey, isInKeyring } from '../lib/secrets/stored-keys.ts';

/** A bare `$NAME` that looks like this is surely meant as a variable. Any other may be part of a password. */
const START = String.raw`(?<![^\s=:/])`;
const CAPITALS = String.raw`[A-Z][A-Z\d_]+(?![^\s/:@&,])`;

const VARIABLE = new RegExp(
  [
    String.raw`(?<escape>\$\$(?=\{)|${START}\$\$(?=${CAPITALS}))`,
    String.raw`\$\{\{ *(?:secrets|env)\.(?<secret>\w+) *\}\}`,
    String.raw`\$\{(?<braced>(?:[^{}]|\{[^{}]*\})*)\}`,
    String.raw`\{(?<tagged>(?:env|file):[^{}]+)\}`,
    String.raw`${START}\$(?<bare>${CAPITALS})`,
    String.raw`(?<![$\\])\$(?:env:)?(?<doubtful>[A-Za-z]\w*)`,
    String.raw`%(?<windows>[A-Z][A-Z\d_]{2,})%`,
  ].join('|'),
  'g',
);
const IN_BRACES =
  /^ *(?:(?:env|localEnv|process\.env)[:.])?(?<name>[a-z_]\w*) *(?:(?<colon>:?)(?:[-=](?<otherwise>.*)|\?.*))?$/is;
const EDITORS_OWN = /^(workspace(Folder|Root)\w*|cwd|file\w*)$/;

/** VS Code asks the user for these, and the file refers to them as `${input:ID}`. */
export const Inputs = z
  .array(
    z.object({ id: z.string(), password: z.boolean().optional(), default: z.string().optional() }),
  )
  .catch([]);
export type Inputs = z.infer<typeof Inputs>;

/** Fills in the variables of one server's entry, in the spellings of the common MCP clients. */
export class Variables {
  /** The entry refers to these keys, which the user can store in the keyring. */
  readonly keys = new Set<string>();
  /** Each sentence says why a variable couldn't be filled in. */
  readonly faults = new Set<string>();
  /** The entry's own `env` comes first, as `mcp-remote` and others expect. */
  own: Environment = {};
  readonly #env: Environment;
  readonly #inputs: Inputs;

  constructor(env: Environment, inputs: Inputs) {
    this.#env = env;
    this.#inputs = inputs;
  }

  /** A key that is still in the keyring is left as it is written, until the server is needed. */
  fill(text: string): string {
    return this.#replace(text, (name, isSure) => this.#valueOf(name, { mustBeSet: isSure }));
  }

  /** A shell fills in a bare `$NAME` itself, so this gives the keys that its environment needs. */
  fillScript(text: string): { script: string; keys: Record<string, string> } {
    const keys: Record<string, string> = {};
    const script = this.#replace(
      text,
      (name) => {
        const value = KEY_NAME.test(name) ? this.#valueOf(name, { mustBeSet: false }) : undefined;
        if (value !== undefined) keys[name] = value;
        return undefined;
      },
      true,
    );
    return { script, keys };
  }

  #replace(
    text: string,
    fillBare: (name: string, isSure: boolean) => string | undefined,
    isScript = false,
  ): string {
    return text.replace(VARIABLE, (written, ...rest: unknown[]) => {
      const { escape, secret, braced, tagged, bare, doubtful, windows } = rest.at(
        -1,
      ) as Environment;
      if (escape) return '$';
      const inside = secret ?? braced ?? tagged;
      if (inside !== undefined) return this.#fillBraces(inside, isScript) ?? written;
      return fillBare(bare ?? doubtful ?? windows ?? '', bare !== undefined) ?? written;
    });
  }

  #fillBraces(inside: string, isScript: boolean): string | undefined {
    if (inside === '/' || inside === 'pathSeparator') return '/';
    if (inside === 'userHome') return this.#valueOf('HOME', { mustBeSet: true });
    if (inside.startsWith('input:')) return this.#inputOf(inside.slice('input:'.length));
    const { name, colon, otherwise } = IN_BRACES.exec(inside)?.groups ?? {};
    if (name === undefined) {
      if (!isScript)
        this.faults.add(`uses \${${inside}}, which I can't fill in. Write its value, or \${NAME}`);
      return undefined;
    }
    const value = this.#valueOf(name, { mustBeSet: otherwise === undefined });
    if (otherwise === undefined || isInKeyring(this.#env, name)) return value;
    return value === undefined || (colon && value === '') ? this.fill(otherwise) : value;
  }

  #inputOf(id: string): string | undefined {
    const input = this.#inputs.find((one) => one.id === id);
    const name = variableOfInput(id, input?.password === true);
    return this.#valueOf(name, { mustBeSet: input?.default === undefined }) ?? input?.default;
  }

  #valueOf(name: string, { mustBeSet }: { mustBeSet: boolean }): string | undefined {
    if (Object.hasOwn(this.own, name)) return this.own[name];
    const value = Object.hasOwn(this.#env, name) ? this.#env[name] : undefined;
    const isKey = KEY_NAME.test(name);
    if (isKey && (mustBeSet || hasKey(this.#env, name))) this.keys.add(name);
    if (value !== undefined || !mustBeSet || isInKeyring(this.#env, name)) return value;
    this.faults.add(
      EDITORS_OWN.test(name)
        ? `uses \${${name}}, which only an editor knows. Write the path in its place`
        : `needs the variable ${name}, which is not set. ${isKey ? 'Edit the server in Settings, and enter it there' : 'Set it, or write its value in the entry'}`,
    );
    return undefined;
  }
}

/** The prefix keeps an input called "path" or "github-token" from getting a variable that isn't meant for it. */
function variableOfInput(id: string, isSecret: boolean): string {
  const plain = `MCP_${id.replace(/\W/g, '_').toUpperCase()}`;
  return isSecret && !KEY_NAME.test(plain) ? `${plain}_KEY` : plain;
}

/**
 * Writes each reference to a key as `${NAME}`, under the name that `rename` gives. An input counts as a key,
 * since the user has to enter it, unless it has a default.
 */
export function replaceKeyReferences(
  text: string,
  inputs: Inputs,
  rename: (name: string) => string,
): string {
  return text.replace(VARIABLE, (written, ...rest: unknown[]) => {
    const { secret, braced, tagged, bare, doubtful, windows } = rest.at(-1) as Environment;
    const inside = secret ?? braced ?? tagged;
    if (inside?.startsWith('input:')) {
      const id = inside.slice('input:'.length);
      const input = inputs.find((one) => one.id === id);
      const isKey = input?.default === undefined || input.password === true;
      const variable = variableOfInput(id, isKey);
      return KEY_NAME.test(variable)
        ? `\${${rename(variable)}}`
        : `\${${variable}:-${input?.default ?? ''}}`;
    }
    const {
      name = bare ?? doubtful ?? windows,
      colon = '',
      otherwise,
    } = IN_BRACES.exec(inside ?? '')?.groups ?? {};
    if (name === undefined) return written;
    const isKey = KEY_NAME.test(name);
    const next = isKey ? rename(name) : name;
    if (otherwise !== undefined)
      return `\${${next}${colon}-${replaceKeyReferences(otherwise, inputs, rename)}}`;
    // A shell's script may need its bare variable to stay bare.
    return !isKey || (next === name && inside === undefined) ? written : `\${${next}}`;
  });
}
