import type { Quirks } from '../../servers/presets.ts';
import type { Refusal } from '../../servers/refusal.ts';

/** Says how requests to one model are written. It starts as the preset's quirks, and changes with what the server refuses. */
export interface Dialect extends Quirks {
  fields: Record<string, unknown>;
  model: string;
  /** Names the server and the model. What they need sent back is stored under it, so that no other gets it. */
  author: string;
  toolsInPrompt: boolean;
  /** The tools' schemas keep only the keywords that every server knows. */
  plainSchemas?: boolean;
  /** A field that the server has refused is never tried again. */
  refusedFields: readonly string[];
  withoutReplay?: boolean;
}

/** Gives the change that answers a refusal with this text, if it has one that hasn't been tried. */
type Remedy = (text: string, dialect: Dialect) => Partial<Dialect> | false;

const TOOLS_NEED_NO_THINKING = /tools with reasoning_effort are not supported/i;
/** These are the words of vLLM, llama.cpp, Ollama, OpenRouter and Groq. */
const NO_TOOLS =
  /--enable-auto-tool-choice|--tool-call-parser|requires --jinja|not support (tools|function)|support tool use|(tool|function) calling\W* is not (supported|enabled)/i;
/** These are the words of Gemini, Mistral, OpenAI, Groq and llama.cpp. */
const BAD_SCHEMA =
  /function_?declarations|invalid (tool |JSON )?schema|schema conversion failed|failed to parse grammar/i;
const STRICT_HISTORY = /tool call id|Unexpected role|roles must alternate/i;
const STALE_REPLAY = /signature|reasoning_details|reasoning_content|extra_content/i;

const REMEDIES: Remedy[] = [
  (text, { plainSchemas, toolsInPrompt }) => {
    if (toolsInPrompt || !BAD_SCHEMA.test(text)) return false;
    return plainSchemas ? { toolsInPrompt: true } : { plainSchemas: true };
  },
  (text, { fields, refusedFields, toolsInPrompt }) => {
    if (!TOOLS_NEED_NO_THINKING.test(text)) return false;
    const hasTried =
      fields.reasoning_effort === 'none' || refusedFields.includes('reasoning_effort');
    // Some models can't stop thinking, and so take no tools on this route at all.
    if (hasTried) return !toolsInPrompt && { toolsInPrompt: true };
    return { fields: { ...fields, reasoning_effort: 'none' } };
  },
  (text, { toolsInPrompt }) => !toolsInPrompt && NO_TOOLS.test(text) && { toolsInPrompt: true },
  (text, { newTokenLimit }) =>
    !newTokenLimit && text.includes('max_completion_tokens') && { newTokenLimit: true },
  (text, { strictHistory }) =>
    !strictHistory && STRICT_HISTORY.test(text) && { strictHistory: true },
  (text, { signsCalls }) =>
    !signsCalls && /missing a\W+thought_signature/i.test(text) && { signsCalls: true },
  (text, { withoutReplay }) => !withoutReplay && STALE_REPLAY.test(text) && { withoutReplay: true },
  withoutRefusedField,
];

/** Gives a dialect that the server may accept, or nothing if the refusal isn't about the wording. */
export function adapt(dialect: Dialect, { reason, text }: Refusal): Dialect | undefined {
  // llama.cpp reports a template's complaint as a fault, and OpenRouter a lack of tools as a missing model.
  if (reason !== 'bad request' && reason !== 'fault' && reason !== 'no model') return undefined;
  for (const remedy of REMEDIES) {
    const change = remedy(text, dialect);
    if (change) return { ...dialect, ...change };
  }
  return undefined;
}

/** A refusal may call a field by these words, and not by its name. */
const OTHER_NAMES: Record<string, RegExp> = {
  reasoning_effort: /reasoning|thinking/i,
  chat_template_kwargs: /chat_template|enable_thinking/,
};

function withoutRefusedField(
  text: string,
  { fields, refusedFields }: Dialect,
): Partial<Dialect> | false {
  const name = Object.keys(fields).find(
    (field) => text.includes(field) || OTHER_NAMES[field]?.test(text),
  );
  if (name === undefined) return false;
  const { [name]: value, ...others } = fields;
  // A model that must think is asked to think little.
  const milder = value === 'none' && /\blow\b/.test(text) && { [name]: 'low' };
  return { fields: { ...others, ...milder }, refusedFields: [...refusedFields, name] };
}
