import type { ActiveMap } from '../manifests/map-source.ts';
import {
  componentsFor,
  labelsOf,
  type Component,
  type SystemMap,
} from '../manifests/system-map.ts';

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

export function sayMatches(matches: readonly Match[], { relations }: SystemMap): string[] {
  const listed = (label: string, items: string[]): string[] =>
    items.length > 0 ? [`  ${label}: ${items.join(', ')}`] : [];
  return [
    'System invariants for changed paths:',
    'Policy: must preserve surfaced invariants unless the user explicitly supersedes them.',
    ...matches.flatMap(({ component, paths }) => [
      `- ${component.id} matched ${paths.join(', ')}.`,
      ...invariantLines(component),
      ...relations
        .filter(({ from, to }) => from === component.id || to === component.id)
        .map(({ from, kind, to, rule }) => `  ${from} ${kind} ${to}: ${rule}`),
      ...listed('Relevant check labels', labelsOf(component)),
      ...listed('Read before editing', component.read_before_editing),
    ]),
  ];
}

export function saySource({ path, overrides }: ActiveMap): string {
  return overrides ? `The target-level map ${path} overrides ${overrides}.` : `The map is ${path}.`;
}
