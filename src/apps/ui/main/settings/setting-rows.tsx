// Each of these rows shows one key of config.yaml, and changes it at once.
import { createContext, type JSX } from 'preact';
import { useContext } from 'preact/hooks';
import { numberIn } from '../../../../protocol/typed-number.ts';
import type { WindowInput } from '../../../../protocol/window-api.ts';
import type { SettingsView } from '../../../../protocol/window/settings.ts';
import { PickerRow, SwitchRow, type Option } from '../widgets/choice-rows.tsx';
import type { RowText } from '../widgets/Row.tsx';
import { TextRow, type InputLook } from '../widgets/text-rows.tsx';
import { ask } from '../window-api.ts';

interface Loaded {
  view: SettingsView;
  reload: () => Promise<void>;
}

export const SettingsContext = createContext<Loaded | undefined>(undefined);

export interface Settings extends Loaded {
  /** The path has dots between its parts. With no value, the key goes back to its default. */
  set: (path: string, value: WindowInput<'setSetting'>['value']) => Promise<void>;
}

export function useSettings(): Settings {
  const loaded = useContext(SettingsContext);
  if (!loaded) throw new Error('A setting was drawn before the settings were loaded.');
  const set: Settings['set'] = async (path, value) => {
    await ask('setSetting', { path: path.split('.'), value });
    await loaded.reload();
  };
  return { ...loaded, set };
}

export function SettingSwitch({ path, ...text }: RowText & { path: string }): JSX.Element {
  const { view, set } = useSettings();
  return <SwitchRow {...text} on={view.values[path] === true} onChange={set.bind(null, path)} />;
}

/** An option whose value is "" stands for the default. */
export function SettingPicker({
  path,
  ...row
}: RowText & { path: string; options: readonly Option[] }): JSX.Element {
  const { view, set } = useSettings();
  const value = String(view.values[path] ?? '');
  return <PickerRow {...row} value={value} onChange={(next) => set(path, next || undefined)} />;
}

interface SettingTextProps extends InputLook {
  path: string;
  /** Says what is wrong with a text that config.yaml would accept, but that can't work. */
  faultOf?: (text: string) => string | undefined;
}

/** An empty box stands for the default. */
export function SettingText({ path, faultOf, ...look }: SettingTextProps): JSX.Element {
  const { view, set } = useSettings();
  const save = (typed: string): Promise<void> => {
    const text = typed.trim();
    if (text === '') return set(path, undefined);
    const fault = faultOf?.(text);
    if (fault) return Promise.reject(new Error(fault));
    return set(path, look.kind === 'number' ? (numberIn(text) ?? text) : text);
  };
  const value = String(view.values[path] ?? '');
  return <TextRow {...look} draftKey={`setting ${path}`} value={value} onSave={save} />;
}
