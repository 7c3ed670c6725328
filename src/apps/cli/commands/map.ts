import { relative, resolve } from 'node:path';
import { z } from 'zod';
import { activeMap, type ActiveMap } from '../../../services/manifests/map-source.ts';
import {
  componentsFor,
  labelsOf,
  patternFor,
  type SystemMap,
} from '../../../services/manifests/system-map.ts';
import {
  invariantLines,
  matchesFor,
  sayMatches,
  saySource,
  type Match,
} from '../../../services/projects/briefing.ts';
import { completed, Decisions, Packet, sayPacket } from '../../../services/projects/decisions.ts';
import { makePrivate } from '../../../store/own-files.ts';
import { Exit, Problem } from '../../../lib/errors.ts';
import { Git } from '../../../lib/processes/git.ts';
import { placesOf } from '../../../lib/places.ts';
import { errorsIn, problemOf, sayFinding } from '../../../lib/files/source-file.ts';
import { print, printJson, tell, type Format } from '../output.ts';
import { targetOf } from '../target.ts';
import { conclude } from './validate.ts';

export interface MapOptions extends Format {
  target?: string;
  changed?: boolean;
  path?: string;
  strict?: boolean;
}

export interface DecideOptions
  extends
    MapOptions,
    Partial<
      Record<
        'invariant' | 'previous' | 'replacement' | 'removalRationale' | 'reason' | 'specImpact',
        string
      >
    > {
  doc: string[];
  evidence?: string[];
}

const POLICY = {
  advisory: true,
  invariant_policy: 'must_preserve_unless_superseded',
  conflict_protocol: 'stop_confirm_record_decision',
};
const CONFLICT =
  'If the requested change contradicts an invariant, stop: confirm the supersession with the user, record it with "jarvis map decide", and update the map and the docs.';
const NO_MAP = 'There is no system map. It would be .harness/system.toml.';

const places = placesOf(process.env);
const decisions = new Decisions(places.decisions);

function show({ json }: Format, value: object, lines: string[]): void {
  if (json) printJson(value);
  else lines.forEach(print);
}

function sourceOf(active: ActiveMap | undefined): object {
  return {
    source: active?.source ?? null,
    path: active?.path ?? null,
    overrides: active?.overrides ?? null,
  };
}

function asJson({ component, paths }: Match): object {
  const { id, invariants } = component;
  return {
    ...component,
    matched_paths: paths,
    validation_checks: labelsOf(component),
    invariants: invariants.map((one) => ({ ...one, id: `${id}.${one.id}` })),
  };
}

async function needed(target: string | undefined): Promise<ActiveMap> {
  const active = await activeMap(await targetOf(target), places);
  if (active) return active;
  throw new Problem(NO_MAP);
}

/** A map that only names files which are missing can still be read. */
async function readable(target: string | undefined): Promise<[ActiveMap, SystemMap]> {
  const active = await needed(target);
  const errors = errorsIn(await active.findings());
  if (!active.map) throw problemOf(errors);
  if (errors.length > 0)
    tell(`The map has ${errors.length} errors, which "jarvis map validate" lists.`);
  return [active, active.map];
}

export async function brief(options: MapOptions): Promise<void> {
  const [active, { system, components, relations }] = await readable(options.target);
  const open = (await decisions.of(active.root)).filter((one) => one.open);
  show(
    options,
    {
      ...sourceOf(active),
      system,
      components: components.map((component) => asJson({ component, paths: [] })),
      relations,
      open_supersessions: open,
      system_context: POLICY,
    },
    [
      `${system.name}: ${system.summary}`,
      saySource(active),
      ...open.map((one) =>
        `OPEN SUPERSESSION of ${one.invariant}: ${one.decision}\n${sayPacket(one)}\nYet to change: ${one.pending.join(', ')}`.replaceAll(
          '\n',
          '\n  ',
        ),
      ),
      ...components.flatMap((component) => [
        `- ${component.id}: ${component.title} (${component.paths.join(', ')})`,
        ...invariantLines(component),
      ]),
    ],
  );
}

/** A map is advisory, so one that is invalid matches nothing and fails nothing. */
export async function checks(options: MapOptions): Promise<void> {
  const root = await targetOf(options.target);
  const active = await activeMap(root, places);
  const errors = errorsIn((await active?.findings()) ?? []);
  errors.map(sayFinding).forEach(tell);
  const map = errors.length === 0 ? active?.map : undefined;
  const changed = map && options.changed ? await (await Git.open(root, process.env)).changed() : [];
  const matches = options.changed
    ? map
      ? matchesFor(map, changed)
      : []
    : (map?.components ?? []).map((component) => ({ component, paths: component.paths }));
  const nothing = active
    ? map
      ? 'No changed path matches a component.'
      : 'The map is invalid, so nothing is matched.'
    : NO_MAP;
  show(
    options,
    {
      changed_paths: changed,
      system_context: {
        ...POLICY,
        ...sourceOf(active),
        matched_components: matches.map(asJson),
        errors,
      },
    },
    [
      ...(active?.overrides ? [saySource(active)] : []),
      ...(map && matches.length > 0 ? [...sayMatches(matches, map), CONFLICT] : [nothing]),
    ],
  );
}

