import { CALL_TOOL, type ModelRequest, type ToolSpec } from 'agent-harness';
import { z } from 'zod';
import type { CallForm } from '../../../protocol/worker.ts';

const PRIMITIVES = String.raw`
ws ::= [ \n]{0,2}
string ::= "\"" char* "\""
filled ::= "\"" char+ "\""
char ::= [^"\\\x00-\x1F] | "\\" (["\\/bfnrt] | "u" [0-9a-fA-F]{4})
integer ::= "-"? ("0" | [1-9] [0-9]{0,14})
number ::= integer ("." [0-9]{1,15})?
boolean ::= "true" | "false"
null ::= "null"
value ::= string | number | boolean | null | object | "[" ws (value ("," ws value)*)? ws "]"
members ::= (string ":" ws value ("," ws string ":" ws value)*)?
object ::= "{" ws members ws "}"`;

/** Only this part of JSON Schema shapes text. The harness still checks the rest, such as ranges. */
const Schema = z.object({
  type: z.union([z.string(), z.array(z.string())]).optional(),
  const: z.unknown().optional(),
  enum: z.array(z.unknown()).optional(),
  anyOf: z.array(z.unknown()).optional(),
  oneOf: z.array(z.unknown()).optional(),
  items: z.unknown().optional(),
  minLength: z.number().optional(),
  properties: z.record(z.string(), z.unknown()).optional(),
  required: z.array(z.string()).default([]),
});

/** Gives the form of a call for each tool. The grammars are ours, because node-llama-cpp's have no optional properties. */
export function callForms({
  tools,
  unlisted = [],
}: Pick<ModelRequest, 'tools' | 'unlisted'>): CallForm[] {
  // What goes through call_tool is held to the inner tool's schema too.
  const inner = unlisted
    .filter(({ name }) => name !== CALL_TOOL.name)
    .map(({ name, inputSchema: input }) => ({
      ...CALL_TOOL.inputSchema,
      properties: { name: { const: name }, input },
    }));
  const isNarrowed = unlisted.some(({ name }) => name === CALL_TOOL.name);
  return [
    ...[...tools, ...unlisted.filter(({ name }) => name !== CALL_TOOL.name)].map(formOf),
    ...(isNarrowed && inner.length > 0
      ? [formOf({ ...CALL_TOOL, inputSchema: { anyOf: inner } })]
      : []),
  ];
}

function formOf({ name, inputSchema }: ToolSpec): CallForm {
  const members = membersRule(inputSchema);
  const [first] = Schema.safeParse(inputSchema).data?.required ?? [];
  const firstKey = `${literal(first ?? '')} ":" ws `;
  const isForced = members.startsWith(firstKey);
  return {
    name,
    opening: isForced ? ` {${JSON.stringify(first)}:` : '',
    rules: `rest ::= ws ${isForced ? members.slice(firstKey.length) : members} ws "}"${PRIMITIVES}\n`,
  };
}

function rule(raw: unknown): string {
  const schema = Schema.safeParse(raw).data;
  if (!schema) return 'value';
  const { type, anyOf = schema.oneOf, properties } = schema;
  if (schema.const !== undefined) return literal(schema.const);
  if (schema.enum) return either(schema.enum.map(literal));
  if (anyOf) return either(anyOf.map(rule));
  if (Array.isArray(type)) return either(type.map((one) => rule({ ...schema, type: one })));
  if (type === 'array')
    return `"[" ws (${rule(schema.items)} ("," ws ${rule(schema.items)})*)? ws "]"`;
  if (type === 'object' && properties) return `"{" ws ${membersRule(schema)} ws "}"`;
  if (type === 'string' && schema.minLength) return 'filled';
  return type && /^(string|integer|number|boolean|null|object)$/.test(type) ? type : 'value';
}

/** Gives the rule for what stands between an object's braces. */
function membersRule(raw: unknown): string {
  const { properties, anyOf, required = [] } = Schema.safeParse(raw).data ?? {};
  if (!properties) return anyOf ? either(anyOf.map(membersRule)) : 'members';
  const pair = (key: string): string => `${literal(key)} ":" ws ${rule(properties[key])}`;
  const optional = Object.keys(properties).filter((key) => !required.includes(key));
  const then = (keys: string[]): string => keys.map((key) => ` ("," ws ${pair(key)})?`).join('');
  // With nothing required, any property may be the first, and only the first has no comma.
  const starts = optional.map((key, index) => pair(key) + then(optional.slice(index + 1)));
  if (required.length > 0) return required.map(pair).join(' "," ws ') + then(optional);
  return starts.length > 0 ? `${either(starts)}?` : '';
}

const either = (rules: string[]): string => `(${rules.join(' | ')})`;
const literal = (value: unknown): string => JSON.stringify(JSON.stringify(value));
