import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { SourceFile, type Finding } from '../../lib/files/source-file.ts';
import { yamlFile } from '../../lib/files/yaml-file.ts';

const MAX_BYTES = 64_000;
const UINT32 = 2 ** 32 - 1;

const Name = z
  .string()
  .regex(
    /^[a-zA-Z\d][\w.-]{0,252}$/,
    'expected a name of letters, digits, dots and hyphens, with no spaces',
  );
const ExtensionId = z
  .string()
  .regex(
    /^[a-z\d-]+(\.[a-z\d-]+)+\/[a-z\d][\w.-]*$/,
    'expected an extension id such as org.example/name',
  );
/** Protobuf's JSON takes a number as a string too. */
const Count = z.preprocess(
  (value) => (typeof value === 'string' && /^\d+$/.test(value) ? Number(value) : value),
  z.int().min(1, 'expected at least 1').max(UINT32),
);
const prefixed = <const T extends string>(prefix: string, names: readonly T[]): z.ZodType<T> =>
  z.enum(names.map((name) => prefix + name)).transform((value) => value.slice(prefix.length) as T);
const distinct =
  <T>(keyOf: (item: T) => unknown) =>
  (items: T[]): boolean =>
    new Set(items.map(keyOf)).size === items.length;

const Binding = z.strictObject({ provider: ExtensionId, instance: Name });
export type Binding = z.infer<typeof Binding>;
const port = Binding.optional();

const AdapterSelector = z.strictObject({
  ports: z.strictObject({
    scm: port,
    ticketing: port,
    ciexecutor: port,
    cdprovider: port,
    cloud: port,
    database: port,
    observability: port,
    knowledge: z.array(Name).optional(),
  }),
  overrides: z
    .record(
      z
        .string()
        .regex(/^[a-z]+\.\w+$/, 'expected a port and a method, such as scm.CreatePullRequest'),
      Binding,
    )
    .default({}),
  tools: z.array(z.strictObject({ plugin: ExtensionId, instance: Name })).optional(),
});

const EnvironmentProvider = z.strictObject({
  provider: ExtensionId,
  kind: prefixed('ENVIRONMENT_KIND_', ['DATABASE_CLONE', 'NAMESPACE', 'COMPOSE', 'VM']),
  source: Name.optional(),
  ttl: z
    .string('expected seconds with an s, such as 14400s')
    .regex(/^\d{1,12}(\.\d{1,9})?s$/, 'expected seconds with an s: write 14400s for 4h')
    .transform(parseFloat)
    .refine((seconds) => seconds > 0, 'expected a duration above zero'),
  seed: z.array(Name).default([]),
  budget: z.strictObject({ max_concurrent: Count.default(1) }).prefault({}),
  tags: z.record(z.string(), z.string()).default({}),
});

export const CAPABILITIES = [
  'FILESYSTEM_READ',
  'FILESYSTEM_WRITE',
  'SHELL',
  'NETWORK',
  'SUBAGENTS',
  'BROWSER',
  'MCP',
  'CHECKPOINT',
  'STRUCTURED_PLAN',
  'APPROVAL_CALLBACKS',
  'NATIVE_SANDBOX',
  'CONTEXT_PERSISTENCE',
] as const;
const ExecutorManifest = z.strictObject({
  provider: ExtensionId,
  capabilities: z
    .array(prefixed('EXECUTOR_CAPABILITY_', CAPABILITIES))
    .min(1, 'give at least one')
    .refine(
      distinct((name) => name),
      'one is there twice. Remove it',
    ),
  models: z
    .array(
      z.strictObject({
        id: z
          .string()
          .regex(
            /^[a-zA-Z\d][\w.:/@-]{0,252}$/,
            'expected 1 to 253 ASCII letters, digits and . _ - : / @, starting with a letter or digit',
          ),
        max_context: Count,
      }),
    )
    .min(1, 'give at least one')
    .refine(
      distinct(({ id }: { id: string }) => id),
      'an id is there twice. Remove one',
    ),
  cost_class: prefixed('EXECUTOR_COST_CLASS_', ['LOW', 'MEDIUM', 'HIGH']),
  mcp_transports: z.array(z.string()).optional(),
  intent_channel: z.string().optional(),
  skills_format: z.string().optional(),
  plugin_format: z.string().optional(),
  lockdown: z.string().optional(),
  feature_gaps: z.array(z.string()).optional(),
});

const Scope = z
  .string()
  .regex(/^SCOPE_(?!UNSPECIFIED$)[A-Z_]+$/, 'expected a scope such as SCOPE_ORG or SCOPE_REPO');
const Strings = z.record(z.string(), z.string()).optional();
const Metadata = z.strictObject({
  name: Name,
  scope: Scope,
  labels: Strings,
  annotations: Strings,
});
const Envelope = z.strictObject({
  apiVersion: z.literal('numinance.dev/v1'),
  kind: z.string(),
  metadata: Metadata,
  extensions: z.unknown().optional(),
});

const Document = z.discriminatedUnion('kind', [
  Envelope.extend({ kind: z.literal('AdapterSelector'), spec: AdapterSelector }),
  Envelope.extend({ kind: z.literal('EnvironmentProvider'), spec: EnvironmentProvider }),
  Envelope.extend({
    kind: z.literal('ExecutorManifest'),
    metadata: Metadata.extend({
      scope: z.literal('SCOPE_ORG', 'an ExecutorManifest is org-scoped only. Write SCOPE_ORG'),
    }),
    spec: ExecutorManifest,
  }),
]);
export type Document = z.infer<typeof Document>;

export interface Manifest {
  file: SourceFile;
  kind: string | undefined;
  status: 'valid' | 'invalid' | 'unsupported';
  document?: Document;
}

export function isNuminance(file: SourceFile): boolean {
  return file.at(['apiVersion']) !== undefined || file.at(['kind']) !== undefined;
}

export function manifestIn(file: SourceFile): Manifest {
  const kind = z.string().safeParse(file.at(['kind'])).data;
  const isOurs = Document.options.some(({ shape }) => shape.kind.value === kind);
  if (
    kind !== undefined &&
    !isOurs &&
    file.at(['apiVersion']) === Envelope.shape.apiVersion.value
  ) {
    file.report(
      'warning',
      ['kind'],
      `the kind ${kind} is unsupported, so Jarvis neither checks nor uses it`,
    );
    return { file, kind, status: 'unsupported' };
  }
  const document = file.check(Document);
  return { file, kind, status: document ? 'valid' : 'invalid', document };
}

export function readYaml(path: string): Promise<SourceFile | undefined> {
  return SourceFile.read(path, MAX_BYTES, yamlFile);
}

/** A broken manifest doesn't stop the others from loading. */
export async function readManifests(folder: string): Promise<Manifest[]> {
  const names = (await readdir(folder).catch(() => []))
    .filter((name) => /\.(ya?ml|json)$/i.test(name))
    .sort();
  return (await Promise.all(names.map((name) => readYaml(join(folder, name))))).flatMap((file) =>
    file ? manifestIn(file) : [],
  );
}

export function findingsOf(manifests: Manifest[]): Finding[] {
  return manifests.flatMap(({ file }) => file.findings);
}
