import { createHash } from 'node:crypto';

const KEYWORDS = new Set(
  `type properties required description items enum const anyOf oneOf allOf additionalProperties default title
   minimum maximum exclusiveMinimum exclusiveMaximum minLength maxLength minItems maxItems pattern format`.split(
    /\s+/,
  ),
);

const blocksOf = ({ content }) =>
  typeof content === 'string' ? [{ type: 'text', text: content }] : content;
const idsOf = (message, type, key) =>
  (message ? blocksOf(message) : []).filter((b) => b.type === type).map((b) => b[key]);

/** Binds a thinking block to its own text and to everything before its message. Cache markers may move. */
export function sign({ system, tools, messages }, index, text) {
  const prefix = JSON.stringify([system, tools, messages.slice(0, index), text], (key, value) =>
    key === 'cache_control' ? undefined : value,
  );
  return createHash('sha256').update(prefix).digest('base64');
}

/**
 * Why the Claude API would answer this request with 400, if it would.
 * `issued` maps the id of each call that the server made to the message that held it.
 */
export function whyRejected(body, { issued = new Map(), paused = false } = {}) {
  return [...parameterFaults(body), ...toolFaults(body), ...messageFaults(body, issued, paused)][0];
}

function* parameterFaults(body) {
  for (const name of ['temperature', 'top_p', 'top_k'])
    if (name in body) yield `${name} is not supported`;
  if (!Number.isInteger(body.max_tokens) || body.max_tokens < 1)
    yield 'max_tokens must be positive';
  if (['any', 'tool'].includes(body.tool_choice?.type)) yield 'tool_choice cannot be forced';
  if (body.thinking && body.thinking.type !== 'adaptive')
    yield `thinking cannot be ${body.thinking.type}`;
  if (body.output_config?.effort && body.model.startsWith('claude-haiku-4'))
    yield 'effort is not supported';
  if (JSON.stringify(body).split('"cache_control":').length > 5) yield 'too many cache breakpoints';
}

function* toolFaults({ tools = [] }) {
  if (new Set(tools.map(({ name }) => name)).size < tools.length) yield 'tool names must be unique';
  for (const { name, input_schema: schema } of tools) {
    if (!/^[a-zA-Z0-9_-]{1,64}$/.test(name)) yield `bad tool name ${name}`;
    if (schema.type !== 'object') yield 'input_schema must be an object';
    if (schema.anyOf || schema.oneOf || schema.allOf)
      yield 'input_schema has a top-level combinator';
    yield* keywordFaults(schema);
  }
}

function* keywordFaults(schema) {
  for (const keyword of Object.keys(schema))
    if (!KEYWORDS.has(keyword)) yield `unknown keyword ${keyword}`;
  for (const inner of [
    ...Object.values(schema.properties ?? {}),
    ...(schema.anyOf ?? []),
    schema.items ?? [],
  ].flat()) {
    yield* keywordFaults(inner);
  }
}

function* messageFaults(body, issued, paused) {
  const { messages } = body;
  if (messages[0]?.role !== 'user') yield 'the first message must be from the user';
  if (messages.at(-1)?.role === 'assistant' && !paused) yield 'prefill is not supported';
  const allCalls = messages.flatMap((message) => idsOf(message, 'tool_use', 'id'));
  if (new Set(allCalls).size < allCalls.length) yield 'duplicate tool_use ids';

  for (const [index, message] of messages.entries()) {
    const blocks = blocksOf(message);
    if (blocks.length === 0) yield 'empty content';
    if (blocks.some((b) => b.type === 'text' && !b.text.trim())) yield 'empty text block';
    if (blocks.at(-1)?.type.includes('thinking')) yield 'the final block cannot be thinking';

    const calls = idsOf(message, 'tool_use', 'id');
    const results = idsOf(message, 'tool_result', 'tool_use_id');
    const answered = idsOf(messages[index + 1], 'tool_result', 'tool_use_id');
    const asked = idsOf(messages[index - 1], 'tool_use', 'id');
    if (calls.some((id) => !answered.includes(id))) yield 'tool_use without a tool_result';
    if (results.some((id) => !asked.includes(id))) yield 'orphan tool_result';
    if (new Set(results).size < results.length) yield 'duplicate tool_result';
    if (blocks.slice(0, results.length).some((b) => b.type !== 'tool_result'))
      yield 'text before tool_result';

    for (const block of blocks) {
      const seal = { thinking: block.signature, redacted_thinking: block.data }[block.type];
      const sealed = block.type.includes('thinking');
      if (sealed && seal !== sign(body, index, block.thinking))
        yield 'thinking does not match its prefix';
    }
    const original = issued.get(calls[0]);
    if (original && JSON.stringify(original) !== JSON.stringify(blocks.map(essence))) {
      yield 'an assistant message was altered';
    }
  }
}

export function essence({ type, text, thinking, signature, data, id, name, input }) {
  return { type, text, thinking, signature, data, id, name, input };
}
