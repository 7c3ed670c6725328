import type { Fields } from './replay.ts';

/** Gemini's schemas know these keywords, and so does every other server. */
const PLAIN_KEYWORDS = new Set(['type', 'description', 'required', 'minimum', 'maximum']);

function isFields(value: unknown): value is Fields {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Gives a schema for a server that refuses the full one. Each call is still checked against the full one before it runs. */
export function plainSchema(schema: unknown): Fields {
  if (!isFields(schema)) return {};
  const { properties, items, type } = schema;
  const plain = Object.fromEntries(
    Object.entries(schema).filter(([keyword]) => PLAIN_KEYWORDS.has(keyword)),
  );
  if (Array.isArray(type)) plain.type = type.find((one) => one !== 'null');
  const values = 'const' in schema ? [schema.const] : schema.enum;
  if (Array.isArray(values) && values.every((value) => typeof value === 'string'))
    Object.assign(plain, { type: 'string', enum: values });
  if (isFields(properties))
    plain.properties = Object.fromEntries(
      Object.entries(properties).map(([name, property]) => [name, plainSchema(property)]),
    );
  if (plain.type === 'array') plain.items = plainSchema(items);
  const choices = schema.anyOf ?? schema.oneOf;
  if (Array.isArray(choices)) plain.anyOf = choices.map(plainSchema);
  return plain;
}
