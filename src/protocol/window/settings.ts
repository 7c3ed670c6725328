import { z } from 'zod';
import { ByName, Nothing, Switch } from './inputs.ts';

export type KeyPlace = 'keyring' | 'file';

/** A server or a hosted service that a model can be chosen from. */
export interface PresetView {
  name: string;
  label: string;
  /** Only a hosted service has this: the variable that holds its key, and the site where keys are made. */
  key?: { name: string; site: string };
}

export interface SettingsView {
  /** The keys are dotted paths, such as `weather.units`. */
  values: Record<string, string | number | boolean | undefined>;
  models: string[];
  presets: PresetView[];
  voices: string[];
  keys: { name: string; place: KeyPlace | 'environment' | undefined }[];
  hasKeyring: boolean;
  autostart: boolean;
  /** Says what is wrong with config.yaml, if anything is. */
  problem?: string;
}

export const settingMethods = {
  settings: { input: Nothing, output: z.custom<SettingsView>() },
  /** With no value, the key goes back to its default. */
  setSetting: {
    input: z.object({ path: z.array(z.string()).min(1), value: z.json().optional() }),
    output: z.void(),
  },
  setKey: {
    input: ByName.extend({ value: z.string().max(4096) }),
    output: z.custom<KeyPlace | undefined>(),
  },
  setAutostart: { input: Switch, output: z.void() },
  fetchModels: { input: Nothing, output: z.void() },
  testMicrophone: { input: Switch, output: z.void() },
  hotkey: {
    input: Nothing,
    output: z.custom<{
      keys: string;
      /** Says why the desktop's portal hasn't given Jarvis the hotkey. */
      obstacle?: 'asking' | 'declined' | 'taken';
      needsGnomeShortcut: boolean;
      lines: { desktop: string; text: string }[];
    }>(),
  },
  askForKeys: { input: Nothing, output: z.void() },
  bindGnomeKeys: { input: Nothing, output: z.void() },
};
