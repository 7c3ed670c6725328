import { relative } from 'node:path';
import type { MapHold } from '../../policy/facts.ts';
import type { ToolRoles } from '../../protocol/roles.ts';
import type { ActiveMap } from '../manifests/map-source.ts';
import {
  componentsFor,
  labelsOf,
  type Component,
  type SystemMap,
} from '../manifests/system-map.ts';

const HEADING = [
  'System invariants for changed paths:',
  'Policy: must preserve surfaced invariants unless the user explicitly supersedes them.',
];
const ADVICE =
  'Read those files, then make the same call again. If the change contradicts an invariant, stop and ask the user.';

export interface Match {
  component: Component;
  paths: string[];
}

export function matchesFor(map: SystemMap, paths: readonly string[]): Match[] {
  const matched = paths.map((path) => ({ path, components: componentsFor(map, path) }));
  return map.components
    .map((component) => ({
      component,
      paths: matched
        .filter(({ components }) => components.includes(component))
        .map(({ path }) => path),
    }))
    .filter((match) => match.paths.length > 0);
}

export function invariantLines({ id, invariants }: Component): string[] {
  return invariants.map(
    (invariant) => `  Must preserve ${id}.${invariant.id}: ${invariant.statement}`,
  );
}

export function sayMatches(matches: readonly Match[], map: SystemMap): string[] {
  return [...HEADING, ...matches.flatMap((match) => sayMatch(match, map))];
}

/** Gives the gate what the map says about one file, or nothing when no component covers it. */
export function holdFor(
  active: ActiveMap,
  path: string,
  { supersedesInvariants: tool }: ToolRoles,
): MapHold | undefined {
  const { map, root } = active;
  if (!map) return undefined;
  const source = saySource(active);
  const components = matchesFor(map, [relative(root, path)]).map((match) => ({
    briefing: sayMatch(match, map),
    keyLines: [source, `- ${match.component.id} matched `, ...invariantLines(match.component)],
  }));
  if (components.length === 0) return undefined;
  const advice = tool
    ? `${ADVICE} Only if they mean to supersede it, call_tool ${tool} (find_tools describes it).`
    : ADVICE;
  return { heading: [source, ...HEADING], components, advice };
}

function sayMatch({ component, paths }: Match, { relations }: SystemMap): string[] {
  const listed = (label: string, items: string[]): string[] =>
    items.length > 0 ? [`  ${label}: ${items.join(', ')}`] : [];
  return [
    `- ${component.id} matched ${paths.join(', ')}.`,
    ...invariantLines(component),
    ...relations
      .filter(({ from, to }) => from === component.id || to === component.id)
      .map(({ from, kind, to, rule }) => `  ${from} ${kind} ${to}: ${rule}`),
    ...listed('Relevant check labels', labelsOf(component)),
    ...listed('Read before editing', component.read_before_editing),
  ];
}

export function saySource({ path, overrides }: ActiveMap): string {
  return overrides ? `The target-level map ${path} overrides ${overrides}.` : `The map is ${path}.`;
}
