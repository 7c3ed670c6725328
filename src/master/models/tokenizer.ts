import { Tokenizer as LibraryTokenizer } from '@huggingface/tokenizers';
import { z } from 'zod';
import { readJson } from './read-json.ts';

/** The library's own types don't resolve under Node's rules, so the part that Jarvis uses is declared here. */
export interface Tokenizer {
  encode(text: string, options?: { add_special_tokens: boolean }): { ids: number[] };
  /** Throws when there are no ids. */
  decode(ids: readonly number[]): string;
}
const Tokenizer = LibraryTokenizer as unknown as new (model: object, config: object) => Tokenizer;

/** Loads a model's tokenizer.json. `config` has the keys of Hugging Face's tokenizer_config.json. */
export function readTokenizer(folder: string, config: object): Tokenizer {
  return new Tokenizer(readJson(folder, 'tokenizer.json', z.looseObject({})), config);
}
