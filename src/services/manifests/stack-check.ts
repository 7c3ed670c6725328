import { existsSync } from 'node:fs';
import { readdir, stat } from 'node:fs/promises';
import { basename, dirname, join, relative, resolve } from 'node:path';
import { z } from 'zod';
import { Exit, Problem, unlessMissing } from '../../lib/errors.ts';
import { resolveLinks } from '../../lib/files/links.ts';
import { isWithin } from '../../lib/places.ts';
import { readText } from '../../lib/files/read-start.ts';
import { SourceFile, type Finding, type Key } from '../../lib/files/source-file.ts';
import { tomlFile } from '../../lib/files/toml-file.ts';
import { word, yamlFile } from '../../lib/files/yaml-file.ts';

const MAX_BYTES = 1_000_000;
const [GAP, MAX_SCORE] = [25, 1000];
export const SCRIPT = /\.(sh|bash|py|[cm]?[jt]s|rb|pl)$/;

const COMPONENTS = [
  'system_prompt',
  'guardrails',
  'memory',
  'tool_guidance',
  'subagents',
  'skills',
  'scripts',
  'plugins',
] as const;
type Component = (typeof COMPONENTS)[number];

/** Maps each component that harness.md can have to the keys that stand for it. The file's body is the system prompt. */
const HARNESS_KEYS = {
  guardrails: ['hooks', 'tools_policy', 'network'],
  memory: ['context'],
  tool_guidance: ['tools', 'tools_policy'],
  subagents: ['delegation'],
};
const UNSCORED =
  "Only Structural Gaps is computed. Cromus's other engines are not specified, so there is no other score.";

const Class = word(z.enum(['read_only', 'writes_local', 'network', 'destructive']));
const Word = z.union([z.string().min(1), z.number()], 'expected some text');
const Stack = z.looseObject({
  cromus_stack: z.literal('1.0.0', 'write "1.0.0"'),
  stack_id: Word,
  spec_version: Word,
  owner: Word,
  tool_guidance: z.union([z.string(), z.looseObject({})]).optional(),
});
const Labelled = z.looseObject({
  name: z.string().optional(),
  path: z.string().optional(),
  ref: z.string().optional(),
  side_effect_class: Class.optional(),
});
const Rooted = z.array(z.looseObject({ path: z.string() })).default([]);
const Bundle = z.looseObject({
  version: z.literal([1, '1'], 'write version = 1'),
  resources: Rooted,
  dir: Rooted,
});

export interface StackReport {
  format: 'STACK.md' | 'harness.md' | 'harness-config' | null;
  supported: Component[];
  missing: Component[];
  /** It is null for a document that is not a manifest. */
  structuralGaps: number | null;
  sideEffects: { kind: 'tool' | 'script'; name: string; class: string; labelled: boolean }[];
  /** A reference is only `declared` when there is no bundle to look in. */
  references: { ref: string; status: 'resolved' | 'declared' | 'missing' | 'outside' }[];
  findings: Finding[];
  notice: string;
}

type Found = Partial<Pick<StackReport, 'sideEffects' | 'references' | 'findings'>>;

function reportOf(
  format: StackReport['format'],
  supported: readonly Component[],
  has: (name: Component) => boolean,
  found: Found,
): StackReport {
  const missing = supported.filter((name) => !has(name));
  return {
    format,
    supported: [...supported],
    missing,
    structuralGaps: Math.min(MAX_SCORE, GAP * missing.length),
    sideEffects: [],
    references: [],
    findings: [],
    ...found,
    notice: UNSCORED,
  };
}

function neutral(notice: string): StackReport {
  return { ...reportOf(null, [], () => true, {}), structuralGaps: null, notice };
}

/** A folder is a bundle, in which references are resolved. Nothing outside it is ever read. */
export async function checkStack(given: string): Promise<StackReport> {
  const { path } = await resolveLinks(resolve(given));
  const stats = await stat(path).catch(unlessMissing);
  if (!stats) throw new Problem(`${given} does not exist.`, Exit.invalidFile);
  if (basename(path) === 'harness.toml') return checkBundle(dirname(dirname(path)), path);
  if (!stats.isDirectory()) return checkDocument(path, undefined);
  const names = await readdir(path);
  const named = (wanted: string): string | undefined =>
    names.find((name) => name.toLowerCase() === wanted);
  const document = named('stack.md') ?? named('harness.md');
  const report =
    document === undefined ? undefined : await checkDocument(join(path, document), path);
  if (report?.format) return report;
  if (named('harness.toml')) return checkBundle(dirname(path), join(path, 'harness.toml'));
  if (existsSync(join(path, '.harness/harness.toml')))
    return checkBundle(path, join(path, '.harness/harness.toml'));
  return (
    report ??
    neutral('This folder has no STACK.md, harness.md or .harness/ bundle, so there is no score.')
  );
}

