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

export function showInput(input: unknown): string {
  return JSON.stringify(input, null, 2);
}
