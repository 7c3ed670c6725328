import { existsSync } from 'node:fs';
import { glob } from 'node:fs/promises';
import { join } from 'node:path';
import picomatch from 'picomatch';
import { z } from 'zod';
import type { Key, SourceFile } from '../../lib/files/source-file.ts';

const [MAX_SUMMARY, MAX_STATEMENT] = [180, 220];
/** Each choice in a pattern's braces multiplies the work of matching it. */
const MAX_CHOICES = 16;

const Text = z.string().trim().min(1, 'expected some text');
const Id = z
  .string()
  .regex(
    /^[a-z\d]+(-[a-z\d]+)*$/,
    'expected lower-case words joined by hyphens, such as name-rules',
  );
const Path = Text.refine(
  (path) => !/^[/~!]|(^|\/)\.\.(\/|$)/.test(path),
  "expected a path from the repository's root, and within it",
)
  .refine(
    (path) => !/\{[^}]*\.\./.test(path) && path.split(/[{,]/).length <= MAX_CHOICES,
    'this pattern has a range or too many choices. Use *',
  )
  .transform((path) => path.replace(/^\.\/(?=.)|\/$/g, ''));
const Paths = z.array(Path).default([]);
const Labels = z
  .array(
    z
      .string()
      .regex(
        /^[\p{L}\p{N}][\p{L}\p{N}_.:-]*$/u,
        'this is a command. Give the name of a check from the profile, such as unit-tests',
      ),
  )
  .default([]);

const Invariant = z.object({ id: Id, statement: Text, evidence: Paths, validation_checks: Labels });
const Component = z.object({
  id: Id,
  title: Text,
  kind: Text,
  paths: z.array(Path).min(1, 'give at least one path'),
  read_before_editing: Paths,
  validation_checks: Labels,
  invariants: z.array(Invariant).default([]),
});
export type Component = z.infer<typeof Component>;
const Relation = z.object({ from: Text, to: Text, kind: Text, rule: Text });
const System = z.object({ name: Text, summary: Text });
const Whole = z.object({
  version: z.literal([1, '1'], 'write version = 1'),
  system: System,
  components: z.array(Component).min(1, 'give at least one component'),
  relations: z.array(Relation).default([]),
});
export type SystemMap = z.infer<typeof Whole>;

export interface ReferenceContext {
  root: string;
  /** The profiles define these checks. It is undefined when there is no profile to compare the labels with. */
  labels: Set<string> | undefined;
  strict: boolean;
}

export function mapIn(file: SourceFile): SystemMap | undefined {
  return file.check(Whole);
}

export function componentsFor({ components }: SystemMap, path: string): Component[] {
  return components.filter((component) => patternFor(component, path) !== undefined);
}

/** A folder stands for all that is in it, whether as the pattern or as the path. */
export function patternFor({ paths }: Component, path: string): string | undefined {
  return paths.find(
    (pattern) =>
      pattern === '.' ||
      `${path}/`.startsWith(`${pattern}/`) ||
      pattern.startsWith(`${path}/`) ||
      picomatch.isMatch(path, [pattern, `${pattern}/**`], { dot: true }),
  );
}

export function labelsOf(component: Component): string[] {
  return [
    ...new Set(
      [component, ...component.invariants].flatMap(({ validation_checks: labels }) => labels),
    ),
  ];
}

/** Checks what a schema can't. It reads the raw values, so that these faults are reported along with any others. */
export async function checkReferences(
  file: SourceFile,
  { root, labels, strict }: ReferenceContext,
): Promise<void> {
  const each = (key: Key): Key[] =>
    (z.array(z.unknown()).safeParse(file.at(key)).data ?? []).map((_, at) => [...key, at]);
  const text = (key: Key): string => z.string().catch('').parse(file.at(key));
  const known = (key: Key, { shape }: z.ZodObject): void => {
    for (const name of Object.keys(z.looseObject({}).catch({}).parse(file.at(key))))
      if (!Object.hasOwn(shape, name))
        file.report('warning', [...key, name], 'this field is unknown, and is ignored');
  };
  const short = (key: Key, limit: number): void => {
    if (text(key).length > limit)
      file.report('warning', key, `it is over ${limit} characters. Shorten it`);
  };
  const unique = (keys: Key[]): string[] =>
    keys
      .map((key) => text([...key, 'id']))
      .map((id, at, ids) => {
        if (id !== '' && ids.indexOf(id) < at)
          file.report(
            'error',
            [...(keys[at] ?? []), 'id'],
            `the id ${id} is a duplicate. Rename one`,
          );
        return id;
      });
  const refers = async (key: Key, ...lists: string[]): Promise<void> => {
    for (const item of lists.flatMap((list) => each([...key, list]))) {
      const path = Path.safeParse(file.at(item)).data;
      if (path && !(await exists(root, path)))
        file.report('error', item, `${path} does not exist. Correct it, or remove it`);
    }
    for (const item of each([...key, 'validation_checks']))
      if (labels?.has(text(item)) === false && Labels.safeParse([text(item)]).success)
        file.report(
          strict ? 'error' : 'warning',
          item,
          `no profile defines the check ${text(item)}. Add it to one`,
        );
  };

  known([], Whole);
  known(['system'], System);
  short(['system', 'summary'], MAX_SUMMARY);
  const ids = unique(each(['components']));
  for (const component of each(['components'])) {
    known(component, Component);
    await refers(component, 'paths', 'read_before_editing');
    unique(each([...component, 'invariants']));
    for (const invariant of each([...component, 'invariants'])) {
      known(invariant, Invariant);
      short([...invariant, 'statement'], MAX_STATEMENT);
      await refers(invariant, 'evidence');
    }
  }
  for (const relation of each(['relations'])) {
    known(relation, Relation);
    for (const end of [
      [...relation, 'from'],
      [...relation, 'to'],
    ])
      if (text(end) !== '' && !ids.includes(text(end)))
        file.report(
          'error',
          end,
          `there is no component ${text(end)}. Use one of ${ids.join(', ')}`,
        );
  }
}

async function exists(root: string, pattern: string): Promise<boolean> {
  if (existsSync(join(root, pattern))) return true;
  for await (const found of glob(pattern, { cwd: root })) return Boolean(found);
  return false;
}