async function checkDocument(path: string, bundle: string | undefined): Promise<StackReport> {
  const text = (await readText(path, MAX_BYTES)) ?? '';
  const [, lead = '', front = '', body = text] =
    /^(\s*--- *\n)(.*?\n)?--- *(?:\n|$)(.*)$/s.exec(text) ?? [];
  // Blank lines replace what precedes the front matter, so that line numbers match the file's.
  const file = yamlFile(lead.replace(/[^\n]/g, '') + front, path);
  if (/^["']?cromus_stack["']? *:/m.test(front) || file.at(['cromus_stack']) !== undefined)
    return checkManifest(file, bundle);
  const configures = ['model', ...Object.values(HARNESS_KEYS).flat()].some(
    (key) => file.at([key]) !== undefined,
  );
  if (
    !(/^harness\.md$/i.test(basename(path))
      ? front !== ''
      : configures && file.at(['model', 'provider']))
  )
    return neutral(
      'This is an ordinary document and not a harness manifest, so there is no score.',
    );
  const keys: Partial<Record<Component, string[]>> = HARNESS_KEYS;
  const has = (name: Component): boolean =>
    keys[name]?.some((key) => file.at([key]) !== undefined) ?? body.trim() !== '';
  const supported = COMPONENTS.filter((name) => name === 'system_prompt' || name in keys);
  return reportOf('harness.md', supported, has, {
    sideEffects: effectsAt(file, 'tool', ['tools']),
    findings: file.findings,
  });
}

async function checkManifest(file: SourceFile, bundle: string | undefined): Promise<StackReport> {
  file.check(Stack);
  const sideEffects = [
    ...effectsAt(file, 'tool', ['tool_guidance', 'tools']),
    ...effectsAt(file, 'script', ['scripts']),
  ];
  const refs = [
    ...COMPONENTS.flatMap((name) => refsIn(file.at([name]))),
    ...sideEffects.filter(({ kind }) => kind === 'script').map(({ name }) => name),
  ];
  const references = await Promise.all(
    [...new Set(refs)].map(async (ref) => ({ ref, status: await statusOf(ref, bundle) })),
  );
  // An empty list says that there are none, where an empty key says nothing.
  const has = (name: Component): boolean =>
    !['""', '{}', undefined].includes(JSON.stringify(file.at([name])));
  return reportOf('STACK.md', COMPONENTS, has, {
    sideEffects,
    references,
    findings: file.findings,
  });
}

function effectsAt(
  file: SourceFile,
  kind: 'tool' | 'script',
  key: Key,
): StackReport['sideEffects'] {
  return (z.array(z.unknown()).safeParse(file.at(key)).data ?? []).map((item, at) => {
    const entry = typeof item === 'string' ? { name: item } : file.check(Labelled, [...key, at]);
    const label = Class.safeParse(file.at([...key, at, 'side_effect_class'])).data;
    const name = z
      .string()
      .catch(`${kind} ${at + 1}`)
      .parse(file.at([...key, at, 'path']) ?? entry?.name ?? file.at([...key, at, 'ref']));
    return { kind, name, class: label ?? 'destructive', labelled: label !== undefined };
  });
}

function refsIn(value: unknown, depth = 0): string[] {
  if (typeof value !== 'object' || value === null || depth > 4) return [];
  return Object.entries(value).flatMap(([key, item]: [string, unknown]) =>
    key === 'ref' && typeof item === 'string' ? [item] : refsIn(item, depth + 1),
  );
}

async function statusOf(
  ref: string,
  bundle: string | undefined,
): Promise<StackReport['references'][number]['status']> {
  if (bundle === undefined) return 'declared';
  const path = await inside(bundle, ref);
  return path === undefined ? 'outside' : existsSync(path) ? 'resolved' : 'missing';
}

async function inside(bundle: string, ref: string): Promise<string | undefined> {
  if (/^(\w+:|~)/.test(ref) || !isWithin(resolve(bundle, ref), bundle)) return undefined;
  const { path } = await resolveLinks(resolve(bundle, ref)).catch(() => ({ path: '/' }));
  return isWithin(path, bundle) ? path : undefined;
}

async function checkBundle(root: string, path: string): Promise<StackReport> {
  const file =
    (await SourceFile.read(path, MAX_BYTES, tomlFile)) ??
    SourceFile.broken(path, 1, 'it does not exist');
  if (
    file.at(['targets', 0, 'profile']) !== undefined ||
    file.at(['default_profile']) !== undefined
  )
    return neutral(
      'This .harness/ folder holds a system map, which is no inventory and has no score. "jarvis map validate" checks it.',
    );
  const { resources = [], dir = [] } = file.check(Bundle) ?? {};
  const filesUnder = async (roots: { path: string }[]): Promise<string[]> => {
    const folders = (await Promise.all(roots.map((one) => inside(root, one.path)))).flatMap(
      (folder) => folder ?? [],
    );
    const entries = await Promise.all(
      folders.map((folder) =>
        readdir(folder, { recursive: true, withFileTypes: true }).catch(() => []),
      ),
    );
    return entries
      .flat()
      .filter((entry) => entry.isFile())
      .map((entry) => relative(root, join(entry.parentPath, entry.name)));
  };
  const [resourceFiles, dirFiles] = await Promise.all([filesUnder(resources), filesUnder(dir)]);
  const has = (name: Component): boolean =>
    name === 'skills'
      ? resourceFiles.some((one) => /\/skills\/[^/]+\/SKILL\.md$/i.test(one))
      : dirFiles.some((one) => /\/(AGENTS|CLAUDE)\.md(\/[^.][^/]*)?$/.test(one));
  return reportOf('harness-config', ['system_prompt', 'skills'], has, {
    sideEffects: resourceFiles
      .filter((one) => SCRIPT.test(one))
      .map((name) => ({ kind: 'script', name, class: 'destructive', labelled: false })),
    references: await Promise.all(
      [...resources, ...dir].map(async ({ path: ref }) => ({
        ref,
        status: await statusOf(ref, root),
      })),
    ),
    findings: file.findings,
  });
}
