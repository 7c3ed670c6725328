import { z } from 'zod';
import { MAX_KEY_LENGTH } from '../model-forms.ts';
import { ByName, Nothing, Switch } from './inputs.ts';

export type KeyPlace = 'keyring' | 'file';

/** This is loaded again after every change, so it holds nothing that is slow to find out. */
export interface SettingsView {
  /** The keys are dotted paths, such as `weather.units`. */
  values: Record<string, string | number | boolean | undefined>;
  vocabulary: string[];
  /** Each of these maps what is said to what is typed. */
  replacements: Record<string, string>;
  snippets: Record<string, string>;
  hasKeyring: boolean;
  autostart: boolean;
  /** Says what is wrong with config.yaml, if anything is. */
  problem?: string;
}

const Edit = z.object({ path: z.array(z.string()).min(1), value: z.json().optional() });

export const settingMethods = {
  settings: { input: Nothing, output: z.custom<SettingsView>() },
  /** With no value, the key goes back to its default. */
  setSetting: { input: Edit, output: z.void() },
  /** Makes all of the changes, or none. */
  setSettings: { input: z.object({ edits: z.array(Edit).max(20) }), output: z.void() },
  changeVocabulary: {
    input: z.object({ phrase: z.string().max(1000), isWanted: z.boolean() }),
    output: z.void(),
  },
  setKey: {
    input: ByName.extend({ value: z.string().max(MAX_KEY_LENGTH) }),
    output: z.custom<KeyPlace | undefined>(),
  },
  setAutostart: { input: Switch, output: z.void() },
};
