// A key in a configuration may not look like one, so it is recognised by where it appears.
import { parse as parseShell } from 'shell-quote';
import { z } from 'zod';
import { attempt } from '../errors.ts';
import { yamlFile } from '../files/yaml-file.ts';

const SECRET_NAME =
  /keys?(?![a-z])|token|secret|passw|passphrase|credential|cookie|bearer|(^|[_.-])(auth|authorization|pass|pwd?|pat|pin|sig|signature|session|dsn)($|[_.-])/i;
/** A name such as KEY_FILE or --token-limit is about a key, and doesn't hold one. */
const ABOUT_A_SECRET = /[_.-](file|path|dir|env|name|type|mode|url|limit|count|timeout)$|tokens$/i;
/** Text is not a word if it mixes letters with digits, or has more letters than a word has. */
const NO_WORD = /(?=[a-z]{0,7}\d)(?=\d{0,7}[a-z])[a-z\d]{8}|[a-z]{20}/i;
const PLAIN_HEADER = /^(accept(-\w+)?|content-type|user-agent|[\w-]*version)$/i;
const ADDRESS = /\b[a-z][a-z\d+]{1,20}:\/\/[^\s"'<>`\\]*[^\s"'<>`\\,.;)\]]/gi;
const PARTS = /^\w[\w+]*:\/\/(?:(?<login>[^/]*)@)?[^/?#]*(?<path>[^?#]*)(?<query>.*)$/;
const VARIABLE = /\$\{[\w:]+\}|\$[A-Z_][A-Z\d_]*\b/;

const isSecretName = (name: string): boolean =>
  SECRET_NAME.test(name) && !ABOUT_A_SECRET.test(name);

/** A random value is long, and has more digits than the name of a package, a file or a region. */
const looksRandom = (word: string): boolean =>
  /^[\w+=.:-]{16,}$/.test(word) && /(\d\D*){3}/.test(word) && !/\.[a-z]{1,5}$|==\d/.test(word);

/** Gives the literal text in a value. The name of a variable is not a secret, but its default may be. */
function literal(value: string): string[] {
  const defaults = Array.from(value.matchAll(/\$\{\w+:-([^}]+)\}/g), ([, given = '']) => given);
  if (defaults.length > 0) return defaults;
  const bare = value.replace(/^(Bearer|Basic|Token) /i, '');
  const isPlain = /^(|true|false|yes|no|0|1)$/i.test(bare.replace(VARIABLE, '').trim());
  return isPlain ? [] : [bare];
}

function inAddress(address: string, isSecret: (name: string, value: string) => boolean): string[] {
  const { login = '', path = '', query = '' } = PARTS.exec(address)?.groups ?? {};
  const [user = '', ...password] = login.split(':');
  const parameters = query.split(/[?&#]/).map((pair) => pair.split(/=(.*)/s));
  return [
    password.join(':'),
    ...[user, ...path.split('/')].filter((part) => isSecret('', part)),
    ...parameters.flatMap(([name = '', value = '']) => (isSecret(name, value) ? value : [])),
  ].flatMap(literal);
}

/** Whoever has a calendar's address can read it, so all that follows the host is secret. */
function inCalendar(address: string): string[] {
  const { login = '', path = '', query = '' } = PARTS.exec(address)?.groups ?? {};
  const rest = `${path}${query}`.replace(/^\//, '');
  return [login.replace(/^[^:]*:/, ''), rest, ...rest.split(/[/?&=]/).filter(looksRandom)].filter(
    Boolean,
  );
}

const addressesIn = (text: string): string[] => text.match(ADDRESS) ?? [];
const isCalendar = (address: string): boolean => /^webcals?:|\.ics($|\?)/i.test(address);

/** Finds the secrets in the addresses of services. */
function inAddresses(text: string): string[] {
  return addressesIn(text).flatMap((address) =>
    isCalendar(address)
      ? inCalendar(address)
      : inAddress(address, (name, value) => isSecretName(name) || looksRandom(value)),
  );
}

/** Finds the secrets in the addresses of any text. Most of those are web pages, whose long names must stay. */
export function secretsInLinks(text: string): string[] {
  return addressesIn(text).flatMap((address) => {
    const random = isCalendar(address) ? address.split(/[/?&=]|\.ics/).filter(looksRandom) : [];
    return [
      ...random,
      ...inAddress(address, (name, value) => isSecretName(name) && value.length >= 8),
    ];
  });
}

export function secretsInVariable(name: string, value: string): string[] {
  const isRandom = looksRandom(value.replaceAll('/', ''));
  if (/^[~.]*\/[\w./ -]*$/.test(value) && !(isRandom && isSecretName(name))) return [];
  if (isSecretName(name)) return literal(value);
  if (addressesIn(value).length > 0) return inAddresses(value);
  return isRandom || (!/\s/.test(value) && NO_WORD.test(value)) ? literal(value) : [];
}

export function secretsInHeader(name: string, value: string): string[] {
  return PLAIN_HEADER.test(name) ? [] : literal(value);
}

/** `before` is the previous argument, since this one may be the value of an option. */
export function secretsInArgument(argument: string, before = ''): string[] {
  const [, header, content = ''] = /^([\w-]+):(?!\/\/)\s*(.+)$/.exec(argument) ?? [];
  if (header && /^(-H|--headers?)$/.test(before)) return secretsInHeader(header, content);
  if (header && (/^(-u|--user)$/.test(before) || isSecretName(header))) return literal(content);
  if (/^-[\w-]+$/.test(before) && isSecretName(before) && !argument.startsWith('-'))
    return literal(argument);
  const [, name, value = ''] = /^([\w.-]+)=(?!=)(.+)$/s.exec(argument) ?? [];
  if (name) return secretsInVariable(name, value);
  if (/\s/.test(argument.trim())) return secretsInCommand(argument);
  return looksRandom(argument) && !argument.startsWith('-') ? [argument] : inAddresses(argument);
}

function secretsInCommand(command: string | string[]): string[] {
  const words =
    typeof command === 'string'
      ? (attempt(() => parseShell(command, (name) => `\${${name}}`)) ?? [])
          .map((word) => (typeof word === 'string' ? word : 'pattern' in word ? word.pattern : ''))
          // A word that can't be split further must not be tried again.
          .filter((word) => word !== command)
      : command;
  return [
    ...words.flatMap((word, at) => secretsInArgument(word, words[at - 1])),
    ...(typeof command === 'string' ? inAddresses(command) : []),
  ];
}

const Declaration = z.object({ command: z.union([z.string(), z.array(z.coerce.string())]) });

/** The text is a tool's declaration, or a script that lies beside it. */
export function secretsInTool(text: string): string[] {
  const command = Declaration.safeParse(yamlFile(text, '').value).data?.command;
  return [...(command ? secretsInCommand(command) : []), ...inAddresses(text)];
}

/**
 * `secretLists` names the settings whose addresses are secrets in themselves.
 * It also reads the text itself, for comments and for a file that has a mistake in it.
 */
export function secretsInSettings(text: string, secretLists: readonly string[]): string[] {
  const file = yamlFile(text, '');
  const addresses = secretLists.flatMap((key) => {
    const listed = z.array(z.string()).safeParse(file.at([key])).data ?? [];
    const section = new RegExp(`^[# ]*${RegExp.escape(key)}:.*(\\n(?![a-z_]+:).*)*`, 'm').exec(
      text,
    );
    return [...listed.filter((one) => PARTS.test(one)), ...addressesIn(section?.[0] ?? '')];
  });
  return [...addresses.flatMap(inCalendar), ...inAddresses(text)];
}

/** The text is a file such as .env or keys.json, whose values may have been repeated elsewhere. */
export function secretsInKeyFile(text: string): string[] {
  const pairs = text.matchAll(/([\w.-]{1,100})["']?[ \t]*[=:][ \t]*["']?([^\s"']+)/g);
  return Array.from(pairs).flatMap(([, name = '', value = '']) => secretsInVariable(name, value));
}
