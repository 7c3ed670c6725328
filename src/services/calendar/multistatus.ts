// Reads the answers of a WebDAV server.
import { EntityDecoder } from '@nodable/entities';
import { XMLParser } from 'fast-xml-parser';

export interface Resource {
  href: string;
  /** Holds the properties that the server has, by their names without a namespace. */
  properties: Record<string, unknown>;
}

const parser = new XMLParser({
  removeNSPrefix: true,
  ignoreAttributes: (name) => name !== 'name',
  parseTagValue: false,
  // Some servers write line endings as numeric references.
  entityDecoder: new EntityDecoder({ numericAllowed: true }),
});

/** Gives all that lies at this path of element names. */
export const at = (node: unknown, ...names: string[]): unknown[] =>
  names.reduce<unknown[]>(
    (nodes, name) =>
      nodes.flatMap((one) =>
        typeof one === 'object' && one !== null
          ? ((one as Record<string, unknown>)[name] ?? [])
          : [],
      ),
    [node],
  );

export const textAt = (node: unknown, ...names: string[]): string | undefined =>
  at(node, ...names).find((one): one is string => typeof one === 'string' && one !== '');

export function resourcesIn(xml: string): Resource[] {
  const refusal = new Error(
    "The server's answer is not CalDAV. Check its address in the settings.",
  );
  // WebDAV has no use for a document type, whose entities could blow up.
  if (/<!DOCTYPE/i.test(xml.slice(0, 2000))) throw refusal;
  let document: unknown;
  try {
    document = parser.parse(xml);
  } catch {
    throw refusal;
  }
  if (at(document, 'multistatus').length === 0) throw refusal;
  return at(document, 'multistatus', 'response').map((response) => ({
    href: textAt(response, 'href') ?? '',
    properties: Object.fromEntries(
      at(response, 'propstat')
        .filter((group) => / 200\b/.test(textAt(group, 'status') ?? ' 200'))
        .flatMap((group) => at(group, 'prop'))
        .flatMap((found) => (typeof found === 'object' && found ? Object.entries(found) : [])),
    ),
  }));
}
