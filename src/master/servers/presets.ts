// All that differs between the services with an OpenAI-compatible API is in this table.
import type { Server as ServerBinding } from '../../settings/schema.ts';

export type PresetName = ServerBinding['provider'];

/** Says how a chat request must be written. */
export interface Quirks {
  /** Each request gets these. One that a model refuses is left out from then on. */
  fields?: Record<string, unknown>;
  /** The length of a reply is `max_completion_tokens`, in place of `max_tokens`. */
  newTokenLimit?: boolean;
  /** The roles must take turns, and a call's id is nine letters and digits. */
  strictHistory?: boolean;
  /** A call that another model made needs a stand-in for its thought signature. */
  signsCalls?: boolean;
}

/** A hosted service has one address, and an account with a key. */
export interface Hosted {
  /** This variable's key goes to this address unasked, and never to another service. */
  keyVariable: string;
  /** Keys are made on this site. */
  keySite: string;
  /** The first of these that the service lists is the default, since models are retired often. */
  models: readonly [string, ...string[]];
  /** Its models see images, although its list doesn't say so. */
  vision?: boolean;
  /** This is its model for speech to text. */
  recogniser?: string;
  /** Its list of models is public, so this path is asked to check a key. */
  keyCheck?: string;
}

export interface Preset {
  label: string;
  address: string;
  hosted?: Hosted;
  /** Its list of models has this as `owned_by`, which gives it away under another preset. */
  owner?: string;
  /**
   * Says whether it may pass a model's requests on to another host, as Ollama does. With "possible", what
   * listens at the address may really be Ollama. With "supported", a server that doesn't answer isn't trusted.
   */
  forwarding: 'never' | 'possible' | 'supported';
  quirks: Quirks;
}

const COUNT_TOKENS = { stream_options: { include_usage: true } };
// Thinking first would delay each spoken answer by seconds, and use up a small model's whole reply.
const NO_THINKING = { reasoning_effort: 'none' };
const LITTLE_THINKING = { reasoning_effort: 'low' };
const NO_THINKING_IN_TEMPLATE = { chat_template_kwargs: { enable_thinking: false } };

export const PRESETS: Record<PresetName, Preset> = {
  openai: {
    label: 'OpenAI',
    address: 'https://api.openai.com/v1',
    hosted: {
      keyVariable: 'OPENAI_API_KEY',
      keySite: 'platform.openai.com',
      models: ['gpt-6-luna', 'gpt-5.6-luna', 'gpt-5.4-mini', 'gpt-5-mini', 'gpt-4.1-mini'],
      vision: true,
    },
    forwarding: 'never',
    // Its current models take tools on this route only with no thinking.
    quirks: { fields: { ...COUNT_TOKENS, ...NO_THINKING }, newTokenLimit: true },
  },
  gemini: {
    label: 'Gemini',
    address: 'https://generativelanguage.googleapis.com/v1beta/openai',
    hosted: {
      keyVariable: 'GEMINI_API_KEY',
      keySite: 'aistudio.google.com',
      models: ['gemini-flash-latest', 'gemini-flash-lite-latest'],
      vision: true,
    },
    forwarding: 'never',
    quirks: { fields: { ...COUNT_TOKENS, ...LITTLE_THINKING }, signsCalls: true },
  },
  mistral: {
    label: 'Mistral',
    address: 'https://api.mistral.ai/v1',
    hosted: {
      keyVariable: 'MISTRAL_API_KEY',
      keySite: 'console.mistral.ai',
      models: ['mistral-medium-latest', 'mistral-small-latest'],
      recogniser: 'voxtral-mini-latest',
    },
    forwarding: 'never',
    // It refuses fields that it doesn't know, and counts the tokens unasked.
    quirks: { strictHistory: true },
  },
  groq: {
    label: 'Groq',
    address: 'https://api.groq.com/openai/v1',
    hosted: {
      keyVariable: 'GROQ_API_KEY',
      keySite: 'console.groq.com',
      models: ['openai/gpt-oss-120b', 'openai/gpt-oss-20b'],
      recogniser: 'whisper-large-v3-turbo',
    },
    forwarding: 'never',
    quirks: {
      // Otherwise a call to a tool that isn't listed fails the request, and the model never hears what to call instead.
      fields: { ...COUNT_TOKENS, ...LITTLE_THINKING, disable_tool_validation: true },
      newTokenLimit: true,
    },
  },
  openrouter: {
    label: 'OpenRouter',
    address: 'https://openrouter.ai/api/v1',
    hosted: {
      keyVariable: 'OPENROUTER_API_KEY',
      keySite: 'openrouter.ai',
      models: ['~google/gemini-flash-latest', 'openrouter/auto'],
      keyCheck: '/key',
    },
    forwarding: 'never',
    quirks: { fields: { ...COUNT_TOKENS, reasoning: { effort: 'low' } } },
  },
  ollama: {
    label: 'Ollama',
    address: 'http://127.0.0.1:11434/v1',
    forwarding: 'supported',
    quirks: { fields: { ...COUNT_TOKENS, ...NO_THINKING } },
  },
  lmstudio: {
    label: 'LM Studio',
    address: 'http://127.0.0.1:1234/v1',
    forwarding: 'never',
    quirks: { fields: { ...COUNT_TOKENS, ...NO_THINKING } },
  },
  'llama.cpp': {
    label: 'llama.cpp',
    address: 'http://127.0.0.1:9931/v1',
    owner: 'llamacpp',
    forwarding: 'never',
    quirks: { fields: { ...COUNT_TOKENS, ...NO_THINKING_IN_TEMPLATE } },
  },
  vllm: {
    label: 'vLLM',
    address: 'http://127.0.0.1:8000/v1',
    owner: 'vllm',
    forwarding: 'never',
    quirks: { fields: { ...COUNT_TOKENS, ...NO_THINKING_IN_TEMPLATE } },
  },
  qvac: {
    label: 'QVAC',
    address: 'http://127.0.0.1:11434/v1',
    // Its port is also Ollama's.
    forwarding: 'possible',
    quirks: { fields: COUNT_TOKENS },
  },
};

/** `openai` with an address of its own stands for any compatible server. */
export const ANY_SERVER: Omit<Preset, 'address'> = {
  label: 'OpenAI-compatible',
  forwarding: 'possible',
  quirks: { fields: COUNT_TOKENS },
};

export const HOSTED_SERVICES = Object.entries(PRESETS).flatMap(([name, { hosted, ...preset }]) =>
  hosted ? { name, ...preset, hosted } : [],
);
