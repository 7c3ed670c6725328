// Finds the keys in a server's entry, both those that are written out and those that it refers to as `${NAME}`.
import {
  secretsInArgument,
  secretsInHeader,
  secretsInVariable,
} from '../lib/secrets/configured-secrets.ts';
import type { McpConfig } from './mcp-entry.ts';
import { replaceKeyReferences, type Inputs } from './mcp-variables.ts';

interface Spot {
  /** Names the variable, the header or the option that the text is the value of. */
  label: string;
  secrets: () => string[];
  /** A reference to one of these means the entry's own `env`, and no stored key. */
  ownNames: string[];
}

function mapTexts(config: McpConfig, change: (text: string, spot: Spot) => string): McpConfig {
  const changeValue = (label: string, text: string, find = secretsInVariable): string =>
    change(text, { label, secrets: () => find(label, text), ownNames: [] });
  const changeAll = (values: Record<string, string>, find = secretsInVariable): typeof values =>
    Object.fromEntries(
      Object.entries(values).map(([name, text]) => [name, changeValue(name, text, find)]),
    );
  const changePlain = (text: string | undefined): string | undefined =>
    text && change(text, { label: '', secrets: () => [], ownNames: [] });
  if ('url' in config) {
    const { url, headers, oauth } = config;
    return {
      ...config,
      url: changeValue('address', url),
      headers: changeAll(headers, secretsInHeader),
      oauth:
        typeof oauth === 'object'
          ? {
              ...oauth,
              clientId: changePlain(oauth.clientId),
              clientSecret: oauth.clientSecret && changeValue('client secret', oauth.clientSecret),
              scopes: changePlain(oauth.scopes),
              redirectUri: changePlain(oauth.redirectUri),
            }
          : oauth,
    };
  }
  const ownNames = Object.keys(config.env);
  return {
    ...config,
    command: change(config.command, { label: 'command', secrets: () => [], ownNames }),
    args: config.args.map((argument, at) => {
      const before = config.args[at - 1] ?? '';
      const label = before.startsWith('--') ? before.slice(2) : 'argument';
      return change(argument, {
        label,
        secrets: () => secretsInArgument(argument, before),
        ownNames,
      });
    }),
    env: changeAll(config.env),
    cwd: changePlain(config.cwd),
    envFile: changePlain(config.envFile),
  };
}

/** Writes each reference to a key as `${NAME}`, under the name that `rename` gives. */
export function renameKeys(
  config: McpConfig,
  rename: (name: string, label: string) => string,
  inputs: Inputs = [],
): McpConfig {
  return mapTexts(config, (text, { label, ownNames }) =>
    replaceKeyReferences(text, inputs, (name) =>
      ownNames.includes(name) ? name : rename(name, label),
    ),
  );
}

export function keysReferredTo(config: McpConfig, inputs: Inputs = []): string[] {
  const names = new Set<string>();
  const note = (name: string): string => {
    names.add(name);
    return name;
  };
  renameKeys(config, note, inputs);
  return [...names];
}

/** Puts a reference in the place of each secret that is written out. One that `nameOf` gives no name stays. */
export function takeOutSecrets(
  config: McpConfig,
  nameOf: (secret: string, label: string) => string | undefined,
): McpConfig {
  return mapTexts(config, (text, { label, secrets }) => {
    // A stored key is used as it is, so a text that has a variable in it can't become one.
    const found = secrets().filter(
      (one) => one !== '' && one === one.trim() && !/\$[{$]/.test(one),
    );
    if (found.length === 0) return text;
    const any = new RegExp(
      found
        .sort((a, b) => b.length - a.length)
        .map(RegExp.escape)
        .join('|'),
      'g',
    );
    return text.replace(any, (secret) => {
      const name = nameOf(secret, label);
      return name === undefined ? secret : `\${${name}}`;
    });
  });
}