export async function explain(options: MapOptions): Promise<void> {
  const [active, map] = await readable(options.target);
  const path = relative(active.root, resolve(active.root, options.path ?? ''));
  if (/^\.\.(\/|$)/.test(path))
    throw new Problem(`${String(options.path)} is outside ${active.root}.`, Exit.usage);
  const matches = matchesFor(map, [path]).map((match) => ({
    ...match,
    pattern: patternFor(match.component, path),
  }));
  const because = matches.map(
    ({ component, pattern }) => `${path} is in ${component.id}, by the pattern ${String(pattern)}.`,
  );
  show(
    options,
    {
      path,
      system_context: {
        ...POLICY,
        ...sourceOf(active),
        matched_components: matches.map((match) => ({ ...asJson(match), pattern: match.pattern })),
      },
    },
    matches.length > 0
      ? [saySource(active), ...because, ...sayMatches(matches, map).slice(2)]
      : [`${path} matches no component.`],
  );
}

export async function inspect(options: MapOptions): Promise<void> {
  const active = await activeMap(await targetOf(options.target), places);
  const errors = errorsIn((await active?.findings()) ?? []);
  const [components, labels] = [
    active?.map?.components.map(({ id }) => id) ?? [],
    [...((await active?.labels()) ?? [])],
  ];
  show(
    options,
    { ...sourceOf(active), valid: errors.length === 0, components, labels },
    active
      ? [
          saySource(active),
          `Components: ${components.join(', ')}`,
          `Checks that profiles define: ${labels.join(', ') || 'none'}`,
          `Errors: ${errors.length}`,
        ]
      : [NO_MAP],
  );
}

export async function validate({ target, strict, json }: MapOptions): Promise<void> {
  const active = await needed(target);
  const findings = await active.findings(strict);
  conclude(
    findings,
    json,
    sourceOf(active),
    errorsIn(findings).length > 0 ? [] : [`Valid. ${saySource(active)}`],
  );
}

export async function audit(options: MapOptions): Promise<void> {
  const active = await needed(options.target);
  const { root, map } = active;
  const components = map?.components ?? [];
  const tracked = await Git.open(root, process.env)
    .then((git) => git.list('ls-files'))
    .catch(() => []);
  const uncovered = map ? tracked.filter((path) => componentsFor(map, path).length === 0) : [];
  const used = new Set(components.flatMap(labelsOf));
  const notes = [
    ...(await active.findings()).map(sayFinding),
    ...(active.overrides ? [saySource(active)] : []),
    ...components.flatMap(({ id, invariants }) =>
      invariants.length === 0
        ? [`${id} has no invariant.`]
        : invariants
            .filter(({ evidence }) => evidence.length === 0)
            .map((one) => `${id}.${one.id} has no evidence.`),
    ),
    ...[...((await active.labels()) ?? [])]
      .filter((label) => !used.has(label))
      .map((label) => `No component names the check ${label}.`),
    ...(uncovered.length > 0
      ? [
          `${uncovered.length} of ${tracked.length} tracked files are in no component, such as ${uncovered.slice(0, 3).join(', ')}.`,
        ]
      : []),
    ...(await decisions.of(root))
      .filter(({ open }) => open)
      .map(
        ({ invariant, pending }) =>
          `The supersession of ${invariant} is open until these change: ${pending.join(', ')}.`,
      ),
  ];
  show(
    options,
    { advisory: true, ...sourceOf(active), findings: notes },
    notes.length > 0 ? notes : ['The map still fits the project.'],
  );
}

export async function decide(decision: string, options: DecideOptions): Promise<void> {
  const [active] = await readable(options.target);
  const given = Packet.safeParse({
    ...options,
    decision,
    docs: options.doc,
    removal_rationale: options.removalRationale,
    spec_impact: options.specImpact,
  });
  if (!given.success) throw new Problem(z.prettifyError(given.error), Exit.usage);
  makePrivate(places);
  const recorded = await decisions.record(active.root, completed(given.data, active));
  show(options, recorded, [
    sayPacket(recorded),
    ...(recorded.open ? [`Open until these have changed: ${recorded.pending.join(', ')}`] : []),
  ]);
}
