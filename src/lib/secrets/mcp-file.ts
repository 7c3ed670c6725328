import { secretsInArgument, secretsInHeader, secretsInVariable } from './configured-secrets.ts';
import { hide } from './mask.ts';

/**
 * Gives the parsed mcp.json without its keys, and those keys. It uses no schema, since a server
 * that is disabled, misspelt or written for another program has keys too.
 */
export function withoutKeys(file: unknown): { masked: unknown; secrets: string[] } {
  const secrets: string[] = [];
  const visit = (value: unknown, name: string, parent: string, before?: unknown): unknown => {
    if (Array.isArray(value))
      return value.map((item: unknown, at) => visit(item, 'args', name, value[at - 1]));
    if (typeof value === 'object' && value !== null)
      return Object.fromEntries(
        Object.entries(value).map(([key, item]) => [key, visit(item, key, name)]),
      );
    if (typeof value !== 'string' && typeof value !== 'number') return value;
    const text = String(value);
    const found = /^headers$/i.test(parent)
      ? secretsInHeader(name, text)
      : /^(args|command)$/.test(name)
        ? secretsInArgument(text, typeof before === 'string' ? before : '')
        : secretsInVariable(name, text);
    secrets.push(...found);
    return found.length > 0 ? hide(text, found) : value;
  };
  return { masked: visit(file, '', ''), secrets };
}
