import type { Effect } from 'agent-harness';

/** A tool that isn't ours doesn't say what it will do with an address, so each counts as one that it fetches. */
export function addressesIn(input: unknown): Effect[] {
  if (typeof input === 'string') {
    const addresses =
      input.match(/\b[a-z][a-z\d+.-]*:\/\/[^\s"'<>]+|^[\w-]+(\.[\w-]+)+[/?]\S*$/gi) ?? [];
    return addresses.map((url) => ({ kind: 'address', url }));
  }
  return typeof input === 'object' && input !== null
    ? Object.values(input).flatMap(addressesIn)
    : [];
}

/** Whatever is given to a tool that reaches the web may be sent out. `service` starts the names of its sibling tools. */
export function queryIn(input: unknown, service: string): Effect {
  const valuesIn = (value: unknown): unknown[] =>
    typeof value === 'object' && value !== null ? Object.values(value).flatMap(valuesIn) : [value];
  const addresses = addressesIn(input).flatMap((effect) => ('url' in effect ? effect.url : []));
  // An address has rules of its own.
  const text = addresses.reduce((rest, url) => rest.replace(url, ''), valuesIn(input).join('\n'));
  return { kind: 'query', text, service };
}

export function showInput(input: unknown): string {
  return JSON.stringify(input, null, 2);
}
