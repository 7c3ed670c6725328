import type { Model, ModelRequest } from 'agent-harness';
import type { Provider } from '../provider.ts';

/** This is the port for language models. The master keeps one for each binding, until its model fails. */
export interface LanguageProvider extends Provider {
  facts: ProviderFacts;
  /** Tells whether opening it may ask the user to unlock the keyring. */
  waitsForKey?(): boolean;
  /** `open` does this too. A local server needs its key sooner, to say where it passes requests on to. */
  fetchKey?(): Promise<void>;
  /** This is called for each turn. It throws `Unavailable` when the model is down. */
  open(): Promise<OpenModel>;
}

/** These are known without asking a server, so models can be chosen before any is opened. */
export interface ProviderFacts {
  /** A local model is on this machine or its own network, as far as its address shows. */
  isLocal: boolean;
  /** A server tells the size of its model only once it is opened. */
  mayBeSmall: boolean;
  /** The context is taken to have this many tokens, unless the settings say otherwise. */
  defaultContext: number;
  /** Routines and sub-agents are given the cheapest model that can do their work. */
  cost: 1 | 2 | 3;
  /** A model that can't is given no routine or sub-agent that needs them. */
  handlesShellAndMcp: boolean;
}

/** A model with a grammar is told these too, which save it time. */
export interface GuidedRequest extends ModelRequest {
  /** The system prompt and this many messages hold nothing of the user's, so their state may be kept on disk. */
  fixedMessages?: number;
  /** The reply ends with its first call. */
  oneCall?: boolean;
  /** The reply may make no call, although the prompt lists a tool. */
  wordsOnly?: boolean;
  /** The reply must start with a call, or by saying that no tool is needed. */
  mustChoose?: boolean;
  /** Unless the model makes a call, this is the reply. */
  replyWithoutCall?: string;
  /** These words are unlikely to belong in a call's input. */
  avoid?: string[];
}

/** When its provider is down, `complete` throws `Unavailable`. A request that no model could serve is a plain `Problem`. */
export interface OpenModel extends Model {
  /** A small model needs the short prompt and the short list of tools. */
  small: boolean;
  /** Jarvis holds its calls to a grammar, so it can call a tool that the prompt doesn't list. */
  hasGrammar?: boolean;
  /** Throws if it can't be reached, where opening it hasn't shown that. */
  check?: () => Promise<void>;
  /** Gets ready for a request that will start like this one. */
  warm?: (request: ModelRequest, signal: AbortSignal) => Promise<void>;
}
