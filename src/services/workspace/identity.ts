// Reads and changes the two names: the assistant's in IDENTITY.md, and the user's in USER.md.
import { join } from 'node:path';
import { Problem, unlessMissing } from '../../lib/errors.ts';
import { resolveLinks } from '../../lib/files/links.ts';
import { readText } from '../../lib/files/read-start.ts';
import { readTextFile } from '../../lib/files/text-file.ts';
import { DEFAULT_NAME } from '../../protocol/constants.ts';

export type Named = 'user' | 'assistant';

const MAX_BYTES = 100_000;
const FILES = { user: 'USER.md', assistant: 'IDENTITY.md' };

/** The assistant's name is also the wake word, so it must be something that can be said. */
const VALID = {
  assistant: /^\p{L}[\p{L}\p{M}' -]{1,29}$/u,
  user: /^\p{L}[\p{L}\p{M}'. -]{0,59}$/u,
};
const RULES = {
  assistant: 'My name needs 2 to 30 letters. It can have spaces, hyphens and apostrophes too.',
  user: 'A name can have up to 60 letters, with spaces, hyphens, apostrophes and full stops.',
};

/** Matches a line up to its value. The label may be bold and in any case. */
const labelled = (label: string): string => String.raw`^[ \t\ufeff*_-]*(?:${label})[*_]*:`;
const NAME = labelled('name');
const NICKNAME = labelled('likes to be called|what to call them');

/** A placeholder such as "(pick one)" is no value, and a remark after a dash is no part of one. */
function filled(label: string, who: Named): RegExp {
  const value =
    who === 'assistant'
      ? String.raw`\p{L}(?:(?! - )[\p{L}\p{M}' -]){0,29}[\p{L}\p{M}'-]`
      : String.raw`\p{L}(?:(?:(?! - )[\p{L}\p{M}'’. -]){0,58}[\p{L}\p{M}])?`;
  return new RegExp(String.raw`(${label}[*_ \t]*)(${value})`, 'imu');
}

const valueOf = (text: string, label: string, who: Named): string | undefined =>
  filled(label, who).exec(text)?.[2];

const textOf = async (workspace: string, who: Named): Promise<string> =>
  (await readText(join(workspace, FILES[who]), MAX_BYTES).catch(() => '')) ?? '';

export async function readName(workspace: string): Promise<string> {
  return valueOf(await textOf(workspace, 'assistant'), NAME, 'assistant') ?? DEFAULT_NAME;
}

/** Gives what the user likes to be called, if they have said. */
export async function readUserName(workspace: string): Promise<string | undefined> {
  const text = await textOf(workspace, 'user');
  return valueOf(text, NICKNAME, 'user') ?? valueOf(text, NAME, 'user');
}

/** Gives the name in the form that is stored, or throws if it can't be one. */
function checkName(who: Named, given: string): string {
  const name = given
    .normalize()
    .replaceAll('’', "'")
    .replace(/[\s-]*\s[\s-]*/g, ' ')
    .trim();
  if (!VALID[who].test(name)) throw new Problem(RULES[who]);
  return name;
}

/** Changes only the name, and keeps whatever else the user has written in the file. */
export function withName(text: string, who: Named, name: string): string {
  // A full name stays when there is a line for the shorter one.
  const hasFullName = valueOf(text, NAME, who)?.includes(' ') ?? false;
  const usesNickname =
    who === 'user' &&
    (valueOf(text, NICKNAME, who) !== undefined ||
      (hasFullName && new RegExp(NICKNAME, 'imu').test(text)));
  const label = usesNickname ? NICKNAME : NAME;
  if (valueOf(text, label, who) !== undefined) return text.replace(filled(label, who), `$1${name}`);
  const blank = new RegExp(`(${label}[*_]*).*`, 'imu');
  if (blank.test(text)) return text.replace(blank, `$1 ${name}`);
  const lineEnd = text.includes('\r\n') ? '\r\n' : '\n';
  const gap = text === '' || text.endsWith('\n') ? '' : lineEnd;
  return `${text}${gap}- **Name:** ${name}${lineEnd}`;
}

export interface Naming {
  name: string;
  /** This is the file that holds the name. */
  path: string;
  /** Gives what the file must hold, going by what it holds at that moment. */
  content(): Promise<string | Uint8Array>;
}

/** Works out how a name is saved, and changes nothing. */
export async function planNaming(workspace: string, who: Named, given: string): Promise<Naming> {
  const name = checkName(who, given);
  const { path } = await resolveLinks(join(workspace, FILES[who]));
  return {
    name,
    path,
    async content() {
      const file = await readTextFile(path).catch(unlessMissing);
      const text = withName(file?.text ?? '', who, name);
      return file?.encode(text) ?? text;
    },
  };
}
