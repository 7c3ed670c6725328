import type { z } from 'zod';
import { Exit, explain, Problem } from '../errors.ts';
import { readText } from './read-start.ts';

const MAX_DEPTH = 40;

export type Key = readonly PropertyKey[];

export interface Finding {
  level: 'error' | 'warning';
  file: string;
  line: number;
  /** The key is written with dots, and is "" when the finding is about the whole file. */
  key: string;
  message: string;
}

export const errorsIn = (findings: readonly Finding[]): Finding[] =>
  findings.filter(({ level }) => level === 'error');

export function sayFinding({ level, file, line, key, message }: Finding): string {
  const subject = key === '' || message.includes(`"${key}"`) ? '' : `${key}: `;
  return `${file}, line ${line}: ${level === 'warning' ? 'warning: ' : ''}${subject}${message.replace(/\.$/, '')}.`;
}

export function problemOf(findings: readonly Finding[]): Problem {
  return new Problem([...new Set(findings.map(sayFinding))].join('\n'), Exit.invalidFile);
}

/** Holds a file that the user wrote, and gathers all that is wrong with it by line and key. */
export class SourceFile {
  readonly path: string;
  /** There is no value when the file couldn't be parsed. */
  readonly value: unknown;
  readonly findings: Finding[] = [];
  readonly #lineOf: (key: Key) => number;

  constructor(path: string, value: unknown, lineOf: (key: Key) => number) {
    this.path = path;
    this.value = value;
    this.#lineOf = lineOf;
  }

  static broken(path: string, line: number, message: string): SourceFile {
    const file = new SourceFile(path, undefined, () => line);
    file.report('error', [], message);
    return file;
  }

  /** Pasted text often has a Markdown fence or a no-break space, and a parser's own message names neither. */
  static unparsed(path: string, text: string, line: number, message: string): SourceFile {
    const lines = text.split('\n');
    const [fence, space] = [/^```/, /^[^"'#]*\u00a0/].map(
      (fault) => lines.findIndex((one) => fault.test(one)) + 1,
    );
    if (fence) return SourceFile.broken(path, fence, "this ``` is Markdown's. Remove it");
    if (space)
      return SourceFile.broken(path, space, 'it has a no-break space. Type an ordinary one');
    return SourceFile.broken(path, line, message);
  }

  /** Resolves to undefined when there is no such file. */
  static read(
    path: string,
    limit: number,
    parse: (text: string, path: string) => SourceFile,
  ): Promise<SourceFile | undefined> {
    return readText(path, limit).then(
      (text) => (text === undefined ? undefined : parse(text, path)),
      (error: unknown) => SourceFile.broken(path, 1, explain(error).replace(path, 'it')),
    );
  }

  report(level: Finding['level'], key: Key, message: string): void {
    this.findings.push({
      level,
      file: this.path,
      line: this.#lineOf(key),
      key: key.map(String).join('.'),
      message,
    });
  }

  /** Parses the part at `key`, and reports its faults. */
  check<T>(schema: z.ZodType<T>, key: Key = [], error?: z.core.$ZodErrorMap): T | undefined {
    if (this.value === undefined) return undefined;
    const parsed = schema.safeParse(this.at(key), { error });
    for (const issue of parsed.error?.issues ?? []) {
      const path = [...key, ...issue.path];
      if (issue.code === 'unrecognized_keys')
        for (const name of issue.keys)
          this.report(
            'error',
            [...path, name],
            `there is no key "${[...path, name].map(String).join('.')}". Remove it, or correct its spelling`,
          );
      else if (issue.code === 'invalid_key')
        this.report('error', path, issue.issues[0]?.message ?? issue.message);
      else
        this.report(
          'error',
          path,
          this.at(path) === undefined && issue.code !== 'custom'
            ? `it is missing. Add it: ${issue.message.replace(/^Invalid \w+: |, received undefined$/g, '')}`
            : issue.message,
        );
    }
    return parsed.data;
  }

  need<T>(schema: z.ZodType<T>): T {
    const value = this.check(schema);
    if (value === undefined) throw problemOf(this.findings);
    return value;
  }

  at(key: Key): unknown {
    return key.reduce(
      (value, part) =>
        typeof value === 'object' && value !== null && Object.hasOwn(value, part)
          ? (Reflect.get(value, part) as unknown)
          : undefined,
      this.value,
    );
  }
}

/** The parsers recurse, so brackets, list marks or indents that nest absurdly are refused before they see them. */
export function checkDepth(text: string, path: string): SourceFile | undefined {
  let depth = 0;
  for (const [at, line] of text.split('\n').entries()) {
    let deepest = (/^(?:[-?] | {4})*/.exec(line)?.[0].match(/[-?]| {4}/g) ?? []).length;
    for (const [mark] of line.replace(/"[^"]*"|'[^']*'|#.*/g, '').matchAll(/[[\]{}]/g))
      deepest = Math.max(deepest, (depth = Math.max(0, depth + ('[{'.includes(mark) ? 1 : -1))));
    if (deepest > MAX_DEPTH)
      return SourceFile.broken(
        path,
        at + 1,
        `it is nested more than ${MAX_DEPTH} deep. Flatten it`,
      );
  }
  return undefined;
}
